"""Stage: each candidate recipe, fitted on all the records that are fit to train on.

If some are private, each is also fitted without them, for a service that answers anyone.
"""

from pathlib import Path

from pipelines.model.archive import to_bytes
from pipelines.task import Task
from schemas.workspace import Workspace
from schemas.workspace.stage import run_stage


def run(workspace: Workspace, name: str) -> None:
    task = Task.of(workspace, name)
    folder = workspace.build / name / "candidates"
    folder.mkdir(parents=True, exist_ok=True)
    if task.needs:
        (folder / "none.txt").write_bytes(task.needs.encode())  # DVC warns of an empty folder
        return
    for note in task.candidates.skipped:
        print(f"{name}: {note}")
    recipes = " and ".join(recipe.name for recipe in task.candidates.recipes)
    print(f"{name}: fitting {recipes} on {len(task.records)} records", flush=True)
    _fit_candidates(task, folder, suffix=".zip")
    if twin := task.public_twin:
        _fit_candidates(twin, folder, suffix=".public.zip")


def _fit_candidates(task: Task, folder: Path, suffix: str) -> None:
    for recipe in task.candidates.recipes:
        (folder / f"{recipe.name}{suffix}").write_bytes(to_bytes(task.fit(recipe)))


if __name__ == "__main__":
    run_stage(run)
