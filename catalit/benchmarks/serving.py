"""The service's speed and memory, beside an empty BentoML endpoint, on loopback."""

import http.client
import itertools
import json
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from pipelines.columns import length, take
from pipelines.model.archive import read_model
from schemas.errors import CatalitError
from serving.bento import build_bento
from serving.endpoints import as_rows
from serving.launch import LOOPBACK
from serving.settings import default_settings

CLIENTS = 32
EMPTY = """import bentoml

@bentoml.service(logging={"access": {"enabled": False}})
class Empty:
    @bentoml.api
    def predict(self) -> dict:
        return {}
"""
BAD = (b"{", b'{"study": "none"}', b'{"study": "STUDY", "conditions": [{"unknown": NaN}]}', b"[" * 5000)


@dataclass
class Client:
    port: int

    def __post_init__(self) -> None:
        self._link = http.client.HTTPConnection(LOOPBACK, self.port, timeout=120)

    def send(self, path: str, body: bytes | None = None) -> tuple[int, float]:
        """The status, which is 0 for no answer, and the seconds that it took."""
        started = time.perf_counter()
        try:
            self._link.request("POST" if body else "GET", path, body, {"content-type": "application/json"})
            answer = self._link.getresponse()
            answer.read()
        except (OSError, http.client.HTTPException):
            self._link.close()
            return 0, 0.0
        return answer.status, time.perf_counter() - started


@contextmanager
def _served(what: str, folder: str) -> Iterator[tuple[int, psutil.Process]]:
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "bentoml", "serve", what, "--host", LOOPBACK, "--port", str(port)]
    server = psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + 120
        while Client(port).send("/readyz")[0] != 200:
            if server.poll() is not None or time.monotonic() > deadline:
                raise CatalitError(f"`bentoml serve {what}` did not start")
            time.sleep(0.2)
        yield port, server
    finally:
        with suppress(psutil.NoSuchProcess):
            for process in [server, *server.children(recursive=True)]:
                process.kill()


def _worker_mb(server: psutil.Process) -> float:
    return max(child.memory_info().rss for child in server.children(recursive=True)) / 1e6


def _rows(file: Path) -> list[dict[str, Any]]:
    model = read_model(file)
    rows = take(model.records, np.random.default_rng(0).integers(length(model.records), size=1000))
    return as_rows({name: rows[name] for name in model.inputs})


def measure(files: dict[str, Path], seconds: float) -> dict[str, Any]:
    rows = {study: _rows(file) for study, file in files.items()}
    bodies = {study: [_body(study, conditions=[row]) for row in each] for study, each in rows.items()}
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        Path(folder, "empty.py").write_text(EMPTY)
        stack.enter_context(default_settings())
        port, server = stack.enter_context(_served(build_bento(files), folder))
        with _served("empty:Empty", folder) as (empty, _):
            figures = _latencies(
                {"empty": (Client(empty), [b"{}"] * 1000)}
                | {study: (Client(port), each) for study, each in bodies.items()}
            )
        for study, each in rows.items():
            figures[f"{study}_thousand_rows_s"] = _median(Client(port), [_body(study, conditions=each)] * 5)
        heaviest = list(files)[-1]
        figures |= _beside_suggest(port, _body(heaviest), bodies[next(iter(files))])
        return figures | _under_load(port, server, bodies, seconds)


def _body(study: str, **more: Any) -> bytes:
    return json.dumps({"study": study, **more}).encode()


def _median(client: Client, bodies: list[bytes]) -> float:
    statuses, times = zip(*(client.send("/predict", body) for body in bodies), strict=True)
    if set(statuses) != {200}:
        raise CatalitError(f"the service answered {sorted(set(statuses))}")
    return statistics.median(times)


def _latencies(entrants: dict[str, tuple[Client, list[bytes]]]) -> dict[str, float]:
    """In turns, so that a busy moment meets all alike."""
    turns = [
        [_median(client, bodies[start : start + 50]) for client, bodies in entrants.values()]
        for start in range(0, 500, 50)
    ]
    medians = dict(zip(entrants, np.median(turns, axis=0), strict=True))
    ratios = {
        f"{name}_latency_ratio": value / medians["empty"]
        for name, value in medians.items()
        if name != "empty"
    }
    return {f"{name}_ms": 1000 * value for name, value in medians.items()} | ratios


def _beside_suggest(port: int, search: bytes, bodies: list[bytes]) -> dict[str, float]:
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(Client(port).send, "/suggest", search)
        client = Client(port)
        times = [0.0]
        while not slow.done():
            times.append(client.send("/predict", bodies[0])[1])
    beside = {"median": statistics.median(times), "slowest": max(times)}
    return {"suggest_s": slow.result()[1]} | {
        f"beside_suggest_{name}_ms": 1000 * value for name, value in beside.items()
    }


def _under_load(
    port: int, server: psutil.Process, bodies: dict[str, list[bytes]], seconds: float
) -> dict[str, float]:
    end = time.monotonic() + seconds

    def keep_asking(number: int) -> list[tuple[bool, int]]:
        study = list(bodies)[number % len(bodies)]
        is_bad = number % 10 == 9
        client = Client(port)
        own_bodies = [body.replace(b"STUDY", study.encode()) for body in BAD] if is_bad else bodies[study]
        statuses = []
        for body in itertools.cycle(own_bodies):
            if time.monotonic() >= end:
                break
            statuses.append(client.send("/predict", body)[0])
        return [(is_bad, status) for status in statuses]

    with ThreadPoolExecutor(CLIENTS) as pool:
        asking = pool.map(keep_asking, range(CLIENTS))
        time.sleep(seconds / 4)
        early = _worker_mb(server)
        answers = [answer for part in asking for answer in part]
    return {
        "load_requests": len(answers),
        "load_good_failed": sum(status != 200 for bad, status in answers if not bad),
        "load_bad_not_4xx": sum(status // 100 != 4 for bad, status in answers if bad),
        "worker_mb": _worker_mb(server),
        "load_growth_mb": _worker_mb(server) - early,
    }
