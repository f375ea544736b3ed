import sys


def report(message: str) -> None:
    """Tell the person waiting what the build is doing."""
    sys.stderr.write(message + "\n")
    sys.stderr.flush()
