"""Private record files and DVC. Each has its own pointer, so a clone can tell which ones it lacks."""

import subprocess
import sys
from collections.abc import Collection

from curation.records.folders import POINTER, lock, path_of, read_files
from schemas.errors import CatalitError
from schemas.workspace import Workspace


class NotPulled(CatalitError):
    """Git has brought a pointer, and DVC has not brought its file."""


def require_pulled(workspace: Workspace, study: str, files: Collection[str] | None = None) -> None:
    """Refuse to go on without private records that the workspace points to."""
    files = read_files(workspace, study) if files is None else files
    lacking = [file for file in files if file.endswith(POINTER) and file.removesuffix(POINTER) not in files]
    if lacking:
        pointers = " ".join(
            path_of(workspace, study, file).relative_to(workspace.root).as_posix() for file in lacking
        )
        raise NotPulled(
            f"{study} has private records that are not in this copy. Get them with `dvc pull {pointers}`, "
            "or delete those pointers to go on without them"
        )


def track(workspace: Workspace, study: str) -> str | None:
    """Have DVC version the study's private files. Returns what is left for the user to do, if anything."""
    paths = [
        path.relative_to(workspace.root).as_posix()
        for path in sorted(workspace.private(study).glob("*.yaml"))
    ]
    if not paths:
        return None
    command = f"dvc add {' '.join(paths)}"
    if not (workspace.root / ".dvc").is_dir():
        return (
            f"DVC is not set up here, so nothing versions the private records; run `dvc init` and `{command}`"
        )
    with lock(workspace, ".dvc"):
        done = subprocess.run(
            [sys.executable, "-m", "dvc", "add", "--quiet", *paths], cwd=workspace.root, capture_output=True
        )
    return (
        f"the private records are stored, but DVC could not version them; run `{command}`"
        if done.returncode
        else None
    )
