"""Finding the table to draft from, and in it the columns that the user named."""

from collections.abc import Sequence

from curation.drafting.profiles import Profile, label_and_unit
from curation.harmonize.layout import find_tables
from curation.harmonize.sheets import past_limit
from curation.harmonize.wording import key
from curation.readers.files import read_contents
from curation.readers.table import text_of
from schemas.errors import CatalitError


def _fits(header: str, wanted: str) -> bool:
    return key(wanted) in (key(header), key(label_and_unit(header).label))


def _quoted(headers: Sequence[str]) -> str:
    return ", ".join(f'"{header}"' for header in headers if header)


def read_columns(data: bytes, file: str, named: Sequence[str], sheet: str | None) -> list[Profile]:
    """The headed columns of the largest table that has one of the `named` headers, a target's first."""

    def known(header: str) -> str | None:
        return next((wanted for wanted in named if _fits(header, wanted)), None)

    grids = read_contents(data, file).grids
    if sheet is not None:
        names = [grid.name for grid in grids]
        grids = [grid for grid in grids if key(grid.name) in (key(sheet), key(f"table {sheet}"))]
        if not grids:
            raise CatalitError(f'{file} has no table "{sheet}"; it has {_quoted(names) or "one"}')
    tables = []
    for grid in grids:
        own = find_tables(grid, file, known).tables
        if grid.excess and (own or len(grids) == 1):
            raise past_limit(grid, file)
        tables += own
    if not tables:
        rows = [row for grid in grids for row in grid.rows[:20]]
        widest = max(rows, key=lambda row: len(set(row)), default=[])
        headers = _quoted([text_of(cell) for cell in widest])
        raise CatalitError(f'{file} has no data under a column "{named[0]}"; it has {headers}')
    table = max(tables, key=lambda table: (len(table.columns), len(table.rows)))
    return [
        Profile(column.header, column.letter, [row[place] for row in table.rows.values()])
        for place, column in enumerate(table.columns)
        if column.header
    ]


def columns_named(columns: Sequence[Profile], wanted: str, file: str) -> list[Profile]:
    """The column with this header, with or without its unit; several only if they have the same header."""
    matches = (
        [column for column in columns if column.header == wanted]
        or [column for column in columns if key(column.header) == key(wanted)]
        or [column for column in columns if _fits(column.header, wanted)]
    )
    if len({column.header for column in matches}) != 1:
        headers = _quoted([column.header for column in columns])
        raise CatalitError(f'{file} has {len(matches) or "no"} columns "{wanted}"; it has {headers}')
    return matches
