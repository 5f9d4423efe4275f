"""Which caption belongs to a piece of a table."""

from curation.readers.pdf.bounds import Piece
from curation.readers.pdf.geometry import Interval, Line, lines_within
from curation.readers.pdf.wording import Caption, caption_of, holds_data, sentences

# In ems: the widest gap between a caption and its table, and between two lines of a caption.
_CAPTION_GAP = 5.0
_MAX_CAPTION_LINES = 12


def _nearest_caption(lines: list[Line], start: float) -> Caption | None:
    """The caption of a table among lines that lead away from a height, with no wide gap before it."""
    for line in lines[:_MAX_CAPTION_LINES]:
        if abs(line.y - start) > _CAPTION_GAP * line.size:
            break
        if caption := caption_of(line):
            return caption if caption.is_table else None
        start = line.y
    return None


def caption_before(piece: Piece, previous: Piece | None) -> Caption | None:
    """The caption above a piece or beside it, and under the piece before."""
    above = piece.above
    if previous and previous.page is piece.page and previous.x.overlap(piece.x) > 0:
        above = [line for line in above if line.y > previous.y.end]
    # A tall header may stand well under its top rule.
    rules = [
        rule.position for rule in piece.page.horizontals if piece.ruled and rule.extent.matches(piece.x, 4)
    ]
    text_above = above[-1].y if above else 0
    top = min((y for y in rules if text_above < y < piece.y.start), default=piece.y.start)
    return _nearest_caption(above[::-1], top) or _caption_on_left(piece, top)


def _caption_on_left(piece: Piece, top: float) -> Caption | None:
    """A caption in the margin beside a table, or a short one that ends before a centred table starts."""
    lines = lines_within(piece.page.lines, Interval(0, piece.x.start))
    near = [line for line in lines if top - _CAPTION_GAP * line.size < line.y < piece.y.end]
    for index, line in enumerate(near):
        # A table under the caption, in the page's other column, has the better claim.
        is_claimed = any(len(below.phrases) > 2 or holds_data(below) for below in near[index + 1 :])
        caption = caption_of(line)
        if caption and caption.is_table and line.y < piece.y.start + 2 * line.size and not is_claimed:
            return caption
    return None


def caption_below(piece: Piece) -> Caption | None:
    """The caption of a table that stands just under a piece."""
    return _nearest_caption(piece.below, piece.y.end)


def caption_ending(lines: list[Line]) -> Caption | None:
    """The caption that a page ends with, if a page break has parted it from its table."""
    return _nearest_caption(lines[:-5:-1], lines[-1].y) if lines else None


def is_in_figure(piece: Piece) -> bool:
    """Whether a figure's caption follows a piece that is neither ruled nor regular."""
    text = next((line for line in piece.below if caption_of(line) or sentences(line)), None)
    caption = caption_of(text) if text else None
    has_gaps = len({len(line.phrases) for line in piece.lines}) > 1
    return caption is not None and not caption.is_table and not piece.ruled and has_gaps
