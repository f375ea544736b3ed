class BuildError(Exception):
    """A problem that the person building can fix. The command line prints it with no traceback."""
