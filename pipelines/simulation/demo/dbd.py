"""Virtual DBD labs, within the ranges of Table 2 of Li et al. 2026 (10.1039/d6gc01077f).

Conversion approaches a plateau at a first-order rate. That is not the form of the model's own law, so the
law has no unfair start.
"""

import numpy as np
import pandas as pd

from schemas.physics import co2_splitting as physics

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
# name: (typical value, spread of its log between labs, and within a lab that varies it)
INPUTS = {
    "power_w": (32, 0.6, 0.5),
    "flow_ml_min": (50, 0.7, 0.6),
    "frequency_khz": (18, 0.7, 0.3),
    "gap_mm": (1.7, 0.7, 0.4),
    "length_mm": (100, 0.5, 0.3),
}


def simulate_dbd(labs: int = 27, rows: int = 358, seed: int = 0) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    sizes = 4 + rng.multinomial(rows - 4 * labs, rng.dirichlet(np.full(labs, 2.0)))
    tables = [
        _lab(size, rng).assign(citation=f"Simulated virtual lab {number}")
        for number, size in enumerate(sizes, 1)
    ]
    return pd.concat(tables, ignore_index=True).assign(conversion_basis="corrected")


def _lab(size: int, rng: np.random.Generator) -> pd.DataFrame:
    """Labs are drawn until one has enough runs within the ranges."""
    while True:
        runs = _conditions(4 * size, rng)
        sei = physics.sei_kj_l(runs["power_w"], runs["flow_ml_min"])
        plateau = (
            27 * (runs["gap_mm"] / 2) ** -0.35 * (runs["length_mm"] / 100) ** 0.2 * rng.lognormal(0, 0.1)
        )
        rate = (
            0.04
            * (runs["power_w"] / 30) ** -0.3
            * (runs["dielectric_constant"] / 6) ** 0.3
            * rng.lognormal(0, 0.12)
        )
        runs["conversion_pct"] = (-plateau * np.expm1(-rate * sei) * rng.lognormal(0, 0.04, len(runs))).round(
            2
        )
        checked = runs.assign(
            energy_efficiency_pct=physics.energy_efficiency_pct(runs["conversion_pct"], sei, 1)
        )
        within = np.all([checked[name].between(*ends) for name, ends in RANGES.items()], axis=0)
        if len(kept := runs[within].drop_duplicates(list(INPUTS))) >= size:
            return kept.head(size)


def _conditions(count: int, rng: np.random.Generator) -> pd.DataFrame:
    """One rig, on which power and flow are varied, and perhaps some of the rest."""
    runs = {}
    for name, (typical, between, within) in INPUTS.items():
        varied = name in ("power_w", "flow_ml_min") or rng.random() < 0.3
        runs[name] = (typical * rng.lognormal(0, between) * rng.lognormal(0, within * varied, count)).round(2)
    return pd.DataFrame(runs).assign(dielectric_constant=rng.choice([3.8, 4.6, 9.6]))
