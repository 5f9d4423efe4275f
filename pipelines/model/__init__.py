"""A fitted model and its file. It needs none of the libraries that trained it."""
