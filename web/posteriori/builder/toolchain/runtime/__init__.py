"""Pyodide and its packages, compiled and cut into packs that the page fetches as needed."""
