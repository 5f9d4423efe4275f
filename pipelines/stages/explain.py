"""Stage: the current model's report."""

import shutil
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from pipelines.evaluation.outcome import Evaluation
from pipelines.model import registry
from pipelines.model.model import Model
from schemas.workspace import Workspace
from schemas.workspace.stage import run_stage

if TYPE_CHECKING:
    from pipelines.explanation.overview import Overview


def write_report(workspace: Workspace, model: Model, folder: Path, private: bool) -> "Overview":
    """Write a model's report and figures. `private` says whether they may show private records."""
    # This loads shap and matplotlib, which a study with no model should not wait for.
    from pipelines.reports.report import Report

    name = model.study.name
    build = workspace.build / name
    # A pinned model was scored on other folds than the latest evaluation's.
    is_latest = Evaluation.read(workspace, name).scores == model.card.scores
    held_out = pd.read_parquet(build / "held_out.parquet") if is_latest else pd.DataFrame()
    shutil.rmtree(folder / "figures", ignore_errors=True)
    report = Report(model, pd.read_parquet(workspace.snapshot(name)), held_out, private)
    return report.write(folder / "report.html", folder / "figures")


def run(workspace: Workspace, name: str) -> None:
    folder = workspace.reports(name) / "report"
    pointer = registry.pointer(workspace, name)
    folder.mkdir(parents=True, exist_ok=True)
    if pointer.version is None:
        (folder / "no-model.txt").write_bytes(f"{name} {pointer.needs}\n".encode())
    else:
        print(f"{name}: explaining the model, and drawing its report", flush=True)
        write_report(workspace, registry.load(workspace, name), folder, private=False)


if __name__ == "__main__":
    run_stage(run)
