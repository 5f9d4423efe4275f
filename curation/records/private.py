"""Private files and DVC. Each has its own pointer, so a clone can tell which ones it lacks."""

from collections.abc import Collection, Iterable

from curation.records import vault
from curation.records.folders import (
    PRIVATE,
    Change,
    commit,
    files_on_disk,
    hide_from_git,
    is_private,
    lock,
    path_of,
    read_files,
)
from curation.records.study_files import is_paper_file
from curation.records.vault import POINTER
from schemas.errors import CatalitError
from schemas.workspace import Workspace


class NotPulled(CatalitError):
    """Git has brought a pointer, and DVC has not brought its file."""


def paths_of(workspace: Workspace, study: str, files: Iterable[str]) -> list[str]:
    """The files as a user names them, from the workspace's root."""
    return [path_of(workspace, study, file).relative_to(workspace.root).as_posix() for file in files]


def lacking_files(files: Collection[str]) -> list[str]:
    """The pointers among these files whose own file is not among them."""
    return [file for file in files if file.endswith(POINTER) and file.removesuffix(POINTER) not in files]


def require_pulled(workspace: Workspace, study: str, files: Collection[str] | None = None) -> None:
    """Refuse to go on without private records that the workspace points to."""
    lacking = lacking_files(read_files(workspace, study) if files is None else files)
    if not lacking:
        return
    message = (
        f"{study} has private records that are not in this copy. Get them with "
        f"`dvc pull {' '.join(paths_of(workspace, study, lacking))}`, "
        "or delete those pointers to go on without them"
    )
    for path in paths_of(workspace, study, (pointer.removesuffix(POINTER) for pointer in lacking)):
        if (workspace.root / path).exists():
            message += f". {path} is here in another version: `dvc add` it only if you have edited it so"
    raise NotPulled(message)


def new_record_file(text: str) -> Change:
    """A private record file with its pointer. It is never changed, so that any two additions merge."""
    file = f"{PRIVATE}/{vault.name_by_content(text.encode())}"
    return {file: text, file + POINTER: vault.pointer_to(file, text.encode())}


def version_private_files(workspace: Workspace, study: str) -> None:
    """Give new work its pointers, put back what DVC has deleted, and keep a copy of every file."""
    with lock(workspace, study):
        files = read_files(workspace, study)
        change: dict[str, str | None] = {}
        for file in filter(is_private, files):
            data = files[file]
            pointer = files.get(file + POINTER)
            if pointer and vault.md5_in(pointer, file) == vault.md5_of(data):
                if not path_of(workspace, study, file).exists():
                    change[file] = data.decode()
            elif is_paper_file(file):
                change |= dict.fromkeys({file, file + POINTER} & files.keys())
                change |= new_record_file(data.decode())
            else:
                change[file + POINTER] = vault.pointer_to(file, data)
        commit(workspace, study, change)
        for file in filter(is_private, files):
            hide_from_git(workspace, study)
            vault.keep(workspace, files[file])


def uncounted(workspace: Workspace, study: str) -> list[str]:
    """The paths of private files that belong to another commit."""
    files = read_files(workspace, study)
    left = [file for file in files_on_disk(workspace, study) if not {file, file + POINTER} & files.keys()]
    return paths_of(workspace, study, left)
