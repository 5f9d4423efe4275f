"""From tables of cells to records and conditions, in the fields and units of a study."""
