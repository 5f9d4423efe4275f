"""CO₂ splitting in a dielectric barrier discharge (DBD): `physics: co2_splitting`."""

from schemas.physics.co2_splitting.identities import (
    apparent_conversion_pct,
    corrected_conversion_pct,
    energy_efficiency_pct,
    energy_limit_pct,
    sei_kj_l,
)
from schemas.physics.co2_splitting.physics import CO2Splitting

__all__ = [
    "CO2Splitting",
    "apparent_conversion_pct",
    "corrected_conversion_pct",
    "energy_efficiency_pct",
    "energy_limit_pct",
    "sei_kj_l",
]
