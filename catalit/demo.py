"""A workspace of simulated records."""

import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

import pandas as pd
import yaml

from catalit.workspaces import copy_template, start_history
from curation.add import add
from curation.request import Request
from pipelines.simulation.demo.dbd import simulate_dbd
from pipelines.simulation.demo.perovskite import simulate_perovskite
from pipelines.simulation.demo.photo import simulate_photo
from schemas.workspace import Workspace

SIMULATIONS: dict[str, Callable[[], pd.DataFrame]] = {
    "dbd": simulate_dbd,
    "perovskite": simulate_perovskite,
    "plasma-photo": simulate_photo,
}
RECIPES = {
    "dbd": "[default, dbd-hybrid]",
    "perovskite": "[default, perovskite-forest]",
    "plasma-photo": "[default, photo-hybrid]",
}


def make_demo(folder: Path) -> Workspace:
    """It holds only simulated studies, so that no simulated record can meet a measured one."""
    workspace = copy_template(folder)
    shutil.rmtree(workspace.data / "records")
    for study in set(workspace.study_names()) - SIMULATIONS.keys():
        workspace.declaration(study).unlink()
    plans = "".join(f"  {study}: {{recipes: {recipes}, include: []}}\n" for study, recipes in RECIPES.items())
    params = re.sub(r"(?m)^studies:\n(?:  .*\n)+", f"studies:\n{plans}", workspace.params.read_text("utf-8"))
    workspace.params.write_bytes(params.encode())
    for study, simulate in SIMULATIONS.items():
        declare_simulated(workspace, study)
        add_simulated(workspace, study, simulate())
    start_history(workspace)
    return workspace


def declare_simulated(workspace: Workspace, study: str) -> None:
    path = workspace.declaration(study)
    declared = yaml.safe_load(path.read_bytes())
    declared |= {"simulated": True, "title": f"SIMULATED: {declared['title']}", "sources": []}
    path.write_bytes(yaml.safe_dump(declared, sort_keys=False, allow_unicode=True).encode())


def add_simulated(workspace: Workspace, study: str, rows: pd.DataFrame) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        rows.to_csv(sheet := Path(scratch, f"simulated-{study}.csv"), index=False)
        add(workspace, study, sheet, Request(private=False))
