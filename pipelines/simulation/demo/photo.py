"""One virtual plasma-photocatalysis reactor. Conversion follows the energy input, and H₂ the humidity."""

import numpy as np
import pandas as pd

from schemas.units import MOLAR_VOLUME_L_MOL

LEVELS = {
    "power_w": [20, 30, 40, 50, 60],
    "dosage_mg": [30, 40, 50, 60],
    "flow_ml_min": [20, 30, 40, 50, 60],
    "humidity_pct": [10, 30, 50, 70, 90],
    "light_mw_cm2": [200, 400, 600, 800, 1000],
}


def simulate_photo(rows: int = 120, seed: int = 0) -> pd.DataFrame:
    """A sheet for `plasma-photo`: a random part of the full factorial design of LEVELS."""
    factorial = pd.MultiIndex.from_product(list(LEVELS.values()), names=list(LEVELS)).to_frame(index=False)
    runs = factorial.sample(rows, random_state=seed).reset_index(drop=True)
    power_w = runs["power_w"]
    flow_ml_min = runs["flow_ml_min"]
    dosage_mg = runs["dosage_mg"]
    humidity_pct = runs["humidity_pct"]

    energy_factor = -np.expm1(-power_w / flow_ml_min)
    power_factor = np.exp(-(((power_w - 45) / 60) ** 2))
    light_factor = 1 + 0.35 * runs["light_mw_cm2"] / 1000 * -np.expm1(-dosage_mg / 30)
    humidity_factor = 1 - humidity_pct / 250
    conversion_pct = 22 * energy_factor * power_factor * light_factor * humidity_factor

    fed_mmol_h = flow_ml_min * 60 / MOLAR_VOLUME_L_MOL
    converted_mmol_g_h = conversion_pct / 100 * fed_mmol_h / (dosage_mg / 1000)
    co_mmol_g_h = 0.9 * converted_mmol_g_h
    h2_per_co = 0.15 + 1.9 * (humidity_pct / 100) ** 1.2 * light_factor
    exact = {
        "co2_conversion_pct": conversion_pct,
        "co_yield_mmol_g_h": co_mmol_g_h,
        "h2_yield_mmol_g_h": co_mmol_g_h * h2_per_co,
    }
    rng = np.random.default_rng(seed)
    noisy = {name: (values * rng.lognormal(0, 0.025, rows)).round(2) for name, values in exact.items()}
    return runs.assign(**noisy, citation="Simulated virtual reactor")
