import io

import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from schemas.export import guard, unguard, write_csv


def test_text_stays_text_and_numbers_stay_numbers():
    stream = io.StringIO()
    write_csv(pd.DataFrame({"=a": ["=1+1", " @b", None], "n": [-1.5, 30.0, None]}), stream)
    assert stream.getvalue() == "'=a,n\n'=1+1,-1.5\n' @b,30\n,\n"


@given(st.text("=+-@' a1"))
def test_guarded_text_reads_back(text):
    assert unguard(guard(text)) == text
    assert not guard(text).lstrip().startswith(tuple("=+-@"))
