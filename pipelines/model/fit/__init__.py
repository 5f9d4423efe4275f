"""From records and a recipe to a model."""
