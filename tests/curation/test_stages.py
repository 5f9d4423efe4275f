import json
import re
import shutil

import pandas as pd
import pytest

from curation.add import add
from curation.stages import curate, validate
from schemas.errors import CatalitError


def run_both(workspace, name):
    curate.run(workspace, name)
    validate.run(workspace, name)
    page = (workspace.reports(name) / "data-docs/index.html").read_text("utf-8")
    return json.loads((workspace.build / name / "validation.json").read_bytes()), page


def test_outputs_are_the_same_when_built_again(workspace):
    first = run_both(workspace, "dbd"), workspace.snapshot("dbd").read_bytes()
    shutil.rmtree(workspace.build)
    assert (run_both(workspace, "dbd"), workspace.snapshot("dbd").read_bytes()) == first


def test_a_study_without_its_source_has_no_rows_and_says_so(workspace):
    summary, page = run_both(workspace, "ocm")
    assert pd.read_parquet(workspace.snapshot("ocm")).attrs["waiting_for"] == ["OCM.xlsx"]
    assert summary["expectations"] == {"records": False}
    assert "The study has records" in page


def test_the_page_shows_text_as_text_and_loads_nothing(workspace, sheet):
    rows = [f"<i>The</i> Example et al. 2020,{20 + run},30,{5 + run / 9}" for run in range(30)]
    add(workspace, "dbd", sheet("\n".join(["Reference,Power (W),Flow (mL/min),Conversion (%)", *rows])))
    summary, page = run_both(workspace, "dbd")
    assert "<i>The</i> Example et al. 2020 holds 68% of the records" in summary["warnings"]
    assert "&lt;i&gt;The&lt;/i&gt; Example et al. 2020 holds 68%" in page
    assert not re.search(r"https?:|<script|<link|<i>", page)


def test_a_snapshot_that_breaks_its_declaration_fails(workspace):
    curate.run(workspace, "dbd")
    pd.read_parquet(workspace.snapshot("dbd")).assign(gap_mm=-1.0).to_parquet(workspace.snapshot("dbd"))
    with pytest.raises(CatalitError, match="gap_mm"):
        validate.run(workspace, "dbd")
