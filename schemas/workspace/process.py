"""Settings for a process of ours that does one job and ends."""

import atexit
import gc
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from schemas.errors import CatalitError

_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000  # Python's default is 700, and from 3.13 on 2,000
# pint imports the first and pandera the second wherever they are installed, for features that we do not use.
_UNUSED_INTEGRATIONS = ("dask", "hypothesis")


@contextmanager
def one_job() -> Iterator[None]:
    """Set up a command or a stage. It writes UTF-8, and a fault that its user can mend is a message alone."""
    # Libraries and records are objects that last until the end, so searching them for cycles is wasted.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # and so is the search at the exit
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", newline="\n")
    try:
        yield
    except (CatalitError, OSError) as error:
        sys.exit(f"error: {error}")


@contextmanager
def without_unused_integrations() -> Iterator[None]:
    """Within this, libraries take Dask and Hypothesis for not installed, which saves half a second.

    A library that is imported meanwhile stays without them, so this is not for a user's own process.
    """
    hidden = [name for name in _UNUSED_INTEGRATIONS if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None makes an import fail
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]
