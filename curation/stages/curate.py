"""Stage: from the store to a study's Parquet snapshot, which is all that models read."""

import pandas as pd
import yaml

from curation import store
from curation.records.study_files import StudyFiles
from schemas.errors import CatalitError
from schemas.records import trainable
from schemas.workspace import Workspace
from schemas.workspace.files import write_whole
from schemas.workspace.stage import run_stage


def _has_a_model(workspace: Workspace, name: str) -> bool:
    """Whether this copy has a model, or `dvc pull` would bring one: a second file beside the pointer."""
    if any(workspace.current(name).glob("*.zip")):
        return True
    lock_file = workspace.root / "dvc.lock"
    if not lock_file.exists():
        return False
    stages = yaml.load(lock_file.read_bytes(), yaml.CSafeLoader).get("stages", {})
    outputs = stages.get(f"package@{name}", {}).get("outs", [])
    return any(output.get("nfiles", 0) > 1 for output in outputs)


def _counts(frame: pd.DataFrame) -> str:
    labs = frame["lab"].nunique()
    return (
        f"{len(frame)} records from {labs} lab{'s' * (labs != 1)}, {trainable(frame).sum()} fit to train on"
    )


def run(workspace: Workspace, name: str) -> None:
    """A source that is absent never costs a model: the snapshot that had it stays, or the stage fails."""
    snapshot = workspace.snapshot(name)
    files = StudyFiles.read(workspace, workspace.study(name))
    waiting = f"{name} waits for {', '.join(files.waiting_for)}: run `catalit fetch`"
    if files.waiting_for and _has_a_model(workspace, name):
        if not snapshot.exists() or pd.read_parquet(snapshot).attrs.get("waiting_for"):
            raise CatalitError(f"{waiting}. Its model and its metrics are kept as they are")
        print(f"{waiting}. Until then its last snapshot stands, and newer records are not trained on")
        return
    frame = store.records_of(files)
    if files.waiting_for or len(frame):
        print(waiting if files.waiting_for else f"{name}: {_counts(frame)}")
    write_whole(snapshot, frame.to_parquet(index=False))


if __name__ == "__main__":
    run_stage(run)
