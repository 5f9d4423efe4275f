"""Checks on a study's records as a set: a great-expectations suite derived from its declaration."""
