"""From snapshots to models and their evaluation."""
