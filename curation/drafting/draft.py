"""`catalit study new`: a commented declaration that takes the sheet it was drafted from."""

import io
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ruamel.yaml import YAML, YAMLError

from curation.drafting.columns import columns_named, read_columns
from curation.drafting.compositions import find_composition, find_pairs
from curation.drafting.declaration import FIRST_WORDS, Setting, declaration_text
from curation.drafting.fields import Fields
from curation.drafting.guess import CATALYST, Guess, Reason, Role, doubts, with_role
from curation.drafting.kinds import assign_kinds
from curation.drafting.origins import Origins, find_origins
from curation.drafting.profiles import Profile
from curation.drafting.roles import assign_roles
from curation.drafting.vocabulary import topic_of
from curation.harmonize.findings import describe, errors
from curation.harmonize.headers import Headers, key
from curation.harmonize.sheets import Options, read_sheet
from curation.harmonize.tables import harmonize
from curation.readers.files import load
from schemas.errors import CatalitError
from schemas.study import CONDITIONS, GEOMETRY, Study
from schemas.workspace import Workspace
from schemas.workspace.files import write_whole
from schemas.yaml_files import parse_yaml


class _Stated(NamedTuple):
    """What an option of `study new` says of a column."""

    role: Role
    kind: str | None = None


# The options that make a column a field.
_STATED = {
    "target": _Stated("target"),
    "outcome": _Stated("outcome"),
    "note": _Stated("note"),
    "input": _Stated("input"),
    "catalyst": _Stated("input", CATALYST),
    "condition": _Stated("input", CONDITIONS),
    "geometry": _Stated("input", GEOMETRY),
}
_LIKELY_PAPER = Reason(
    "a note by which rows are held out, as it seems to number papers", "If they are published: --paper COL"
)


@dataclass(frozen=True)
class Draft:
    """The text of a declaration that is not yet written."""

    text: str
    # The guesses that need a look, each with how to change it.
    doubts: list[str]


@dataclass(frozen=True)
class Drafted:
    """A study that `new_study` has written, with what its user should look at."""

    study: Study
    path: Path
    doubts: list[str]
    # Faults of the sheet's rows, which `add` takes only with --keep-flagged.
    faults: list[str]


def _options_by_column(
    columns: Sequence[Profile], stated: Mapping[str, Sequence[str]], file: str
) -> dict[Profile, str]:
    """The option with which the user named each column. A column takes only one."""
    options: dict[Profile, str] = {}
    for option, headers in stated.items():
        for column in (column for header in headers for column in columns_named(columns, header, file)):
            if options.setdefault(column, option) != option:
                raise CatalitError(
                    f'"{column.header}" is given as --{options[column]} and --{option}; keep one'
                )
            if option in ("target", "outcome") and not column.is_numeric:
                remedy = "" if option == "target" else "; give --note"
                raise CatalitError(
                    f'"{column.header}" does not hold numbers, so it cannot be a result{remedy}'
                )
    return options


def _first_guess(column: Profile, option: str | None) -> Guess:
    if option is None:
        return Guess(column, topic_of(column))
    stated = _STATED[option]
    return Guess(column, topic_of(column), stated.role, stated.kind, is_final=True)


def _hold_out(drafted: Fields, origins: Origins) -> Setting:
    """What every split keeps whole: labs if there are several, or else papers, or else conditions."""
    if any(len(column.names) > 1 for column in origins.sources):
        return Setting("hold_out", ["lab"], "Scores are for labs that the model has not seen.")
    likely_papers = [name for guess, name in drafted.names.items() if guess.column is origins.likely_paper]
    if likely_papers:
        return Setting("hold_out", likely_papers, "Scores are for papers that the model has not seen.")
    comment = "One lab: scores are for conditions that the model has not seen. With several: [lab]."
    return Setting("hold_out", drafted.inputs, comment)


def _settings(drafted: Fields, origins: Origins, ignored: Sequence[Profile]) -> list[Setting]:
    """The declaration's top-level keys, besides its fields and rules."""
    paper_headers = [origins.paper.header] if origins.paper else []
    default_lab = "" if origins.sources else "this lab"
    ignored_headers = list(dict.fromkeys(column.header for column in ignored))
    return [
        _hold_out(drafted, origins),
        Setting("paper_headers", paper_headers, "The column that names the paper."),
        Setting("default_lab", default_lab, "Whose runs they are when a sheet names no source."),
        Setting("ignore", ignored_headers, "Kept as reported, and not read."),
    ]


def _repeated(guesses: Sequence[Guess]) -> list[Guess]:
    """Outcomes and notes whose header stands twice, as `SD` may. No field could tell them apart."""
    counts = Counter(key(guess.column.header) for guess in with_role(guesses, "outcome", "note"))
    return [guess for guess in with_role(guesses, "outcome", "note") if counts[key(guess.column.header)] > 1]


