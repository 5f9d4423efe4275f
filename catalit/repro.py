"""`dvc repro` through DVC's Python API, with our stages called in this process.

DVC still decides what is up to date, and keeps its cache and `dvc.lock`. Only the way in which a stage's
command is run differs. A new interpreter for each stage would spend most of a small study's time on imports.

Studies are independent, so a second process works through them beside this one, and fills the cores that
one study's serial steps leave idle.
"""

import importlib
import io
import logging
import os
import subprocess
import sys
import sysconfig
import tempfile
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, chdir, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

from dvc.exceptions import DvcException
from dvc.repo import Repo, lock_repo
from dvc.repo.reproduce import get_active_graph, plan_repro
from dvc.stage import Stage
from dvc.stage import run as stage_runner
from dvc.stage.exceptions import StageCmdFailedError
from joblib import cpu_count

from catalit import stamp
from pipelines.parallel import NO_BARS
from schemas.errors import CatalitError
from schemas.workspace import Workspace, telemetry
from schemas.workspace.process import one_job

# The queue is a folder with a file for each target. A process takes one by renaming it, which is atomic.
_UNTAKEN = "*.todo"
_DVC_LOGGERS = ("dvc", "dvc_data", "dvc_objects")
_PROGRESS_BAR_LOGGERS = ("dvc.progress", "dvc_data.callbacks")


def environment() -> dict[str, str]:
    """The variables under which a command finds this Python, whether or not its environment is active."""
    path = [sysconfig.get_path("scripts"), str(Path(sys.executable).parent), os.environ.get("PATH", "")]
    return os.environ | telemetry.SILENT | {"PATH": os.pathsep.join(path), "PYTHONUTF8": "1"}


def reproduce(
    workspace: Workspace, targets: Sequence[str], *, upstream: bool = True, verbose: bool = False
) -> bool:
    """Bring stages up to date. A failure stops only the target that it belongs to.

    Args:
        targets: DVC's names of the stages, such as `explain@dbd`. The first is started first.
        upstream: whether to include the stages that they depend on. If not, they run in the order given.
        verbose: whether to show DVC's own output as it comes, and so to take one target at a time.

    Returns:
        Whether every stage succeeded.
    """
    with _open_pipeline(workspace, verbose) as pipeline:
        if not upstream:
            return pipeline.run([pipeline.stage(target) for target in targets])
        plans = [pipeline.plan(target) for target in targets]
        # Stages that several targets need, such as `stamp`, come before the work is divided.
        uses = Counter(stage for plan in plans for stage in plan)
        if not pipeline.run([stage for stage, count in uses.items() if count > 1]):
            return False
        with tempfile.TemporaryDirectory() as folder:
            queue = Path(folder)
            for place, plan in enumerate(plans):
                names = [stage.addressing for stage in plan if uses[stage] == 1]
                (queue / f"{place:05}.todo").write_text("\n".join(names), "utf-8")
            if verbose or len(plans) == 1 or cpu_count() == 1:
                return pipeline.work_through(queue)
            return _work_in_two_processes(pipeline, queue)


def _work_in_two_processes(pipeline: "_Pipeline", queue: Path) -> bool:
    with patch.dict(os.environ, {NO_BARS: "1"}):  # those of two processes would overwrite each other
        second = subprocess.Popen([sys.executable, "-P", "-m", __name__, queue], stdout=sys.stdout)
        try:
            succeeded = pipeline.work_through(queue)
        finally:
            # After an interrupt, it starts no other study. Ending it here might cut `dvc.lock` short.
            for file in queue.glob(_UNTAKEN):
                file.unlink(missing_ok=True)
            status = second.wait()
    if status < 0:
        print("error: a process was killed, perhaps for lack of memory; run it again", file=sys.stderr)
    return succeeded and status == 0


