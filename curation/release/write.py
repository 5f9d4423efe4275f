"""Writing a release: whole or not at all, and never over other files."""

import datetime
import hashlib
import io
import json
import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import yaml

from curation.release import metadata, pages
from curation.release.contents import Part, part_of
from curation.release.metadata import Release
from schemas.errors import CatalitError
from schemas.export import write_csv
from schemas.workspace import Workspace


@dataclass(frozen=True)
class Terms:
    """What the publisher decides.

    Attributes:
        version: three numbers. By default the date, as 2026.3.14.
        licence: an SPDX name.
        private: whether to include unpublished records.
        restricted: whether to include compilations whose licence does not allow it.
    """

    version: str | None = None
    authors: Sequence[str] = ()
    licence: str = "CC-BY-4.0"
    private: bool = False
    restricted: bool = False

    def __post_init__(self) -> None:
        if self.version and not re.fullmatch(r"\d+\.\d+\.\d+", self.version):
            raise CatalitError(f'"{self.version}" is not a version; give three numbers, as in 1.0.0')
        if not re.fullmatch(r"[A-Za-z0-9.-]+", self.licence):
            raise CatalitError(f'"{self.licence}" is not an SPDX licence name; give one such as CC0-1.0')


def _data_files(parts: list[Part]) -> dict[str, bytes]:
    files = {}
    for part in parts:
        for resource in part.resources:
            text = io.StringIO()
            write_csv(resource.frame, text)
            files[f"{resource.name}.csv"] = text.getvalue().encode()
            files[f"{resource.name}.parquet"] = resource.frame.to_parquet(index=False)
    return files


def _all_files(release: Release) -> dict[str, bytes]:
    texts = {
        "README.md": "\n".join(pages.readme(release)),
        "DICTIONARY.md": "\n".join(pages.dictionary(release)),
        "CREDITS.md": "\n".join(pages.credits_page(release)),
        "CITATION.cff": yaml.safe_dump(metadata.citation_file(release), allow_unicode=True, sort_keys=False),
        "datapackage.json": json.dumps(metadata.frictionless(release), indent=2),
        "croissant.json": json.dumps(metadata.croissant(release), indent=2),
    }
    files = release.files | {name: f"{text.rstrip()}\n".encode() for name, text in texts.items()}
    sums = "".join(f"{hashlib.sha256(data).hexdigest()}  {name}\n" for name, data in sorted(files.items()))
    return files | {"SHA256SUMS": sums.encode()}


def _write_folder(folder: Path, files: dict[str, bytes]) -> None:
    """Write the files beside a folder that is empty or absent, and move them there in one step."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        staged = Path(scratch) / "release"
        staged.mkdir()
        for name, data in files.items():
            (staged / name).write_bytes(data)
        if folder.exists():
            folder.rmdir()
        staged.rename(folder)


def write_release(workspace: Workspace, folder: Path, names: Sequence[str], terms: Terms) -> Release:
    """Write a release of these studies, or of all, to a new folder."""
    folder = folder.resolve()
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CatalitError(f"{folder} exists and is not empty; choose a new folder")
    chosen = dict.fromkeys(names or workspace.study_names())
    parts = [part_of(workspace, name, terms.private, terms.restricted) for name in chosen]
    today = datetime.date.today()
    release = Release(
        title="catalit records",
        version=terms.version or f"{today.year}.{today.month}.{today.day}",
        date=today.isoformat(),
        authors=list(terms.authors) or ["The catalit contributors"],
        licence=terms.licence,
        parts=parts,
        files=_data_files(parts),
    )
    if not release.files:
        raise CatalitError(
            "\n  ".join(["there are no records that may be released", *pages.left_out(release)])
        )
    _write_folder(folder, _all_files(release))
    return release
