"""Independent jobs, side by side."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from joblib import Parallel, delayed
from threadpoolctl import threadpool_limits
from tqdm import tqdm

Result = TypeVar("Result")


def _alone(job: Callable[[], Result]) -> Result:
    with threadpool_limits(1):  # the jobs fill the cores, and the libraries' own threads only slow them
        return job()


def in_processes(jobs: Sequence[Callable[[], Result]], label: str, unit: str = "fold") -> Iterator[Result]:
    """Each job's result, in order, with a progress bar."""
    # joblib renews a worker whose memory has grown, which loses nothing, and warns of it.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs")
    results = Parallel(n_jobs=-1, return_as="generator", batch_size=1)(map(delayed(_alone), jobs))
    return iter(tqdm(results, desc=label, total=len(jobs), unit=unit))


def in_threads(jobs: Sequence[Callable[[], Result]]) -> list[Result]:
    """For work whose heavy parts release the interpreter lock. Its tables need no copying."""
    return Parallel(n_jobs=-1, backend="threading")(delayed(job)() for job in jobs)
