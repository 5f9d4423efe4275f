"""The DVC stages that train and evaluate."""
