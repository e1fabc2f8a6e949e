"""The compiler for users' functions. Where Numba would differ from Python, it follows Python or raises an error."""
