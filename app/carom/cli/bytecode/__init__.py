"""Bytecode for the browser's Python, written by the pinned Pyodide itself under Node."""
