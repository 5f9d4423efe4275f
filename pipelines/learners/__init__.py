"""Learners, and the predictors made of arrays that they leave behind."""
