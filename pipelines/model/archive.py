"""The model file: a zip of `model.json`, `card.json` and NumPy arrays. Nothing in it is run or unpickled."""

import dataclasses
import hashlib
import io
import json
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from pipelines.features.categories import Category
from pipelines.features.compositions import Composition
from pipelines.features.descriptors import Aggregated, Sites
from pipelines.features.encoder import Encoder
from pipelines.features.numbers import Number
from pipelines.model.domain import Domain
from pipelines.model.ensemble import Ensemble, Scaling
from pipelines.model.head import Head
from pipelines.model.kernel import Kernel
from pipelines.model.lab import LabEffect, Unrooted
from pipelines.model.law import SplittingLaw
from pipelines.model.links import EnergyShare, Root
from pipelines.model.model import Model
from pipelines.model.predictors import Forest, KernelSum, Neighbours, Network, Proportional, Selected
from schemas.errors import CatalitError
from schemas.study import SAVED, Study

# The names of these classes and of their fields are the format. Changing one needs a new FORMAT and a
# migration.
FORMAT = 1
PARTS = {
    part.__name__: part
    for family in (
        (Aggregated, Category, Composition, Encoder, Number, Sites),
        (Forest, KernelSum, Neighbours, Network, Proportional, Selected, Kernel, SplittingLaw),
        (Domain, EnergyShare, Ensemble, Head, LabEffect, Root, Scaling, Unrooted),
    )
    for part in family
}
PUBLIC_TWIN = "public.zip"
FIRST_DAY = (1980, 1, 1, 0, 0, 0)  # zip's earliest date, so that equal models are equal files


def to_bytes(model: Model, public_twin: Model | None = None) -> bytes:
    """A model's file. It can hold that of a twin, which was trained without the private records."""
    arrays: dict[str, bytes] = {}
    description = {
        "format": FORMAT,
        "study": model.study.model_dump(mode="json", exclude_defaults=True),
        "heads": _encode(model.heads, arrays),
        "records": _encode(model.records, arrays),
        "out_of_scope": model.out_of_scope,
    }
    entries = {
        "model.json": json.dumps(description).encode(),
        "card.json": json.dumps(model.card, indent=1).encode(),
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
    """The model in a file. Its card names its version."""
    return _from_bytes(path.read_bytes(), path)


def read_public_model(path: Path) -> Model | None:
    """The model in a file if no private record shaped it, or else its public twin, if it has one."""
    if not read_card(path)["data"]["private_records"]:
        return read_model(path)
    with zipfile.ZipFile(path) as archive:
        return _from_bytes(archive.read(PUBLIC_TWIN), path) if PUBLIC_TWIN in archive.namelist() else None


def _from_bytes(content: bytes, path: Path) -> Model:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            description = json.loads(archive.read("model.json"))
            if description["format"] > FORMAT:
                raise CatalitError(f"{path} was saved by a newer catalit; upgrade this one")
            return Model(
                Study.model_validate(description["study"], context=SAVED),
                _decode(description["heads"], archive),
                _decode(description["records"], archive),
                tuple(description["out_of_scope"]),
                json.loads(archive.read("card.json")) | {"version": version_of(content)},
            )
    except CatalitError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        KeyError,
        NotImplementedError,
        TypeError,
        ValueError,
    ) as error:
        raise CatalitError(f"{path} is damaged, or is not a catalit model: {error}") from None


def read_card(path: Path) -> dict[str, Any]:
    try:
        with zipfile.ZipFile(path) as archive:
            return json.loads(archive.read("card.json"))
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError) as error:
        raise CatalitError(f"{path} is damaged, or is not a catalit model: {error}") from None


def _encode(value: Any, arrays: dict[str, bytes]) -> Any:
    if dataclasses.is_dataclass(value):
        fields = {
            field.name: _encode(getattr(value, field.name), arrays) for field in dataclasses.fields(value)
        }
        return {"part": type(value).__name__, "fields": fields}
    if isinstance(value, np.ndarray) and value.dtype == object:
        return {"texts": value.tolist()}
    if isinstance(value, np.ndarray):
        buffer = io.BytesIO()
        np.save(buffer, np.ascontiguousarray(value), allow_pickle=False)
        name = f"arrays/{version_of(buffer.getvalue())}.npy"
        arrays[name] = buffer.getvalue()
        return {"array": name}
    if isinstance(value, dict):
        return {"map": {key: _encode(item, arrays) for key, item in value.items()}}
    if isinstance(value, tuple):
        return [_encode(item, arrays) for item in value]
    return value.item() if isinstance(value, np.generic) else value


def _decode(value: Any, archive: zipfile.ZipFile) -> Any:
    match value:
        case {"part": name, "fields": fields}:
            return PARTS[name](**{key: _decode(item, archive) for key, item in fields.items()})
        case {"texts": texts}:
            return np.array(texts, dtype=object)
        case {"array": name}:
            return np.load(io.BytesIO(archive.read(name)), allow_pickle=False)
        case {"map": items}:
            return {key: _decode(item, archive) for key, item in items.items()}
        case list():
            return tuple(_decode(item, archive) for item in value)
    return value
