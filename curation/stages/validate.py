"""Stage: pandera on a snapshot's records, which must pass, and great-expectations on the set, which warns."""

import json

import pandas as pd

from schemas.errors import CatalitError
from schemas.records import trainable
from schemas.study import Study
from schemas.tables import violations
from schemas.workspace import Workspace
from schemas.workspace.files import write_whole
from schemas.workspace.stage import run_stage

_MOST_VIOLATIONS_SHOWN = 20

FEWEST_RECORDS_TO_WARN = 10  # with fewer, every share is lopsided, and only the page says so


def _require_schema(study: Study, records: pd.DataFrame) -> None:
    """The store was checked as it was written, but a snapshot may be older, or have come by `dvc pull`."""
    messages = list(dict.fromkeys(violation.message for violation in violations(study, records)))
    if messages:
        heading = f"the snapshot of {study.name} does not fit its declaration; run `catalit run {study.name}`"
        raise CatalitError("\n  ".join([heading, *messages[:_MOST_VIOLATIONS_SHOWN]]))


def run(workspace: Workspace, name: str) -> None:
    # Imported only now, as `run_stage` has made importing great-expectations a third quicker.
    from curation.quality.page import render_page
    from curation.quality.validation import validate

    study = workspace.study(name)
    records = pd.read_parquet(workspace.snapshot(name))
    _require_schema(study, records)
    validation = validate(study, records)
    summary = {
        "format": 1,
        "records": len(records),
        "fit_to_train_on": int(trainable(records).sum()),
        "expectations": validation.verdicts,
        "warnings": validation.warnings,
    }
    summary_text = json.dumps(summary, indent=2, sort_keys=True) + "\n"
    write_whole(workspace.build / name / "validation.json", summary_text.encode())
    write_whole(workspace.reports(name) / "data-docs" / "index.html", render_page(study, validation).encode())
    for warning in validation.warnings if len(records) >= FEWEST_RECORDS_TO_WARN else ():
        print(f"{name}: warning: {warning}")


if __name__ == "__main__":
    run_stage(run)
