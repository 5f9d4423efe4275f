"""What PDFium finds on a page: runs of characters, straight lines, and whether each can be seen.

Everything here is in the PDF's own coordinates, with y upwards.
"""

import math
import unicodedata
from collections.abc import Iterator
from ctypes import addressof, c_double, c_float, c_int, c_uint, create_string_buffer
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from curation.readers.pdf.wording import UNREADABLE
from curation.readers.text import in_font

_MAX_RULE_WIDTH = 3.2
_MAX_SEGMENTS = 5_000
_MAX_PIXELS = 2_000
# Of 255 levels of grey, the least difference that shows.
_CONTRAST = 6
_INVISIBLE_MODES = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
# PDFium's code for a hyphen that ends a line.
_LINE_END_HYPHEN = 2
_HYPHENS = "\u00ad\u2010\u2011"

Point = tuple[float, float]


class Box(NamedTuple):
    """An upright rectangle."""

    left: float
    bottom: float
    right: float
    top: float

    def intersection(self, other: "Box") -> "Box":
        return Box(
            left=max(self.left, other.left),
            bottom=max(self.bottom, other.bottom),
            right=min(self.right, other.right),
            top=min(self.top, other.top),
        )

    @property
    def is_empty(self) -> bool:
        return self.left > self.right or self.bottom > self.top


@dataclass
class Run:
    """Characters that one instruction drew: they share a font, a direction and a baseline."""

    # Quarter turns anticlockwise from left-to-right.
    turns: int
    size: float
    origin: Point
    hidden: bool
    characters: list[str] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)


@dataclass
class Drawing:
    """All that one page draws, within its `box`."""

    box: Box
    runs: list[Run] = field(default_factory=list)
    # Thin boxes, however they were drawn: as strokes, filled rectangles or images.
    strokes: list[Box] = field(default_factory=list)
    # Filled rectangles that are not white.
    shades: list[Box] = field(default_factory=list)


class _Picture:
    """The page as it is printed, which shows what is covered or has the colour of its background."""

    def __init__(self, page: Any, box: Box) -> None:
        self.box = box
        self.scale = min(1.25, _MAX_PIXELS / max(page.get_size()))
        bitmap = page.render(self.scale, grayscale=True, draw_annots=False, may_draw_forms=False)
        self.pixels = np.array(bitmap.to_numpy()).reshape(bitmap.height, bitmap.width)
        bitmap.close()

    def is_blank(self, box: Box, margin: float = 0) -> bool:
        """Whether a box, widened by a margin, is printed in one even shade."""
        left = max(0, math.floor((box.left - margin - self.box.left) * self.scale))
        right = max(0, math.ceil((box.right + margin - self.box.left) * self.scale))
        top = max(0, math.floor((self.box.top - box.top - margin) * self.scale))
        bottom = max(0, math.ceil((self.box.top - box.bottom + margin) * self.scale))
        patch = self.pixels[top:bottom, left:right]
        return not patch.size or patch.max() - patch.min() < _CONTRAST

    def is_white_behind(self, box: Box) -> bool:
        """Whether the box holds nothing, or mostly paper."""
        row = int((self.box.top - (box.top + box.bottom) / 2) * self.scale)
        left = max(0, int((box.left - self.box.left) * self.scale))
        right = max(0, math.ceil((box.right - self.box.left) * self.scale))
        patch = self.pixels[max(0, row - 2) : max(0, row + 3), left:right]
        return not patch.size or bool(np.median(patch) > 255 - _CONTRAST)


def _bounds(item: Any) -> Box:
    sides = [c_float(), c_float(), c_float(), c_float()]
    raw.FPDFPageObj_GetBounds(item, *sides)
    return Box(*[side.value for side in sides])


def _matrix(item: Any) -> Any:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(item, matrix)
    return pdfium.PdfMatrix.from_raw(matrix)


def _is_white(item: Any) -> bool:
    channels = [c_uint(), c_uint(), c_uint(), c_uint()]
    is_known = raw.FPDFPageObj_GetFillColor(item, *channels)
    return bool(is_known) and min(channel.value for channel in channels[:3]) > 255 - _CONTRAST


def _point(segment: Any) -> Point:
    x = c_float()
    y = c_float()
    raw.FPDFPathSegment_GetPoint(segment, x, y)
    return x.value, y.value


