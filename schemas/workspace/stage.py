"""The entry point that every DVC stage shares."""

import sys
from collections.abc import Callable

from schemas.errors import CatalitError
from schemas.workspace import Workspace


def run_stage(run: Callable[[Workspace, str], object]) -> None:
    """Run a stage on the study named on the command line. A fault ends it with a message alone."""
    try:
        run(Workspace.find(), sys.argv[1])
    except (CatalitError, OSError) as error:
        sys.exit(f"error: {error}")
