"""Every table and plot of a result. A result reaches its own through `pycore.base.display.view`."""
