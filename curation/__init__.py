"""From a sheet to harmonized records, the store and snapshots."""
