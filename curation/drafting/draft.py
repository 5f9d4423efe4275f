"""`catalit study new`: a commented declaration that takes the sheet it was drafted from."""

import io
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import yaml
from ruamel.yaml import YAML, YAMLError

from curation.drafting.guesses import Guess, guess, split
from curation.harmonize.cells import is_blank
from curation.harmonize.citations import find_doi, reference_number
from curation.harmonize.findings import describe, errors
from curation.harmonize.headers import ORIGIN, Headers, key
from curation.harmonize.layout import find_tables
from curation.harmonize.sheets import Options, read_sheet
from curation.harmonize.tables import harmonize
from curation.readers.files import load, read_contents
from curation.readers.table import Table, text_of
from curation.records.attribution import is_publication
from schemas.errors import CatalitError
from schemas.files import write_whole
from schemas.formulas import FUNCTIONS
from schemas.study import RESERVED, Study, parse_yaml
from schemas.workspace import Workspace

_HEADING = """\
# Drafted from a sheet by `catalit study new`. Read it over: the comments say what each guess rests on.
# role: input (known before the experiment; the default), target, outcome (measured, not predicted) or note.
# type: number (the default), category, composition or text. min, above and max refuse impossible values.
# headers: other spellings of the column's header. required: a row without it is refused.
"""
_ORIGIN = {key(spelling): name for name, spellings in ORIGIN.items() for spelling in (name, *spellings)}


@dataclass(frozen=True)
class Drafted:
    study: Study
    path: Path
    # Faults of the sheet's rows, which `add` takes only with --keep-flagged.
    faults: list[str]


def _fits(header: str, wanted: str) -> bool:
    return key(wanted) in (key(header), key(split(header)[0]))


def _table(data: bytes, file: str, named: list[str]) -> Table:
    def known(header: str) -> str | None:
        return next((wanted for wanted in named if _fits(header, wanted)), None)

    grids = read_contents(data, file).grids
    tables = [table for grid in grids for table in find_tables(grid, file, known).tables]
    if not tables:
        rows = [row for grid in grids for row in grid.rows[:20]]
        widest = max(rows, key=lambda row: len(set(row)), default=[])
        raise CatalitError(
            f'{file} has no data under a column "{named[0]}"; it has {_quoted(list(map(text_of, widest)))}'
        )
    return max(tables, key=lambda table: (len(table.columns), len(table.rows)))


def _quoted(headers: list[str]) -> str:
    return ", ".join(f'"{header}"' for header in headers if header)


def _find(table: Table, wanted: str) -> int:
    headers = [column.header for column in table.columns]
    exact = [index for index, header in enumerate(headers) if key(header) == key(wanted)]
    found = exact or [index for index, header in enumerate(headers) if _fits(header, wanted)]
    if len(found) != 1:
        raise CatalitError(
            f'{table.file} has {len(found) or "no"} columns "{wanted}"; it has {_quoted(headers)}'
        )
    return found[0]


def _origin(table: Table, index: int) -> str | None:
    """What a column says of its rows' origin. A "Source" may also be one of carbon, or of light."""
    name = _ORIGIN.get(key(table.columns[index].header))
    texts = (text_of(row[index]) for row in table.rows.values())
    cites = any(find_doi(text) or reference_number(text) or is_publication(text) for text in texts)
    return name if name != "paper" or cites else None


def _named(guesses: dict[str, Guess]) -> dict[str, Guess]:
    """Guesses, by column letter, as fields with names of their own. Numbered categories share a pool."""
    stems = {
        at: re.sub(r"name_of_|_?\d+$", "", one.name)
        for at, one in guesses.items()
        if one.declared.get("type") == "category"
    }
    fields: dict[str, Guess] = {}
    for letter, one in guesses.items():
        if stems.get(letter) and Counter(stems.values())[stems[letter]] > 1:
            one.declared["pool"] = stems[letter]
        name = one.name if one.name[:1].isalpha() else f"column_{one.name or letter.lower()}"
        fields[f"{name}_{letter.lower()}" if name in {*fields, *RESERVED, *FUNCTIONS, "domain"} else name] = (
            one
        )
    return fields


def _yaml(value: object) -> str:
    return yaml.safe_dump(
        [value], default_flow_style=True, allow_unicode=True, sort_keys=False, width=10**6
    ).strip()[1:-1]


