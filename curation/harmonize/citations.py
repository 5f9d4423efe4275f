"""DOIs, citations and reference numbers, however they are spelt."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import unquote

from schemas.units import plain_text

_DOI = re.compile(r"(?<![\d.])10\.\d{4,9} ?/ ?[^\s\"^]+")
_LINK_TAIL = re.compile(r"(?:/(?:full|abstract|pdf|epdf|meta|html|fulltext)|\.pdf)?/?$")
_YEAR = re.compile(r"\b(?:19|20)\d\d(?=[a-z]?\b)")
_ENTRY = re.compile(r"(?:\[S?(\d{1,4})\]|\(?S?(\d{1,4})[.)])\s+(\D.*)")


@lru_cache(maxsize=16384)
def find_doi(text: str) -> str | None:
    """The DOI in a link or a citation, in lower case. It may hold more slashes, and brackets in pairs."""
    match = _DOI.search(plain_text(unquote(text)))
    if not match:
        return None
    doi = match[0].lower().replace(" ", "")
    doi = re.split(r"[?#]", doi)[0] if re.search(r"https?://|www\.", text) else doi
    while doi[-1] in ".,;:'" or any(
        doi[-1] == close and doi.count(close) > doi.count(start) for start, close in ("()", "[]", "<>", "{}")
    ):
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


def numbered_list(lines: Iterable[str]) -> dict[int, str]:
    """The references in lines such as `12. A. Author, ...`. A number that stands twice names neither."""
    entries: list[tuple[int, str]] = []
    for line in filter(None, (" ".join(line.split()) for line in lines)):
        match = _ENTRY.fullmatch(line)
        if match and not _YEAR.fullmatch(match[1] or match[2]):
            entries.append((int(match[1] or match[2]), match[3]))
        elif (
            entries and not (year_of(entries[-1][1]) and entries[-1][1].endswith(".")) and not line.isdigit()
        ):
            entries[-1] = entries[-1][0], f"{entries[-1][1]} {line}"
    cited = [
        (number, text) for number, text in entries if (year_of(text) or find_doi(text)) and len(text) < 1500
    ]
    counts = Counter(number for number, _ in cited)
    return {number: text for number, text in cited if counts[number] == 1}
