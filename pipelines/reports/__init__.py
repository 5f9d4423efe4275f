"""One page for each study, with its figures."""
