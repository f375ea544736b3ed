"""Runs documents' cells in the site's own Pyodide, so that a page is whole before Python loads."""
