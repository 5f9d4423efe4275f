"""Settings for a process of ours that does one job and ends. None is made in a user's own process."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from schemas.errors import CatalitError

SCHEDULER = "CATALIT_SCHEDULER"  # the variable that names a Dask cluster
_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000  # Python's default is 700, and from 3.13 on 2,000


@contextmanager
def one_job() -> Iterator[None]:
    """Set up a command or a stage. It writes UTF-8, and a fault that its user can mend is a message alone."""
    _collect_garbage_rarely()
    _hide_unused_integrations()
    # OpenBLAS's idle threads spin for 2²⁸ cycles by default, from the moment that it is loaded.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "20")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", newline="\n")
    try:
        yield
    except (CatalitError, OSError) as error:
        sys.exit(f"error: {error}")


def _collect_garbage_rarely() -> None:
    """Libraries and records are objects that last until the end, so searching them for cycles is wasted."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # and so is the search at the exit


def _hide_unused_integrations() -> None:
    """pint imports Dask and pandera imports Hypothesis wherever they are installed, for half a second."""
    unused = ["hypothesis"] if os.environ.get(SCHEDULER) else ["hypothesis", "dask"]
    for name in unused:
        sys.modules.setdefault(name, None)  # type: ignore[arg-type]  # None makes an import fail
