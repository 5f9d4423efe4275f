"""What the literature expects whatever the lab: a physical trend, plus a blend of learners."""
