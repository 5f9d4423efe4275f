"""Stage: the current model's report."""

import shutil
from pathlib import Path

import pandas as pd

from pipelines.evaluation.outcome import Evaluation
from pipelines.explanation.overview import Overview
from pipelines.model import registry
from pipelines.model.model import Model
from pipelines.reports.report import Report
from schemas.workspace import Workspace
from schemas.workspace.stage import run_stage


def write_report(workspace: Workspace, model: Model, folder: Path, private: bool) -> Overview:
    name = model.study.name
    build = workspace.build / name
    # A pinned model was scored on other folds than the latest evaluation's.
    latest = Evaluation.read(workspace, name).scores == model.card.scores
    held_out = pd.read_parquet(build / "held_out.parquet") if latest else pd.DataFrame()
    shutil.rmtree(folder / "figures", ignore_errors=True)
    report = Report(model, pd.read_parquet(workspace.snapshot(name)), held_out, private)
    return report.write(folder / "report.html", folder / "figures")


def run(workspace: Workspace, name: str) -> None:
    folder, found = workspace.reports(name) / "report", registry.pointer(workspace, name)
    folder.mkdir(parents=True, exist_ok=True)
    if found.version is None:
        (folder / "no-model.txt").write_bytes(f"{name} {found.needs}\n".encode())
    else:
        print(f"{name}: explaining the model, and drawing its report", flush=True)
        write_report(workspace, registry.load(workspace, name), folder, private=False)


if __name__ == "__main__":
    run_stage(run)
