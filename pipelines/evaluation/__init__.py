"""Scores on groups that a model was not trained on."""
