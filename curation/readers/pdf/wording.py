"""What a piece of text looks like: a number, a caption, running prose, or the rest of the line before."""

import re
from itertools import pairwise
from typing import NamedTuple

from curation.readers.documents import is_data
from curation.readers.pdf.geometry import Interval, Line, overlapped, union

# Stands for a sign that its font gives no meaning.
UNREADABLE = "\ufffd"

_NUMBER = re.compile(r"(?:ca\.|[<>~≈≤≥−–+\ufffd-])? ?[.,]?\d(?:[^A-Za-z]|[eEx](?=[ \d+−-]))*(?: \S{1,8})?")
_NO_VALUE = re.compile(r"(?i)(?:[-–—−/×*]+|n[./]? ?[adrm]\.?|trace|none)[^A-Za-z0-9]?")
_CAPTION = re.compile(
    r"(?i:(?P<supplementary>suppl(?:ementary|emental|\.)|supporting|extended data|appendix) )?"
    r"(?P<kind>(?i:t ?a ?b ?l ?e|tab\.|figure|fig\.?|scheme)) ?"
    r"(?P<number>(?:[A-Z]{1,3}[-. ]?)?\d+(?:[.-]\d+)?[a-z]?|[IVX]+)"
    r"(?P<rest>$|[.:|](?!\d).*| ?[-–—|:.] .*| [^a-z].*| [a-z]+[A-Z\d].*|,? (?i:cont).*)"
)
_CONTINUED = re.compile(r"(?i)\W*cont(?:inued|inuation|\.|'d|’d|d)?\b|.*\(cont(?:inued|\.|'d|’d|d\.?)\)")
_FOOTNOTE = re.compile(r"(?i)[*†‡§ᵃᵇᶜᵈ¹²³]|\^\(|\[?[a-d][\])] |(?:notes?|abbreviations?|conditions)\b")
_OPEN_END = re.compile(r"(?:\w[-–/@_]|[,;:±×+&=(]|\b(?:and|of|with|in|on|at|et))$")
_OPEN_START = re.compile(r"[(±×+/&=@]|[a-z]{2,}\b")
_LINK_END = re.compile(r"(?:10\.\d{4,9}/|https?:|doi\.org)\S*$|\bdoi: ?10\.\S*$", re.IGNORECASE)


class Caption(NamedTuple):
    """What the caption of a table or a figure says of it."""

    is_table: bool
    # As in "2" and "S2".
    number: str
    is_continued: bool


def caption_of(line: Line) -> Caption | None:
    """The caption that a line starts, if any. `Table 2. Results` is one, and `Table 2 shows` is not."""
    match = _CAPTION.fullmatch(line.text) or _CAPTION.fullmatch(line.phrases[0].text)
    if not match:
        return None
    number = re.sub(r"(?<=[A-Z])[-. ]", "", match["number"])
    if match["supplementary"] and number[0].isdigit():
        number = f"S{number}"
    return Caption(match["kind"][0] in "tT", number, is_continued=says_continued(match["rest"]))


def says_continued(text: str) -> bool:
    """Whether text starts with "continued", or holds that in brackets."""
    return bool(_CONTINUED.match(text))


def is_number(text: str) -> bool:
    """Whether text is a number, perhaps with an error, a range or a unit."""
    return bool(_NUMBER.fullmatch(text))


def is_value(text: str) -> bool:
    """Whether text is a number, or a mark that stands for the lack of one."""
    return is_number(text) or bool(_NO_VALUE.fullmatch(text))


def holds_data(line: Line) -> bool:
    """Whether a line holds measurements and not headings."""
    return is_data([phrase.text for phrase in line.phrases])


def common_step(texts: list[str]) -> float:
    """The step between three or more numbers that are evenly spaced, as on an axis. Otherwise 0."""
    try:
        numbers = [float(text.replace("−", "-")) for text in texts]
    except ValueError:
        return 0
    steps = {round(after - before, 6) for before, after in pairwise(numbers)}
    return steps.pop() if len(numbers) >= 3 and len(steps) == 1 else 0


def is_axis(line: Line) -> bool:
    """Whether a line is evenly spaced numbers, as the ticks of a plot are."""
    return common_step([phrase.text for phrase in line.phrases]) != 0


def stretches(line: Line) -> list[Interval]:
    """The stretches in which a line has text. The wide spaces of justified prose do not part them."""
    return union((phrase.x for phrase in line.phrases), gap=0.8 * line.size)


def sentences(line: Line) -> list[Interval]:
    """The stretches of a line that have words enough to be running text."""
    extents = stretches(line)
    counts = [0] * len(extents)
    for phrase in line.phrases:
        for index in overlapped(phrase.x, extents):
            counts[index] += sum(word[:2].strip(".").isalpha() for word in phrase.text.split())
    return [extent for extent, count in zip(extents, counts, strict=True) if count >= 5]


def runs_on(before: str, after: str) -> bool:
    """Whether the wording shows that one line of a cell goes on in the next."""
    if before.count("(") > before.count(")") or _OPEN_END.search(before):
        return True
    if before.endswith("et al.") and re.match(r"\[?\d", after):
        return True
    return bool(_OPEN_START.match(after)) and not is_value(after) and not after.startswith("+")


def cell_text(lines: list[str]) -> str:
    """The lines of a cell as one text. A name or a link that was broken for want of room is mended."""
    text = ""
    for line in filter(None, lines):
        is_broken_name = re.search(r"[^\W\d]\w*[-–/@]$", text)
        is_broken_link = _LINK_END.search(text) and " " not in line and not _LINK_END.match(line)
        text += line if not text or is_broken_name or is_broken_link else f"\n{line}"
    return text


def heading_text(lines: list[str]) -> str:
    """The lines of a heading as one line, without the hyphens that divide its words."""
    text = re.sub(r"(?<=[a-z]{2})-\n(?=[a-z]{2})", "", "\n".join(lines))
    return " ".join(cell_text(text.splitlines()).split())


def is_prose(line: Line, x: Interval) -> bool:
    """Whether a line is running text, in a place of this width."""
    is_long = any(extent.length > 0.4 * x.length for extent in sentences(line))
    return is_long and len(stretches(line)) < 3 and not holds_data(line)


def is_row(line: Line, x: Interval) -> bool:
    """Whether a line has several phrases and is no running text, in a place of this width."""
    return len(line.phrases) > 1 and not is_prose(line, x)


def is_footnote(line: Line) -> bool:
    """Whether a line starts with a footnote's mark, or with a word such as "Notes"."""
    return bool(_FOOTNOTE.match(line.text))
