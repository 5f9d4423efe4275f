"""SQL on the store. It can read the store's tables and nothing else."""

import sys
from typing import Any

import duckdb
import pandas as pd

from curation.records.folders import lock
from curation.store import build, explained
from schemas.errors import CatalitError
from schemas.records import PROVENANCE
from schemas.workspace import Workspace

_SHARED = {"records": ", ".join(f'"{name}"' for name in PROVENANCE), "reported": "*", "steps": "*"}
_SEALED: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "temp_directory": "",
}


def _attach(connection: duckdb.DuckDBPyConnection, workspace: Workspace, name: str) -> None:
    with lock(workspace, name), explained():
        path = str(build(workspace, workspace.study(name))).replace("'", "''")
        connection.execute(f"ATTACH '{path}' AS \"_{name}\" (READ_ONLY)")
    for view in {name, name.replace("-", "_")} - _SHARED.keys():
        connection.execute(f'CREATE OR REPLACE VIEW "{view}" AS FROM "_{name}".records')


def _open(connection: duckdb.DuckDBPyConnection, workspace: Workspace, sql: str) -> None:
    """Only the studies that the query names are built, or all if it reads a table that they share."""
    text, names = sql.lower().replace("-", "_"), workspace.study_names()
    named = [name for name in names if name.replace("-", "_") in text]
    attached = []
    for name in names if not named or any(view in text for view in _SHARED) else named:
        try:
            _attach(connection, workspace, name)
            attached.append(name)
        except CatalitError as error:
            if name in named:
                raise
            print(f"warning: {name} is left out: {error}", file=sys.stderr)
    for view, columns in _SHARED.items() if attached else ():
        parts = (f"SELECT '{name}' AS study, {columns} FROM \"_{name}\".{view}" for name in attached)
        connection.execute(f"CREATE VIEW {view} AS {' UNION ALL '.join(parts)}")
    connection.execute("SET enable_external_access = false; SET lock_configuration = true")


def query(workspace: Workspace, sql: str) -> pd.DataFrame:
    try:
        with duckdb.connect(config=dict(_SEALED)) as connection:
            statements = connection.extract_statements(sql)
            if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
                raise CatalitError("the store is read-only: give one SELECT, DESCRIBE or SHOW statement")
            _open(connection, workspace, sql)
            result = connection.execute(sql)
            return pd.DataFrame(
                result.fetchall(), columns=[column[0] for column in result.description], dtype=object
            )
    except duckdb.Error as error:
        raise CatalitError(f"{error}\n`catalit query 'SHOW TABLES'` lists the tables") from None
