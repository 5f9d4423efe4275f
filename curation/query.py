"""SQL on the store. It can read the store's tables and nothing else."""

import sys
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd

from curation import store
from curation.records.folders import lock
from curation.records.study_files import StudyFiles
from schemas.errors import CatalitError
from schemas.records import PROVENANCE
from schemas.workspace import Workspace

_PROVENANCE_COLUMNS = ", ".join(f'"{name}"' for name in PROVENANCE)
# The views that join all studies, and what each takes from one study.
_SHARED_VIEWS = {
    "records": f'{_PROVENANCE_COLUMNS} FROM "_{{study}}".records',
    "reported": '* FROM "_{study} traces".reported',
    "steps": '* FROM "_{study} traces".steps',
}
_SEALED: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "temp_directory": "",
}


def _attach_database(connection: duckdb.DuckDBPyConnection, path: Path, alias: str) -> None:
    quoted_path = str(path).replace("'", "''")
    connection.execute(f"ATTACH '{quoted_path}' AS \"{alias}\" (READ_ONLY)")


def _attach_study(connection: duckdb.DuckDBPyConnection, workspace: Workspace, name: str) -> None:
    with lock(workspace, name), store.explained():
        files = StudyFiles.read(workspace, workspace.study(name))
        _attach_database(connection, store.records_database(files), f"_{name}")
        _attach_database(connection, store.traces_database(files), f"_{name} traces")
    for view in {name, name.replace("-", "_")} - _SHARED_VIEWS.keys():
        connection.execute(f'CREATE OR REPLACE VIEW "{view}" AS FROM "_{name}".records')


def _attach_studies(connection: duckdb.DuckDBPyConnection, workspace: Workspace, sql: str) -> list[str]:
    """Attach the studies that a query names, or all if it reads a shared view. Returns their names."""
    text = sql.lower().replace("-", "_")
    named = [name for name in workspace.study_names() if name.replace("-", "_") in text]
    needs_all = not named or any(view in text for view in _SHARED_VIEWS)
    attached = []
    for name in workspace.study_names() if needs_all else named:
        try:
            _attach_study(connection, workspace, name)
            attached.append(name)
        except CatalitError as error:
            if name in named:
                raise
            print(f"warning: {name} is left out: {error}", file=sys.stderr)
    return attached


def _create_shared_views(connection: duckdb.DuckDBPyConnection, studies: list[str]) -> None:
    for view, selection in _SHARED_VIEWS.items():
        parts = [f"SELECT '{study}' AS study, {selection.format(study=study)}" for study in studies]
        connection.execute(f"CREATE VIEW {view} AS {' UNION ALL '.join(parts)}")


def query(workspace: Workspace, sql: str) -> pd.DataFrame:
    """The result of one SELECT, DESCRIBE or SHOW statement."""
    try:
        with duckdb.connect(config=dict(_SEALED)) as connection:
            statements = connection.extract_statements(sql)
            if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
                raise CatalitError("the store is read-only: give one SELECT, DESCRIBE or SHOW statement")
            if studies := _attach_studies(connection, workspace, sql):
                _create_shared_views(connection, studies)
            connection.execute("SET enable_external_access = false; SET lock_configuration = true")
            result = connection.execute(sql)
            columns = [description[0] for description in result.description]
            return pd.DataFrame(result.fetchall(), columns=columns, dtype=object)
    except duckdb.Error as error:
        raise CatalitError(f"{error}\n`catalit query 'SHOW TABLES'` lists the tables") from None
