"""Learners: settings with a `fit` that returns a predictor made of arrays."""
