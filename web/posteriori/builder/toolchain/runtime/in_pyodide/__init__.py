"""Scripts that the build runs inside Pyodide, whose bytecode and imports differ from the host Python."""
