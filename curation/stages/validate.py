"""Stage: pandera on a snapshot's records, which must pass, and great-expectations on the set, which warns."""

import json

import pandas as pd
from pandera.errors import SchemaErrors

from curation import dataset, expectations
from schemas.errors import CatalitError
from schemas.records import trainable
from schemas.tables import pandera_schema
from schemas.workspace import Workspace
from schemas.workspace.stage import run_stage


def run(workspace: Workspace, name: str) -> None:
    study, records = workspace.study(name), pd.read_parquet(workspace.snapshot(name))
    try:
        pandera_schema(study).validate(records, lazy=True)
    except SchemaErrors as error:
        cases = error.failure_cases[["column", "check", "failure_case"]].head(20).to_string(index=False)
        raise CatalitError(
            f"the snapshot of {name} does not fit its declaration; run `catalit run {name}`\n{cases}"
        ) from None
    measured = dataset.measure(study, records)
    results = expectations.validate(records, measured)
    summary = {
        "format": 1,
        "records": len(records),
        "fit_to_train_on": int(trainable(records).sum()),
        "expectations": {check: bool(result.success) for check, result in results.items()},
        "warnings": list(dataset.concerns(measured)),
    }
    title = f"Data checks: {study.title}{' (simulated records)' if study.simulated else ''}"
    docs = workspace.reports(name) / "data-docs"
    docs.mkdir(parents=True, exist_ok=True)
    (docs / "index.html").write_bytes(expectations.data_docs(title, results, measured).encode())
    (workspace.build / name / "validation.json").write_bytes(
        json.dumps(summary, indent=2, sort_keys=True).encode() + b"\n"
    )
    for line in dataset.concerns(measured):
        print(f"{name}: warning: {line}")


if __name__ == "__main__":
    run_stage(run)
