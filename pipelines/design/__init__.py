"""Which conditions to run next."""
