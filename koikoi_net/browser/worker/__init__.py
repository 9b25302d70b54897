"""The driver of a `link` in a browser. It runs under Pyodide, and writes no sentences."""
