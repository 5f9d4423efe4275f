"""A workspace's saved models, and the pointer to the current one.

`models/STUDY/VERSION.zip` keeps every candidate that was packaged, and no run changes or deletes one.
DVC tracks `build/STUDY/current/`: the pointer, beside a copy of its model, so that `dvc pull` brings both.
"""

import re
from pathlib import Path

import pydantic

from pipelines.model.archive import read_model, version_of
from pipelines.model.model import Model
from schemas.errors import CatalitError
from schemas.workspace import Workspace
from schemas.workspace.files import write_whole

FORMAT = 1
POINTER = "pointer.json"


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
    by_version = {
        path.stem: path
        for folder in (workspace.current(study), workspace.models(study))
        for path in folder.glob("*.zip")
    }
    return sorted(by_version.values(), key=lambda path: path.stat().st_mtime)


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


class Pointer(pydantic.BaseModel):
    """`pointer.json`: the current model's `version` with its `bento`; or none, and what the study `needs`."""

    format: int = FORMAT
    version: str | None = None
    bento: str | None = None
    needs: str | None = None


def point_to(workspace: Workspace, study: str, current: Pointer) -> None:
    """Make a saved model the current one, or none."""
    folder = workspace.current(study)
    copy = folder / f"{current.version}.zip"
    if current.version is not None and not _is_whole(copy):
        write_whole(copy, file_of(workspace, study, current.version).read_bytes())
    write_whole(folder / POINTER, current.model_dump_json(indent=1).encode())
    for path in folder.iterdir():
        if path.name in (POINTER, copy.name):
            continue
        if _is_whole(path):
            keep(workspace, study, path.read_bytes())  # it may have come by `dvc pull`
        path.unlink()


def pointer(workspace: Workspace, study: str) -> Pointer:
    path = workspace.current(study) / POINTER
    if not path.exists():
        return Pointer(needs=f"has not been trained: run `catalit run {study}`")
    try:
        return Pointer.model_validate_json(path.read_bytes())
    except pydantic.ValidationError:
        return Pointer(needs=f"has a damaged pointer to it: run `catalit run {study}`")


def current_file(workspace: Workspace, study: str) -> Path:
    """The file of the model that the pipeline chose, or that is pinned."""
    workspace.study(study)
    current = pointer(workspace, study)
    if current.version is None:
        raise CatalitError(f"{study} has no model, because it {current.needs}")
    return file_of(workspace, study, current.version)


def load(workspace: Workspace, study: str, version: str | None = None) -> Model:
    """A saved model. By default, the current one."""
    file = current_file(workspace, study) if version is None else file_of(workspace, study, version)
    return read_model(file)
