"""The fitted model, its card, its file and the registry. Only `fit` needs the libraries that train."""
