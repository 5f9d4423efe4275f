"""Other tools on our tasks. Each runs as a script in an environment of its own, and imports none of ours."""
