"""A workspace of simulated records."""

import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import yaml

from catalit.workspaces import copy_template, start_history
from curation.add import add
from curation.request import Request
from pipelines.simulation.demo.dbd import simulate_dbd
from pipelines.simulation.demo.perovskite import simulate_perovskite
from pipelines.simulation.demo.photo import simulate_photo
from schemas.workspace import Workspace


class DemoStudy(NamedTuple):
    simulate: Callable[[], pd.DataFrame]
    paper_recipe: str  # the published recipe that competes with the default


STUDIES = {
    "dbd": DemoStudy(simulate_dbd, "dbd-hybrid"),
    "perovskite": DemoStudy(simulate_perovskite, "perovskite-forest"),
    "plasma-photo": DemoStudy(simulate_photo, "photo-hybrid"),
}
_STUDIES_BLOCK = re.compile(r"(?m)^studies:\n(?:  .*\n)+")


def make_demo(folder: Path) -> Workspace:
    """Make a workspace of simulated studies alone, so that no simulated record meets a measured one."""
    workspace = copy_template(folder)
    shutil.rmtree(workspace.data / "records")
    for name in set(workspace.study_names()) - STUDIES.keys():
        workspace.declaration(name).unlink()
    _list_studies(workspace.params)
    for name, study in STUDIES.items():
        declare_simulated(workspace, name)
        add_simulated(workspace, name, study.simulate())
    start_history(workspace)
    return workspace


def _list_studies(params: Path) -> None:
    """Make the demo's studies those of `params.yaml`, which is edited as text to keep its comments."""
    block = "studies:\n"
    for name, study in STUDIES.items():
        block += f"  {name}: {{recipes: [default, {study.paper_recipe}], include: []}}\n"
    params.write_bytes(_STUDIES_BLOCK.sub(block, params.read_text("utf-8")).encode())


def declare_simulated(workspace: Workspace, study: str) -> None:
    """Mark a study's declaration as simulated, and take its published sources out of it."""
    path = workspace.declaration(study)
    declaration = yaml.safe_load(path.read_bytes())
    declaration |= {"simulated": True, "title": f"SIMULATED: {declaration['title']}", "sources": []}
    path.write_bytes(yaml.safe_dump(declaration, sort_keys=False, allow_unicode=True).encode())


def add_simulated(workspace: Workspace, study: str, rows: pd.DataFrame) -> None:
    """Store these rows as public records, by the same path as a user's sheet."""
    with tempfile.TemporaryDirectory() as folder:
        sheet = Path(folder, f"simulated-{study}.csv")
        rows.to_csv(sheet, index=False)
        add(workspace, study, sheet, Request(private=False))
