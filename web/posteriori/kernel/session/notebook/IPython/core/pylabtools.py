"""The one tool here that tutorials use."""


def figsize(sizex: float, sizey: float) -> None:
    """Set the size of new figures, in inches."""
    import matplotlib

    matplotlib.rcParams["figure.figsize"] = [sizex, sizey]
