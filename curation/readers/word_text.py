"""The text of Word paragraphs, as Word draws it with tracked changes shown."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any

from curation.readers.canvas import Font, script_of
from curation.readers.text import Script, Span, in_font

WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_INLINE_DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing}inline"

_CHARACTERS = {
    f"{WORD}tab": " ",
    f"{WORD}ptab": " ",
    f"{WORD}br": "\n",
    f"{WORD}cr": "\n",
    f"{WORD}noBreakHyphen": "-",
    # What cannot be read must still be seen to be there, or `25` before an embedded `×10²` would be 25.
    f"{WORD}object": "[object]",
}
_TEXTS = (f"{WORD}t", f"{WORD}delText", f"{_MATH}t")
_DELETIONS = (f"{WORD}del", f"{WORD}moveFrom")
_MATH_SCRIPTS: dict[str, Script] = {f"{_MATH}sup": "raised", f"{_MATH}sub": "lowered"}
# Text that is moved up or down by this many half points or more reads as a script.
_MIN_SHIFT = 4


def value_of(element: Any, path: str) -> str | None:
    """The `val` of the element at a path such as `tcPr/gridSpan`: "" if it has none, None if it is absent."""
    target = element.find("/".join(WORD + name for name in path.split("/")))
    return None if target is None else target.get(f"{WORD}val", "")


def is_on(value: str | None) -> bool:
    """Whether one of Word's switches is on. One that is present without a value is."""
    return value not in (None, "0", "false", "off")


def is_placeholder(element: Any) -> bool:
    """Whether it is a content control that still shows its prompt."""
    return element.tag == f"{WORD}sdt" and is_on(value_of(element, "sdtPr/showingPlcHdr"))


def _own_properties(element: Any) -> dict[str, str]:
    """The run properties that a run or a style sets itself, by name."""
    properties = {}
    for setting in element.iterfind(f"{WORD}rPr/{WORD}*"):
        name = setting.tag.removeprefix(WORD)
        if name != "rFonts":
            properties[name] = setting.get(f"{WORD}val", "")
        elif face := setting.get(f"{WORD}ascii") or setting.get(f"{WORD}asciiTheme"):
            properties[name] = face
    return properties


def _math_setting(element: Any, name: str, default: str) -> str:
    setting = element.find(f"{element.tag}Pr/{_MATH}{name}")
    return default if setting is None else setting.get(f"{_MATH}val", default)


def _bracketed(spans: list[Span]) -> list[Span]:
    """A numerator, a denominator or a radicand, in brackets if it has more than one term."""
    text = "".join(span.text for span in spans if span.script == "baseline").strip()
    return spans if text.replace(".", "").isalnum() else [Span("("), *spans, Span(")")]


