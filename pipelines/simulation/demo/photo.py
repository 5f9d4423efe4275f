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
    rng = np.random.default_rng(seed)
    runs = pd.MultiIndex.from_product(list(LEVELS.values()), names=list(LEVELS)).to_frame(index=False)
    runs = runs.sample(rows, random_state=seed).reset_index(drop=True)
    power, dosage, flow, humidity, light = (runs[name] for name in LEVELS)
    photo = 1 + 0.35 * light / 1000 * -np.expm1(-dosage / 30)
    conversion = (
        -22 * np.expm1(-power / flow) * np.exp(-(((power - 45) / 60) ** 2)) * photo * (1 - humidity / 250)
    )
    co = conversion / 100 * flow * 60 / MOLAR_VOLUME_L_MOL / (dosage / 1000)
    made = {
        "co2_conversion_pct": conversion,
        "co_yield_mmol_g_h": 0.9 * co,
        "h2_yield_mmol_g_h": 0.9 * co * (0.15 + 1.9 * (humidity / 100) ** 1.2 * photo),
    }
    noisy = {name: (values * rng.lognormal(0, 0.025, rows)).round(2) for name, values in made.items()}
    return runs.assign(**noisy, citation="Simulated virtual reactor")
