"""Models that earlier commits had, which a clone can get from the DVC remote."""

from collections.abc import Iterator
from pathlib import PurePosixPath

import yaml

from catalit.git import git
from pipelines.model import registry
from schemas.errors import CatalitError
from schemas.workspace import Workspace, telemetry


def _commits_with_a_new_model(workspace: Workspace, study: str) -> Iterator[str]:
    """For each model in the history of `dvc.lock`, the latest commit that had it, the newest first."""
    folder = workspace.current(study).relative_to(workspace.root).as_posix()
    seen = set()
    for commit in git(workspace, "log", "--format=%H", "--", "dvc.lock").stdout.split():
        lock_text = git(workspace, "show", f"{commit}:./dvc.lock").stdout
        try:
            stages = yaml.load(lock_text, yaml.CSafeLoader)["stages"]
            (output,) = (out for out in stages[f"package@{study}"]["outs"] if out["path"] == folder)
        except (yaml.YAMLError, KeyError, TypeError, ValueError):
            continue  # the study had not run, or the commit holds a conflict
        if output["md5"] not in seen:
            seen.add(output["md5"])
            yield commit


def pull_models(workspace: Workspace, study: str) -> Iterator[str | None]:
    """Save the model of each commit, the newest first. Yields its version, or None if DVC cannot get it."""
    telemetry.silence()
    from dvc.api import DVCFileSystem
    from dvc.exceptions import DvcException

    folder = workspace.current(study).relative_to(workspace.root).as_posix()
    saved = {path.stem for path in registry.versions(workspace, study)}
    for commit in _commits_with_a_new_model(workspace, study):
        try:
            files = DVCFileSystem(str(workspace.root), rev=commit)
            for path in files.glob(f"/{folder}/*.zip"):
                version = PurePosixPath(path).stem
                yield version if version in saved else registry.keep(workspace, study, files.read_bytes(path))
        except (DvcException, OSError):
            yield None


def require_model(workspace: Workspace, study: str, version: str) -> None:
    """See that a version is here, from the history if need be."""
    is_saved = version in {path.stem for path in registry.versions(workspace, study)}
    if not is_saved and version not in pull_models(workspace, study):
        raise CatalitError(
            f'{study} has no model "{version}", here or in the DVC remote for any commit; '
            f"`catalit models pull {study}` gets and lists those that there are"
        )
