"""Stage: the candidates' scores on held-out groups, as DVC metrics and plots."""

import json
from pathlib import Path
from typing import Any

import pandas as pd

from pipelines.evaluation.harness import without_own_runs
from pipelines.evaluation.model_selection import Selection, select_model
from pipelines.evaluation.outcome import Evaluation, Outcome
from pipelines.evaluation.scores import catalyst_figures
from pipelines.model.card import Scores
from pipelines.model.subject import group_name
from pipelines.task import Task
from schemas.workspace import Workspace
from schemas.workspace.stage import run_stage

HEADLINE = ("r2", "r2_low", "r2_high", "mse", "rmse", "mae", "coverage", "width", "rank_within")
HEADLINE_RUN_COUNTS = (5, 10)


def run(workspace: Workspace, name: str) -> None:
    task = Task.of(workspace, name)
    if not task.needs and task.folds:
        groups = group_name(task.study, task.records)
        print(f"{name}: scoring on {len(task.folds)} folds of held-out {groups}", flush=True)
    selection = Selection(Outcome(), pd.DataFrame()) if task.needs else select_model(task)
    twin = task.public_twin
    public = select_model(twin).outcome if twin else None
    evaluation = Evaluation(**dict(selection.outcome), needs=task.needs, public=public)
    held_out = _held_out(task, selection.predictions)

    build = workspace.build / name
    _write_json(build / "evaluation.json", evaluation.model_dump(mode="json"))
    held_out.to_parquet(build / "held_out.parquet", index=False)
    _write_json(build / "parity.json", _parity(task, held_out))
    _write_json(build / "own_runs.json", _own_runs(task, evaluation.scores))
    # A source that is absent from this copy says nothing against the scores that were measured with it.
    if not (task.waiting_for and workspace.metrics(name).exists()):
        _write_json(workspace.metrics(name), _metrics(task, evaluation, held_out))


def _held_out(task: Task, predictions: pd.DataFrame) -> pd.DataFrame:
    """Each record's prediction with no own runs, marked `private` or not."""
    if predictions.empty:
        return predictions
    plain = without_own_runs(predictions)
    return plain.assign(private=task.records["private"].to_numpy()[plain["row"]])


def _metrics(task: Task, outcome: Outcome, held_out: pd.DataFrame) -> dict[str, Any]:
    """The content of `metrics/STUDY.json`. Git keeps it, so it holds no rows."""
    metrics: dict[str, Any] = {"records": len(task.records), "trained": not task.needs}
    if task.study.simulated:
        metrics["simulated"] = True
    if outcome.scores.model:
        metrics["recipe"] = outcome.winner
        metrics["held_out"] = group_name(task.study, task.records)
        metrics["groups"] = held_out["group"].nunique()
    for target, scores in outcome.scores.model.items():
        baseline = outcome.scores.mean[target].pooled
        figures = {name: getattr(scores.pooled, name) for name in HEADLINE}
        figures |= {"mean_r2": baseline.r2, "mean_rmse": baseline.rmse}
        for runs in sorted(scores.own_runs.keys() & HEADLINE_RUN_COUNTS):
            figures[f"r2_{runs}_runs"] = scores.own_runs[runs].r2
        figures |= catalyst_figures(scores, outcome.scores.mean[target])
        metrics[target] = {name: value for name, value in figures.items() if value is not None}
    return metrics


def _titles(task: Task) -> dict[str, str]:
    label = ", SIMULATED" if task.study.simulated else ""
    return {target: task.study.fields[target].title + label for target in task.study.targets}


def _parity(task: Task, held_out: pd.DataFrame) -> list[dict[str, Any]]:
    """The points of DVC's parity plot."""
    if held_out.empty:
        return []
    titles = held_out["target"].map(_titles(task))
    return held_out[["measured", "predicted"]].round(6).assign(target=titles).to_dict("records")


def _own_runs(task: Task, scores: Scores) -> list[dict[str, Any]]:
    """The points of DVC's plot of the error against the number of own runs."""
    curves = {"model": scores.model, "mean of the runs (with none, of all records)": scores.mean}
    return [
        {"runs": runs, "rmse": errors.rmse, "target": _titles(task)[target], "entrant": label}
        for label, by_target in curves.items()
        for target, of_target in by_target.items()
        for runs, errors in of_target.own_runs.items()
    ]


def _write_json(path: Path, content: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(json.dumps(content, indent=1).encode() + b"\n")


if __name__ == "__main__":
    run_stage(run)
