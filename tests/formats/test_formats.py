"""What a release stored must open in every later one. Never change a folder here: add one per format."""

import dataclasses
import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

from curation.store import records
from pipelines.model import registry
from pipelines.model.archive import read_model, to_bytes
from pipelines.model.layout import PARTS
from pipelines.task import Task
from schemas.workspace import Workspace

STORED = sorted(path for path in Path(__file__).parent.iterdir() if path.name.isdecimal())


@pytest.fixture(params=STORED, ids=lambda path: path.name)
def workspace(request, tmp_path):
    return Workspace(Path(shutil.copytree(request.param, tmp_path / "old")))


def test_its_studies_records_corrections_and_recipes_open(workspace):
    for study in workspace.study_names():
        found, then = records(workspace, study), pd.read_csv(workspace.root / "expected" / f"{study}.csv")
        pd.testing.assert_frame_equal(found[list(then)], then, check_dtype=False)
        task = Task.of(workspace, study, found)
        assert [task.recipe(name).name for name in task.params.recipes] == list(task.params.recipes)


def test_its_models_predict_as_they_did(workspace):
    for case in json.loads((workspace.root / "expected" / "predictions.json").read_bytes()):
        model = registry.load(workspace, case["study"], case["version"])
        said, then = (
            model.predict(pd.DataFrame(case["conditions"]), pd.DataFrame(case["my_runs"])),
            pd.DataFrame(case["said"]),
        )
        pd.testing.assert_frame_equal(said[list(then)], then, check_dtype=False, rtol=1e-6)


def test_its_models_predict_the_same_when_saved_again_in_todays_format(workspace, tmp_path):
    for case in json.loads((workspace.root / "expected" / "predictions.json").read_bytes()):
        model = registry.load(workspace, case["study"], case["version"])
        (tmp_path / "again.zip").write_bytes(to_bytes(model))
        asked = pd.DataFrame(case["conditions"]), pd.DataFrame(case["my_runs"])
        pd.testing.assert_frame_equal(
            read_model(tmp_path / "again.zip").predict(*asked), model.predict(*asked)
        )


@pytest.mark.parametrize("tag", PARTS)
def test_the_layout_stores_every_attribute_of_a_part(tag):
    part = PARTS[tag]
    assert set(part.attributes.values()) == {field.name for field in dataclasses.fields(part.type)}
