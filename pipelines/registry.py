"""A workspace's saved models, and the pointer to the current one.

`models/STUDY/VERSION.zip` keeps every packaged model, and no run changes or deletes one. DVC tracks
`build/STUDY/current/`: the pointer, beside a copy of its model, so that `dvc pull` brings both.
"""

import json
import re
from pathlib import Path

from pipelines.model.archive import read_model, version_of
from pipelines.model.model import Model
from schemas.errors import CatalitError
from schemas.workspace import Workspace
from schemas.workspace.files import write_whole

FORMAT = 1


def _is_whole(path: Path) -> bool:
    return path.is_file() and version_of(path.read_bytes()) == path.stem


def keep(workspace: Workspace, study: str, content: bytes) -> str:
    """Save a model file under its version, which is returned."""
    path = workspace.models(study) / f"{version_of(content)}.zip"
    if not _is_whole(path):
        write_whole(path, content)
    return path.stem


def versions(workspace: Workspace, study: str) -> list[Path]:
    """Every saved model, the oldest first."""
    found = {
        path.stem: path
        for folder in (workspace.current(study), workspace.models(study))
        for path in folder.glob("*.zip")
    }
    return sorted(found.values(), key=lambda path: path.stat().st_mtime)


def file_of(workspace: Workspace, study: str, version: str) -> Path:
    """A copy of that version whose content matches its name."""
    copies = [folder / f"{version}.zip" for folder in (workspace.models(study), workspace.current(study))]
    if not re.fullmatch("[0-9a-f]{12}", version) or not any(path.exists() for path in copies):
        raise CatalitError(
            f'{study} has no model "{version}" here; `catalit models list {study}` shows those it has, '
            f"and `catalit models pull {study}` gets those of earlier commits"
        )
    for path in copies:
        if _is_whole(path):
            return path
    raise CatalitError(
        f"the model {version} of {study} is damaged; `dvc checkout --force` or `catalit "
        f"run {study}` restores it"
    )


def point_to(workspace: Workspace, study: str, version: str | None, **facts: str | None) -> None:
    """Make a saved model the current one, or none."""
    folder = workspace.current(study)
    if version is not None and not _is_whole(folder / f"{version}.zip"):
        write_whole(folder / f"{version}.zip", file_of(workspace, study, version).read_bytes())
    write_whole(
        folder / "pointer.json",
        json.dumps({"format": FORMAT, "version": version, **facts}, indent=1).encode(),
    )
    for path in (path for path in folder.iterdir() if path.name not in ("pointer.json", f"{version}.zip")):
        if _is_whole(path):
            keep(workspace, study, path.read_bytes())  # it may have come by `dvc pull`
        path.unlink()


def pointer(workspace: Workspace, study: str) -> dict[str, str | None]:
    """The current `version` with its `bento`; or no version, and what the study `needs`."""
    path = workspace.current(study) / "pointer.json"
    if not path.exists():
        return {"version": None, "needs": f"has not been trained: run `catalit run {study}`"}
    try:
        return json.loads(path.read_bytes())
    except ValueError:
        return {"version": None, "needs": f"has a damaged pointer to it: run `catalit run {study}`"}


def current_file(workspace: Workspace, study: str) -> Path:
    workspace.study(study)
    found = pointer(workspace, study)
    if found["version"] is None:
        raise CatalitError(f"{study} has no model, because it {found['needs']}")
    return file_of(workspace, study, found["version"])


def load(workspace: Workspace, study: str, version: str | None = None) -> Model:
    return read_model(
        current_file(workspace, study) if version is None else file_of(workspace, study, version)
    )
