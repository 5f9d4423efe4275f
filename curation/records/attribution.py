"""Whose each row of a sheet is: a paper's, by DOI, citation or reference number, or a lab's own."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from curation.harmonize.citations import (
    find_doi,
    first_author,
    locators,
    reference_number,
    without_doi,
    year_of,
)
from curation.harmonize.findings import Finding
from curation.harmonize.omissions import DITTO
from curation.harmonize.record import Record
from curation.records.entries import Entry, record_id
from curation.records.papers import Papers
from schemas.errors import CatalitError
from schemas.study import Study

SOURCE_COLUMNS = ("doi", "paper", "citation")
_UNPUBLISHED = re.compile(
    r"(?i)\b(?:(?:this|our|present|my) (?:work|study|paper|lab|data)|own|unpublished|submitted"
    r"|in prep\w*|notebook|personal communication)\b"
)
_DATE = re.compile(r"\b\d{1,4}([-/.])\d\d?\1\d{2,4}\b")
_SEVERAL_NUMBERS = re.compile(r"\[?\d+ ?(?:[,;–-] ?\d+ ?)+\]?")
_SURNAME = r"[^\W\d_a-z][^\W\dA-Z_][\w'’-]*"
_INITIALS = r"[^\W\d_a-z]\.[ -]?"
_AND_OTHERS = re.compile(rf"{_SURNAME},?(?: (?:{_INITIALS})+,?)? et\.? al\b")
_WITH_INITIALS = re.compile(
    rf"\b{_INITIALS}(?:(?:van|von|de|der|den|da|di) )*{_SURNAME}|{_SURNAME},? {_INITIALS}"
)
# An abbreviated title, as in "Appl. Catal. B" or "J. CO2 Util.", or a word that journals have in theirs.
_JOURNAL = re.compile(
    r"\b(?:J\. [A-Z]\w+|[A-Z][a-z]+\. [A-Z]\w*[.,]|[A-Z]\w+ J\.,? \(?\d|[A-Z]\w+ [A-Z][a-z]+\.,? \(?\d)"
    r"|\b(?:Journal|Letters|Nature|Science|Catalysis|Catalysts|Chem[A-Z]\w+|Fuel|ACS|RSC)\b"
    r"|\b(?:Patent|(?:US|EP|WO) ?\d{6,})"
)
# A column of DOIs that rise by one over this many rows was dragged down in a spreadsheet.
_FEWEST_DRAGGED = 3
_THIS_WORK = re.compile(r"(?i)(?:this|our|present) (?:work|study|paper)\.?")


@dataclass(frozen=True)
class Attribution:
    """What is known of a sheet's sources besides its cells.

    Attributes:
        lab: whose own runs the rows without a source are.
        private: None leaves it to the source: a row is private unless it has a publication.
        references: the citation for each reference number.
        is_list_chosen: whether the user named that list, so that a number outside it shows it to be wrong.
        same_paper: cells that stand for another cell, a DOI or a citation.
    """

    lab: str | None = None
    private: bool | None = None
    references: Mapping[int, str] = field(default_factory=dict)
    is_list_chosen: bool = False
    same_paper: Mapping[str, str] = field(default_factory=dict)


class _RowSource(NamedTuple):
    paper: str
    is_published: bool
    citation: str = ""


def is_publication(text: str) -> bool:
    """Whether text is understood to cite a paper, which a word and a year do not. In doubt, it is not one.

    That takes a year with "Surname et al.", or with two of these: an author's initials, a journal,
    and a volume and page.
    """
    if _UNPUBLISHED.search(text) or _DATE.search(text) or not year_of(text):
        return False
    if _AND_OTHERS.search(text):
        return True
    has_author = bool(_WITH_INITIALS.search(text))
    has_journal = bool(_JOURNAL.search(text))
    has_volume_and_page = len(locators(text)) >= 3
    return has_author + has_journal + has_volume_and_page >= 2


def _drag_series(doi: str | None, position: int) -> tuple[str, int] | None:
    """What stays the same down a dragged column: the DOI's stem, and its last number less the row's place."""
    match = re.fullmatch(r"(.*?)(\d+)", doi or "")
    return (match[1], int(match[2]) - position) if match else None


def dragged_dois(records: list[Record]) -> list[Finding]:
    """A warning for rows whose DOIs count up, as a spreadsheet makes of one DOI that is dragged down."""
    dois = [find_doi(" ".join(record.origin.get(name, "") for name in SOURCE_COLUMNS)) for record in records]
    findings = []
    for series, run in groupby(range(len(records)), lambda position: _drag_series(dois[position], position)):
        positions = list(run)
        if series is None or len(positions) < _FEWEST_DRAGGED:
            continue
        message = (
            f"the DOIs count up from {dois[positions[0]]}, as when one is dragged down in a spreadsheet, "
            "so each row counts as a paper of its own; if they are of one paper, give them all its DOI"
        )
        for position in positions:
            record = records[position]
            findings.append(
                Finding("warning", message, record.table.file, record.table.sheet, row=record.row)
            )
    return findings


def _in_full(citation: str, references: Mapping[int, str]) -> str:
    """A short citation, as "Ozkan et al. 2017", in full, if one entry of the list fits it."""
    if len(locators(citation)) != 1:
        return citation
    author = first_author(citation)
    year = year_of(citation)
    matches = [full for full in references.values() if first_author(full) == author and year_of(full) == year]
    return matches[0] if len(matches) == 1 else citation


def _number_in(text: str, references: Mapping[int, str]) -> int | None:
    """The reference number that a cell is, or the listed one that it ends with, as in "Ozkan [12]"."""
    if number := reference_number(text):
        return number
    ending = re.search(r"\[(\d{1,4})\]$", text)
    return int(ending[1]) if ending and int(ending[1]) in references else None


def _numbered_source(record: Record, column: str, number: int, attribution: Attribution) -> _RowSource:
    if number in attribution.references:
        return _RowSource(attribution.references[number], is_published=True)
    if attribution.is_list_chosen:
        raise CatalitError(
            f"reference {number} is not in the list; give the list that the table's numbers refer to"
        )
    record.say("warning", "no reference list explains its number; give one with --references", column)
    return _RowSource(f"ref. {number} of {record.table.file}", is_published=False)


def _source_in_cell(record: Record, column: str, text: str, attribution: Attribution) -> _RowSource:
    text = attribution.same_paper.get(text, text)
    if find_doi(text):
        return _RowSource(text, is_published=True)
    if (number := _number_in(text, attribution.references)) is not None:
        return _numbered_source(record, column, number, attribution)
    if _SEVERAL_NUMBERS.fullmatch(text):
        raise CatalitError(f'"{text}" names several references; give the one that measured it')
    if _THIS_WORK.fullmatch(text):
        return _RowSource(attribution.lab or f"{text} ({record.table.file})", is_published=False)
    citation = _in_full(text, attribution.references)
    is_published = is_publication(citation) or citation != text
    is_label = (attribution.lab or year_of(text)) and not re.search(r"10\.|doi|/", text.lower())
    if column == "doi" and not is_published and not is_label:
        raise CatalitError(f'"{text}" is not a DOI; give it as 10.xxxx/..., or a citation with its year')
    return _RowSource(citation, is_published)


def _source_in_row(record: Record, cells: Mapping[str, str], attribution: Attribution) -> _RowSource:
    """The source that a row's `cells` name, by column. A DOI goes first, then a citation, then any other."""
    dois = list(dict.fromkeys(doi for text in cells.values() if (doi := find_doi(text))))
    if len(dois) > 1:
        raise CatalitError(f"the row names two papers, {dois[0]} and {dois[1]}; keep one")
    citing_columns = [column for column, text in cells.items() if is_publication(without_doi(text))]
    if dois:
        citations = (
            text
            for column, text in cells.items()
            if column in citing_columns or (column == "citation" and year_of(without_doi(text)))
        )
        return _RowSource(dois[0], is_published=True, citation=next(citations, ""))
    column = next(iter(citing_columns or cells))
    source = _source_in_cell(record, column, cells[column], attribution)
    is_citation = source.is_published and year_of(without_doi(source.paper))
    return source._replace(citation=source.paper) if is_citation else source


