"""What a column of an unknown sheet seems to be. Each guess comes with its reason, for the user to judge."""

import contextlib
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from typing import Any

from curation.harmonize.cells import Quantity, is_blank, parse_quantity, without_footnote
from curation.harmonize.headers import split_header
from curation.readers.table import Cell, text_of
from schemas.chemistry.composition import read_composition
from schemas.errors import CatalitError
from schemas.units import is_common_unit, is_unit

_OUTCOME = re.compile(
    r"(?i)conver|\bconv\b|selectiv|\bsel\b|yield|efficien|productiv|production|\b(?:sty|tof|ton|fe|ee)\b|outlet"
    r"|(?:reaction|formation) rate|balance|error|uncertaint|\b(?:sd|std)\b|^(?-i:[XYS]) ?\("
)
_LABEL = re.compile(
    r"(?i)(?:(?:run|sample|entry|exp|experiment|test|row|replicate|repeat)[. ]*)?(?:id|no\.?|nr\.?|number|#)?"
    r"|index|date|year|operator|authors?|title|journal|notes?|comments?|remarks?"
)
_SIGNED = ("°C", "C", "degC", "°F", "V", "mV", "eV", "kJ/mol")
_GREEK = re.compile("[α-ωΑ-Ω]")


@dataclass
class Guess:
    name: str
    # The field, as a declaration writes it.
    declared: dict[str, Any]
    reason: str


def split(header: str) -> tuple[str, str | None]:
    """A header's label and its unit. Closing brackets hold a unit even if pint does not know it."""
    text = without_footnote(header)
    for name, unit, bracketed in split_header(text):
        closing = bracketed and (text.endswith(f"[{unit}]") or (text.endswith(f" ({unit})") and "/" in unit))
        apart = bracketed and (f" ({unit})" in text or f"[{unit}]" in text) and is_unit(unit)
        if name.strip(" _") and (closing or apart or is_common_unit(unit)):
            return name.strip(" _"), "" if unit == "-" else unit.replace("_", "/").replace("pct", "%")
    return text, None


def slug(text: str) -> str:
    spelt = _GREEK.sub(lambda found: f" {unicodedata.name(found[0]).split()[-1]} ", text.replace("μ", "u"))
    plain = unicodedata.normalize("NFKD", spelt.replace("%", " pct")).encode("ascii", "ignore").decode()
    return "_".join(re.findall("[a-z0-9]+", plain.lower()))


def _quantities(cells: list[Cell]) -> list[Quantity]:
    """The cells that are numbers. `13X` and `5A` are names."""
    found = []
    for cell in cells:
        with contextlib.suppress(CatalitError):
            quantity = parse_quantity(cell, "," if re.search(r",\d{3}\b", text_of(cell)) else ".", ratio=True)
            found += [quantity] if quantity and (not quantity.unit or is_common_unit(quantity.unit)) else []
    return found


def _bounds(unit: str, values: list[float]) -> dict[str, float]:
    if unit == "K":
        return {"above": 0}
    if not values or min(values) < 0 or unit in _SIGNED:
        return {}
    return {"min": 0, "max": 100} if "%" in unit and max(values) <= 100 else {"min": 0}


def _number(
    label: str, unit: str | None, found: list[Quantity], filled: int, target: bool
) -> tuple[dict[str, Any], str]:
    if unit is None:
        unit = Counter(quantity.unit for quantity in found).most_common(1)[0][0]
    values = [quantity.value for quantity in found if not quantity.bound and quantity.unit in ("", unit)]
    role = "target" if target else "outcome" if _OUTCOME.search(label.replace("_", " ")) else "input"
    reason = f"{min(values):g} to {max(values):g}" if values else "numbers"
    reason += f", and {filled - len(found)} cells that are not numbers" if len(found) < filled else ""
    reason += ". It looks measured, so no model sees it" if role == "outcome" else ""
    return {"role": role, "unit": unit, **_bounds(unit, values)}, reason


def _is_composition(texts: list[str]) -> bool:
    """Plain names such as Cu or Y may as well be categories, so some cell must give amounts."""
    try:
        for text in texts:
            read_composition(text)
    except CatalitError:
        return False
    return any(re.search(r":|%|\d\.\d|₀", text) for text in texts)


def _wording(texts: list[str]) -> tuple[dict[str, Any], str]:
    kinds = set(texts)
    if _is_composition(sorted(kinds)):
        return {"type": "composition"}, "elements and amounts"
    if len(kinds) > max(0.8 * len(texts), 10):
        return {"role": "note", "type": "text"}, "nearly every row has its own text, so no model sees it"
    if "0" in kinds:
        return {
            "type": "category",
            "spellings": {"0": "none"},
        }, f"{len(kinds)} kinds; 0 is taken to mean none"
    return {"type": "category"}, f"{len(kinds)} kinds"


def guess(header: str, cells: list[Cell], target: bool) -> Guess:
    label, unit = split(header)
    filled = [cell for cell in cells if not is_blank(cell)]
    found = _quantities(filled)
    # Zeros beside names mean "none", and do not make a column one of numbers.
    zeros = sum(quantity.value == 0 for quantity in found)
    numeric = bool(found) and (len(found) == len(filled) or len(found) - zeros > (len(filled) - zeros) / 2)
    declared: dict[str, Any]
    if target and not numeric:
        raise CatalitError(f'"{header}" does not hold numbers, so it cannot be a target')
    if not target and (not filled or _LABEL.fullmatch(label.replace("_", " "))):
        declared, reason = (
            {"role": "note", "type": "text"},
            "a label, so no model sees it" if filled else "empty",
        )
    elif numeric:
        declared, reason = _number(label, unit, found, len(filled), target)
    else:
        declared, reason = _wording([text_of(cell) for cell in filled])
    complete = (
        len(found) == len(cells) and not any(one.bound for one in found)
        if numeric
        else len(filled) == len(cells)
    )
    declared["required"] = complete and declared.get("role", "input") == "input"
    is_number = "type" not in declared
    declared = {"label": label if is_number else without_footnote(header)} | declared
    suffix = re.sub(r"\^?-\d", "", declared.get("unit", ""))
    kept = {
        key: value for key, value in declared.items() if value is not False and value not in ("", "input")
    }
    return Guess(slug(f"{declared['label']} {suffix}"), kept, reason)
