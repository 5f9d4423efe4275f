"""The form in which readers hand on formatted text."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curation.readers.text import Span, as_seen, in_font


def up(text):
    return Span(text, "raised")


def down(text):
    return Span(text, "lowered")


@pytest.mark.parametrize(
    ("spans", "text"),
    [
        ([Span("30"), up("1")], "30¹"),
        ([Span("1.2×10"), up("−"), up("3")], "1.2×10⁻³"),
        ([Span("21.5"), up("a,b")], "21.5ᵃ,ᵇ"),
        ([Span("30"), up("A")], "30^(A)"),
        ([Span("Smith"), up("[12]")], "Smith[12]"),
        ([Span("Flow [mL min"), up("-1]")], "Flow [mL min⁻¹]"),
        ([Span("30"), down("1")], "30₁"),
        ([Span("ZrO"), down("2"), Span("500")], "ZrO₂500"),
        ([Span("Al"), down("2"), Span("O"), down("3")], "Al2O3"),
        ([Span("La"), down("0.8"), Span("Sr"), down("0.2")], "La0.8Sr0.2"),
        ([Span("4", struck=True), Span("45"), Span("0", hidden=True)], "45"),
        ([Span(" 220 \r\n\n260")], "220\n260"),
    ],
)
def test_text_as_seen(spans, text):
    assert as_seen(spans) == text


@given(st.lists(st.integers(0, 999).map(str), min_size=2, max_size=6), st.sampled_from([up, down]))
def test_digits_off_the_line_never_join_those_on_it(numbers, shifted):
    spans = [shifted(number) if index % 2 else Span(number) for index, number in enumerate(numbers)]
    assert re.findall("[0-9]+", as_seen(spans)) == numbers[::2]


def test_the_symbol_font():
    assert in_font("m\uf06d £2.5\uf0b1", "Symbol") == "μμ ≤2.5±"
    assert in_font("mm", "Arial") == "mm"
