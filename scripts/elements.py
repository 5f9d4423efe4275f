"""Write the table of elements from mendeleev, so that reading a formula does not have to load it."""

from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from mendeleev.fetch import fetch_table

FILE = Path(__file__).resolve().parents[1] / "schemas" / "chemistry" / "elements.yaml"
HEADER = """\
# Written by scripts/elements.py from mendeleev. weight: g/mol. Cation radii by charge, in pm, are from
# Shannon, Acta Cryst. 1976, A32, 751. b_site: six-fold, high spin. a_site: the highest coordination listed.
"""
COORDINATIONS = ("VI", "VII", "VIII", "IX", "X", "XI", "XII")
URANIUM = 92


def _by_charge(radii: pd.DataFrame) -> dict[int, float]:
    """The radius in pm for each charge. Of several, the last one counts."""
    return {int(row.charge): round(float(row.ionic_radius), 1) for row in radii.itertuples()}


def table() -> dict[str, dict[str, Any]]:
    """Each element's weight and cation radii, by its symbol, up to uranium."""
    radii = fetch_table("ionicradii").query("charge > 0 and coordination in @COORDINATIONS")
    radii = radii.dropna(subset="ionic_radius")
    radii = radii.assign(order=radii["coordination"].map(COORDINATIONS.index))
    radii = radii.sort_values(["charge", "order", "ionic_radius"])
    elements = {}
    for element in fetch_table("elements").sort_values("atomic_number")[:URANIUM].itertuples():
        own_radii = radii[radii["atomic_number"] == element.atomic_number]
        elements[element.symbol] = {
            "weight": round(float(element.atomic_weight), 4),
            "a_site": _by_charge(own_radii),
            "b_site": _by_charge(own_radii[own_radii["coordination"] == "VI"]),
        }
    return elements


def _line(symbol: str, facts: dict[str, Any]) -> str:
    mapping = yaml.safe_dump({symbol: facts}, default_flow_style=True, width=999)
    return mapping.strip().removeprefix("{").removesuffix("}") + "\n"


if __name__ == "__main__":
    lines = [_line(symbol, facts) for symbol, facts in table().items()]
    FILE.write_bytes("".join([HEADER, *lines]).encode())
