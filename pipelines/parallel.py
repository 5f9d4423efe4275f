"""Independent jobs, side by side: on this machine, or on the Dask cluster that CATALIT_SCHEDULER names."""

import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

from joblib import Parallel, delayed, parallel_config
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from schemas.errors import CatalitError
from schemas.workspace.process import SCHEDULER

Result = TypeVar("Result")
Jobs = Sequence[Callable[[], Result]]
NO_BARS = "CATALIT_NO_PROGRESS_BARS"  # the variable that turns them off


def _on_one_thread(job: Callable[[], Result]) -> Result:
    with threadpool_limits(1):  # the jobs fill the cores, and the libraries' own threads only slow them
        return job()


@cache
def _client(address: str) -> Any:
    from distributed import Client

    try:
        client = Client(address, timeout=10)
        client.wait_for_workers(1, timeout=60)
    except (OSError, ValueError) as error:
        raise CatalitError(
            f"{SCHEDULER} is {address}, where no Dask scheduler with workers answers: {error}"
        ) from None
    return client


def _on_cluster() -> bool:
    """Whether to send jobs there. One that runs there already keeps its own jobs."""
    if not (address := os.environ.get(SCHEDULER)):
        return False
    try:
        from distributed import get_worker
    except ModuleNotFoundError:
        raise CatalitError(f"{SCHEDULER} needs Dask; install catalit with its extra `cluster`") from None
    with suppress(ValueError):
        get_worker()
        return False
    return bool(_client(address))


def _results(jobs: Jobs[Result], backend: str) -> Iterator[Result]:
    """Each job's result in order, from one of joblib's backends."""
    # joblib renews a worker whose memory has grown, which loses nothing, and warns of it.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs")
    warnings.filterwarnings("ignore", "Sending large graph")
    # Each job carries its data. Data that was scattered beforehand would be lost with a worker.
    with parallel_config(backend):
        parallel = Parallel(n_jobs=-1, return_as="generator", batch_size=1)
    try:
        yield from parallel(map(delayed(_on_one_thread), jobs))
    except BrokenExecutor:
        raise CatalitError("a worker process was killed, perhaps for lack of memory; run it again") from None


def in_processes(jobs: Jobs[Result], label: str, unit: str = "fold") -> Iterator[Result]:
    """Each job's result, in order, with a progress bar."""
    results = _results(jobs, "dask" if _on_cluster() else "loky")
    return iter(tqdm(results, desc=label, total=len(jobs), unit=unit, disable=NO_BARS in os.environ))


def in_threads(jobs: Jobs[Result], or_cluster: bool = False) -> list[Result]:
    """For work whose heavy parts release the interpreter lock. Its tables need no copying.

    Args:
        or_cluster: whether the jobs are large enough to be sent to a cluster, if there is one.
    """
    if or_cluster and _on_cluster():
        return list(_results(jobs, "dask"))
    return Parallel(n_jobs=-1, backend="threading")(delayed(job)() for job in jobs)
