"""Results that are computed and not measured: plasma kinetics, and the made-up records of the demo."""
