"""What the product costs in time and memory, as a user runs it, in workspaces that are then thrown away."""

import json
import math
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from catalit.demo import add_simulated, declare_simulated
from catalit.repro import environment
from catalit.workspaces import copy_template, start_history
from pipelines.model import registry
from pipelines.simulation.demo.catalysts import simulate_catalysts
from pipelines.simulation.demo.dbd import simulate_dbd
from schemas.errors import CatalitError
from schemas.workspace import Workspace

CATALIT = ("-m", "catalit")
POLL_SECONDS = 0.25
REPEATS = 5  # of a command that takes seconds
RECORDS_PER_PAPER = 10  # that `simulate_catalysts` makes
# In a process of its own, so that its memory can be measured.
FIT_SCRIPT = """
import json, pathlib, time
import catalit
from pipelines.evaluation.scores import r2
from pipelines.simulation.demo.catalysts import simulate_catalysts

records = catalit.records("ocm")
started = time.perf_counter()
model = catalit.fit("ocm", records)
fit_seconds = time.perf_counter() - started

new_papers = simulate_catalysts(400, seed=999)
measured = new_papers["c2_yield_pct"]
predicted = model.predict(new_papers)
coverage = measured.between(predicted["c2_yield_pct_low"], predicted["c2_yield_pct_high"]).mean()
figures = {"fit_s": fit_seconds, "r2": r2(measured, predicted["c2_yield_pct"]), "coverage": coverage}
pathlib.Path("fit.json").write_text(json.dumps(figures))
"""


class PeakMemory:
    """The most that this process's descendants held together, at the times that it was called."""

    gb = 0.0

    def __call__(self) -> None:
        with suppress(psutil.NoSuchProcess):
            descendants = psutil.Process().children(recursive=True)
            resident_bytes = sum(process.memory_info().rss for process in descendants)
            self.gb = max(self.gb, resident_bytes / 1e9)


class TimeUntil:
    """The seconds from its making to the first call at which a condition holds, or NaN."""

    def __init__(self, condition: Callable[[], object]) -> None:
        self._condition = condition
        self._started = time.perf_counter()
        self.seconds = math.nan

    def __call__(self) -> None:
        if math.isnan(self.seconds) and self._condition():
            self.seconds = time.perf_counter() - self._started


@dataclass(frozen=True)
class Sandbox:
    """A temporary workspace, with its own BentoML store beside it."""

    workspace: Workspace

    def time(self, *arguments: str, monitors: Sequence[Callable[[], None]] = ()) -> float:
        """The seconds that `python ARGUMENTS` takes. Each monitor is called often meanwhile."""
        root = self.workspace.root
        variables = environment() | {"BENTOML_HOME": str(root.parent / "bentoml")}
        started = time.perf_counter()
        with tempfile.TemporaryFile("w+") as log:
            process = subprocess.Popen(
                [sys.executable, *arguments], cwd=root, env=variables, stdout=log, stderr=log
            )
            while monitors and process.poll() is None:
                time.sleep(POLL_SECONDS)
                for monitor in monitors:
                    monitor()
            if process.wait():
                log.seek(0)
                raise CatalitError(f"python {' '.join(arguments)} failed:\n{log.read()[-2000:]}")
        return time.perf_counter() - started

    def median_time(self, *arguments: str) -> float:
        return statistics.median(self.time(*arguments) for _ in range(REPEATS))


@contextmanager
def _sandbox() -> Iterator[Sandbox]:
    with tempfile.TemporaryDirectory() as folder:
        yield Sandbox(copy_template(Path(folder, "workspace")))


def everyday() -> dict[str, Any]:
    """With 400 simulated DBD records, and the other studies waiting for theirs."""
    with _sandbox() as sandbox:
        workspace = sandbox.workspace
        for file in workspace.records("dbd").glob("*.yaml"):
            file.unlink()
        declare_simulated(workspace, "dbd")
        add_simulated(workspace, "dbd", simulate_dbd(30, 400))
        start_history(workspace)
        sandbox.time(*CATALIT, "run")
        figures = {
            "help_s": sandbox.median_time(*CATALIT, "--help"),
            "repro_nothing_to_do_s": sandbox.median_time("-m", "dvc", "repro"),
        }

        paper = simulate_dbd(1, 12, seed=1).assign(citation="Simulated new lab")
        paper.to_csv(workspace.root / "new.csv", index=False)
        old_pointer = registry.pointer(workspace, "dbd")
        new_bento = TimeUntil(lambda: registry.pointer(workspace, "dbd") != old_pointer)
        add_seconds = sandbox.time(*CATALIT, "add", "dbd", "new.csv", "--public")
        run_seconds = sandbox.time(*CATALIT, "run", monitors=[new_bento])
    return figures | {
        "new_paper_to_bento_s": new_bento.seconds,
        "new_paper_to_report_s": add_seconds + run_seconds,
    }


def from_nothing() -> dict[str, Any]:
    """Fetching and running in a new workspace, then simulating `drm-sim` and running that."""
    with _sandbox() as sandbox:
        start_history(sandbox.workspace)
        memory = PeakMemory()
        dbd_ready = TimeUntil(lambda: registry.pointer(sandbox.workspace, "dbd").version)
        commands = (["fetch"], ["run"], ["simulate"], ["run", "drm-sim"])
        seconds = [sandbox.time(*CATALIT, *command, monitors=[memory, dbd_ready]) for command in commands]
    return {
        "first_run_s": sum(seconds[:2]),
        "every_study_s": sum(seconds),
        "every_study_gb": memory.gb,
        "dbd_ready_s": dbd_ready.seconds,
    }


def scale(papers: int) -> dict[str, Any]:
    """Simulated papers of ten records, and a tenth as many. Both are scored on the same 400 new papers."""
    small = _curate_and_fit(papers // 10)
    large = _curate_and_fit(papers)
    return {
        "simulated": True,
        **{f"small_{name}": value for name, value in small.items()},
        **{f"large_{name}": value for name, value in large.items()},
        "curate_ratio": large["curate_s"] / small["curate_s"],
        "fit_ratio": large["fit_s"] / small["fit_s"],
    }


def _curate_and_fit(papers: int) -> dict[str, float]:
    memory = PeakMemory()
    with _sandbox() as sandbox:
        root = sandbox.workspace.root
        declare_simulated(sandbox.workspace, "ocm")
        curate_seconds = 0.0
        for seed in range(2):  # two sheets, as one may hold 50,000 rows with its header
            sheet = f"{seed}.csv"
            simulate_catalysts(papers // 2, seed).to_csv(root / sheet, index=False)
            curate_seconds += sandbox.time(*CATALIT, "add", "ocm", sheet, monitors=[memory])
        curate_seconds += sandbox.time("-m", "curation.stages.curate", "ocm", monitors=[memory])
        sandbox.time("-c", FIT_SCRIPT, monitors=[memory])
        of_fit = json.loads((root / "fit.json").read_bytes())
    return of_fit | {"records": RECORDS_PER_PAPER * papers, "curate_s": curate_seconds, "gb": memory.gb}
