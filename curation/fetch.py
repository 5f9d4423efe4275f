"""Getting the pinned compilations. A file appears in the workspace only once its checksum is right."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from curation.download import Downloader, DownloadError
from curation.readers.files import load
from curation.records.folders import lock
from schemas.errors import CatalitError
from schemas.study import Source
from schemas.workspace import Workspace
from schemas.workspace.files import write_whole


@dataclass(frozen=True)
class Outcome:
    """What became of one file of a study."""

    study: str
    message: str
    failed: bool = False


def _is_pinned(source: Source, content: bytes) -> bool:
    return hashlib.sha256(content).hexdigest() == source.sha256


def fetch_one(source: Source, folder: Path, downloader: Downloader | None = None) -> str:
    """Put the source's file in `folder`, from CATALIT_MIRROR or else from its address, and say which."""
    target = folder / source.file
    if target.is_file() and _is_pinned(source, load(target)):
        return "is here already"
    mirror = os.environ.get("CATALIT_MIRROR")
    if mirror and (copy := Path(mirror).expanduser() / source.file).is_file():
        content = load(copy)
        if not _is_pinned(source, content):
            raise CatalitError(f"{copy} has the wrong sha256 checksum. Replace it with {source.url}")
        write_whole(target, content)
        return "is copied from the mirror"
    try:
        content = (downloader or Downloader()).download(source.url, source.sha256)
    except DownloadError as error:
        place = (
            f"{mirror}, which CATALIT_MIRROR names" if mirror else "a folder, and name that in CATALIT_MIRROR"
        )
        raise CatalitError(f"{error}. Or save {source.url} as {source.file} in {place}") from None
    write_whole(target, content)
    return "is downloaded"


def fetch(workspace: Workspace, names: Sequence[str] = ()) -> Iterator[Outcome]:
    """Fetch the sources of these studies, or of all. One failure does not stop the others."""
    downloader = Downloader()
    for name in names or workspace.study_names():
        study = workspace.study(name)
        for source in (*study.sources, *study.downloads):
            try:
                with lock(workspace, name):
                    origin = fetch_one(source, workspace.sources(name), downloader)
                yield Outcome(name, f"{source.file} {origin} ({source.credit}; licence: {source.licence})")
            except CatalitError as error:
                yield Outcome(name, f"{source.file} is not fetched: {error}", failed=True)
