"""Virtual DBD labs, within the ranges of Table 2 of Li et al. 2026 (10.1039/d6gc01077f).

Conversion approaches a plateau at a first-order rate: X = plateau · (1 − exp(−rate · SEI)). That is not the
form of the model's own law, so the law has no unfair start.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from schemas.physics import co2_splitting as physics


class LogNormal(NamedTuple):
    """How an input is distributed. The spreads are standard deviations of its logarithm."""

    typical: float
    between_labs: float
    within_lab: float  # if the lab varies it


RANGES = {
    "power_w": (0.5, 1000),
    "flow_ml_min": (10, 3000),
    "frequency_khz": (0.05, 120),
    "gap_mm": (0.25, 8),
    "length_mm": (10, 400),
    "dielectric_constant": (3.7, 10),
    "conversion_pct": (1.06, 54.49),
    "energy_efficiency_pct": (0.55, 23.34),
}
INPUTS = {
    "power_w": LogNormal(32, between_labs=0.6, within_lab=0.5),
    "flow_ml_min": LogNormal(50, between_labs=0.7, within_lab=0.6),
    "frequency_khz": LogNormal(18, between_labs=0.7, within_lab=0.3),
    "gap_mm": LogNormal(1.7, between_labs=0.7, within_lab=0.4),
    "length_mm": LogNormal(100, between_labs=0.5, within_lab=0.3),
}
ALWAYS_VARIED = ("power_w", "flow_ml_min")
CHANCE_OF_VARYING = 0.3  # each of the other inputs
DIELECTRIC_CONSTANTS = (3.8, 4.6, 9.6)
FEWEST_RUNS = 4  # of a lab
DRAWS_PER_RUN = 4  # since some fall outside the ranges


def simulate_dbd(labs: int = 27, rows: int = 358, seed: int = 0) -> pd.DataFrame:
    """A sheet for `dbd`, with its rows shared unevenly among the labs."""
    rng = np.random.default_rng(seed)
    shares = rng.dirichlet(np.full(labs, 2.0))
    sizes = FEWEST_RUNS + rng.multinomial(rows - FEWEST_RUNS * labs, shares)
    tables = [
        _lab_runs(size, rng).assign(citation=f"Simulated virtual lab {number}")
        for number, size in enumerate(sizes, start=1)
    ]
    return pd.concat(tables, ignore_index=True).assign(conversion_basis="corrected")


def _lab_runs(size: int, rng: np.random.Generator) -> pd.DataFrame:
    """Rigs are drawn until one has `size` distinct runs within the ranges."""
    while True:
        runs = _conditions(DRAWS_PER_RUN * size, rng)
        sei_kj_l = physics.sei_kj_l(runs["power_w"], runs["flow_ml_min"])
        runs["conversion_pct"] = _conversion_pct(runs, sei_kj_l, rng)
        efficiency_pct = physics.energy_efficiency_pct(runs["conversion_pct"], sei_kj_l, 1)
        quantities = runs.assign(energy_efficiency_pct=efficiency_pct)
        is_within = np.all([quantities[name].between(*ends) for name, ends in RANGES.items()], axis=0)
        kept = runs[is_within].drop_duplicates(list(INPUTS))
        if len(kept) >= size:
            return kept.head(size)


def _conditions(count: int, rng: np.random.Generator) -> pd.DataFrame:
    """Runs on one rig, on which power and flow are varied, and perhaps some of the rest."""
    runs = {}
    for name, distribution in INPUTS.items():
        is_varied = name in ALWAYS_VARIED or rng.random() < CHANCE_OF_VARYING
        lab_value = distribution.typical * rng.lognormal(0, distribution.between_labs)
        spread = distribution.within_lab if is_varied else 0
        runs[name] = (lab_value * rng.lognormal(0, spread, count)).round(2)
    return pd.DataFrame(runs).assign(dielectric_constant=rng.choice(DIELECTRIC_CONSTANTS))


def _conversion_pct(runs: pd.DataFrame, sei_kj_l: pd.Series, rng: np.random.Generator) -> pd.Series:
    """Of one lab's runs. The lab has its own factors on the plateau and on the rate."""
    plateau_pct = 27 * (runs["gap_mm"] / 2) ** -0.35 * (runs["length_mm"] / 100) ** 0.2
    plateau_pct *= rng.lognormal(0, 0.1)
    rate_l_kj = 0.04 * (runs["power_w"] / 30) ** -0.3 * (runs["dielectric_constant"] / 6) ** 0.3
    rate_l_kj *= rng.lognormal(0, 0.12)
    noise = rng.lognormal(0, 0.04, len(runs))
    return (plateau_pct * -np.expm1(-rate_l_kj * sei_kj_l) * noise).round(2)