def _box_around(points: list[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def _clipped(item: Any, placement: Any, window: Box) -> Box:
    """The part of a window that an item's clipping paths leave open."""
    clip = raw.FPDFPageObj_GetClipPath(item)
    for path in range(raw.FPDFClipPath_CountPaths(clip) if clip else 0):
        count = raw.FPDFClipPath_CountPathSegments(clip, path)
        if 0 < count < 10:
            points = [_point(raw.FPDFClipPath_GetPathSegment(clip, path, index)) for index in range(count)]
            window = window.intersection(Box(*placement.on_rect(*_box_around(points))))
    return window


class _Item(NamedTuple):
    handle: Any
    kind: int
    # For an item of a form, which is a drawing placed in the page: where it is placed, and what shows.
    placement: Any = None
    window: Box | None = None


def _form_items(form: Any, placement: Any, window: Box) -> Iterator[_Item]:
    window = _clipped(form, placement, window)
    placement = _matrix(form).multiply(placement)
    for index in range(raw.FPDFFormObj_CountObjects(form)):
        handle = raw.FPDFFormObj_GetObject(form, index)
        kind = raw.FPDFPageObj_GetType(handle)
        if kind == raw.FPDF_PAGEOBJ_FORM:
            yield from _form_items(handle, placement, window)
        else:
            yield _Item(handle, kind, placement, window)


def _items(page: Any, box: Box) -> Iterator[_Item]:
    for index in range(raw.FPDFPage_CountObjects(page)):
        handle = raw.FPDFPage_GetObject(page, index)
        kind = raw.FPDFPageObj_GetType(handle)
        if kind == raw.FPDF_PAGEOBJ_FORM:
            yield from _form_items(handle, pdfium.PdfMatrix(), box)
        else:
            yield _Item(handle, kind)


def _shown_part(item: _Item) -> Box:
    """The part of an item that is not cropped away. A figure may be a cropped page that keeps its text."""
    box = _bounds(item.handle)
    if item.window is None:
        return box
    window = _clipped(item.handle, item.placement, item.window)
    return Box(*item.placement.on_rect(*box)).intersection(window)


def _is_thin(box: Box) -> bool:
    return min(box.right - box.left, box.top - box.bottom) <= _MAX_RULE_WIDTH


def _outlines(item: _Item) -> list[list[Point]]:
    """The corners of each part of a path. A path with curves has none."""
    count = raw.FPDFPath_CountSegments(item.handle)
    matrix = _matrix(item.handle).multiply(item.placement or pdfium.PdfMatrix())
    outlines: list[list[Point]] = []
    for index in range(count if count <= _MAX_SEGMENTS else 0):
        segment = raw.FPDFPath_GetPathSegment(item.handle, index)
        kind = raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_BEZIERTO:
            return []
        if kind == raw.FPDF_SEGMENT_MOVETO or not outlines:
            outlines.append([])
        outlines[-1].append(matrix.on_point(*_point(segment)))
    return outlines


def _add_path(drawing: Drawing, item: _Item, shown: Box) -> None:
    """Add a path's thin parts to the drawing's strokes, and its filled rectangles to the shades."""
    filled = c_int()
    stroked = c_int()
    raw.FPDFPath_GetDrawMode(item.handle, filled, stroked)
    if not stroked.value and (not filled.value or _is_white(item.handle)):
        return
    if not stroked.value and _is_thin(shown) and raw.FPDFPath_CountSegments(item.handle) <= 6:
        drawing.strokes.append(shown)
        return
    for outline in _outlines(item):
        box = _box_around(outline).intersection(shown)
        if stroked.value:
            sides = (_box_around(list(ends)) for ends in pairwise(outline))
            drawing.strokes += [side.intersection(shown) for side in sides if _is_thin(side)]
        elif _is_thin(box):
            drawing.strokes.append(box)
        elif len(outline) in (4, 5):
            drawing.shades.append(box)


def _strike_outs(page: Any) -> Iterator[Box]:
    """The lines that a reader drew through text, with a PDF viewer's tool for that."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        if raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_STRIKEOUT:
            for part in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
                quad = raw.FS_QUADPOINTSF()
                raw.FPDFAnnot_GetAttachmentPoints(annotation, part, quad)
                box = _box_around([(quad.x1, quad.y1), (quad.x2, quad.y2), (quad.x3, quad.y3)])
                middle = (box.top + box.bottom) / 2
                yield Box(box.left, middle, box.right, middle)
        raw.FPDFPage_CloseAnnot(annotation)


class _Ink(NamedTuple):
    """The size of what a character prints."""

    length: float  # along its line
    height: float


def _ink(text: Any, index: int) -> _Ink:
    left = c_double()
    right = c_double()
    bottom = c_double()
    top = c_double()
    raw.FPDFText_GetCharBox(text, index, left, right, bottom, top)
    across = right.value - left.value
    upwards = top.value - bottom.value
    is_level = abs(math.sin(raw.FPDFText_GetCharAngle(text, index))) < 0.5
    return _Ink(across, upwards) if is_level else _Ink(upwards, across)


def _font_name(text: Any, index: int) -> str:
    name = create_string_buffer(256)
    raw.FPDFText_GetFontInfo(text, index, name, len(name), None)
    return name.value.decode(errors="replace")


def _unknown_sign(text: Any, index: int) -> str:
    """A sign that its font gives no meaning. A flat bar is a minus; any other is marked, and not dropped."""
    ink = _ink(text, index)
    return "−" if ink.length > 6 * ink.height > 0 else UNREADABLE


def _character(text: Any, index: int) -> str:
    """The character at an index as it reads, or "" if it prints nothing."""
    code = raw.FPDFText_GetUnicode(text, index)
    character = chr(code)
    if 32 <= code < 127:
        return character
    if character in _HYPHENS or (code == _LINE_END_HYPHEN and raw.FPDFText_IsHyphen(text, index)):
        # A soft hyphen may be printed or not.
        return "-" if min(_ink(text, index)) > 0.05 else ""
    if 0xF020 <= code < 0xF100 and "symbol" in _font_name(text, index).casefold():
        return in_font(character, "Symbol")
    if character in "◦∘":  # TeX's degree sign
        return "°"
    if character.isspace():
        return " "
    if "\ufb00" <= character <= "\ufb06":  # ligatures
        return unicodedata.normalize("NFKC", character)
    category = unicodedata.category(character)
    if category == "Cf":
        return ""
    return _unknown_sign(text, index) if category in ("Cc", "Co", "Cs") else character


def _characters(text: Any) -> list[str]:
    """The characters of a page, by index. The spaces that PDFium adds on its own account are empty."""
    indices = range(raw.FPDFText_CountChars(text))
    characters = [_character(text, index) for index in indices]
    unmapped = [index for index in indices if raw.FPDFText_HasUnicodeMapError(text, index) == 1]
    # Where no font says what its codes mean, as with TeX's bitmap fonts, they are taken to be ASCII.
    is_ascii = len(unmapped) > len(indices) / 2
    for index in unmapped:
        if not (is_ascii and 32 <= raw.FPDFText_GetUnicode(text, index) < 127):
            characters[index] = _unknown_sign(text, index)
    return [
        "" if character == " " and raw.FPDFText_IsGenerated(text, index) else character
        for index, character in enumerate(characters)
    ]


def _new_run(text: Any, index: int, handle: Any) -> Run | None:
    """The run that starts at this character, still empty. Slanted text, such as a watermark, has none."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text, index, matrix)
    turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    width = math.hypot(matrix.a, matrix.b)
    if abs(turns - round(turns)) > 0.02 or not width:
        return None
    size = abs(raw.FPDFText_GetFontSize(text, index) * (matrix.a * matrix.d - matrix.b * matrix.c)) / width
    x = c_double()
    y = c_double()
    raw.FPDFText_GetCharOrigin(text, index, x, y)
    hidden = raw.FPDFTextObj_GetTextRenderMode(handle) in _INVISIBLE_MODES
    return Run(round(turns) % 4, size, (x.value, y.value), hidden)


def _runs(text: Any) -> dict[int, Run]:
    """The runs of a page, by the address of the item that drew each."""
    runs: dict[int, Run | None] = {}
    box = raw.FS_RECTF()
    for index, character in enumerate(_characters(text)):
        handle = raw.FPDFText_GetTextObject(text, index) if character else None
        if not handle:
            continue
        address = addressof(handle.contents)
        if address not in runs:
            runs[address] = _new_run(text, index, handle)
        if run := runs[address]:
            raw.FPDFText_GetLooseCharBox(text, index, box)
            run.characters.append(character)
            run.boxes.append(Box(box.left, box.bottom, box.right, box.top))
    return {address: run for address, run in runs.items() if run}


def _is_unseen(item: _Item, shown: Box, picture: _Picture) -> bool:
    return picture.is_blank(shown, 0.5) or (_is_white(item.handle) and picture.is_white_behind(shown))


def read_drawing(page: Any) -> Drawing:
    """The text, lines and shades of one of PDFium's pages. A page without text gives none of them."""
    page.set_rotation(0)
    drawing = Drawing(Box(*page.get_bbox()))
    text = page.get_textpage()
    runs = _runs(text.raw)
    text.close()
    if not runs:
        return drawing
    picture = _Picture(page, drawing.box)
    for item in _items(page.raw, drawing.box):
        shown = _shown_part(item)
        if shown.is_empty:
            continue
        if item.kind == raw.FPDF_PAGEOBJ_PATH:
            _add_path(drawing, item, shown)
        elif item.kind == raw.FPDF_PAGEOBJ_IMAGE and _is_thin(shown):
            drawing.strokes.append(shown)
        elif run := runs.get(addressof(item.handle.contents)):
            if set(run.characters) != {" "}:
                run.hidden = run.hidden or _is_unseen(item, shown, picture)
            drawing.runs.append(run)
    drawing.strokes = [box for box in drawing.strokes if not box.is_empty and not picture.is_blank(box, 1)]
    drawing.strokes += _strike_outs(page.raw)
    return drawing
