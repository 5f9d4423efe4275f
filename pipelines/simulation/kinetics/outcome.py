"""What one simulation gives, whether ours or ZDPlasKin's."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

EFFICIENCY_FACTOR = 1e6  # the paper's ε


@dataclass(frozen=True)
class Outcome:
    densities: pd.DataFrame  # time [s] × species, in 1/cm³
    molecules: pd.DataFrame  # the same, with excited states counted as their molecule
    deposited_ev_cm3: np.ndarray | None = None  # by each time
    chemical_ev_cm3: np.ndarray | None = None  # the rise in the enthalpy of formation of all species
    losses_ev_cm3: pd.Series = field(default_factory=pd.Series)  # of the electrons, by channel
    to_co_cm3: pd.Series = field(default_factory=pd.Series)  # the gaseous CO made or used, by reaction

    def at(self, times_s: np.ndarray) -> pd.DataFrame:
        """The CO density, the conversions and the paper's CO generation efficiency (its equation 6)."""
        held = self.molecules.reindex(columns=["CO", "CO2", "CH4"]).fillna({"CO2": 0, "CH4": 0})
        now = {name: np.interp(times_s, held.index, values) for name, values in held.items()}
        used = {name: held[name].iloc[0] - now[name] for name in ("CO2", "CH4")}
        with np.errstate(all="ignore"):
            found = {"time_ms": np.round(times_s * 1e3, 9), "co_density_cm3": np.maximum(now["CO"], 0)}
            found["co_efficiency"] = EFFICIENCY_FACTOR * found["co_density_cm3"] / sum(used.values())
            found |= {
                f"{name.lower()}_conversion_pct": 100 * used[name] / held[name].iloc[0] for name in used
            }
        return pd.DataFrame(found).replace([np.inf, -np.inf], np.nan)

    @property
    def co2_feed_pct(self) -> float:
        """Of the CO₂ and CH₄ at the start."""
        first = self.molecules.iloc[0].reindex(["CO2", "CH4"], fill_value=0.0)
        return round(100 * first["CO2"] / (first.sum() or 1), 2)
