"""Whose each row of a sheet is: a paper's, by DOI, citation or reference number, or a lab's own."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby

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
    """What is known of a sheet's sources besides its cells."""

    lab: str | None = None
    # None leaves it to the source: a row is private unless it has a publication.
    private: bool | None = None
    references: Mapping[int, str] = field(default_factory=dict)
    # Whether the user chose that list, so that a number outside it shows it to be the wrong one.
    chosen: bool = False
    same_paper: Mapping[str, str] = field(default_factory=dict)


def is_publication(text: str) -> bool:
    """Whether text is understood to cite a paper, which a word and a year do not. In doubt, it is not one.

    That takes a year with "Surname et al.", or with two of these: an author's initials, a journal,
    and a volume and page.
    """
    if _UNPUBLISHED.search(text) or re.search(r"\b\d{1,4}([-/.])\d\d?\1\d{2,4}\b", text) or not year_of(text):
        return False
    if _AND_OTHERS.search(text):
        return True
    signs = (_WITH_INITIALS.search(text), _JOURNAL.search(text), len(locators(text)) >= 3)
    return sum(map(bool, signs)) >= 2


def dragged_dois(records: list[Record]) -> list[Finding]:
    """A warning for rows whose DOIs count up, as a spreadsheet makes of one DOI that is dragged down."""
    dois = [find_doi(" ".join(record.origin.get(name, "") for name in SOURCE_COLUMNS)) for record in records]
    endings = [re.fullmatch(r"(.*?)(\d+)", doi or "") for doi in dois]
    # Down a dragged column, the DOI's last number less the row's place stays the same.
    keys = [ending and (ending[1], int(ending[2]) - place) for place, ending in enumerate(endings)]
    findings = []
    for key, run in groupby(range(len(records)), keys.__getitem__):
        places = list(run)
        if key and len(places) >= _FEWEST_DRAGGED:
            message = (
                f"the DOIs count up from {dois[places[0]]}, as when one is dragged down in a spreadsheet, "
                "so each row counts as a paper of its own; if they are of one paper, give them all its DOI"
            )
            table = records[0].table
            findings += [
                Finding("warning", message, table.file, table.sheet, row=records[at].row) for at in places
            ]
    return findings


def _listed(citation: str, references: Mapping[int, str]) -> str:
    """A short citation, as "Ozkan et al. 2017", in full, if one entry of the list fits it."""
    wanted = first_author(citation), year_of(citation)
    fits = [full for full in references.values() if (first_author(full), year_of(full)) == wanted]
    return fits[0] if len(fits) == 1 and len(locators(citation)) == 1 else citation


def _cited(record: Record, name: str, text: str, how: Attribution) -> tuple[str, bool]:
    """What one cell cites, and whether that is a publication."""
    text = how.same_paper.get(text, text)
    marked = re.search(r"\[(\d{1,4})\]$", text)
    number = reference_number(text) or (
        int(marked[1]) if marked and int(marked[1]) in how.references else None
    )
    if find_doi(text):
        return text, True
    if number is not None and number in how.references:
        return how.references[number], True
    if number is not None and how.chosen:
        raise CatalitError(
            f"reference {number} is not in the list; give the list that the table's numbers refer to"
        )
    if number is not None:
        record.say("warning", "no reference list explains its number; give one with --references", name)
        return f"ref. {number} of {record.table.file}", False
    if re.fullmatch(r"\[?\d+ ?(?:[,;–-] ?\d+ ?)+\]?", text):
        raise CatalitError(f'"{text}" names several references; give the one that measured it')
    if _THIS_WORK.fullmatch(text):
        return how.lab or f"{text} ({record.table.file})", False
    full = _listed(text, how.references)
    is_published = is_publication(full) or full != text
    is_label = (how.lab or year_of(text)) and not re.search(r"10\.|doi|/", text.lower())
    if name == "doi" and not is_published and not is_label:
        raise CatalitError(f'"{text}" is not a DOI; give it as 10.xxxx/..., or a citation with its year')
    return full, is_published


def _source(record: Record, cells: Mapping[str, str], how: Attribution) -> tuple[str, str, bool]:
    """The paper that a row's cells name, its citation, and whether it is published."""
    dois = list(dict.fromkeys(doi for text in cells.values() if (doi := find_doi(text))))
    cited = [name for name, text in cells.items() if is_publication(without_doi(text))]
    if len(dois) > 1:
        raise CatalitError(f"the row names two papers, {dois[0]} and {dois[1]}; keep one")
    if dois:
        dated = [
            text
            for name, text in cells.items()
            if name in cited or (name == "citation" and year_of(without_doi(text)))
        ]
        return dois[0], next(iter(dated), ""), True
    name = next(iter(cited or cells))
    paper, published = _cited(record, name, cells[name], how)
    is_citation = published and year_of(without_doi(paper))
    return paper, paper if is_citation else "", published


def _entry(study: Study, record: Record, said: Mapping[str, str], how: Attribution) -> Entry:
    if record.is_marked("simulated") and not study.simulated:
        raise CatalitError(f"the row is simulated, and {study.name} holds measurements; remove it")
    lab = how.lab or said.get("lab", "")
    # Our own exports give a lab's name as the paper of its runs.
    own = said.get("paper") == lab and not find_doi(lab) and not lab.startswith("ref. ")
    cells = {name: said[name] for name in SOURCE_COLUMNS if name in said and not (own and name == "paper")}
    paper, citation, published = (
        _source(record, cells, how) if cells else (lab or study.default_lab, "", False)
    )
    if not paper:
        raise CatalitError("the row has no source; give a DOI or a citation, or --lab NAME for your own runs")
    private = not published or record.is_marked("private")
    private = private if how.private is None else how.private
    return Entry(record, record_id(record.table, record.row), paper, citation, private, lab)


def _said(record: Record, above: Mapping[str, str], how: Attribution) -> dict[str, str]:
    """A row's cells on its source. Those left empty are as above, unless `--lab` claims the row."""
    names = [name for name in (*SOURCE_COLUMNS, "lab") if name in record.places]
    cells = {name: record.origin[name] for name in names if name in record.origin}
    said = {name: above.get(name, "") if DITTO.fullmatch(text) else text for name, text in cells.items()}
    said = {name: text for name, text in said.items() if text}
    denied = any(
        record.table.rows[record.row][record.places[name]] != "" for name in names if name not in said
    )
    if not said.items() <= above.items() or (not said and (denied or how.lab)):
        return said
    if above and not said:
        record.say("warning", "the source is taken from the row above")
    return dict(above)


def attribute(study: Study, papers: Papers, records: list[Record], how: Attribution) -> list[Entry]:
    """The entries of one table. A row whose source is at fault gets an error and no paper."""
    entries: list[Entry] = []
    said: dict[str, str] = {}
    for record in records:
        said = _said(record, said, how)
        try:
            entries.append(_entry(study, record, said, how))
            papers.learn(entries[-1].paper, entries[-1].citation)
        except CatalitError as error:
            record.say("error", str(error), next((name for name in SOURCE_COLUMNS if name in said), ""))
            entries.append(Entry(record, record_id(record.table, record.row), ""))
    for entry in (entry for entry in entries if entry.paper):
        entry.paper, entry.citation = papers.name(entry.paper), papers.citation(entry.paper)
    return entries
