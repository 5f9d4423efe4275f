"""Making a workspace, and running its pipeline."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from pathlib import Path

from schemas import telemetry
from schemas.errors import CatalitError
from schemas.workspace import Workspace

# A wheel holds these beside this file (see pyproject.toml). A checkout is its own template.
TEMPLATE = (
    "dvc.yaml",
    "params.yaml",
    ".dvcignore",
    ".gitattributes",
    ".gitignore",
    ".dvc/config",
    ".dvc/.gitignore",
    ".dvc/plots",
    "data/studies",
    "data/records",
    "data/kinetics",
    "docs/examples",
)


def _template() -> Path:
    packaged = Path(__file__).with_name("template")
    return packaged if packaged.is_dir() else Path(__file__).resolve().parents[1]


def copy_template(folder: Path) -> Workspace:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CatalitError(f"{folder} is not an empty folder; name a new one")
    if not shutil.which("git"):
        raise CatalitError("a workspace needs git; install it first")
    for name in TEMPLATE:
        source, copy = _template() / name, folder / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir():
            shutil.copytree(source, copy, copy_function=shutil.copyfile)
        else:
            shutil.copyfile(source, copy)
    # The code is not in this workspace, so DVC cannot watch it: the quick first stage looks at every run.
    stages = folder / "dvc.yaml"
    stages.write_bytes(re.sub(rb"deps: \[catalit/stamp.*", b"always_changed: true", stages.read_bytes()))
    return Workspace(folder.resolve())


def start_history(workspace: Workspace) -> None:
    """A first commit, which DVC's experiments and diffs need."""

    def git(*words: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            ["git", *words], cwd=workspace.root, capture_output=True, encoding="utf-8", errors="replace"
        )

    named = all(git("config", key).stdout.strip() for key in ("user.name", "user.email"))
    author = () if named else ("-c", "user.name=catalit", "-c", "user.email=catalit@localhost")
    for words in (("init",), ("add", "--all"), (*author, "commit", "--message", "Start a catalit workspace")):
        if (done := git(*words)).returncode:
            raise CatalitError(
                f"{workspace.root} was made, but git could not start its history: {done.stderr.strip()}"
            )


def environment() -> dict[str, str]:
    """One in which the stages use this Python, whether or not its own is active."""
    path = [sysconfig.get_path("scripts"), str(Path(sys.executable).parent), os.environ.get("PATH", "")]
    return os.environ | telemetry.SILENT | {"PATH": os.pathsep.join(path), "PYTHONUTF8": "1"}


def dvc(workspace: Workspace, *words: str) -> int:
    command = [sys.executable, "-m", "dvc", *words]
    return subprocess.run(command, cwd=workspace.root, env=environment(), stdout=sys.stdout).returncode


def run_pipeline(workspace: Workspace, studies: Sequence[str]) -> int:
    """The first study on its own, so that it is ready early. A failure does not stop the others."""
    from curation.records.private import require_pulled

    for study in studies:
        require_pulled(workspace, study)
    parts = [[f"explain@{study}" for study in part] for part in (studies[:1], studies[1:]) if part]
    return max((dvc(workspace, "repro", "--keep-going", *targets) for targets in parts), default=0)


def outcomes(workspace: Workspace, studies: Sequence[str]) -> Iterator[str]:
    """For each study, its current model with its headline scores, or what it needs."""
    from pipelines import registry
    from pipelines.model.archive import read_card

    for study in studies:
        found = registry.pointer(workspace, study)
        if found["version"] is None:
            yield f"{study} {found['needs']}"
            continue
        card = read_card(registry.current_file(workspace, study))
        data, kind = card["data"], "SIMULATED records" if card["simulated"] else "records"
        yield (
            f"{study}: model {found['version']} from {data['records']} {kind} in {data['groups']} "
            f"{data['grouped_by']}, bento {found['bento']}"
        )
        for target, scores in card["scores"].get("model", {}).items():
            mean = card["scores"]["mean"][target]["pooled"]
            yield (
                f"    {target} on held-out {data['grouped_by']}: RMSE {scores['pooled']['rmse']} "
                f"(predicting the mean: {mean['rmse']}), R² {scores['pooled']['r2']}"
            )
        yield from (f"    {limit}" for limit in card["limits"])
        yield f"    Report: {workspace.reports(study) / 'report' / 'report.html'}"


def trained(workspace: Workspace, study: str) -> Path:
    """The file of a study's current model, which is trained first if there is none."""
    from pipelines import registry

    if registry.pointer(workspace, workspace.study(study).name)["version"] is None:
        with redirect_stdout(sys.stderr):
            dvc(workspace, "repro", f"package@{study}")
    return registry.current_file(workspace, study)
