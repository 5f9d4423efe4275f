"""A table's extra columns, cells and titles, in the form in which a physics judges their scope."""

import contextlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from curation.harmonize.cells import Quantity, is_blank, parse_quantity
from curation.harmonize.citations import find_doi, locators
from curation.harmonize.wording import split_header, without_brackets
from curation.readers.table import Cell, Column, Decimal, text_of
from schemas.errors import CatalitError
from schemas.physics.interface import Physics
from schemas.physics.scope import ExtraCell, ExtraColumn, Outline
from schemas.units import conversion, plain_text

OUT_OF_SCOPE = "out_of_scope"
_DECIMALS: tuple[Decimal, ...] = (".", ",")
_QUOTED_CHARACTERS = 80


def _spaced(header: str) -> str:
    return plain_text(header).replace("_", " ")


def outline_of(columns: list[Column], fields: Iterable[str]) -> Outline:
    """The outline of a table that has these columns, which give these fields."""
    headers = tuple(_spaced(column.header) for column in columns)
    return Outline(headers, frozenset(fields))


def extra_column(column: Column, table: Outline) -> ExtraColumn:
    """A column of this table that is no field."""
    header = _spaced(column.header)
    return ExtraColumn(header, without_brackets(header).strip(), table)


@dataclass(frozen=True)
class CellUnderHeader(ExtraCell):
    """A cell of a column that is no field, with the header that may give its unit."""

    cell: Cell
    header: str

    @property
    def text(self) -> str:
        return plain_text(text_of(self.cell))

    @property
    def is_blank(self) -> bool:
        return is_blank(self.cell)

    def values_in(self, unit: str) -> list[float]:
        # Nearly any word could be taken for a plain number's unit, so that needs brackets.
        header_units = self._header_units(only_bracketed=not unit)
        values = []
        for quantity in self._quantities():
            for given in [quantity.unit] if quantity.unit else header_units:
                with contextlib.suppress(CatalitError):
                    values.append(conversion(given, unit)(quantity.value))
        return values

    def bare_numbers(self) -> list[float]:
        if self._header_units(only_bracketed=True):
            return []
        return [quantity.value for quantity in self._quantities() if not quantity.unit]

    def _header_units(self, only_bracketed: bool) -> list[str]:
        readings = [reading for reading in split_header(_spaced(self.header)) if reading.unit]
        return [reading.unit for reading in readings if reading.is_bracketed or not only_bracketed]

    def _quantities(self) -> list[Quantity]:
        """The cell as it reads with each decimal mark."""
        quantities = []
        for decimal in _DECIMALS:
            with contextlib.suppress(CatalitError):
                quantities.append(parse_quantity(self.cell, decimal))
        return [quantity for quantity in quantities if quantity is not None]


def _is_citation(text: str) -> bool:
    has_year = re.search(r"\b(?:19|20)\d\d\b", text)
    return bool(find_doi(text) or (has_year and len(locators(text)) >= 3))


def faults_of_titles(physics: Physics, titles: list[str], table: Outline) -> Iterator[str]:
    """What a table's titles and notes say of its experiment, and none of its columns can overrule."""
    for title in map(plain_text, titles):
        if _is_citation(title):
            continue  # it is about its own paper
        for fault in physics.faults_of_title(title, table):
            yield f'its title or a note reads "{title[:_QUOTED_CHARACTERS]}"{fault}'
