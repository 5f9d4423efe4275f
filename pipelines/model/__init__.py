"""A fitted model and its file.

It needs NumPy, SciPy and pandas, and none of the libraries that trained it.
"""
