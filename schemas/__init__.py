"""What a record is: study declarations, units, formulas and physics."""
