"""Fitting the lab effect and the applicability domain."""