class Typesetter:
    """Turns one document's paragraphs into spans, in the order in which they stand."""

    def __init__(self, styles: Any) -> None:
        self._styles = {style.get(f"{WORD}styleId"): style for style in styles.iter(f"{WORD}style")}
        self._style_properties = cache(self._inherited)
        self._paragraph_properties: dict[str, str] = {}
        self._baseline = 0.0
        # For each field that is open, whether its instruction is still going on. Only its result is shown.
        self._fields: list[bool] = []

    def _inherited(self, style_id: str | None) -> dict[str, str]:
        properties: dict[str, str] = {}
        visited = set()
        while style_id in self._styles and style_id not in visited:
            visited.add(style_id)
            properties = _own_properties(self._styles[style_id]) | properties
            style_id = value_of(self._styles[style_id], "basedOn")
        return properties

    def _properties(self, run: Any) -> dict[str, str]:
        own = _own_properties(run)
        return self._paragraph_properties | self._style_properties(own.get("rStyle")) | own

    def _shift(self, run: Any) -> float:
        position = self._properties(run).get("position") or "0"
        return 2 * float(position.removesuffix("pt")) if position.endswith("pt") else float(position)

    def paragraph(self, paragraph: Any) -> list[Span]:
        """A paragraph's spans, with the line break that ends it."""
        self._paragraph_properties = self._style_properties(value_of(paragraph, "pPr/pStyle"))
        self._fields = [False] * len(self._fields)
        runs = [run for run in paragraph.iter(f"{WORD}r") if run.findtext(f"{WORD}t", "").strip()]
        self._baseline = min(map(self._shift, runs), key=abs, default=0.0)
        spans = self._children(paragraph)
        if not spans and value_of(paragraph, "pPr/numPr/numId") not in (None, "0"):
            spans = [Span("[list number]")]
        is_run_on = value_of(paragraph, "pPr/rPr/del") is not None
        return spans if is_run_on else [*spans, Span("\n")]

    def _children(self, element: Any) -> list[Span]:
        return [] if element is None else [span for child in element for span in self._spans(child)]

    def _spans(self, element: Any) -> list[Span]:
        tag = element.tag
        if tag in (f"{WORD}r", f"{_MATH}r"):
            return list(self._run(element))
        if not isinstance(tag, str) or tag.endswith(("Pr", "}Fallback")) or is_placeholder(element):
            return []
        if tag in _DELETIONS:
            return [replace(span, struck=True) for span in self._children(element)]
        return self._math(element) if tag.startswith(_MATH) else self._children(element)

    def _math(self, element: Any) -> list[Span]:
        """A part of an equation, on one line."""
        name = element.tag.removeprefix(_MATH)
        if script := _MATH_SCRIPTS.get(element.tag):
            return [replace(span, script=script) for span in self._children(element)]
        if name == "f":
            numerator = _bracketed(self._children(element.find(f"{_MATH}num")))
            denominator = _bracketed(self._children(element.find(f"{_MATH}den")))
            # The space keeps two and a half from becoming 21/2.
            space = " " if numerator[0].text[:1].isdecimal() else ""
            return [Span(space), *numerator, Span("/"), *denominator]
        if name == "rad":
            degree = [replace(span, script="raised") for span in self._children(element.find(f"{_MATH}deg"))]
            return [*degree, Span("√"), *_bracketed(self._children(element.find(f"{_MATH}e")))]
        if name == "nary":
            return [Span(_math_setting(element, "chr", "∫")), *self._children(element)]
        if name == "d":
            opening = Span(_math_setting(element, "begChr", "("))
            closing = Span(_math_setting(element, "endChr", ")"))
            return [opening, *self._separated(element, _math_setting(element, "sepChr", "|")), closing]
        if name in ("eqArr", "m", "mr", "oMathPara", "limLow", "limUpp"):
            return self._separated(element, "\n")
        return self._children(element)

    def _separated(self, element: Any, separator: str) -> list[Span]:
        parts = filter(None, map(self._spans, element))
        return [span for part in parts for span in (Span(separator), *part)][1:]

    def _font(self, run: Any) -> Font:
        properties = self._properties(run)
        script = script_of(properties.get("vertAlign"))
        shift = self._shift(run) - self._baseline
        if script == "baseline" and abs(shift) >= _MIN_SHIFT and run.tag == f"{WORD}r":
            script = "raised" if shift > 0 else "lowered"
        return Font(
            properties.get("rFonts"),
            script,
            struck=is_on(properties.get("strike")) or is_on(properties.get("dstrike")),
            hidden=is_on(properties.get("vanish")),
        )

    def _run(self, run: Any) -> Iterator[Span]:
        """The spans of one run of text, without the codes of fields."""
        font = self._font(run)
        for part in run:
            if part.tag == f"{WORD}fldChar":
                self._mark_field(part.get(f"{WORD}fldCharType"))
            elif any(self._fields):
                continue
            elif part.tag in _TEXTS:
                yield font.span(part.text or "")
            elif part.tag == f"{WORD}sym":
                symbol = in_font(chr(int(part.get(f"{WORD}char"), 16)), part.get(f"{WORD}font"))
                yield font._replace(name=None).span(symbol)
            elif part.tag in _CHARACTERS:
                yield font._replace(name=None, script="baseline").span(_CHARACTERS[part.tag])
            elif part.find(f".//{_INLINE_DRAWING}") is not None:
                yield font._replace(name=None, script="baseline").span("[picture]")

    def _mark_field(self, mark: str) -> None:
        if mark == "begin":
            self._fields.append(True)
        elif self._fields and mark == "separate":
            self._fields[-1] = False
        elif self._fields:
            self._fields.pop()
