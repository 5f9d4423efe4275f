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


def test_what_no_single_record_shows_is_found(workspace, sheet):
    rows = [f"<i>The</i> Example et al. 2020,{20 + run},30,{9000 + run},{5 + run / 9}" for run in range(30)]
    rows += [f"10.5555/{paper},{25 + paper},40,{8 + paper},12" for paper in range(4)]
    rows += ["My secret rig,900,900,,12"]
    added = add(
        workspace,
        "dbd",
        sheet("\n".join(["Reference,Power (W),Flow (mL/min),Frequency (kHz),Conversion (%)", *rows])),
    )
    assert "check its unit" in "".join(added.warnings)
    summary, page = run_both(workspace, "dbd")
    assert [name for name, met in summary["expectations"].items() if met] == ["records"]
    assert len(summary["expectations"]) == 5
    assert "frequency_khz of &lt;i&gt;The" in page
    assert "power_w of a private source" in page
    assert "secret" not in page + json.dumps(summary)
    assert not re.search(r"https?:|<script|<link", page)


def test_a_snapshot_that_breaks_its_declaration_fails(workspace):
    curate.run(workspace, "dbd")
    pd.read_parquet(workspace.snapshot("dbd")).assign(gap_mm=-1.0).to_parquet(workspace.snapshot("dbd"))
    with pytest.raises(CatalitError, match="gap_mm"):
        validate.run(workspace, "dbd")
