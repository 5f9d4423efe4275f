"""The data of `dvc exp run --temp` and `--queue`, which copy only what git and DVC track."""

import shutil
from pathlib import Path

from catalit.git import git
from curation.records.folders import is_private, path_of, read_files
from curation.records.vault import POINTER
from schemas.workspace import Workspace
from schemas.workspace.files import write_whole


def _copy(source: Path, copy: Path) -> None:
    if source.is_file() and not copy.exists():
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, copy)


def _bring_untracked(original: Workspace, workspace: Workspace) -> None:
    """Records and declarations that were just added. The experiment's commit then has them too."""
    listing = git(original, "ls-files", "-z", "--others", "--exclude-standard", "data").stdout
    paths = list(filter(None, listing.split("\0")))
    for path in paths:
        _copy(original.root / path, workspace.root / path)
    if paths:
        git(workspace, "add", "--", *paths)


def bring_data(original: Workspace, workspace: Workspace) -> None:
    """Give the copy the original's fetched sources, its private files, and what is not committed yet."""
    _bring_untracked(original, workspace)
    for study in workspace.study_names():
        for source in workspace.study(study).sources:
            _copy(original.sources(study) / source.file, workspace.sources(study) / source.file)
        files = read_files(original, study)
        for file in filter(is_private, files):
            is_new_work = file + POINTER not in files
            is_pointed_to = path_of(workspace, study, file + POINTER).exists()
            if (is_new_work or is_pointed_to) and not path_of(workspace, study, file).exists():
                write_whole(path_of(workspace, study, file), files[file])
