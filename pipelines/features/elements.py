"""Properties of the elements, from mendeleev. Its gaps stay missing."""

from functools import cache

import numpy as np
import pandas as pd

from schemas.composition import ELEMENTS

PROPERTIES = (
    "en_pauling",
    "density",
    "fusion_heat",
    "ionization_energy",
    "covalent_radius_pyykko",
    "pettifor_number",
    "evaporation_heat",
)
F_BLOCK = 19  # the lanthanides and actinides count as one family beside the 18 groups


@cache
def element_table() -> pd.DataFrame:
    """One row per symbol of ELEMENTS, with its `family`."""
    from mendeleev.fetch import fetch_table

    table = fetch_table("elements").set_index("symbol").loc[list(ELEMENTS)]
    energies = fetch_table("ionizationenergies").query("ion_charge == 0").set_index("atomic_number")
    family = table["group_id"].mask(table.index.isin(["La", "Ac"])).fillna(F_BLOCK).astype(int)
    return table.assign(
        family=family, ionization_energy=table["atomic_number"].map(energies["ionization_energy"])
    )


def properties(names: tuple[str, ...] = PROPERTIES) -> np.ndarray:
    return element_table()[list(names)].to_numpy(dtype=float, na_value=np.nan)
