"""Settings for a process of ours that does one job and ends."""

import atexit
import gc

_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000  # Python's default is 700, and from 3.13 on 2,000


def collect_garbage_rarely() -> None:
    """Libraries and records are objects that last until the end, so searching them for cycles is wasted."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # and so is the search at the exit
