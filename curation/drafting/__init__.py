"""Drafting a study declaration from a sheet."""
