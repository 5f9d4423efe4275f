"""Which records a release holds, and which it leaves out."""

from dataclasses import dataclass

import pandas as pd

from curation.records.collection import collect, missing_sources, paper_files
from curation.records.entries import steps_frame, to_frame
from curation.records.folders import PRIVATE, read_files
from curation.records.private import require_pulled
from curation.records.vault import POINTER
from schemas.records import PROVENANCE
from schemas.study import Field, Source, Study
from schemas.workspace import Workspace

_STEPS = {
    "record_id": "The record",
    "field": "The field that the step concerns",
    "kind": "converted, assumed, derived, qualified, corrected (for gas expansion) or amended",
    "detail": "The step, in words",
}


@dataclass(frozen=True)
class Resource:
    """One table of a release, and what each of its columns means."""

    name: str
    title: str
    frame: pd.DataFrame
    fields: dict[str, Field]


@dataclass(frozen=True)
class Part:
    """What one study gives to a release."""

    study: Study
    resources: list[Resource]
    sources: list[Source]
    left_out: list[str]


def _described(meanings: dict[str, str]) -> dict[str, Field]:
    return {name: Field(label=meaning, role="note", type="text") for name, meaning in meanings.items()}


def _private_note(files: dict[str, bytes]) -> list[str]:
    rows = sum(len(table.rows) for file in paper_files(files).values() for table in file.tables)
    absent = any(name.endswith(POINTER) and name.removesuffix(POINTER) not in files for name in files)
    return [f"{'its' if absent else rows} private records"] if rows or absent else []


def part_of(workspace: Workspace, name: str, private: bool, restricted: bool) -> Part:
    """The records are derived from the released files alone, so no flag or lab's name tells of the others."""
    study, files = workspace.study(name), read_files(workspace, name)
    waiting = missing_sources(study, workspace.sources(name))
    allowed = [source for source in study.sources if source.redistribute or restricted]
    sources = [source for source in allowed if source.file not in waiting]
    withheld = {} if private else {file: data for file, data in files.items() if file.startswith(PRIVATE)}
    left_out = _private_note(withheld) + [
        f"{source.file} ({'not fetched' if source in allowed else f'licence: {source.licence}'})"
        for source in study.sources
        if source not in sources
    ]
    files = {file: data for file, data in files.items() if file not in withheld}
    require_pulled(workspace, name, files)
    released = study.model_copy(update={"sources": tuple(sources)})
    entries = collect(released, files, workspace.sources(name), partial=bool(left_out)).entries
    title = f"{study.title} ({'simulated' if study.simulated else 'measured'})"
    provenance = _described({column: meaning for column, (_, meaning) in PROVENANCE.items()})
    steps = f"The steps from the reported values of {name} to the stored ones"
    resources = [
        Resource(name, title, to_frame(study, entries), provenance | study.fields),
        Resource(f"{name}.steps", steps, steps_frame(entries), _described(_STEPS)),
    ]
    return Part(study, [one for one in resources if len(one.frame)], sources, left_out)