def draft(name: str, columns: Sequence[Profile], options: Mapping[Profile, str]) -> Draft:
    """The declaration for these columns. `options` holds what the user said of some, such as `target`."""
    paper = next((column for column, option in options.items() if option == "paper"), None)
    ignored = [column for column, option in options.items() if option == "ignore"]
    origins = find_origins([column for column in columns if column not in options], paper)
    guesses = [
        _first_guess(column, options.get(column))
        for column in columns
        if column not in ignored and column not in origins.meanings
    ]
    composition = find_composition(guesses)
    assign_roles(guesses, origins.papers)
    for guess in guesses:
        if guess.column is origins.likely_paper:
            guess.reason = _LIKELY_PAPER
    inputs = with_role(guesses, "input")
    if not inputs:
        raise CatalitError("no column seems to be known before the experiment; name one with --input COL")
    pairs = [pair for pair in find_pairs(inputs) if not composition or pair not in composition.slots]
    assign_kinds(guesses, pairs)
    repeated = _repeated(guesses)
    drafted = Fields([guess for guess in guesses if guess not in repeated], composition, pairs)
    ignored += [guess.column for guess in repeated]
    text = declaration_text(name, drafted, _settings(drafted, origins, ignored))
    return Draft(text, doubts(guesses))


def _with_study(params: Path, name: str) -> bytes:
    """The content of `params.yaml` with the study added, and its comments as they were."""
    editor = YAML()
    editor.preserve_quotes = True
    editor.width = 10**6
    editor.indent(mapping=2, sequence=4, offset=2)
    try:
        content = editor.load(params.read_bytes()) or {}
    except YAMLError as error:
        raise CatalitError(f"{params.name} is not valid YAML: {error}") from None
    challengers = "challengers: [boosted], " if "boosted" in (content.get("recipes") or {}) else ""
    entry = editor.load(f"{{recipes: [default], {challengers}include: []}}")
    if not content.get("studies"):
        content["studies"] = {name: entry}
    elif name not in content["studies"]:
        # First, because a comment after the last study belongs to whatever follows.
        content["studies"].insert(0, name, entry)
    text = io.BytesIO()
    editor.dump(content, text)
    return text.getvalue()


def _faults(study: Study, data: bytes, file: str, sheet_name: str | None) -> list[str]:
    """The faults of single rows when the study reads the sheet. One of a whole column refuses the draft."""
    headers = Headers(study)
    sheet = read_sheet(headers, data, file, Options(sheet=sheet_name))
    of_columns = list(sheet.findings)
    of_rows = []
    for table in sheet.tables:
        records, findings = harmonize(headers, table, "records")
        of_columns += findings
        of_rows += [finding for record in records for finding in record.findings]
    if errors(of_columns):
        raise CatalitError(
            "\n".join(["no study was made; mend the sheet first:", *describe(errors(of_columns))])
        )
    return describe(errors(of_rows))


def _check_name(workspace: Workspace, name: str, replace: bool) -> None:
    """Refuse a name that no study can have, or one that is taken by anything but a draft to replace."""
    if not re.fullmatch(r"[a-z][a-z0-9_-]{0,39}", name):
        raise CatalitError(f'"{name}" cannot name a study; use up to 40 lower-case letters, digits, - and _')
    path = workspace.declaration(name)
    if not path.exists():
        return
    is_draft = path.read_bytes().startswith(FIRST_WORDS.encode())
    if not (is_draft and replace):
        again = "give --replace to draft it again, " if is_draft else ""
        raise CatalitError(
            f"the study {name} exists already; {again}edit data/studies/{name}.yaml, or choose another name"
        )


def new_study(
    workspace: Workspace,
    name: str,
    path: Path,
    stated: Mapping[str, Sequence[str]],
    sheet: str | None = None,
    replace: bool = False,
) -> Drafted:
    """Write a study's declaration from the sheet at `path`, and add the study to `params.yaml`.

    `stated` holds the headers that the user gave with each option: `target` first, then any of `paper`,
    `ignore`, `input`, `outcome`, `note`, `catalyst`, `condition` and `geometry`.
    With `replace`, an earlier draft of that name is overwritten. A refusal writes nothing.
    """
    _check_name(workspace, name, replace)
    data = load(path)
    named = [header for headers in stated.values() for header in headers]
    columns = read_columns(data, path.name, named, sheet)
    drafted = draft(name, columns, _options_by_column(columns, stated, path.name))
    study = parse_yaml(Study, drafted.text, f"the draft from {path.name}", "study declaration")
    faults = _faults(study, data, path.name, sheet)
    params = _with_study(workspace.params, name)
    write_whole(workspace.declaration(name), drafted.text.encode())
    write_whole(workspace.params, params)
    return Drafted(study, workspace.declaration(name), drafted.doubts, faults)
