"""A column of an unknown sheet as it stands: its label, its unit, and its cells as numbers or as names."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from curation.harmonize.cells import Quantity, is_blank, parse_quantity, without_footnote
from curation.harmonize.wording import split_header
from curation.readers.table import Cell, text_of
from schemas.chemistry.elements import ELEMENTS
from schemas.chemistry.materials import NOTHING
from schemas.errors import CatalitError
from schemas.units import is_common_unit, is_unit


def _is_chemistry(label: str, unit: str) -> bool:
    """Whether what reads as a unit is a species or half of a ratio, as in `Y(C2)`, `S/C` and `Ni/Mg`."""
    if re.fullmatch(r"[CHN]\d[-+=]?|Mg|Mn", unit):
        return True
    return unit in ELEMENTS and label in ELEMENTS and label != "P"


class LabelAndUnit(NamedTuple):
    """The two parts of a header."""

    label: str
    unit: str | None  # None if the header gives none, and "" if it says that there is none


def label_and_unit(header: str) -> LabelAndUnit:
    """A header's label and its unit. Closing brackets hold a unit even if pint does not know it."""
    text = without_footnote(header)
    for name, unit, bracketed in split_header(text):
        label = name.strip(" _")
        closing = text.endswith(f"[{unit}]") or (text.endswith(f" ({unit})") and "/" in unit)
        apart = (f" ({unit})" in text or f"[{unit}]" in text) and is_unit(unit)
        if not label or (_is_chemistry(label, unit) and f" ({unit})" not in text):
            continue
        if (bracketed and (closing or apart)) or is_common_unit(unit):
            return LabelAndUnit(label, "" if unit == "-" else unit.replace("_", "/").replace("pct", "%"))
    return LabelAndUnit(text, None)


def _quantity(cell: Cell) -> Quantity | None:
    """The number in a cell, if it holds one. `13X` and `5A` are names."""
    decimal_comma = re.search(r",\d{3}\b", text_of(cell))
    try:
        quantity = parse_quantity(cell, "," if decimal_comma else ".", ratio=True)
    except CatalitError:
        return None
    return quantity if quantity and (not quantity.unit or is_common_unit(quantity.unit)) else None


@dataclass(frozen=True, eq=False)
class Profile:
    """One column. Arrays and lists have an entry for each row of the table."""

    header: str
    letter: str
    cells: list[Cell]

    @cached_property
    def label(self) -> str:
        return label_and_unit(self.header).label

    @cached_property
    def unit(self) -> str:
        """The header's unit, or else the one that most cells give."""
        stated = label_and_unit(self.header).unit
        if stated is not None:
            return stated
        units = Counter(quantity.unit for quantity in self._quantities if quantity)
        return units.most_common(1)[0][0] if units else ""

    @cached_property
    def texts(self) -> list[str]:
        """The cells as text, empty where they report nothing."""
        return ["" if is_blank(cell) else text_of(cell).strip() for cell in self.cells]

    @cached_property
    def names(self) -> set[str]:
        """The distinct texts that name something, which `none`, `no` and `0` do not."""
        return {text for text in self.texts if text.lower() not in ("", NOTHING)} - {"0", "no", "No"}

    @cached_property
    def _quantities(self) -> list[Quantity | None]:
        parsed = {cell: _quantity(cell) for cell in set(self.cells)}
        return [parsed[cell] for cell in self.cells]

    @cached_property
    def numbers(self) -> np.ndarray:
        """The values in `unit`. NaN stands for text, a bound, another unit or an empty cell."""
        numbers = np.full(len(self.cells), np.nan)
        for row, quantity in enumerate(self._quantities):
            if quantity and not quantity.bound and quantity.unit in ("", self.unit):
                numbers[row] = quantity.value
        return numbers

    @cached_property
    def known_numbers(self) -> np.ndarray:
        return self.numbers[np.isfinite(self.numbers)]

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it is mostly numbers. Zeros beside names mean "none", and do not count."""
        quantities = [quantity for quantity in self._quantities if quantity]
        nonzero = sum(quantity.value != 0 for quantity in quantities)
        words = sum(text.lower() not in ("", NOTHING) for text in self.texts) - len(quantities)
        return bool(quantities) and (words <= 0 or nonzero > words)

    @property
    def is_empty(self) -> bool:
        return not any(self.texts)

    @property
    def is_complete(self) -> bool:
        """Whether every row has a value."""
        if self.is_numeric:
            return all(quantity and not quantity.bound for quantity in self._quantities)
        return all(self.texts)

    @property
    def is_mostly_distinct(self) -> bool:
        """Whether nearly every row has a text of its own."""
        return len(self.names) > max(0.8 * sum(map(bool, self.texts)), 10)

    @cached_property
    def is_absent(self) -> np.ndarray:
        """The rows that name nothing, or give no amount."""
        return np.array([text not in self.names for text in self.texts]) | (self.numbers == 0)
