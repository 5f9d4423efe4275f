"""A file's tables, with all that the user said of them, ready to be harmonized or stored."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from curation.harmonize.cells import decimal_marks
from curation.harmonize.citations import numbered_list
from curation.harmonize.findings import Finding
from curation.harmonize.headers import ORIGIN, Headers, key
from curation.harmonize.layout import SERIES, Layout, find_tables
from curation.readers.documents import is_data
from curation.readers.files import read_contents
from curation.readers.table import Column, Contents, Decimal, Grid, Table, text_of
from schemas.errors import CatalitError
from schemas.units import plain_text

_FLOW_REFERENCE = re.compile(
    r"(?i)\b(?:sccm|slm|slpm|nml|standard (?:conditions|state)|flows?(?: rates?)? (?:are |is )?"
    r"(?:given|referred|referenced|refers?|normali[sz]ed))\b[^.;\d]{0,50}?(\d+(?:\.\d+)? ?(?:° ?C|K))\b"
)


@dataclass(frozen=True)
class Options:
    """What a sheet does not say itself."""

    # A header, and the field (with its unit) that the column holds.
    map: Mapping[str, str] = field(default_factory=dict)
    # A field, and its value on every row.
    set: Mapping[str, str] = field(default_factory=dict)
    # Headers of columns to keep and not read.
    ignore: Sequence[str] = ()
    # The one sheet, table or series to read.
    sheet: str | None = None
    decimal: Decimal | None = None


@dataclass
class Sheet:
    tables: list[Table]
    findings: list[Finding]
    # The numbered references that the file itself lists.
    references: dict[int, str]


def _names(headers: Headers, table: Table) -> list[str | None]:
    return [found.name if (found := headers.meaning(column)) else None for column in table.columns]


def _mapped(table: Table, options: Options) -> Table:
    meanings = {key(header): meaning for header, meaning in options.map.items()}
    ignored = {key(header) for header in options.ignore}
    columns = [
        replace(
            column,
            read_as=meanings.get(key(column.header)) or options.map.get(column.letter, ""),
            ignored=key(column.header) in ignored or column.letter in options.ignore,
        )
        for column in table.columns
    ]
    return replace(table, columns=columns)


def _check_options(tables: list[Table], options: Options) -> None:
    columns = [column for table in tables for column in table.columns]
    present = {key(column.header) for column in columns} | {key(column.letter) for column in columns}
    for header in [*options.map, *options.ignore]:
        if key(header) not in present:
            listed = ", ".join(dict.fromkeys(f'"{column.header}"' for column in columns))
            raise CatalitError(f'{tables[0].file} has no column "{header}"; it has {listed}')


def _check_fields(headers: Headers, options: Options) -> None:
    for name in [*options.map.values(), *options.set]:
        if not headers.match(name):
            raise CatalitError(headers.no_such_field(name))


def with_decimals(table: Table, numeric: list[bool], delimiter: str, given: Decimal | None) -> Table:
    """Settle what 1,234 and 1.234 mean in each column: by its own cells, or else by the table's."""
    shown = [
        decimal_marks(row[index] for row in table.rows.values()) if is_number else set()
        for index, is_number in enumerate(numeric)
    ]
    overall = set().union(*shown)
    columns = []
    for index, column in enumerate(table.columns):
        marks = {given} if given else shown[index] or overall
        commas = any("," in text_of(row[index]) for row in table.rows.values())
        if not marks and not commas and delimiter != ";":
            marks = {"."}
        columns.append(replace(column, decimal=next(iter(marks)) if len(marks) == 1 else None))
    return replace(table, columns=columns)


def _with_constants(headers: Headers, table: Table, constants: Mapping[str, str], notes: list[str]) -> Table:
    given = dict(constants)
    named = {*_names(headers, table), *(found.name for name in given if (found := headers.match(name)))}
    reference = _FLOW_REFERENCE.search(plain_text(" . ".join(notes)))
    if reference and "flow_reference_k" in headers.study.fields.keys() - named:
        given["Flow reference"] = reference[1]
    for header, value in given.items():
        table.add_column(header, dict.fromkeys(table.rows, value))
        table.columns[-1] = Column(header, decimal=None if "," in value else ".")
    return table


def _no_table(headers: Headers, contents: Contents, file: str) -> CatalitError:
    study = headers.study
    for grid in contents.grids:
        if sum(bool(row and headers.match(text_of(row[0]))) for row in grid.rows[:60]) > 2:
            return CatalitError(
                f"{file} has its headers down the side; transpose it, so that each run is a row"
            )
    expected = ", ".join(f'"{one.title}"' for one in study.fields.values() if one.required)
    return CatalitError(
        f"{file} has no rows of data under headers that {study.name} knows, "
        f"such as {expected or study.inputs[0]}; "
        f'name its columns with --map "HEADER=FIELD (UNIT)", or start from `catalit template {study.name}`'
    )


