"""The DVC stage that packages a model."""
