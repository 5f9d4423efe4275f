import pytest
from hypothesis import given
from hypothesis import strategies as st

from schemas.chemistry.composition import read_composition, write_composition
from schemas.chemistry.elements import ELEMENTS
from schemas.errors import CatalitError

amounts = st.dictionaries(st.sampled_from(ELEMENTS), st.floats(1e-7, 1e7), max_size=6)


@given(amounts)
def test_a_composition_reads_back(parts):
    assert read_composition(write_composition(parts)) == pytest.approx(parts, rel=1e-5)


@given(amounts)
def test_its_spelling_does_not_depend_on_the_order(parts):
    assert write_composition(dict(reversed(parts.items()))) == write_composition(parts)


@pytest.mark.parametrize("text", ["Mg:90 Xx:10", "mg:90", "Mg:90 Li", "Mg:-1", "Mg:1e999", ""])
def test_what_is_not_wholly_understood_is_refused(text):
    with pytest.raises(CatalitError):
        read_composition(text)
