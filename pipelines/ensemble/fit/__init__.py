"""Fitting an ensemble: scaling, feature selection, tuning and blending, on training rows alone."""
