"""From records and a recipe to a fitted model."""
