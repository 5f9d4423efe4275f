"""All of a study's records, derived afresh from its record files and its fetched sources."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from curation.harmonize.citations import reference_number
from curation.harmonize.findings import describe, errors
from curation.harmonize.headers import Headers
from curation.harmonize.record import Record
from curation.harmonize.sheets import Options, read_sheet
from curation.harmonize.tables import harmonize
from curation.readers.table import Table
from curation.records.attribution import Attribution, attribute
from curation.records.corrections import amend, is_corrections
from curation.records.entries import Entry, record_id
from curation.records.folders import PRIVATE
from curation.records.paper_files import PaperFile, read_paper_file
from curation.records.papers import Labs, Papers, is_about_papers, read_papers
from curation.records.repeats import mark_repeats
from curation.records.screening import apply_rules, mark_slips
from curation.records.spellings import unify
from schemas.errors import CatalitError
from schemas.study import Source, Study


@dataclass
class Collection:
    entries: list[Entry]
    # Each record before any correction, by its id.
    reported: dict[str, Record]


def is_paper_file(file: str) -> bool:
    return file.endswith(".yaml") and not is_about_papers(file) and not is_corrections(file)


def paper_files(files: Mapping[str, bytes]) -> dict[str, PaperFile]:
    return {file: read_paper_file(data, file) for file, data in files.items() if is_paper_file(file)}


def known_papers(files: Mapping[str, bytes], stored: Mapping[str, PaperFile]) -> Papers:
    papers = read_papers(files)
    for file in stored.values():
        papers.learn(file.paper, file.citation)
        papers.labs += [(lab, file.paper) for lab in file.labs]
    return papers


def missing_sources(study: Study, folder: Path) -> list[str]:
    return [source.file for source in study.sources if not (folder / source.file).is_file()]


def stored_records(headers: Headers, table: Table) -> list[Record]:
    """A column that a changed declaration no longer reads flags each of its rows."""
    records, findings = harmonize(headers, table, "records")
    for record in records:
        record.findings += [replace(fault, row=record.row) for fault in errors(findings)]
    return records


def _fetched(headers: Headers, papers: Papers, source: Source, folder: Path) -> list[Entry]:
    data = (folder / source.file).read_bytes()
    if hashlib.sha256(data).hexdigest() != source.sha256:
        raise CatalitError(
            f"{folder / source.file} is not the pinned file; run `catalit fetch` to get it again"
        )
    sheet = read_sheet(headers, data, source.file, Options(source.map, source.set, sheet=source.sheet))
    how = Attribution(private=False, references=sheet.references, same_paper=source.same_paper)
    entries = [
        entry
        for table in sheet.tables
        for entry in attribute(headers.study, papers, stored_records(headers, table), how)
    ]
    if faults := errors(sheet.findings) + errors(
        one for entry in entries if not entry.paper for one in entry.record.findings
    ):
        raise CatalitError("\n".join(describe(faults)))
    return entries


def _stored(headers: Headers, name: str, file: PaperFile) -> list[Entry]:
    return [
        Entry(record, record_id(table, record.row), file.paper, private=name.startswith(PRIVATE))
        for table in file.tables
        for record in stored_records(headers, table)
    ]


def settle(study: Study, papers: Papers, entries: list[Entry]) -> None:
    """All that takes more than one row: spellings, rules, repeats and labs."""
    records = [entry.record for entry in entries]
    unify(study, records)
    apply_rules(study, records)
    for entry in entries:
        entry.paper, entry.citation = papers.name(entry.paper), papers.citation(entry.paper)
    named = sorted({entry.lab for entry in entries if entry.lab})
    labs = Labs(papers, [*named, *dict.fromkeys(entry.paper for entry in entries)])
    links = (
        (entry.paper, other)
        for entry in entries
        for other in (entry.lab, None if _compiled(entry) else entry.record.origin.get("measured_in"))
    )
    for paper, other in dict.fromkeys(links):
        if other:
            labs.join(paper, other)
    mark_repeats(study, labs, entries)
    origins = [_compiled(entry) or entry.paper for entry in entries]
    groups = {origin: labs.of(origin) for origin in dict.fromkeys(origins)}
    for entry, origin in zip(entries, origins, strict=True):
        entry.lab = groups[origin]


def _compiled(entry: Entry) -> str | None:
    """The lab of a row that a paper took from one of its numbered references."""
    number = reference_number(entry.record.origin.get("measured_in", ""))
    # Without the DOI's prefix, which would make it that paper again.
    return None if number is None else f"ref. {number} of {entry.paper.rpartition('/')[2]}"


def collect(study: Study, files: Mapping[str, bytes], sources: Path, partial: bool = False) -> Collection:
    """Fetched rows come first, then published ones, then private ones.

    With `partial`, some were left out on purpose, so a correction need not find its record.
    """
    headers, stored, waiting = Headers(study), paper_files(files), missing_sources(study, sources)
    papers = known_papers(files, stored)
    fetched = [source for source in study.sources if source.file not in waiting]
    entries = [entry for source in fetched for entry in _fetched(headers, papers, source, sources)]
    entries += [entry for name, file in stored.items() for entry in _stored(headers, name, file)]
    reported: dict[str, Record] = {}
    for entry in entries:
        entry.paper = papers.name(entry.paper)
        while entry.id in reported:  # one sheet, added under two labs' names
            entry.id += "x"
        reported[entry.id] = entry.record
    amend(headers, papers, entries, files, complete=not waiting and not partial)
    settle(study, papers, entries)
    mark_slips(study, entries)
    return Collection(entries, reported)
