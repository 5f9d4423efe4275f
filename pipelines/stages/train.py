"""Stage: each candidate recipe, fitted on all the records that are fit to train on.

If some are private, each is also fitted without them, for a service that answers anyone.
"""

from tqdm import tqdm

from pipelines.model.archive import to_bytes
from pipelines.task import Task
from schemas.workspace import Workspace
from schemas.workspace.stage import run_stage


def run(workspace: Workspace, name: str) -> None:
    task = Task.of(workspace, name)
    folder = workspace.build / name / "candidates"
    folder.mkdir(parents=True, exist_ok=True)
    if task.needs:
        print(f"{name} is not trained: it {task.needs}")
        (folder / "none.txt").write_bytes(task.needs.encode())  # DVC warns of an empty folder
        return
    for note in task.candidates.skipped:
        print(f"{name}: {note}")
    tasks_by_suffix = {".zip": task, ".public.zip": task.public_twin}
    fits = [
        (each, recipe, folder / f"{recipe.name}{suffix}")
        for suffix, each in tasks_by_suffix.items()
        if each is not None
        for recipe in each.candidates.recipes
    ]
    for each, recipe, file in tqdm(fits, desc=f"{name}, {len(task.records)} records", unit="recipe"):
        file.write_bytes(to_bytes(each.fit(recipe)))


if __name__ == "__main__":
    run_stage(run)
