"""How private files are versioned: a DVC pointer in git, an object in DVC's cache, and a copy of our own.

`dvc gc` empties the cache of whatever the current commit does not point to, and `dvc checkout` removes the
file. The vault keeps every version by its MD5 where neither reaches, so that the only copy is never lost.
"""

import hashlib
import re
from pathlib import Path, PurePosixPath

from schemas.errors import CatalitError
from schemas.workspace import Workspace, telemetry
from schemas.workspace.files import write_whole

POINTER = ".dvc"


def md5_of(data: bytes) -> str:
    return hashlib.md5(data, usedforsecurity=False).hexdigest()


def name_by_content(data: bytes) -> str:
    """The name of a private record file. It says nothing, and two people who add at once never share one."""
    return f"runs-{md5_of(data)[:16]}.yaml"


def pointer_to(file: str, data: bytes) -> str:
    """The text of a file's pointer, as `dvc add` writes it."""
    name = PurePosixPath(file).name
    return f"outs:\n- md5: {md5_of(data)}\n  size: {len(data)}\n  hash: md5\n  path: {name}\n"


def md5_in(pointer: bytes, name: str) -> str:
    """The MD5 that the pointer `name` holds."""
    hashes = re.findall(rb"md5: ([0-9a-f]{32})", pointer)
    if len(hashes) != 1:
        raise CatalitError(
            f"the pointer {name} is damaged, or git has left a conflict in it. To keep both sides, "
            "`dvc pull` each in turn and copy its file to another name beside it"
        )
    return hashes[0].decode()


def _kept(workspace: Workspace, md5: str) -> Path:
    return workspace.data / "private" / ".vault" / md5


def _cached(workspace: Workspace, md5: str) -> Path:
    """Where DVC's cache has an object, unless the user has moved the cache."""
    return workspace.root / ".dvc" / "cache" / "files" / "md5" / md5[:2] / md5[2:]


def was_versioned(workspace: Workspace, file: str, data: bytes) -> bool:
    """Whether this content is some commit's version of a file, and not new work."""
    md5 = md5_of(data)
    is_as_written = PurePosixPath(file).name == name_by_content(data)
    return is_as_written or _kept(workspace, md5).exists() or _cached(workspace, md5).exists()


def recover(workspace: Workspace, md5: str) -> bytes | None:
    """The content with this MD5, if the vault has it whole."""
    path = _kept(workspace, md5)
    data = path.read_bytes() if path.exists() else b""
    return data if md5_of(data) == md5 else None


def keep(workspace: Workspace, data: bytes) -> None:
    """Put a version in the vault, and in DVC's cache, from which `dvc push` sends it."""
    md5 = md5_of(data)
    path = _kept(workspace, md5)
    if recover(workspace, md5) is None:
        write_whole(path.with_name(".gitignore"), b"*\n")
        write_whole(path, data)
    if (workspace.root / ".dvc").is_dir() and not _cached(workspace, md5).exists():
        telemetry.silence()
        from dvc.repo import Repo

        # Not by `dvc add`, which cannot run while the pipeline does.
        with Repo(str(workspace.root), uninitialized=True) as repo:
            repo.cache.local.add(str(path), repo.cache.local.fs, md5)
