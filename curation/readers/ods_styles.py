"""The styles of an OpenDocument spreadsheet: fonts, number formats, and what is hidden."""

import re
from functools import cache
from typing import Any

from curation.readers.canvas import MIN_POINTS, Font
from curation.readers.text import Script

_URN = "{{urn:oasis:names:tc:opendocument:xmlns:{}:1.0}}"
OFFICE = _URN.format("office")
STYLE = _URN.format("style")
TABLE = _URN.format("table")
TEXT = _URN.format("text")
_NUMBER = _URN.format("datastyle")
_FONT_FAMILY = _URN.format("xsl-fo-compatible") + "font-family"
_FACE_FAMILY = _URN.format("svg-compatible") + "font-family"
_DIGITS = {f"{_NUMBER}{name}" for name in ("number", "scientific-number", "fraction")}
_FORMATS = {f"{_NUMBER}{name}-style" for name in ("number", "percentage", "currency", "text")}
_POINTS = {"pt": 1.0, "pc": 12.0, "in": 72.0, "cm": 72 / 2.54, "mm": 72 / 25.4, "px": 0.75}


def _script(position: str) -> Script:
    """The script for a text position such as `super 58%` or `-33% 58%`."""
    shift = position.split()[0]
    percent = {"super": 1.0, "sub": -1.0}.get(shift) or float(shift.removesuffix("%"))
    if percent == 0:
        return "baseline"
    return "raised" if percent > 0 else "lowered"


def _section(style: Any) -> str:
    """A data style's own part, without those that it maps to, as a section of a format code."""
    code = ""
    for part in style:
        if part.tag in _DIGITS:
            thousands = (len(str(int(float(part.get(f"{_NUMBER}display-factor", 1))))) - 1) // 3
            embedded = "".join(f'"{text.text or ""}"0' for text in part)
            code += "0" + embedded + "," * thousands
        elif part.tag == f"{_NUMBER}text-content":
            code += "@"
        elif part.tag == f"{_NUMBER}text":
            is_percent = style.tag == f"{_NUMBER}percentage-style"
            code += "".join(char if char == "%" and is_percent else f"\\{char}" for char in part.text or "")
    return code or '""'


class Styles:
    """A document's styles by name, with what they inherit."""

    def __init__(self) -> None:
        self._styles: dict[tuple[str, str | None], Any] = {}
        self._faces: dict[str, str] = {}
        self._properties = cache(self._inherited)
        self.font = cache(self._font)
        self.number_format = cache(self._number_format)

    def learn(self, root: Any) -> None:
        """Take in the font faces and the named styles under an XML element."""
        for face in root.iter(f"{STYLE}font-face"):
            self._faces[face.get(f"{STYLE}name")] = face.get(_FACE_FAMILY, "")
        for style in root.iter(f"{STYLE}style", f"{_NUMBER}*"):
            if name := style.get(f"{STYLE}name"):
                self._styles[style.get(f"{STYLE}family", "data"), name] = style

    def _inherited(self, family: str, name: str | None) -> dict[str, str]:
        """A style's properties, with those of its parents where it sets none."""
        properties: dict[str, str] = {}
        visited = set()
        while (style := self._styles.get((family, name))) is not None and name not in visited:
            visited.add(name)
            for element in (style, *style.iterchildren(f"{STYLE}*")):
                properties = dict(element.attrib) | properties
            name = style.get(f"{STYLE}parent-style-name")
        return properties

    def _font(self, family: str, name: str | None, font: Font) -> Font:
        """A font as a cell's or a span's style changes it."""
        properties = self._properties(family, name)
        if face := properties.get(f"{STYLE}font-name") or properties.get(_FONT_FAMILY):
            font = font._replace(name=(self._faces.get(face) or face).strip("'\""))
        if position := properties.get(f"{STYLE}text-position"):
            font = font._replace(script=_script(position))
        line = properties.get(f"{STYLE}text-line-through-style") or properties.get(
            f"{STYLE}text-line-through-type"
        )
        return font._replace(struck=line != "none") if line else font

    def _number_format(self, cell_style: str | None) -> str:
        """A cell style's data style, as the format code that Excel would have."""
        name = self._properties("table-cell", cell_style).get(f"{STYLE}data-style-name")
        style = self._styles.get(("data", name))
        if style is None or style.tag not in _FORMATS:
            return ""
        sections = []
        for case in style.iterchildren(f"{STYLE}map"):
            condition = case.get(f"{STYLE}condition").removeprefix("value()").replace("!=", "<>")
            sections.append(
                f"[{condition}]{_section(self._styles['data', case.get(f'{STYLE}apply-style-name')])}"
            )
        is_for_text = style.tag == f"{_NUMBER}text-style"
        if is_for_text and sections and "@" not in _section(style):
            sections += sections[-1:] * (3 - len(sections))
        return ";".join([*sections, _section(style)])

    def is_hidden(self, element: Any) -> bool:
        """Whether a sheet, a row or a column is hidden, filtered out, or too narrow to show anything."""
        family = element.tag.removeprefix(TABLE)
        properties = self._properties(family, element.get(f"{TABLE}style-name"))
        size = properties.get(f"{STYLE}row-height") or properties.get(f"{STYLE}column-width") or ""
        length = re.fullmatch(r"([\d.]+)(pt|pc|in|cm|mm|px)", size)
        return (
            properties.get(f"{TABLE}display") == "false"
            or element.get(f"{TABLE}visibility", "visible") != "visible"
            or bool(length and float(length[1]) * _POINTS[length[2]] < MIN_POINTS)
        )
