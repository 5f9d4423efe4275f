"""Standard flows, such as sccm, at the reference temperature that a sheet states for them."""

import re
from collections.abc import Sequence

import numpy as np

from schemas.physics.rows import EditableRows
from schemas.units import MOLAR_VOLUME_L_MOL, molar_volume_l_mol, plain_text

# The field that holds that temperature.
FLOW_REFERENCE = "flow_reference_k"
_STATED_REFERENCE = re.compile(
    r"(?i)\b(?:sccm|slm|slpm|nml|standard (?:conditions|state)|flows?(?: rates?)? (?:are |is )?"
    r"(?:given|referred|referenced|refers?|normali[sz]ed))\b[^.;\d]{0,50}?(\d+(?:\.\d+)? ?(?:° ?C|K))\b"
)


def flow_reference_in(notes: list[str]) -> dict[str, str]:
    """The cell, under its header, that a note such as "sccm at 20 °C" stands for. It is empty without one."""
    match = _STATED_REFERENCE.search(plain_text(" . ".join(notes)))
    return {"Flow reference": match[1]} if match else {}


def refer_flows(rows: EditableRows, flows: Sequence[str]) -> np.ndarray:
    """Convert standard flows anew, where a row states another reference temperature than convention's.

    Args:
        rows: The rows of one table, which are changed in place.
        flows: The fields that hold a flow of gas.

    Returns:
        (rows,), the molar volume in L/mol at which each row reported the first of `flows` that it has.
    """
    reference_k = rows[FLOW_REFERENCE]
    stated_volume = molar_volume_l_mol(reference_k)
    sheet_volume = np.full(len(rows), MOLAR_VOLUME_L_MOL)
    for name in reversed(flows):
        if name not in rows.molar_volume:
            continue
        unit_volume = rows.molar_volume[name]
        is_plain = rows.has(name) & np.isnan(unit_volume)
        rows.note(is_plain, name, "assumed", "the flow is at 24.24 L/mol (about 295 K and 1 atm)")
        np.copyto(sheet_volume, np.where(is_plain, MOLAR_VOLUME_L_MOL, unit_volume), where=rows.has(name))
        is_referred = rows.has(FLOW_REFERENCE) & rows.state_assumed[name]
        if is_referred.any():
            np.copyto(sheet_volume, stated_volume, where=is_referred)
            rows.retract_steps(is_referred, name)
            rows.put(
                is_referred,
                name,
                rows[name] * unit_volume / stated_volume,
                "converted",
                lambda at: f"from a standard flow at {reference_k[at]:g} K and 1 atm",
            )
    return sheet_volume