def reference_lines(grid: Grid) -> list[str]:
    rows = [[text_of(cell) for cell in row if cell != ""] for row in grid.rows]
    return [
        f"[{row[0].strip('[].')}] {', '.join(row[1:])}" if len(row) > 1 else row[0] for row in rows if row
    ]


def _worth_reading(headers: Headers, layouts: list[Layout]) -> list[bool]:
    """Of several sheets, those that hold about as many fields as the best one, a target too if it has."""
    held = [
        {name for table in layout.tables for name in _names(headers, table) if name and name not in ORIGIN}
        for layout in layouts
    ]
    targets = set(headers.study.targets)
    best = max(held, key=lambda names: (bool(names & targets), len(names)))
    return [
        bool(names) and (names == best or len(names) >= 2) and bool(names & targets) >= bool(best & targets)
        for names in held
    ]


def _chosen(layouts: list[Layout], name: str, file: str) -> None:
    names = dict.fromkeys(table.sheet for layout in layouts for table in layout.tables)
    for layout in layouts:
        layout.tables = [
            table for table in layout.tables if key(table.sheet) in (key(name), key(f"table {name}"))
        ]
    if not any(layout.tables for layout in layouts):
        raise CatalitError(f'{file} has no table "{name}"; it has {", ".join(filter(None, names)) or "one"}')


def read_sheet(headers: Headers, data: bytes, file: str, options: Options) -> Sheet:
    _check_fields(headers, options)
    contents = read_contents(data, file)
    mapped = {key(header): meaning for header, meaning in options.map.items()}

    def known(header: str) -> str | None:
        found = headers.match(mapped.get(key(header), header))
        return found.name if found else None

    layouts = [find_tables(grid, file, known) for grid in contents.grids]
    if options.sheet is not None:
        _chosen(layouts, options.sheet, file)
    for layout in layouts:
        layout.tables = [_mapped(table, options) for table in layout.tables]
    tables = [table for layout in layouts for table in layout.tables]
    if not tables:
        if faults := [one for layout in layouts for one in layout.findings if one.level == "error"]:
            return Sheet([], faults, {})
        raise _no_table(headers, contents, file)
    _check_options(tables, options)
    return _gather(headers, contents, layouts, options, file)


def _gather(
    headers: Headers, contents: Contents, layouts: list[Layout], options: Options, file: str
) -> Sheet:
    wanted = _worth_reading(headers, layouts)
    if not any(wanted):
        if any(table.columns[0].header == "X" for layout in layouts for table in layout.tables):
            raise CatalitError(
                f'{file} is a digitized series; name its axes, as in --map "X=power (W)" '
                '--map "Y=conversion (%)", '
                'and give what was constant with --set "FIELD=VALUE UNIT"'
            )
        raise _no_table(headers, contents, file)
    sheet, lists = Sheet([], [], {}), list(contents.prose)
    notes = [note for layout in layouts for note in layout.notes]
    for grid, layout, read in zip(contents.grids, layouts, wanted, strict=True):
        if not read:
            lists += reference_lines(grid)
            if (
                any(map(is_data, grid.rows))
                and not numbered_list(reference_lines(grid))
                and not options.sheet
            ):
                message = f"is not read, as too few of its headers are fields of {headers.study.name}"
                sheet.findings.append(Finding("warning", message, file, grid.name))
            continue
        lists += layout.notes
        sheet.findings += [
            Finding(remark.level, remark.message, file, grid.name, remark.letter, remark.row)
            for remark in grid.remarks
        ]
        sheet.findings += layout.findings + _unnamed_series(layout.tables)
        for table in layout.tables:
            numeric = [headers.is_number(name or "") for name in _names(headers, table)]
            table = with_decimals(table, numeric, grid.delimiter, options.decimal)
            sheet.tables.append(_with_constants(headers, table, options.set, notes))
    sheet.references = numbered_list(lists)
    return sheet


def _unnamed_series(tables: list[Table]) -> list[Finding]:
    unread = [
        table for table in tables if table.columns[-1].header == SERIES and not table.columns[-1].read_as
    ]
    message = (
        f"its {len(unread)} series are read as if run under the same conditions; "
        f'--map "{SERIES}=FIELD" reads '
        "their names as values, and --sheet NAME reads one"
    )
    return [Finding("warning", message, unread[0].file)] if len(unread) > 1 else []
