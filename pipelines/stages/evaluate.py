"""Stage: the candidates' scores on held-out groups, as DVC metrics and plots."""

import json
from pathlib import Path
from typing import Any

import pandas as pd

from pipelines.evaluation.contest import Contest, run_contest
from pipelines.task import Task
from pipelines.training.card import group_name
from schemas.workspace import Workspace
from schemas.workspace.stage import run_stage

HEADLINE = ("r2", "r2_low", "r2_high", "mse", "rmse", "mae", "coverage", "width", "rank_within")


def run(workspace: Workspace, name: str) -> None:
    task = Task.of(workspace, name)
    build = workspace.build / name
    contest = Contest("", pd.DataFrame(), {}) if task.needs else run_contest(task)
    evaluation = {"needs": task.needs} | _outcome(contest)
    if twin := task.public_twin:
        evaluation["public"] = _outcome(run_contest(twin))
    _write_json(build / "evaluation.json", evaluation)
    # A source that is absent from this copy says nothing against the scores that were measured with it.
    if not (task.waiting_for and workspace.metrics(name).exists()):
        _write_json(workspace.metrics(name), _metrics(task, contest))
    _held_out(task, contest).to_parquet(build / "held_out.parquet", index=False)
    for plot, table in {"parity": _parity(task, contest), "own_runs": _own_runs(task, contest)}.items():
        _write_json(build / f"{plot}.json", table)


def _outcome(contest: Contest) -> dict[str, Any]:
    return {"winner": contest.winner, "scores": contest.report}


def _metrics(task: Task, contest: Contest) -> dict[str, Any]:
    metrics: dict[str, Any] = {"records": len(task.records), "trained": not task.needs}
    if task.study.simulated:
        metrics["simulated"] = True
    if contest.report:
        metrics |= {
            "recipe": contest.winner,
            "held_out": group_name(task.study),
            "groups": contest.lines["group"].nunique(),
        }
    for target, found in contest.report.get("model", {}).items():
        pooled, baseline = found["pooled"], contest.report["mean"][target]["pooled"]
        scores = {name: pooled.get(name) for name in HEADLINE} | {
            "mean_r2": baseline["r2"],
            "mean_rmse": baseline["rmse"],
        }
        scores |= {f"r2_{runs}_runs": found["own_runs"].get(runs, {}).get("r2") for runs in ("5", "10")}
        metrics[target] = {name: value for name, value in scores.items() if value is not None}
    return metrics


def _held_out(task: Task, contest: Contest) -> pd.DataFrame:
    if contest.lines.empty:
        return contest.lines
    plain = contest.lines[contest.lines["runs"] < 0]
    return plain.assign(private=task.records["private"].to_numpy()[plain["row"]])


def _titles(task: Task) -> dict[str, str]:
    label = ", SIMULATED" if task.study.simulated else ""
    return {target: task.study.fields[target].title + label for target in task.study.targets}


def _parity(task: Task, contest: Contest) -> list[dict[str, Any]]:
    if contest.lines.empty:
        return []
    plain = contest.lines[contest.lines["runs"] < 0]
    titles = plain["target"].map(_titles(task))
    return plain[["measured", "predicted"]].round(6).assign(target=titles).to_dict("records")


def _own_runs(task: Task, contest: Contest) -> list[dict[str, Any]]:
    names = {"model": "model", "mean": "mean of the runs (with none, of all records)"}
    return [
        {"runs": int(runs), "rmse": scores["rmse"], "target": _titles(task)[target], "entrant": label}
        for entrant, label in names.items()
        for target, found in contest.report.get(entrant, {}).items()
        for runs, scores in found["own_runs"].items()
    ]


def _write_json(path: Path, content: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(json.dumps(content, indent=1).encode() + b"\n")


if __name__ == "__main__":
    run_stage(run)
