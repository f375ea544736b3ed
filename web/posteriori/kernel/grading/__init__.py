"""Running a student's answer to an exercise."""
