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
from curation.release.contents import Resource, part_of
from curation.release.metadata import Release
from schemas.errors import CatalitError
from schemas.export import write_csv
from schemas.workspace import Workspace


@dataclass(frozen=True)
class Terms:
    """What the publisher decides."""

    # By default the date, as 2026.3.14.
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


def _data_files(resource: Resource) -> dict[str, bytes]:
    text = io.StringIO()
    write_csv(resource.frame, text)
    return {
        f"{resource.name}.csv": text.getvalue().encode(),
        f"{resource.name}.parquet": resource.frame.to_parquet(index=False),
    }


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


def write_release(workspace: Workspace, folder: Path, names: Sequence[str], terms: Terms) -> Release:
    """A release of these studies, or of all."""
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
        files={
            name: data for part in parts for one in part.resources for name, data in _data_files(one).items()
        },
    )
    if not release.files:
        raise CatalitError(
            "\n  ".join(["there are no records that may be released", *pages.left_out(release)])
        )
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        (staged := Path(scratch) / "release").mkdir()
        for name, data in _all_files(release).items():
            (staged / name).write_bytes(data)
        if folder.exists():
            folder.rmdir()
        staged.rename(folder)
    return release