class _Pipeline:
    """A workspace's stages, as `dvc.yaml` and `dvc.lock` had them when it was opened."""

    def __init__(self, repo: Repo, log: io.StringIO) -> None:
        self._repo = repo
        self._log = log
        with lock_repo(repo):
            self._graph = get_active_graph(repo.index.graph)
        self._stages = {stage.addressing: stage for stage in self._graph}

    def stage(self, name: str) -> Stage:
        if name not in self._stages:
            raise CatalitError(f"dvc.yaml has no stage {name}; `catalit upgrade` adds those that are new")
        return self._stages[name]

    def plan(self, target: str) -> list[Stage]:
        """The target, after all the stages that it depends on."""
        return plan_repro(self._graph, [self.stage(target)])

    def run(self, stages: Sequence[Stage]) -> bool:
        """Reproduce stages in turn, up to the first that fails. Then DVC's output is shown."""
        self._log.seek(0)
        self._log.truncate()
        try:
            with lock_repo(self._repo), self._repo.scm_context():
                _reproduce_in_turn(stages)
        except DvcException as error:
            print(f"{self._log.getvalue()}error: {_with_cause(error)}", file=sys.stderr)
            return False
        return True

    def work_through(self, queue: Path) -> bool:
        """Run the stages that each file of the queue names, unless another process has taken it."""
        succeeded = True
        for file in sorted(queue.glob(_UNTAKEN)):
            try:
                taken = file.rename(file.with_suffix(".taken"))
            except FileNotFoundError:
                continue
            succeeded &= self.run([self.stage(name) for name in taken.read_text("utf-8").splitlines()])
        return succeeded


def _reproduce_in_turn(stages: Sequence[Stage]) -> None:
    """Rewriting `dvc.lock` takes longer than a small stage does, so it is done once for them all."""
    reproduced: dict[str, list[Stage]] = {}
    try:
        for stage in stages:
            if stage.reproduce():
                reproduced.setdefault(stage.path, []).append(stage)
    finally:
        for of_one_file in reproduced.values():
            of_one_file[0].dvcfile.dump_stages(of_one_file, update_pipeline=False)


@contextmanager
def _open_pipeline(workspace: Workspace, verbose: bool) -> Iterator[_Pipeline]:
    run_command = partial(_run_command, workspace, stage_runner.cmd_run)
    with (
        chdir(workspace.root),
        patch.dict(os.environ, environment()),
        patch.object(stage_runner, "cmd_run", run_command),
        _dvc_log(verbose) as log,
    ):
        try:
            with Repo(str(workspace.root), _wait_for_lock=True) as repo:
                yield _Pipeline(repo, log)
        except DvcException as error:
            raise CatalitError(f"DVC cannot read the pipeline: {_with_cause(error)}") from None


def _with_cause(error: DvcException) -> str:
    return f"{error}: {error.__cause__}" if error.__cause__ else str(error)


@contextmanager
def _dvc_log(verbose: bool) -> Iterator[io.StringIO]:
    """Collects DVC's output, unless it is to be shown."""
    log = io.StringIO()
    with ExitStack() as stack:
        if not verbose:
            for name in _DVC_LOGGERS:
                stack.enter_context(
                    patch.multiple(
                        logging.getLogger(name), handlers=[logging.StreamHandler(log)], propagate=False
                    )
                )
            for name in _PROGRESS_BAR_LOGGERS:
                logging.getLogger(name).setLevel(logging.CRITICAL)
        yield log


def _run_command(workspace: Workspace, in_shell: Callable[..., None], stage: Stage, **options: Any) -> None:
    """Call the stage if its command is one of ours, word for word. Any other runs in a shell, as ever."""
    study = stage.addressing.partition("@")[2]
    modules = {f"python -m {module} {study}": module for module in stamp.STAGES.values()}
    if stage.cmd == f"python -m {stamp.__name__}":
        call = partial(stamp.run, workspace)
    elif stage.cmd in list(modules):
        call = partial(importlib.import_module(modules[stage.cmd]).run, workspace, study)
    else:
        return in_shell(stage, **options)
    logging.getLogger("dvc").info("Running stage '%s':", stage.addressing)
    try:
        return call()
    except (CatalitError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
    except Exception:
        traceback.print_exc()
    finally:
        sys.stdout.flush()
    raise StageCmdFailedError(stage.cmd, 1)


def _second_process(queue: Path) -> None:
    """It ends with status 1 if a stage failed, or if it was interrupted."""
    with suppress(KeyboardInterrupt), _open_pipeline(Workspace.find(), verbose=False) as pipeline:
        if pipeline.work_through(queue):
            return
    sys.exit(1)


if __name__ == "__main__":
    with one_job():
        _second_process(Path(sys.argv[1]))
