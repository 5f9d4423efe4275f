"""A study's two folders of record files, read and changed as one.

A change is first written whole to a journal, by one rename, and only then to the files. Readers lay a
journal over the files, so that they see all of a change or none, wherever its writer was stopped.
"""

import json
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from filelock import BaseFileLock, FileLock

from curation.records import vault
from curation.records.vault import POINTER
from schemas.errors import CatalitError
from schemas.workspace import Workspace
from schemas.workspace.files import write_whole

PUBLIC = "records"
PRIVATE = "private"
_JOURNAL = ".journal.json"
_JOURNAL_FORMAT = 1
_IGNORE_PRIVATE = """\
# Unpublished records stay out of git. Only DVC's pointers to them go in.
*
!*/
!*.dvc
!/.gitignore
"""
# This one ignores itself, so it stays when git checks out a commit from before the other.
_IGNORE_HERE = "*\n!*/\n!*.dvc\n"

# A file is named by its folder and its path in that folder, as in "private/lab-1a2b.yaml". None deletes it.
Change = Mapping[str, str | None]


def lock(workspace: Workspace, name: str) -> BaseFileLock:
    """A lock that its holder may take again, and that the system frees if its holder dies."""
    folder = workspace.scratch / ".locks"
    folder.mkdir(parents=True, exist_ok=True)
    return FileLock(folder / f"{name}.lock", is_singleton=True)


def _folders(workspace: Workspace, study: str) -> dict[str, Path]:
    return {PUBLIC: workspace.records(study), PRIVATE: workspace.private(study)}


def path_of(workspace: Workspace, study: str, file: str) -> Path:
    """Where a file such as "private/lab-1a2b.yaml" is on disk."""
    side, *parts = PurePosixPath(file).parts
    if ".." in parts:
        raise CatalitError(f"{file} is outside the records of {study}")
    folder = workspace.private(study) if side == PRIVATE else workspace.records(study)
    return folder.joinpath(*parts)


def _journals(workspace: Workspace, study: str) -> dict[Path, Change]:
    paths = [folder / _JOURNAL for folder in _folders(workspace, study).values()]
    return {path: json.loads(path.read_bytes())["files"] for path in paths if path.exists()}


def files_on_disk(workspace: Workspace, study: str) -> dict[str, bytes]:
    """Every YAML file and DVC pointer in a study's folders, the public ones first."""
    files = {}
    with lock(workspace, study):
        for side, folder in _folders(workspace, study).items():
            for path in folder.rglob("*"):
                if path.suffix in (".yaml", POINTER) and not path.name.startswith("."):
                    files[f"{side}/{path.relative_to(folder).as_posix()}"] = path.read_bytes()
        for change in _journals(workspace, study).values():
            files = changed_files(files, change)
    return _in_order(files)


def changed_files(files: Mapping[str, bytes], change: Change) -> dict[str, bytes]:
    """The files as they are after a change."""
    kept = {file: data for file, data in files.items() if file not in change}
    written = {file: text.encode() for file, text in change.items() if text is not None}
    return _in_order(kept | written)


def _in_order(files: dict[str, bytes]) -> dict[str, bytes]:
    names = sorted(files, key=lambda file: (file.startswith(PRIVATE), file))
    return {file: files[file] for file in names}


def read_files(workspace: Workspace, study: str) -> dict[str, bytes]:
    """The files that belong to the commit that is checked out, with new work.

    Git does not touch private files, so some may be left from another commit. Those that were ever
    versioned count only as the pointers say. One that a pointer names and DVC has deleted is recovered.
    """
    on_disk = files_on_disk(workspace, study)
    pointed_md5 = {
        file.removesuffix(POINTER): vault.md5_in(data, file)
        for file, data in on_disk.items()
        if file.endswith(POINTER)
    }
    files = {
        file: data
        for file, data in on_disk.items()
        if not is_private(file)
        or pointed_md5.get(file) == vault.md5_of(data)
        or not vault.was_versioned(workspace, file, data)
    }
    for file in pointed_md5.keys() - on_disk.keys():
        if (data := vault.recover(workspace, pointed_md5[file])) is not None:
            files[file] = data
    return _in_order(files)


def is_private(file: str) -> bool:
    """Whether a file holds unpublished work, which a pointer does not."""
    return file.startswith(PRIVATE) and not file.endswith(POINTER)


def hide_from_git(workspace: Workspace, study: str) -> None:
    """See that git ignores a study's private files, whichever commit is checked out."""
    here = workspace.private(study) / ".gitignore"
    present = here.read_text("utf-8") if here.exists() else ""
    if _IGNORE_HERE not in present:
        write_whole(here, (present + _IGNORE_HERE).encode())


def _ignore_private_folder(workspace: Workspace, study: str) -> None:
    """See that the `.gitignore` above the studies' private folders ends with our rules."""
    path = workspace.private(study).parent / ".gitignore"
    if not path.exists():
        write_whole(path, _IGNORE_PRIVATE.encode())
    elif not path.read_text("utf-8").endswith(_IGNORE_PRIVATE):
        write_whole(path, path.read_bytes() + b"\n" + _IGNORE_PRIVATE.encode())


def _finish(workspace: Workspace, study: str) -> None:
    """Move each journal's change to its files."""
    for journal, change in _journals(workspace, study).items():
        # What replaces a file is written before that file goes.
        for file, text in sorted(change.items(), key=lambda item: item[1] is None):
            if text is None:
                path_of(workspace, study, file).unlink(missing_ok=True)
            else:
                write_whole(path_of(workspace, study, file), text.encode())
        journal.unlink()


class Unfinished(OSError):
    """A change is in its journal, and so counts, but could not be moved to its files."""


def commit(workspace: Workspace, study: str, change: Change) -> None:
    """Make a change, all or nothing, after finishing any that was cut short."""
    private = any(file.startswith(PRIVATE) for file in change)
    with lock(workspace, study):
        _finish(workspace, study)
        if private:
            _ignore_private_folder(workspace, study)
            hide_from_git(workspace, study)
        if change:
            folder = workspace.private(study) if private else workspace.records(study)
            write_whole(folder / _JOURNAL, json.dumps({"format": _JOURNAL_FORMAT, "files": change}).encode())
            try:
                _finish(workspace, study)
            except OSError as error:
                raise Unfinished(error.errno, error.strerror) from error