def _entry(study: Study, record: Record, cells: Mapping[str, str], attribution: Attribution) -> Entry:
    if record.is_marked("simulated") and not study.simulated:
        raise CatalitError(f"the row is simulated, and {study.name} holds measurements; remove it")
    lab = attribution.lab or cells.get("lab", "")
    source_cells = {column: cells[column] for column in SOURCE_COLUMNS if column in cells}
    if cells.get("paper") == lab and not find_doi(lab) and not lab.startswith("ref. "):
        del source_cells["paper"]  # our own exports give a lab's name as the paper of its runs
    if source_cells:
        source = _source_in_row(record, source_cells, attribution)
    else:
        source = _RowSource(lab or study.default_lab or "", is_published=False)
    if not source.paper:
        raise CatalitError("the row has no source; give a DOI or a citation, or --lab NAME for your own runs")
    private = attribution.private
    if private is None:
        private = not source.is_published or record.is_marked("private")
    return Entry(record, record_id(record.table, record.row), source.paper, source.citation, private, lab)


def _source_cells(record: Record, above: Mapping[str, str], attribution: Attribution) -> dict[str, str]:
    """A row's cells on its source, by column. Empty ones are as `above`, unless `--lab` claims the row."""
    columns = [column for column in (*SOURCE_COLUMNS, "lab") if column in record.places]
    cells = {}
    for column in columns:
        text = record.origin.get(column, "")
        if DITTO.fullmatch(text):
            text = above.get(column, "")
        if text:
            cells[column] = text
    if not cells.items() <= above.items():
        return cells
    if not cells:
        row = record.table.rows[record.row]
        denies_a_source = any(row[record.places[column]] != "" for column in columns)  # as "n.a." does
        if denies_a_source or attribution.lab:
            return cells
        if above:
            record.say("warning", "the source is taken from the row above")
    return dict(above)


def attribute(study: Study, records: list[Record], attribution: Attribution) -> list[Entry]:
    """The entries of one table, with papers as it spells them. A row whose source is at fault gets none."""
    entries: list[Entry] = []
    cells: dict[str, str] = {}
    for record in records:
        cells = _source_cells(record, cells, attribution)
        try:
            entries.append(_entry(study, record, cells, attribution))
        except CatalitError as error:
            column = next((column for column in SOURCE_COLUMNS if column in cells), "")
            record.say("error", str(error), column)
            entries.append(Entry(record, record_id(record.table, record.row), paper=""))
    return entries


def name_papers(papers: Papers, entries: list[Entry]) -> None:
    """Tell `papers` of the entries' sources, and give each entry the one name and citation of its paper."""
    sourced = [entry for entry in entries if entry.paper]
    for (paper, citation), _ in groupby(sourced, lambda entry: (entry.paper, entry.citation)):
        papers.learn(paper, citation)
    for entry in sourced:
        entry.citation = papers.citation(entry.paper)
        entry.paper = papers.name(entry.paper)
