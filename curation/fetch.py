"""Getting the pinned compilations. A file appears in the workspace only once its checksum is right."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import requests

from curation.readers.files import load
from curation.readers.table import MAX_BYTES
from curation.records.folders import lock
from schemas.errors import CatalitError
from schemas.files import write_whole
from schemas.study import Source
from schemas.workspace import Workspace

_TIMEOUT_S = (5, 30)


@dataclass(frozen=True)
class Outcome:
    study: str
    message: str
    failed: bool = False


def _is_pinned(source: Source, data: bytes) -> bool:
    return hashlib.sha256(data).hexdigest() == source.sha256


def _download(source: Source) -> bytes:
    data = bytearray()
    try:
        with requests.get(source.url, stream=True, timeout=_TIMEOUT_S) as response:
            response.raise_for_status()
            for chunk in response.iter_content(1 << 16):
                data += chunk
                if len(data) > MAX_BYTES:
                    break
    except requests.HTTPError as error:
        raise CatalitError(f"the server refused it ({error})") from None
    except requests.exceptions.ChunkedEncodingError:
        raise CatalitError("the connection was cut") from None
    except requests.RequestException:
        raise CatalitError("its server cannot be reached") from None
    if not _is_pinned(source, bytes(data)):
        raise CatalitError("what came has the wrong sha256 checksum, and was thrown away")
    return bytes(data)


def fetch_one(source: Source, folder: Path) -> str:
    target = folder / source.file
    if target.is_file() and _is_pinned(source, load(target)):
        return "is here already"
    mirror = os.environ.get("CATALIT_MIRROR")
    if mirror and (copy := Path(mirror) / source.file).is_file():
        if not _is_pinned(source, data := load(copy)):
            raise CatalitError(f"the copy in {mirror} has the wrong sha256 checksum")
        write_whole(target, data)
        return "is copied from the mirror"
    write_whole(target, _download(source))
    return "is downloaded"


def fetch(workspace: Workspace, names: Sequence[str] = ()) -> Iterator[Outcome]:
    """Fetch the sources of these studies, or of all. One failure does not stop the others."""
    for name in names or workspace.study_names():
        study = workspace.study(name)
        for source in (*study.sources, *study.downloads):
            try:
                with lock(workspace, name):
                    done = fetch_one(source, workspace.sources(name))
                yield Outcome(name, f"{source.file} {done} ({source.credit}; licence: {source.licence})")
            except CatalitError as error:
                remedy = f"Try again, or put {source.url} in a folder and name that in CATALIT_MIRROR"
                yield Outcome(name, f"{source.file} is not fetched: {error}. {remedy}", failed=True)
