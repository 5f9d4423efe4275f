"""A table's caption and footnotes, which may say how its runs were made."""

from collections.abc import Callable

from curation.readers.pdf.bounds import Piece
from curation.readers.pdf.geometry import Line, Page, lines_within
from curation.readers.pdf.tables import PrintedTable
from curation.readers.pdf.wording import caption_of, is_footnote

_MOST_LINES = 8
# In ems: the widest gap between a table and its note, and between two lines of one note.
_GAP_TO_TABLE = 5.0
_GAP_WITHIN = 1.6


def _block(lines: list[Line], start: float) -> list[Line]:
    """The nearest block among lines that lead away from a table's edge at the height `start`."""
    block: list[Line] = []
    for line in lines[:_MOST_LINES]:
        if abs(line.y - start) > (_GAP_WITHIN if block else _GAP_TO_TABLE) * line.size:
            break
        block.append(line)
        start = line.y
    return block


def _above(piece: Piece, free: list[Line]) -> list[Line]:
    upwards = [line for line in reversed(lines_within(free, piece.x)) if line.y < piece.y.start]
    block = _block(upwards, piece.y.start)
    for index, line in enumerate(block):
        if caption := caption_of(line):
            return block[index::-1] if caption.is_table else []
    return []


def _below(piece: Piece, free: list[Line]) -> list[Line]:
    downwards = [line for line in lines_within(free, piece.x) if line.y > piece.y.end]
    block = _block(downwards, piece.y.end)
    return block if block and is_footnote(block[0]) else []


def notes_of(table: PrintedTable, free_lines: Callable[[Page], list[Line]]) -> list[str]:
    """The caption and the footnotes, each as one text. `free_lines` gives a page's lines outside tables."""
    first = table.pieces[0]
    last = table.pieces[-1]
    blocks = (_above(first, free_lines(first.page)), _below(last, free_lines(last.page)))
    return [" ".join(line.text for line in block) for block in blocks if block]
