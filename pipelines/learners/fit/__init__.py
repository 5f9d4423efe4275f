"""Fitting learners. Each is a frozen set of settings whose `fit` returns a predictor."""
