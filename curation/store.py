"""The DuckDB store: one file for each study, named by all that it was built from, so it is never stale."""

import contextlib
import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import duckdb
import pandas as pd

import schemas
from curation.readers.table import text_of
from curation.records.collection import Collection, collect, missing_sources
from curation.records.entries import steps_frame, to_frame
from curation.records.folders import lock, read_files
from curation.records.private import require_pulled
from schemas.errors import CatalitError
from schemas.study import Study
from schemas.tables import dtypes
from schemas.workspace import Workspace

_SQL_TYPES = {"str": "VARCHAR", "float64": "DOUBLE", "Int64": "BIGINT", "bool": "BOOLEAN"}


@cache
def _code_digest() -> bytes:
    folders = (Path(__file__).parent, Path(schemas.__file__).parent)
    return hashlib.sha256(
        b"".join(
            path.read_bytes()
            for folder in folders
            for path in sorted(folder.rglob("*"))
            if path.suffix in (".py", ".yaml")
        )
    ).digest()


def _fingerprint(workspace: Workspace, study: Study, files: dict[str, bytes]) -> str:
    sources = [workspace.sources(study.name) / source.file for source in study.sources]
    parts = files | {path.name: path.read_bytes() for path in sources if path.is_file()}
    digest = hashlib.sha256(_code_digest() + duckdb.__version__.encode() + study.model_dump_json().encode())
    for name, data in parts.items():
        digest.update(name.encode() + hashlib.sha256(data).digest())
    return digest.hexdigest()[:16]


def _reported(collection: Collection) -> pd.DataFrame:
    rows = []
    for identifier, record in collection.reported.items():
        fields = {index: name for name, index in record.places.items()}
        cells = zip(record.table.columns, record.table.rows[record.row], strict=True)
        rows += [
            (identifier, column.header, fields.get(index), text_of(cell))
            for index, (column, cell) in enumerate(cells)
            if cell != ""
        ]
    return pd.DataFrame(rows, columns=["record_id", "header", "field", "cell"], dtype="str")


@contextlib.contextmanager
def explained() -> Iterator[None]:
    """DuckDB's faults with a store's file, as messages."""
    try:
        yield
    except (
        duckdb.IOException,
        duckdb.FatalException,
        duckdb.TransactionException,
        duckdb.SerializationException,
    ) as error:
        raise CatalitError(
            "the store cannot be used. Close any program that holds it open, and see that the disk has room. "
            f"If it is damaged, delete build/.store: it is rebuilt from the records. DuckDB says: {error}"
        ) from None


def _write(path: Path, study: Study, collection: Collection) -> None:
    tables = {
        "records": to_frame(study, collection.entries),
        "reported": _reported(collection),
        "steps": steps_frame(collection.entries),
    }
    with explained(), duckdb.connect(path, config={"threads": 1}) as store:
        for name, frame in tables.items():
            columns = ", ".join(
                f'"{column}" {_SQL_TYPES[str(dtype)]}' for column, dtype in frame.dtypes.items()
            )
            store.execute(f"CREATE TABLE {name} ({columns})")
            store.from_df(frame).insert_into(name)


def build(workspace: Workspace, study: Study) -> Path:
    """The study's store, built if need be. Hold the study's lock until it is open."""
    folder = workspace.scratch / ".store" / study.name
    with lock(workspace, study.name):
        files = read_files(workspace, study.name)
        require_pulled(workspace, study.name, files)
        path = folder / f"{_fingerprint(workspace, study, files)}.duckdb"
        if (built := workspace.build / path.relative_to(workspace.scratch)).exists():
            return built
        if not path.exists():
            collection = collect(study, files, workspace.sources(study.name))
            folder.mkdir(parents=True, exist_ok=True)
            for old in folder.iterdir():
                with contextlib.suppress(PermissionError):  # on Windows, while another process reads it
                    old.unlink()
            _write(path.with_suffix(".partial"), study, collection)
            path.with_suffix(".partial").replace(path)
    return path


def read_table(workspace: Workspace, study: Study, table: str) -> pd.DataFrame:
    with (
        lock(workspace, study.name),
        explained(),
        duckdb.connect(build(workspace, study), read_only=True) as store,
    ):
        return store.table(table).to_arrow_table().to_pandas()


def records(workspace: Workspace, study_name: str) -> pd.DataFrame:
    """Every stored record, flagged ones too. `attrs["waiting_for"]` lists sources that are not fetched."""
    study = workspace.study(study_name)
    frame = read_table(workspace, study, "records").astype(dtypes(study))
    frame.attrs["waiting_for"] = missing_sources(study, workspace.sources(study_name))
    return frame
