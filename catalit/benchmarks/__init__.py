"""Measurements of the product itself. Each gives one flat dictionary of figures."""
