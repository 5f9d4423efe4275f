"""Why a model says what it says. These are associations in its records, and not causes."""
