"""A versioned data package of the records that may be shared."""
