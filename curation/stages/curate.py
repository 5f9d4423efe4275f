"""Stage: from the store to a study's Parquet snapshot, which is all that models read."""

from curation.store import records
from schemas.files import write_whole
from schemas.records import trainable
from schemas.stage import run_stage
from schemas.workspace import Workspace


def run(workspace: Workspace, name: str) -> None:
    frame = records(workspace, name)
    if waiting := frame.attrs["waiting_for"]:
        print(f"{name} waits for {', '.join(waiting)}: run `catalit fetch`")
    else:
        labs, usable = frame["lab"].nunique(), trainable(frame).sum()
        print(f"{name}: {len(frame)} records from {labs} lab{'s' * (labs != 1)}, {usable} fit to train on")
    write_whole(workspace.snapshot(name), frame.to_parquet(index=False))


if __name__ == "__main__":
    run_stage(run)
