"""Virtual labs that cycle (A₁A₂)(B₁B₂)O₃ perovskites. The yield depends on DRIVERS, and on nothing else."""

import numpy as np
import pandas as pd

DRIVERS = ("reduction_temperature_c", "reduction_time_min", "C_a1", "C_b1")


def simulate_perovskite(labs: int = 30, rows: int = 227, seed: int = 0) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    lab = np.sort(np.arange(rows) % labs)
    a1, b1 = (
        rng.choice([0.4, 0.5, 0.6, 0.7, 0.8, 0.9], rows),
        rng.choice([0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9], rows),
    )
    sites = [
        rng.choice(names.split(), rows) for names in ("La La Pr Y", "Sr Ca Ba", "Mn Mn Fe", "Al Co Cr Mg")
    ]
    hot, minutes = rng.choice(np.arange(1100, 1501, 50), rows), rng.choice([15, 30, 45, 60, 90, 120], rows)
    made = 520 / (1 + np.exp((1300 - hot) / 90)) * -np.expm1(-minutes / 35)
    made *= np.exp(1.4 * (0.6 - a1)) * (0.45 + np.exp(-(((b1 - 0.75) / 0.3) ** 2)))
    made *= rng.lognormal(0, 0.12, labs)[lab] * rng.lognormal(0, 0.05, rows)
    return pd.DataFrame(
        {
            "citation": [f"Simulated virtual lab {number + 1}" for number in lab],
            "formula": [
                f"{one}{a:.1f}{two}{1 - a:.1f}{three}{b:.1f}{four}{1 - b:.1f}O3"
                for one, two, three, four, a, b in zip(*sites, a1, b1, strict=True)
            ],
            "reduction_temperature_c": hot,
            "splitting_temperature_c": rng.choice([800, 900, 1000, 1050, 1100], rows),
            "reduction_time_min": minutes,
            "splitting_time_min": rng.choice([30, 45, 60], labs)[lab],
            "heating_rate_k_min": rng.choice([10, 20, 50], labs)[lab],
            "co2_pressure_atm": rng.choice([0.4, 0.5, 1.0], labs)[lab],
            "flow_ml_min": rng.choice([20, 50, 100, 200], labs)[lab],
            "co_yield_umol_g": made.round(1),
        }
    )
