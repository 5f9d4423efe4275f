"""Where things are in a workspace: a folder with `dvc.yaml`, `params.yaml` and `data/`."""

import atexit
import os
import shutil
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Self

from schemas.errors import CatalitError

if TYPE_CHECKING:
    from schemas.study import Study


@cache
def _temporary_folder(root: Path) -> Path:
    """A folder for this workspace that only its user can read."""
    folder = tempfile.mkdtemp(prefix="catalit-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


@dataclass(frozen=True)
class Workspace:
    """The paths under one workspace's root. Methods that take a study take its name."""

    root: Path

    @classmethod
    def find(cls) -> Self:
        """The workspace that holds the current folder."""
        here = Path.cwd()
        for folder in (here, *here.parents):
            if (folder / "params.yaml").is_file() and (folder / "data" / "studies").is_dir():
                return cls(folder)
        raise CatalitError(
            f"{here} is not in a workspace; change to one, or make one with `catalit init DIR`"
        )

    @property
    def params(self) -> Path:
        return self.root / "params.yaml"

    @property
    def data(self) -> Path:
        return self.root / "data"

    @property
    def build(self) -> Path:
        """Derived files. Git ignores them, because they hold fetched and private rows."""
        return self.root / "build"

    @property
    def scratch(self) -> Path:
        """Where locks and stores go: `build`, or a temporary folder if the workspace is read-only."""
        nearest = next(folder for folder in (self.build / ".locks", self.build, self.root) if folder.exists())
        return self.build if os.access(nearest, os.W_OK) else _temporary_folder(self.root)

    @property
    def original(self) -> Self | None:
        """The workspace of which DVC made this copy, for `dvc exp run --temp` or `--queue`."""
        dvc_folder = next((folder for folder in self.root.parents if folder.name == ".dvc"), None)
        return type(self)(dvc_folder.parent) if dvc_folder else None

    def study_names(self) -> list[str]:
        return sorted(path.stem for path in (self.data / "studies").glob("*.yaml"))

    def declaration(self, study: str) -> Path:
        return self.data / "studies" / f"{study}.yaml"

    def study(self, name: str) -> "Study":
        """A study's declaration, read and checked."""
        from schemas.study import read_study

        if name not in self.study_names():
            raise CatalitError(
                f'there is no study "{name}"; this workspace has {", ".join(self.study_names())}'
            )
        study = read_study(self.declaration(name))
        if study.name != name:
            raise CatalitError(f'{name}.yaml declares the study "{study.name}"; make the two names the same')
        return study

    def records(self, study: str) -> Path:
        """The folder of published records, one file per paper, with their corrections. Git tracks it."""
        return self.data / "records" / study

    def private(self, study: str) -> Path:
        """The folder of unpublished records. DVC versions it, and git never does."""
        return self.data / "private" / study

    def sources(self, study: str) -> Path:
        """The folder of fetched compilations. Their checksums pin them, so neither git nor DVC has it."""
        return self.data / "sources" / study

    def snapshot(self, study: str) -> Path:
        """The study's records as one Parquet file, which models are trained from."""
        return self.build / study / "records.parquet"

    def current(self, study: str) -> Path:
        """The current model, and the pointer to it."""
        return self.build / study / "current"

    def reports(self, study: str) -> Path:
        return self.root / "reports" / study

    def metrics(self, study: str) -> Path:
        return self.root / "metrics" / f"{study}.json"

    def models(self, study: str) -> Path:
        """Every model that was ever packaged here, named by content."""
        return self.root / "models" / study
