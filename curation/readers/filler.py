"""Rows that hold nothing but formulas which were filled down past the data."""

import re
from collections.abc import Mapping, Set

from curation.readers.table import Cell, Remark

_ERROR = re.compile(r"#[^\W\d][\w/]*[!?]|#N/[AV]|#NV|Err:\d+")
_DOI = re.compile(r"10\.\d{4,9}/")
_ZERO = re.compile(r"-?0(?:[.,]0*)?(?: ?[^\d\s.,].*)?")


def _is_error(cell: Cell) -> bool:
    return isinstance(cell, str) and bool(_ERROR.fullmatch(cell))


def _is_idle(cell: Cell) -> bool:
    """Whether a cell holds what a formula gives for empty cells: zero or an error."""
    return _is_error(cell) or (bool(_ZERO.fullmatch(cell)) if isinstance(cell, str) else cell == 0)


class Filler:
    """Tells such rows from data, on one pass down a sheet."""

    def __init__(self) -> None:
        self.remarks: list[Remark] = []
        # The positions that were typed in on the last row that had any.
        self._typed: Set[int] = set()
        # The last entry at each position.
        self._above: dict[int, Cell] = {}

    def takes(self, number: int, entries: Mapping[int, Cell], formulas: Set[int] | None = None) -> bool:
        """Whether a row is filler, given its cells that are not empty, by position.

        `formulas` are the positions that hold one, or None where a file does not say.
        """
        if formulas is None:
            formulas = entries.keys() if self._looks_calculated(entries) else set()
        typed = entries.keys() - formulas
        if typed or self._has_results(entries):
            self._typed = typed or self._typed
            self._above.update(entries)
            return False
        if not self.remarks:
            message = "rows such as this one, which hold only formulas that were filled down, are left out"
            self.remarks.append(Remark(message, number))
        return True

    def _has_results(self, entries: Mapping[int, Cell]) -> bool:
        """Whether a row of formulas is data, as in a sheet linked to another, or a link to a paper."""
        results = {position: cell for position, cell in entries.items() if not _is_idle(cell)}
        if results and (results.keys() & self._typed or len(results) >= len(self._typed)):
            return True
        return any(
            _DOI.search(str(cell)) and cell != self._above.get(position) for position, cell in results.items()
        )

    def _looks_calculated(self, entries: Mapping[int, Cell]) -> bool:
        if not all(map(_is_idle, entries.values())):
            return False
        return any(map(_is_error, entries.values())) or len(entries) < len(self._typed) / 2
