"""BentoML's store on disk, read without BentoML, which takes seconds to import.

An item lies in `KIND/NAME/VERSION/`, and the file `KIND/NAME/latest` holds a version.
"""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from filelock import FileLock

from schemas.workspace.files import write_whole

LAST_WRITTEN = {"bentos": "complete", "models": "model.yaml"}


def home() -> Path:
    return Path(os.path.expandvars(os.environ.get("BENTOML_HOME", "~/bentoml"))).expanduser().absolute()


def lock() -> FileLock:
    """Held while the store changes, since experiments may be packaged side by side."""
    return FileLock(home() / "catalit.lock")


@dataclass(frozen=True)
class Item:
    """A bento or a model, which the store may or may not have."""

    kind: Literal["bentos", "models"]
    name: str
    version: str

    @property
    def tag(self) -> str:
        return f"{self.name}:{self.version}"

    @property
    def folder(self) -> Path:
        return home() / self.kind / self.name / self.version

    @property
    def latest_file(self) -> Path:
        return self.folder.with_name("latest")

    def is_stored(self) -> bool:
        return (self.folder / LAST_WRITTEN[self.kind]).is_file()

    def mark_stored(self) -> None:
        (self.folder / LAST_WRITTEN[self.kind]).touch()

    def discard(self) -> None:
        """Remove whatever a build that was killed left of it."""
        shutil.rmtree(self.folder, ignore_errors=True)

    def is_latest(self) -> bool:
        return self.latest_file.is_file() and self.latest_file.read_bytes() == self.version.encode()

    def make_latest(self) -> None:
        write_whole(self.latest_file, self.version.encode())


@contextmanager
def latest_kept(items: Sequence[Item]) -> Iterator[None]:
    """Undo BentoML's habit of making whatever it saves the `latest` of its name."""
    before = {item.latest_file: item.latest_file.read_bytes() for item in items if item.latest_file.is_file()}
    try:
        yield
    finally:
        for file, version in before.items():
            write_whole(file, version)
