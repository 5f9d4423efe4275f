"""Stage: from the store to a study's Parquet snapshot, which is all that models read."""

import pandas as pd
import yaml

from curation.records.collection import missing_sources
from curation.store import records
from schemas.errors import CatalitError
from schemas.records import trainable
from schemas.workspace import Workspace
from schemas.workspace.files import write_whole
from schemas.workspace.stage import run_stage


def _has_a_model(workspace: Workspace, name: str) -> bool:
    """Whether this copy has one, or `dvc pull` would bring one: a second file beside the pointer."""
    lock_file = workspace.root / "dvc.lock"
    stages = (
        yaml.load(lock_file.read_bytes(), yaml.CSafeLoader).get("stages", {}) if lock_file.exists() else {}
    )
    outputs = stages.get(f"package@{name}", {}).get("outs", [])
    return any(workspace.current(name).glob("*.zip")) or any(
        output.get("nfiles", 0) > 1 for output in outputs
    )


def run(workspace: Workspace, name: str) -> None:
    """A source that is absent never costs a model: the snapshot that had it stays, or the stage fails."""
    snapshot = workspace.snapshot(name)
    waiting = missing_sources(workspace.study(name), workspace.sources(name))
    waits = f"{name} waits for {', '.join(waiting)}: run `catalit fetch`"
    if waiting and _has_a_model(workspace, name):
        if not snapshot.exists() or pd.read_parquet(snapshot).attrs.get("waiting_for"):
            raise CatalitError(f"{waits}. Its model and its metrics are kept as they are")
        print(f"{waits}. Until then its last snapshot stands, and newer records are not trained on")
        return
    frame = records(workspace, name)
    labs = frame["lab"].nunique()
    counts = (
        f"{len(frame)} records from {labs} lab{'s' * (labs != 1)}, {trainable(frame).sum()} fit to train on"
    )
    print(waits if waiting else f"{name}: {counts}")
    write_whole(snapshot, frame.to_parquet(index=False))


if __name__ == "__main__":
    run_stage(run)
