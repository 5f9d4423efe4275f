"""What the product costs in time and memory, as a user runs it, in workspaces that are then thrown away."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from catalit.demo import add_simulated, declare_simulated
from catalit.repro import environment
from catalit.workspaces import copy_template, start_history
from pipelines.model import registry
from pipelines.simulation.demo.catalysts import simulate_catalysts
from pipelines.simulation.demo.dbd import simulate_dbd
from schemas.errors import CatalitError
from schemas.workspace import Workspace

FIT = """
import json, time, catalit
from pipelines.evaluation.scores import r2
from pipelines.simulation.demo.catalysts import simulate_catalysts
records, new, started = catalit.records("ocm"), simulate_catalysts(400, seed=999), time.perf_counter()
model = catalit.fit("ocm", records)
took, said, y = time.perf_counter() - started, model.predict(new), new["c2_yield_pct"]
covered = y.between(said["c2_yield_pct_low"], said["c2_yield_pct_high"]).mean()
json.dump({"fit_s": took, "r2": r2(y, said["c2_yield_pct"]), "coverage": covered}, open("fit.json", "w"))
"""


class Cost(NamedTuple):
    seconds: float
    gb: float  # the most that its processes held together


@contextmanager
def _scratch() -> Iterator[Workspace]:
    with tempfile.TemporaryDirectory() as folder:
        yield copy_template(Path(folder, "workspace"))


def _cost(workspace: Workspace, *words: str, watch: Callable[[], object] | None = None) -> Cost:
    """Of `python WORDS`. Memory is sampled only if there is something to `watch` meanwhile."""
    env, started, most = (
        environment() | {"BENTOML_HOME": str(workspace.root.parent / "bentoml")},
        time.perf_counter(),
        0,
    )
    with tempfile.TemporaryFile("w+") as log:
        process = subprocess.Popen(
            [sys.executable, *words], cwd=workspace.root, env=env, stdout=log, stderr=log
        )
        while watch and process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                most = max(
                    most, sum(one.memory_info().rss for one in psutil.Process().children(recursive=True))
                )
            watch()
            time.sleep(0.25)
        if process.wait():
            log.seek(0)
            raise CatalitError(f"python {' '.join(words)} failed:\n{log.read()[-2000:]}")
    return Cost(time.perf_counter() - started, most / 1e9)


def everyday() -> dict[str, Any]:
    """With 400 simulated DBD records, and the other studies waiting for theirs."""
    with _scratch() as workspace:
        for file in workspace.records("dbd").glob("*.yaml"):
            file.unlink()
        declare_simulated(workspace, "dbd")
        add_simulated(workspace, "dbd", simulate_dbd(30, 400))
        start_history(workspace)
        _cost(workspace, "-m", "dvc", "repro")
        quick = {"help_s": ("catalit", "--help"), "repro_nothing_to_do_s": ("dvc", "repro")}
        figures = {
            name: statistics.median(_cost(workspace, "-m", *words).seconds for _ in range(5))
            for name, words in quick.items()
        }
        simulate_dbd(1, 12, seed=1).assign(citation="Simulated new lab").to_csv(
            workspace.root / "new.csv", index=False
        )
        adding = _cost(workspace, "-m", "catalit", "add", "dbd", "new.csv", "--public").seconds
        before, started = registry.pointer(workspace, "dbd"), time.perf_counter()
        ready = _first(lambda: registry.pointer(workspace, "dbd") != before)
        whole = _cost(workspace, "-m", "dvc", "repro", watch=ready).seconds
        return figures | {
            "new_paper_to_bento_s": adding + ready() - started,
            "new_paper_to_report_s": adding + whole,
        }


def _first(holds: Callable[[], object]) -> Callable[[], float]:
    """A watch, which gives the time at which it first found that something holds."""
    found: list[float] = []

    def watch() -> float:
        if not found and holds():
            found.append(time.perf_counter())
        return found[0] if found else float("nan")

    return watch


def from_nothing() -> dict[str, Any]:
    """Fetching and running in a new workspace, then simulating `drm-sim` and running that."""
    with _scratch() as workspace:
        start_history(workspace)
        started, ready = time.perf_counter(), _first(lambda: registry.pointer(workspace, "dbd").version)
        _cost(workspace, "-m", "catalit", "fetch")
        steps = (("run",), ("simulate",), ("run", "drm-sim"))
        gb = max(_cost(workspace, "-m", "catalit", *words, watch=ready).gb for words in steps)
        return {
            "every_study_s": time.perf_counter() - started,
            "every_study_gb": gb,
            "dbd_ready_s": ready() - started,
        }


def scale(papers: int) -> dict[str, Any]:
    """Simulated papers of ten records, and a tenth as many. Both are scored on the same 400 new papers."""
    figures: dict[str, Any] = {"simulated": True}
    for size, count in (("small", papers // 10), ("large", papers)):
        with _scratch() as workspace:
            declare_simulated(workspace, "ocm")
            # Two sheets, as one may hold 50,000 rows with its header.
            for seed in range(2):
                simulate_catalysts(count // 2, seed).to_csv(workspace.root / f"{seed}.csv", index=False)
            steps = [("-m", "catalit", "add", "ocm", f"{seed}.csv") for seed in range(2)]
            costs = [
                _cost(workspace, *words, watch=os.getpid)
                for words in [*steps, ("-m", "curation.stages.curate", "ocm"), ("-c", FIT)]
            ]
            found = json.loads((workspace.root / "fit.json").read_bytes())
        found |= {
            "records": 10 * count,
            "curate_s": sum(cost.seconds for cost in costs[:-1]),
            "gb": max(cost.gb for cost in costs),
        }
        figures |= {f"{size}_{name}": value for name, value in found.items()}
    return figures | {
        f"{job}_ratio": figures[f"large_{job}_s"] / figures[f"small_{job}_s"] for job in ("curate", "fit")
    }
