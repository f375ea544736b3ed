"""Running code: cells, their variables and controls, and the student's files."""
