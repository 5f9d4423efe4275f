"""The DVC stages that curate and validate a study."""
