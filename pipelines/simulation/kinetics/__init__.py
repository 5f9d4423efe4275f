"""A zero-dimensional model of a pulsed DBD in CO₂ and CH₄. All that it gives is simulated."""
