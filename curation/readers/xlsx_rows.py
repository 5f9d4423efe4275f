"""Cutting an xlsx sheet's XML down to the rows worth parsing.

Formats and formulas are often filled down to row 1,048,576. Searching those rows' bytes for a value takes
a hundredth of the time that parsing them would.
"""

import re
from collections.abc import Iterator
from typing import IO, NamedTuple

from curation.readers.table import MAX_ROWS, MAX_UNPACKED_BYTES, check_unpacked, excess_of

_BLOCK_BYTES = 2**17


class Trimmed(NamedTuple):
    """A sheet's XML without the empty rows at its end."""

    xml: bytes
    # The limit that the sheet is past, in words. `xml` then has only its first rows.
    excess: str = ""


def _blocks(start: bytes, stream: IO[bytes], row_tag: bytes) -> Iterator[bytes]:
    """The XML in pieces, each of which ends where a row begins, but for the last."""
    pending = bytearray(start)
    while data := stream.read(_BLOCK_BYTES):
        searched = max(len(pending) - len(row_tag), 1)
        pending += data
        check_unpacked(len(pending))
        cut = max(pending.rfind(row_tag + b" ", searched), pending.rfind(row_tag + b">", searched))
        if cut > 0:
            yield bytes(pending[:cut])
            del pending[:cut]
    yield bytes(pending)


def trim_rows(stream: IO[bytes]) -> Trimmed:
    """A sheet's XML up to a little past its last value, and then what follows its rows."""
    start = stream.read(_BLOCK_BYTES)
    root = re.search(rb"<(\w+:)?worksheet\b", start)
    prefix = root[1] or b"" if root else b""
    row_tag = b"<%srow" % prefix
    rows_end = b"</%ssheetData>" % prefix
    # Anything but the zero or the error that a formula gives for empty cells, and a value with no formula.
    value = re.compile(rb"<%s(?:v>(?:[^<#0]|0[^<])|is>)" % prefix)
    typed = re.compile(rb"<%sv>(?<!f><%sv>)(?<!/><%sv>)[^<]" % (prefix, prefix, prefix))
    inline = b"<%sis>" % prefix

    kept: list[bytes] = []
    needed = 0  # how many of the kept blocks it takes to reach the last value
    rows = 0
    size = 0
    block = b""
    for block in _blocks(start, stream, row_tag):
        if rows > MAX_ROWS:
            if inline in block or typed.search(block):
                return Trimmed(kept[0] + rows_end + b"</%sworksheet>" % prefix, excess_of(rows, 1))
            continue
        rows += block.count(row_tag + b" ") + block.count(row_tag + b">")
        size += len(block)
        if size <= MAX_UNPACKED_BYTES:
            kept.append(block)
        if value.search(block):
            check_unpacked(size)
            needed = len(kept)
    xml = b"".join(kept[: needed + 1])
    is_whole = kept[: needed + 1][-1] is block
    return Trimmed(xml if is_whole else xml + block[block.rindex(rows_end) :])
