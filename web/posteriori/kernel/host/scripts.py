"""The names of the scripts that the student has saved in the playground. They are not files to import."""

names: list[str] = []
