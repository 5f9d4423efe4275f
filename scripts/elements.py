"""Write the table of elements from mendeleev, so that reading a formula does not have to load it."""

from pathlib import Path
from typing import Any

import yaml
from mendeleev.fetch import fetch_table

FILE = Path(__file__).resolve().parents[1] / "schemas" / "chemistry" / "elements.yaml"
HEADER = """\
# Written by scripts/elements.py from mendeleev. weight: g/mol. Cation radii by charge, in pm, are from
# Shannon, Acta Cryst. 1976, A32, 751. b_site: six-fold, high spin. a_site: the highest coordination listed.
"""
COORDINATIONS = ("VI", "VII", "VIII", "IX", "X", "XI", "XII")
URANIUM = 92


def table() -> dict[str, dict[str, Any]]:
    radii = fetch_table("ionicradii").query("charge > 0 and coordination in @COORDINATIONS")
    radii = radii.dropna(subset="ionic_radius").assign(order=radii["coordination"].map(COORDINATIONS.index))
    radii = radii.sort_values(["charge", "order", "ionic_radius"])
    elements = {}
    for element in fetch_table("elements").sort_values("atomic_number")[:URANIUM].itertuples():
        own = radii[radii["atomic_number"] == element.atomic_number]
        elements[element.symbol] = {"weight": round(float(element.atomic_weight), 4)} | {
            site: {int(row.charge): round(float(row.ionic_radius), 1) for row in rows.itertuples()}
            for site, rows in {"a_site": own, "b_site": own[own["order"] == 0]}.items()
        }
    return elements


if __name__ == "__main__":
    lines = (
        f"{yaml.safe_dump({name: facts}, default_flow_style=True, width=999)[1:-2]}\n"
        for name, facts in table().items()
    )
    FILE.write_bytes("".join([HEADER, *lines]).encode())
