"""The entry point that every DVC stage shares."""

import sys
from collections.abc import Callable

from schemas.errors import CatalitError
from schemas.workspace import Workspace
from schemas.workspace.process import collect_garbage_rarely


def run_stage(run: Callable[[Workspace, str], object]) -> None:
    """Run a stage on the study named on the command line. A fault ends it with a message alone."""
    collect_garbage_rarely()
    try:
        run(Workspace.find(), sys.argv[1])
    except (CatalitError, OSError) as error:
        sys.exit(f"error: {error}")
