"""Whose each row of a sheet is: a paper's, by DOI, citation or reference number, or a lab's own."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from curation.records.entries import Entry, record_id
from curation.records.papers import Papers
from curation.sheets.citations import find_doi, first_author, locators, reference_number, year_of
from curation.sheets.record import Record
from schemas.errors import CatalitError
from schemas.study import Study

SOURCE_COLUMNS = ("doi", "paper", "citation")
_DITTO = re.compile(r"(?i)[\"”“〃']{1,2}|ibid\.?|idem|ditto|same(?: as above)?|as above")
_UNPUBLISHED = re.compile(
    r"(?i)\b(?:(?:this|our|present|my) (?:work|study|paper|lab|data)|own|unpublished|submitted|in prep\w*|notebook"
    r"|personal communication)\b"
)
_AUTHOR_YEAR = re.compile(
    r"(?!(?i:run|lab|batch|test|exp|series|campaign|thesis|project|data|spring|summer|autumn|fall|winter|january"
    r"|february|march|april|may|june|july|august|september|october|november|december)(?![a-z]))"
    r"(?:[Vv]an |[Dd]e )?[^\W\d_][^\W\dA-Z_]+(?:-\w+)?[ ,_]*(?:19|20)\d\d[a-z]?"
)
_THIS_WORK = re.compile(r"(?i)(?:this|our|present) (?:work|study|paper)\.?")
_YES = ("true", "yes", "y", "1")


@dataclass(frozen=True)
class Attribution:
    """What is known of a sheet's sources besides its cells."""

    lab: str | None = None
    # None leaves it to the source: a row is private unless it has a publication.
    private: bool | None = None
    references: Mapping[int, str] = field(default_factory=dict)
    same_paper: Mapping[str, str] = field(default_factory=dict)


def is_publication(text: str) -> bool:
    """Whether text cites something, and is not the label of a run or a notebook. In doubt, it is not."""
    if _UNPUBLISHED.search(text) or re.search(r"\b\d{1,4}([-/.])\d\d?\1\d{2,4}\b", text):
        return False
    if "et al" in text or _AUTHOR_YEAR.fullmatch(text):
        return True
    return bool(year_of(text)) and (
        bool(re.search(r"&| and |\(\d{4}\w?\)", text)) or len(locators(text)) >= 3
    )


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
    if number is not None:
        record.say("warning", "no reference list explains its number; give one with --references", name)
        return f"ref. {number} of {record.table.file}", True
    if re.fullmatch(r"\[?\d+ ?(?:[,;–-] ?\d+ ?)+\]?", text):
        raise CatalitError(f'"{text}" names several references; give the one that measured it')
    if _THIS_WORK.fullmatch(text):
        return how.lab or f"{text} ({record.table.file})", False
    if name == "doi" and not is_publication(text) and (re.search(r"10\.|doi|/", text.lower()) or not how.lab):
        raise CatalitError(f'"{text}" is not a DOI; give it as 10.xxxx/..., or a citation with its year')
    full = _listed(text, how.references)
    return full, is_publication(full)


def _entry(record: Record, said: Mapping[str, str], how: Attribution, default_lab: str | None) -> Entry:
    lab = how.lab or said.get("lab", "")
    cells = {
        name: said[name]
        for name in SOURCE_COLUMNS
        if (name in said and said[name] != lab) or find_doi(said.get(name, ""))
    }
    dois = [doi for text in cells.values() if (doi := find_doi(text))]
    if len(set(dois)) > 1:
        raise CatalitError(f"the row names two papers, {dois[0]} and {dois[1]}; keep one")
    worded = [text for text in cells.values() if is_publication(text) and " " in text.removeprefix("DOI: ")]
    if dois:
        paper, published = dois[0], True
    elif cells:
        name = next((name for name in cells if cells[name] in worded), next(iter(cells)))
        paper, published = _cited(record, name, cells[name], how)
        worded = [paper] if published and " " in paper and not paper.startswith("ref. ") else []
    elif lab or default_lab:
        paper, published = lab or str(default_lab), False
    else:
        raise CatalitError("the row has no source; give a DOI or a citation, or --lab NAME for your own runs")
    private = not published or record.origin.get("private", "").lower() in _YES
    identifier = record_id(record.table, record.row)
    return Entry(
        record,
        identifier,
        paper,
        next(iter(worded), ""),
        private if how.private is None else how.private,
        lab,
    )


def attribute(study: Study, papers: Papers, records: list[Record], how: Attribution) -> list[Entry]:
    """The entries of one table. A row that names no source has the one above, unless `--lab` claims it.

    A row whose source is at fault gets an error and no paper.
    """
    entries: list[Entry] = []
    above: dict[str, str] = {}
    for record in records:
        cells = {name: text for name, text in record.origin.items() if name in (*SOURCE_COLUMNS, "lab")}
        said = {name: above.get(name, "") if _DITTO.fullmatch(text) else text for name, text in cells.items()}
        said = {name: text for name, text in said.items() if text}
        blank = all(
            record.table.rows[record.row][at] == ""
            for name, at in record.places.items()
            if name in SOURCE_COLUMNS
        )
        continued = blank and not how.lab and said.get("lab") in (None, above.get("lab"))
        above = said = (above | said) if continued else said
        try:
            if (record.origin.get("simulated", "").lower() in _YES) and not study.simulated:
                raise CatalitError(f"the row is simulated, and {study.name} holds measurements; remove it")
            entry = _entry(record, said, how, study.default_lab)
            papers.learn(entry.paper, entry.citation)
        except CatalitError as error:
            record.say(
                "error", str(error), next((name for name in SOURCE_COLUMNS if name in record.places), "")
            )
            entry = Entry(record, record_id(record.table, record.row), "")
        entries.append(entry)
    for entry in entries:
        if entry.paper:
            entry.paper, entry.citation = papers.name(entry.paper), papers.citation(entry.paper)
    return entries
