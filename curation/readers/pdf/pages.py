"""A PDF's pages, each turned so that its text is upright."""

import threading
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import pypdfium2 as pdfium

from curation.readers.pdf.drawing import Box, Drawing, Run, read_drawing
from curation.readers.pdf.geometry import Interval, Page, Phrase, Rule, Word, union
from curation.readers.pdf.words import Glyph, lines_of, words_of
from curation.readers.table import MAX_PAGES
from schemas.errors import CatalitError

# PDFium must not be called from two threads at once.
_PDFIUM = threading.Lock()
# In points: how far out of line the pieces of one rule may be, and how far apart.
_RULE_OFFSET = 0.8
_RULE_GAP = 2.5
_MIN_RULE = 3.5
_MIN_FONT_SIZE = 2


def _upright(box: tuple[float, ...], page: Box, turns: int) -> tuple[Interval, Interval]:
    """The x and y of a box, once the page is turned for reading text of this direction."""
    left, bottom, right, top = box
    if turns == 0:
        return Interval(left - page.left, right - page.left), Interval(page.top - top, page.top - bottom)
    if turns == 1:
        return Interval(bottom - page.bottom, top - page.bottom), Interval(
            left - page.left, right - page.left
        )
    x, y = _upright(box, page, turns - 2)
    width, height = _upright(page, page, turns - 2)
    return Interval(width.end - x.end, width.end - x.start), Interval(
        height.end - y.end, height.end - y.start
    )


def _glyphs(runs: Iterable[Run], page: Box) -> list[Glyph]:
    glyphs = []
    for order, run in enumerate(runs):
        baseline = _upright(run.origin * 2, page, run.turns)[1].start
        extents = [_upright(box, page, run.turns) for box in run.boxes]
        # A bitmap font may state no useful size.
        size = (
            run.size if run.size >= _MIN_FONT_SIZE else max(_MIN_FONT_SIZE, *(y.length for _, y in extents))
        )
        glyphs += [
            Glyph(x.start, x.end, baseline, size, character, order)
            for (x, _), character in zip(extents, run.characters, strict=True)
        ]
    return glyphs


def _joined(pieces: list[Rule]) -> list[Rule]:
    """Whole rules from their pieces, in order of position."""
    groups: list[list[Rule]] = []
    for piece in sorted(pieces):
        if groups and piece.position - groups[-1][0].position <= _RULE_OFFSET:
            groups[-1].append(piece)
        else:
            groups.append([piece])
    return [
        Rule(group[len(group) // 2].position, extent)
        for group in groups
        for extent in union((piece.extent for piece in group), _RULE_GAP)
        if extent.length >= _MIN_RULE
    ]


def _shade_edges(shades: list[tuple[Interval, Interval]]) -> list[Rule]:
    """The top and bottom of each shaded row. Word shades each line inside a shaded cell once more."""
    by_height = defaultdict(list)
    for x, y in shades:
        by_height[Interval(round(y.start, 1), round(y.end, 1))].append(x)
    bands = [(x, y) for y, extents in by_height.items() for x in union(extents, _RULE_GAP)]
    widest = max((x.length for x, _ in bands), default=0)
    return [Rule(edge, x) for x, y in bands if x.length > max(0.9 * widest, 3 * y.length) for edge in y]


def _page(drawing: Drawing, number: int, turns: int) -> Page:
    strokes = [_upright(box, drawing.box, turns) for box in drawing.strokes]
    shades = [_upright(box, drawing.box, turns) for box in drawing.shades]
    level = [Rule(y.middle, x) for x, y in strokes if x.length >= y.length]
    horizontals = _joined(level + _shade_edges(shades))
    verticals = _joined([Rule(x.middle, y) for x, y in strokes if x.length < y.length])
    runs = [run for run in drawing.runs if run.turns == turns]
    shown = words_of(_glyphs((run for run in runs if not run.hidden), drawing.box), horizontals)
    hidden = words_of(_glyphs((run for run in runs if run.hidden), drawing.box), [])
    height = _upright(drawing.box, drawing.box, turns)[1].length
    return Page(number, height, lines_of(shown, verticals, number), horizontals, hidden=hidden)


def _turned_phrases(page: Page, turned: Page) -> list[Phrase]:
    """The phrases of the same page's text that runs upwards, each as one word where it starts."""
    phrases = []
    for line in turned.lines:
        x = Interval(line.baseline - 0.8 * line.size, line.baseline + 0.2 * line.size)
        for phrase in line.phrases:
            foot = page.height - phrase.x.start
            words: list[Word] = [replace(word, x=x, baseline=foot, reach=x.end) for word in phrase.words]
            phrases.append(Phrase(words))
    return phrases


def _directions(drawing: Drawing, number: int) -> list[Page]:
    """One page for each direction in which text runs, as a sideways table has an upright page number."""
    pages = {turns: _page(drawing, number, turns) for turns in sorted({run.turns for run in drawing.runs})}
    for turns, page in pages.items():
        if upwards := pages.get((turns + 1) % 4):
            page.turned = _turned_phrases(page, upwards)
    return list(pages.values())


def read_pages(data: bytes) -> list[Page]:
    pages = []
    with _PDFIUM, pdfium.PdfDocument(data) as document:
        if len(document) > MAX_PAGES:
            raise CatalitError(
                f"it has more than {MAX_PAGES} pages, which is the limit; keep the table's pages"
            )
        for number, page in enumerate(document, start=1):
            pages += _directions(read_drawing(page), number)
            page.close()
    return pages
