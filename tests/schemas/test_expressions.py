import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from schemas.errors import CatalitError
from schemas.expressions import evaluate, names_in

numbers = st.floats(0.01, 1000)


@given(numbers, numbers)
def test_arithmetic_is_pythons(a, b):
    columns = {"a": np.array([a]), "b": np.array([b])}
    expected = -a + 60 * a / b - max(a, b) ** 0.5
    assert evaluate("-a + 60 * a / b - max(a, b) ** 0.5", columns)[0] == pytest.approx(expected)
    assert evaluate("(a < b) | ~(a != b)", columns)[0] == (a <= b)


def test_what_is_unknown_meets_no_limit():
    columns = {"a": np.array([np.nan, 2.0]), "kind": np.array(["", "x"], dtype=object)}
    assert evaluate("(a > 1) | (a <= 1)", columns).tolist() == [False, True]
    assert evaluate("missing(a) & missing(kind)", columns).tolist() == [True, False]


def test_functions_are_not_fields():
    assert names_in("log(a) / b") == {"a", "b"}


@pytest.mark.parametrize("text", ["a.b", "a[0]", "open(a)", "lambda: a", "1 < a < 2", "a and b", "a +", ""])
def test_only_arithmetic_is_a_formula(text):
    with pytest.raises(CatalitError, match="not a formula"):
        names_in(text)
