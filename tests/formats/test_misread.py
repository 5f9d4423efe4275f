"""Made-up records that release 0.1.0 stored as sound, and that today's rules refuse. They open, flagged."""

import shutil
from pathlib import Path

import pytest

from catalit.workspaces import copy_template
from curation.store import records
from schemas.tables import pandera_schema

HERE = Path(__file__).parent


@pytest.fixture
def misread(tmp_path):
    workspace = copy_template(tmp_path / "workspace")
    shutil.copytree(HERE / "misread", workspace.data / "records", dirs_exist_ok=True)

    def read(study):
        stored = pandera_schema(workspace.study(study)).validate(records(workspace, study))
        return stored[stored["doi"] == "10.5555/misread"]

    read.workspace = workspace
    return read


@pytest.mark.parametrize(("declaration", "wide_gap"), [("today's", "impossible"), ("released", "suspect")])
def test_other_plasmas_and_feeds(misread, declaration, wide_gap):
    if declaration == "released":
        shutil.copy(HERE / "1/data/studies/dbd.yaml", misread.workspace.declaration("dbd"))
    stored = misread("dbd")
    assert [names.split("; ")[0] for names in stored["excluded"]] == [
        *("", "out_of_scope", "diluted_feed", "out_of_scope", "", wide_gap)
    ]
    assert "gliding arc" in stored["flags"].iloc[1]
    assert stored["flow_ml_min"].iloc[4] == pytest.approx(50.383, rel=1e-4)


def test_catalysts_and_contradictions(misread):
    stored = misread("ocm")
    assert stored["excluded"].tolist() == ["incomplete", "", "", "impossible; incomplete"]
    assert "BSCF" in stored["flags"].iloc[0]
    assert stored["composition"].iloc[1].startswith("Ti:99.1")
    assert "contradicts" in stored["flags"].iloc[2]
