"""Inputs as numbers that learners can use."""
