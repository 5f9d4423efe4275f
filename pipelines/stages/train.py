"""Stage: each candidate recipe, fitted on all the records that are fit to train on.

If some are private, each is also fitted without them, for a service that answers anyone.
"""

from tqdm import tqdm

from pipelines.model.archive import to_bytes
from pipelines.task import Task
from schemas.workspace import Workspace
from schemas.workspace.stage import run_stage


def run(workspace: Workspace, name: str) -> None:
    task, folder = Task.of(workspace, name), workspace.build / name / "candidates"
    folder.mkdir(parents=True, exist_ok=True)
    if task.needs:
        print(f"{name} is not trained: it {task.needs}")
        (folder / "none.txt").write_bytes(task.needs.encode())  # DVC warns of an empty folder
        return
    twin = task.public_twin
    for recipe in tqdm(task.candidates, desc=f"{name}, {len(task.records)} records", unit="recipe"):
        (folder / f"{recipe.name}.zip").write_bytes(to_bytes(task.fit(recipe)))
        if twin:
            (folder / f"{recipe.name}.public.zip").write_bytes(to_bytes(twin.fit(recipe)))


if __name__ == "__main__":
    run_stage(run)
