"""Virtual labs that cycle (A₁A₂)(B₁B₂)O₃ perovskites. The yield depends on DRIVERS, and on nothing else."""

import numpy as np
import pandas as pd

DRIVERS = ("reduction_temperature_c", "reduction_time_min", "C_a1", "C_b1")


def simulate_perovskite(labs: int = 30, rows: int = 227, seed: int = 0) -> pd.DataFrame:
    """A sheet for `perovskite`, with its rows shared evenly among the labs."""
    rng = np.random.default_rng(seed)
    lab = np.sort(np.arange(rows) % labs)
    a1_share = rng.choice([0.4, 0.5, 0.6, 0.7, 0.8, 0.9], rows)
    b1_share = rng.choice([0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9], rows)
    a1 = rng.choice(["La", "La", "Pr", "Y"], rows)
    a2 = rng.choice(["Sr", "Ca", "Ba"], rows)
    b1 = rng.choice(["Mn", "Mn", "Fe"], rows)
    b2 = rng.choice(["Al", "Co", "Cr", "Mg"], rows)
    a_sites = map(_site, a1, a2, a1_share)
    b_sites = map(_site, b1, b2, b1_share)
    reduction_c = rng.choice(np.arange(1100, 1501, 50), rows)
    reduction_min = rng.choice([15, 30, 45, 60, 90, 120], rows)

    temperature_factor = 1 / (1 + np.exp((1300 - reduction_c) / 90))
    time_factor = -np.expm1(-reduction_min / 35)
    a_site_factor = np.exp(1.4 * (0.6 - a1_share))
    b_site_factor = 0.45 + np.exp(-(((b1_share - 0.75) / 0.3) ** 2))
    lab_factor = rng.lognormal(0, 0.12, labs)[lab]
    noise = rng.lognormal(0, 0.05, rows)
    co_yield = 520 * temperature_factor * time_factor * a_site_factor * b_site_factor * lab_factor * noise

    return pd.DataFrame(
        {
            "citation": [f"Simulated virtual lab {number + 1}" for number in lab],
            "formula": [f"{a_site}{b_site}O3" for a_site, b_site in zip(a_sites, b_sites, strict=True)],
            "reduction_temperature_c": reduction_c,
            "splitting_temperature_c": rng.choice([800, 900, 1000, 1050, 1100], rows),
            "reduction_time_min": reduction_min,
            "splitting_time_min": rng.choice([30, 45, 60], labs)[lab],
            "heating_rate_k_min": rng.choice([10, 20, 50], labs)[lab],
            "co2_pressure_atm": rng.choice([0.4, 0.5, 1.0], labs)[lab],
            "flow_ml_min": rng.choice([20, 50, 100, 200], labs)[lab],
            "co_yield_umol_g": co_yield.round(1),
        }
    )


def _site(first: str, second: str, first_share: float) -> str:
    """One site's part of a formula, as in La0.6Sr0.4."""
    return f"{first}{first_share:.1f}{second}{1 - first_share:.1f}"
