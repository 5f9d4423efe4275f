"""The terms in which a physics says that a row is of another kind of experiment than its study's.

A column that is no field is usually harmless, and is kept beside the record. One that feeds another gas, or
names another plasma, is not: without it, its rows would be trained on as what they are not.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from schemas.study import Study

_ABSENT = re.compile(
    r"(?i)none|no|false|off|empty|dry|pure|undiluted|unheated|unpacked|0+(?:[.,]0*)?(?: ?[^\d\s:/.,–-].*)?"
)
_DENIED = re.compile(
    r"(?i)\b(?:no|not|non|without|w/o|unlike|versus|vs\.?|cf\.?|compared? (?:with|to))[ -][^,;]*"
)
_PLASMA_POWER = re.compile(r"(?i)(?:plasma|discharge|DBD) power")
_ELECTRICAL = re.compile(r"(?i)plasma|discharge|DBD|power|volt|energy input|\bSEI\b|\((?:k?W|k?V)\)")


@dataclass(frozen=True)
class Outline:
    """What a table has columns for."""

    headers: tuple[str, ...]  # all of them, as plain text with spaces for underscores
    fields: frozenset[str]


@dataclass(frozen=True)
class ExtraColumn:
    """A column that is no field of the study."""

    header: str  # as plain text with spaces for underscores
    name: str  # the header without its brackets, which hold a unit or a remark
    table: Outline


class ExtraCell(Protocol):
    """A filled cell of a column that is no field. Its decimal mark is unknown, so it may have two values."""

    @property
    def text(self) -> str:
        """The cell as plain text."""

    @property
    def is_blank(self) -> bool:
        """Whether it says "not reported"."""

    def values_in(self, unit: str) -> list[float]:
        """What it could be in `unit`, or as a fraction for "". It is empty for another kind of quantity."""

    def bare_numbers(self) -> list[float]:
        """What it could be, if neither it nor its header has a unit."""


class FieldValue(NamedTuple):
    """The condition that a row's field has a certain value."""

    name: str
    value: float | str


class Objection(NamedTuple):
    """Why a cell puts its row out of scope."""

    cause: str  # reads on from the header
    # If a field can state what the cell shows, only the rows whose field denies it are refused.
    only_where: FieldValue | None = None


Judge = Callable[[ExtraCell], Objection | None]


def is_absent(cell: ExtraCell) -> bool:
    """Whether a cell reports nothing, or says that there was none of what its header names."""
    return cell.is_blank or bool(_ABSENT.fullmatch(cell.text))


def unless_absent(objection: Objection) -> Judge:
    """The judge that raises this objection to every cell that shows anything."""
    return lambda cell: None if is_absent(cell) else objection


def first_objection(*candidates: Judge | None) -> Judge | None:
    """One judge that asks these in turn, or None if all of them are None."""
    judges = [judge for judge in candidates if judge is not None]

    def ask_in_turn(cell: ExtraCell) -> Objection | None:
        objections = (judge(cell) for judge in judges)
        return next(filter(None, objections), None)

    return ask_in_turn if judges else None


def affirmed(text: str) -> str:
    """Text without the clauses that deny or only compare, such as "no beads"."""
    return _DENIED.sub("", text)


def undeclared_plasma_judge(study: "Study", column: ExtraColumn) -> Judge | None:
    """The judge of a plasma's power, in a study whose title and fields speak of nothing electrical."""
    if not _PLASMA_POWER.match(column.header):
        return None
    titles = [study.title, *(field.title for field in study.fields.values())]
    if any(map(_ELECTRICAL.search, titles)):
        return None
    return unless_absent(Objection(f"shows a plasma, which {study.name} has no input for"))
