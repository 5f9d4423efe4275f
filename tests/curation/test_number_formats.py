"""What a number format adds to a value."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curation.harmonize.cells import parse_quantity
from curation.readers.number_formats import format_number, format_text

ACCOUNTING = r'_-* #,##0.00_-;\-* #,##0.00_-;_-* "-"??_-;_-@_-'
HARMLESS = [
    "General",
    "0.00_ ",
    "0.00E+00",
    "# ?/?",
    r"#\ ##0",
    "@",
    r"0.00_);[Red]\(0.00\)",
    r"#,##0.00\ [$€-407]",
    '"$"#,##0;-"$"#,##0',
    "[Blue][>100]0;[$-409]0.0",
    "+0.0;-0.0;0",
    ACCOUNTING,
]
NUMBERS = st.floats(-1e9, 1e9).map(lambda number: round(number, 4))


@pytest.mark.parametrize(
    ("number", "code", "shown"),
    [
        (0.254, '0.0" cm"', "0.254 cm"),
        (2.5, r"0.0\ \m\m", "2.5 mm"),
        (25, 'General" W"', "25 W"),
        (0.5, '"<"0.0', "<0.5"),
        (20, '"ca. "0', "ca. 20"),
        (0.05, '[<0.1]"<0.1";0.0', "<0.1"),
        (0.55, '[<0.1]"<0.1";0.0', 0.55),
        (1500, '[>=1000]0.0," kW";0" W"', "1.5 kW"),
        (150, '[>=1000]0.0," kW";0" W"', "150 W"),
        (1234.5, "0.0,", 1.2345),
        (1.2, '0.0"×10³"', "1.2×10³"),
        (-3, '+0" K";-0" K"', "-3 K"),
        (0, '0;-0;"n.d."', "n.d."),
        (0, "0;-0;;@", ""),
        (5, ";;;", ""),
        (0.215, "0.0%", "21.5%"),
        (0.41, '0.00"%"', "0.41%"),
        (0.001, '"<"0.0%', "<0.1%"),
        (15, '0"."0', '15 (in the format 0"."0)'),
        (15, '0"00"', '15 (in the format 0"00")'),
    ],
)
def test_a_number_as_its_format_shows_it(number, code, shown):
    assert format_number(number, code) == shown


@pytest.mark.parametrize(
    ("code", "shown"),
    [('@" W"', "25 W"), ('0" W"', "25"), (";;;", ""), ("0;-0;;@", "25"), (ACCOUNTING, "25")],
)
def test_text_as_its_format_shows_it(code, shown):
    assert format_text("25", code) == shown


@given(NUMBERS, st.sampled_from(HARMLESS))
def test_padding_colour_currency_and_rounding_change_nothing(number, code):
    assert format_number(number, code) == number


@given(NUMBERS | st.just(1.234), st.sampled_from([".", ",", None]))
def test_a_number_with_a_unit_reads_back_whatever_the_decimal_mark(number, decimal):
    quantity = parse_quantity(format_number(number, '0.0" cm"'), decimal)
    assert (quantity.value, quantity.unit) == (number, "cm")


@given(NUMBERS, st.text('0#?.,;%"\\_*[]<>=@Ee+-/ 1a', max_size=12))
def test_no_format_code_is_a_crash(number, code):
    assert isinstance(format_number(number, code), float | str)
    assert isinstance(format_text("text", code), str)
