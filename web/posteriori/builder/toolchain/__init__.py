"""The tools that a build runs, and what they make for every course: scripts, fonts and Python's runtime."""
