"""Properties of the elements, from mendeleev. Its gaps stay missing."""

from functools import cache

import numpy as np
import pandas as pd

from schemas.chemistry.elements import ELEMENTS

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
    energies = fetch_table("ionizationenergies").pivot(
        index="atomic_number", columns="ion_charge", values="ionization_energy"
    )
    for charge, order in enumerate(("", "second_", "third_")):
        table[f"{order}ionization_energy"] = table["atomic_number"].map(energies[charge])
    family = table["group_id"].mask(table.index.isin(["La", "Ac"])).fillna(F_BLOCK).astype(int)
    return table.assign(family=family)


def properties(names: tuple[str, ...] = PROPERTIES) -> np.ndarray:
    return element_table()[list(names)].to_numpy(dtype=float, na_value=np.nan)