def _text(name: str, fields: dict[str, Guess], settings: dict[str, tuple[object, str]]) -> str:
    lines = [_HEADING + "format: 1", f"name: {_yaml(name)}", f"title: {_yaml(name)}"]
    for setting, (value, comment) in settings.items():
        lines += [f"# {comment}", f"{setting}: {_yaml(value)}"] if value else []
    lines.append("\nfields:")
    for field, one in fields.items():
        lines += [f"  # {one.reason}", f"  {_yaml(field)}: {_yaml(one.declared)}"]
    return "\n".join(lines) + "\n"


def _declaration(name: str, table: Table, targets: list[int], paper: int | None, ignored: list[int]) -> str:
    origins = {
        at: "paper" if at == paper else _origin(table, at)
        for at in range(len(table.columns))
        if at not in ignored + targets
    }
    guesses = {
        column.letter: guess(column.header, [row[at] for row in table.rows.values()], at in targets)
        for at, column in enumerate(table.columns)
        if column.header and at not in ignored and not origins.get(at)
    }
    if len(targets) == 1:
        guesses[table.columns[targets[0]].letter].declared["required"] = True
    fields = _named(guesses)
    cited = [at for at, origin in origins.items() if origin in ("paper", "doi", "citation", "lab")]
    several = any(len({row[at] for row in table.rows.values() if not is_blank(row[at])}) > 1 for at in cited)
    inputs = [field for field, one in fields.items() if "role" not in one.declared]
    settings: dict[str, tuple[object, str]] = {
        "hold_out": (["lab"], "Scores are for labs that the model has not seen.")
        if several
        else (
            inputs,
            "One lab: scores are for conditions that the model has not seen. With several labs, write [lab].",
        ),
        "paper_headers": (
            paper is not None and [table.columns[paper].header],
            "The column that names the paper.",
        ),
        "default_lab": (not cited and "this lab", "Whose runs they are when a sheet names no source."),
        "ignore": ([table.columns[at].header for at in ignored], "Kept as reported, and not read."),
    }
    return _text(name, fields, settings)


def _with_study(params: Path, name: str) -> bytes:
    """`params.yaml` with the study in it, and its comments as they were."""
    editor, text = YAML(), io.BytesIO()
    editor.preserve_quotes, editor.width = True, 10**6
    editor.indent(mapping=2, sequence=4, offset=2)
    try:
        content = editor.load(params.read_bytes()) or {}
    except YAMLError as error:
        raise CatalitError(f"{params.name} is not valid YAML: {error}") from None
    content["studies"] = content.get("studies") or {}
    if name not in content["studies"]:
        # First, because a comment after the last study belongs to whatever follows.
        entry = editor.load("{recipes: [default], include: []}")
        studies = content["studies"]
        studies.insert(0, name, entry) if studies else studies.update({name: entry})
    editor.dump(content, text)
    return text.getvalue()


def _faults(study: Study, data: bytes, file: str) -> list[str]:
    headers = Headers(study)
    sheet = read_sheet(headers, data, file, Options())
    read = [harmonize(headers, table, "records") for table in sheet.tables]
    if general := errors(sheet.findings + [finding for _, findings in read for finding in findings]):
        raise CatalitError("\n".join(["no study was made; mend the sheet first:", *describe(general)]))
    return describe(errors(one for records, _ in read for record in records for one in record.findings))


def new_study(
    workspace: Workspace,
    name: str,
    path: Path,
    targets: Sequence[str],
    paper: str | None = None,
    ignore: Sequence[str] = (),
) -> Drafted:
    if not re.fullmatch(r"[a-z][a-z0-9_-]{0,39}", name):
        raise CatalitError(f'"{name}" cannot name a study; use up to 40 lower-case letters, digits, - and _')
    if workspace.declaration(name).exists():
        raise CatalitError(
            f"the study {name} exists already; edit data/studies/{name}.yaml, or choose another name"
        )
    data = load(path)
    table = _table(data, path.name, [*targets, *filter(None, [paper]), *ignore])
    chosen, ignored = ([_find(table, header) for header in headers] for headers in (targets, ignore))
    source = _find(table, paper) if paper else None
    if set(chosen) & {*ignored, source}:
        raise CatalitError("a target cannot also be ignored, or name the paper")
    text = _declaration(name, table, sorted(set(chosen)), source, ignored)
    study = parse_yaml(Study, text, f"the draft from {path.name}", "study declaration")
    faults, params = _faults(study, data, path.name), _with_study(workspace.params, name)
    write_whole(workspace.declaration(name), text.encode())
    write_whole(workspace.params, params)
    return Drafted(study, workspace.declaration(name), faults)
