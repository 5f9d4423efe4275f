"""The entry point that every DVC stage shares."""

import sys
from collections.abc import Callable

from schemas.workspace import Workspace
from schemas.workspace.process import one_job


def run_stage(run: Callable[[Workspace, str], object]) -> None:
    """Run a stage on the study that the command line names."""
    with one_job():
        run(Workspace.find(), sys.argv[1])
