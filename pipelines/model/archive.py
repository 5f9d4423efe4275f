"""The model file: a zip of `model.json`, `card.json` and NumPy arrays. Nothing in it is run or unpickled."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pipelines.model import format_1
from pipelines.model.card import Card
from pipelines.model.model import Model
from pipelines.model.stored import from_json, to_json, to_objects
from schemas.errors import CatalitError
from schemas.study import SAVED, Study

FORMAT = 2  # `layout` describes it
PUBLIC_TWIN = "public.zip"
FIRST_DAY = (1980, 1, 1, 0, 0, 0)  # zip's earliest date, so that equal models are equal files
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, NotImplementedError, TypeError, ValueError)


def to_bytes(model: Model, public_twin: Model | None = None) -> bytes:
    """A model's file. It can hold that of a twin, which was trained without the private records."""
    arrays: dict[str, bytes] = {}

    def save_array(content: bytes) -> str:
        name = f"arrays/{version_of(content)}.npy"  # so equal arrays are stored once
        arrays[name] = content
        return name

    description = {
        "format": FORMAT,
        "study": model.study.model_dump(mode="json", exclude_defaults=True),
        "target_groups": to_json(model.target_groups, save_array),
        "records": to_json(model.records, save_array),
        "out_of_scope": model.out_of_scope,
    }
    entries = {
        "model.json": json.dumps(description).encode(),
        "card.json": model.card.model_dump_json(indent=1, exclude={"version"}).encode(),
    }
    if public_twin:
        entries[PUBLIC_TWIN] = to_bytes(public_twin)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in (entries | arrays).items():
            archive.writestr(zipfile.ZipInfo(name, FIRST_DAY), content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return buffer.getvalue()


def version_of(content: bytes) -> str:
    """A model's name: the start of its file's SHA-256."""
    return hashlib.sha256(content).hexdigest()[:12]


def read_model(path: Path) -> Model:
    """The model in a file, of this format or an earlier one."""
    return _from_bytes(path.read_bytes(), path)


def read_public_model(path: Path) -> Model | None:
    """The model in a file if no private record shaped it, or else its public twin, if it has one."""
    if not read_card(path).data.private_records:
        return read_model(path)
    with zipfile.ZipFile(path) as archive:
        return _from_bytes(archive.read(PUBLIC_TWIN), path) if PUBLIC_TWIN in archive.namelist() else None


def read_card(path: Path) -> Card:
    """The card alone, which is quicker than the model."""
    content = path.read_bytes()
    with _opened(content, path) as archive:
        return _card(archive, content)


def _from_bytes(content: bytes, path: Path) -> Model:
    with _opened(content, path) as archive:
        description = json.loads(archive.read("model.json"))
        if description["format"] > FORMAT:
            raise CatalitError(f"{path} was saved by a newer catalit; upgrade this one")
        study = Study.model_validate(description["study"], context=SAVED)
        if description["format"] == 1:
            target_groups = format_1.migrate(from_json(description["heads"], archive.read), study.targets)
        else:
            target_groups = from_json(description["target_groups"], archive.read)
        return Model(
            study=study,
            target_groups=to_objects(target_groups),
            records=from_json(description["records"], archive.read),
            out_of_scope=tuple(description["out_of_scope"]),
            card=_card(archive, content),
        )


def _card(archive: zipfile.ZipFile, content: bytes) -> Card:
    card = Card.model_validate(json.loads(archive.read("card.json")) | {"version": version_of(content)})
    if card.subject.targets:
        return card
    description = json.loads(archive.read("model.json"))
    study = Study.model_validate(description["study"], context=SAVED)
    return format_1.migrate_card(card, study, from_json(description["records"], archive.read))


@contextmanager
def _opened(content: bytes, path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            yield archive
    except CatalitError:
        raise
    except _DAMAGE as error:
        raise CatalitError(f"{path} is damaged, or is not a catalit model: {error}") from None
