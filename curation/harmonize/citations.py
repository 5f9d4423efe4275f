"""DOIs, citations and reference numbers, however they are spelt."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import unquote

from schemas.units import plain_text

_DOI = re.compile(r"(?<![\d.])10\.\d{4,9} ?/ ?[^\s\"^]+")
_LINK_TAIL = re.compile(r"(?:/(?:full|abstract|pdf|epdf|meta|html|fulltext)|\.pdf)?/?$")
_OPENERS = {")": "(", "]": "[", ">": "<", "}": "{"}
_LONGEST_CITATION = 1500
_YEAR = re.compile(r"\b(?:19|20)\d\d(?=[a-z]?\b)")
_ENTRY = re.compile(r"(?:\[S?(\d{1,4})\]|\(?S?(\d{1,4})[.)])\s+(\D.*)")


def _ends_in_unopened_bracket(text: str) -> bool:
    closer = text[-1]
    return closer in _OPENERS and text.count(closer) > text.count(_OPENERS[closer])


@lru_cache(maxsize=16384)
def find_doi(text: str) -> str | None:
    """The DOI in a link or a citation, in lower case. It may hold more slashes, and brackets in pairs."""
    match = _DOI.search(plain_text(unquote(text)))
    if not match:
        return None
    doi = match[0].lower().replace(" ", "")
    doi = re.split(r"[?#]", doi)[0] if re.search(r"https?://|www\.", text) else doi
    while doi[-1] in ".,;:'" or _ends_in_unopened_bracket(doi):
        doi = doi[:-1]
    doi = _LINK_TAIL.sub("", doi)
    return doi if "/" in doi else None


def without_doi(text: str) -> str:
    """What a cell says besides its DOI or its link."""
    return re.sub(r"(?i)(?:\bdoi\b[: ]*)?\S*10\.\d{4,9} ?(?:/|%2F) ?\S+", "", text).strip(" ,;")


def reference_number(text: str) -> int | None:
    """The number in `12`, `[12]`, `Ref. 12` or a raised 12."""
    match = re.fullmatch(
        r"(?i)(?:ref(?:erence)?\.? ?)?[\[(^]{0,2}S?(\d{1,4})(?:\.0?)?[\])]?", plain_text(text)
    )
    return int(match[1]) if match else None


def year_of(citation: str) -> str | None:
    """The first year from 1900 to 2099 that a citation holds."""
    match = _YEAR.search(citation)
    return match[0] if match else None


def _ascii(text: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))


def first_author(citation: str) -> str:
    """The first word that is neither initials nor a particle."""
    words = re.findall(r"[^\W\d_]{2,}", _ascii(citation))
    names = (word.lower() for word in words if not (word.isupper() and len(word) < 4))
    return next((name for name in names if name not in ("van", "de", "von", "der", "ch")), "")


def locators(citation: str) -> list[int]:
    """The year, volume and first page: its numbers, without an issue or a last page."""
    text = re.sub(r"(?<=\d) ?- ?\d+|(?<=\d) ?\(\d{1,2}\)|\bno\. ?\d+|^\[\d+\]", "", plain_text(citation))
    return sorted({int(number) for number in re.findall(r"\be?(\d{1,9})\b", text.replace("CO 2", "CO2"))})


@lru_cache(maxsize=16384)
def identity(source: str) -> str:
    """What every spelling of one paper has in common."""
    if doi := find_doi(source):
        return doi
    if year_of(source) and len(numbers := locators(source)) >= 3:
        return " ".join([first_author(source), *map(str, numbers)])
    return " ".join(re.findall(r"[^\W_]+", _ascii(source).casefold().replace("&", " and "))) or source


@dataclass
class _Reference:
    """One entry of a numbered list."""

    number: int
    text: str

    @property
    def is_finished(self) -> bool:
        return bool(year_of(self.text)) and self.text.endswith(".")

    @property
    def cites_a_paper(self) -> bool:
        return bool(year_of(self.text) or find_doi(self.text)) and len(self.text) < _LONGEST_CITATION


def numbered_list(lines: Iterable[str]) -> dict[int, str]:
    """The references in lines such as `12. A. Author, ...`. A number that stands twice names neither."""
    references: list[_Reference] = []
    for line in filter(None, (" ".join(line.split()) for line in lines)):
        match = _ENTRY.fullmatch(line)
        if match and not _YEAR.fullmatch(match[1] or match[2]):
            references.append(_Reference(int(match[1] or match[2]), match[3]))
        elif references and not references[-1].is_finished and not line.isdigit():
            references[-1].text += f" {line}"
    cited = [reference for reference in references if reference.cites_a_paper]
    counts = Counter(reference.number for reference in cited)
    return {reference.number: reference.text for reference in cited if counts[reference.number] == 1}
