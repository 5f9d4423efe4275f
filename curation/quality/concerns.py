"""The suite's warnings that an addition gives rise to.

`add` prints these, and importing great-expectations would take it several times as long as all else. So it
calls the statistics behind the suite's own expectations, with the suite's limits and words.
"""

import pandas as pd

from curation.quality.sources import SOURCE_CHECKS, checked_records
from schemas.study import Study

LEAST_FILLED = 0.7  # the share of the records that should have each input and target


def missing_in(field: str, share_filled: float) -> str:
    return f"{field} is missing in {1 - share_filled:.0%} of the records"


def _concerns(study: Study, records: pd.DataFrame) -> dict[tuple[str, ...], str]:
    """The warnings on completeness and on sources, each by what it is about."""
    records = checked_records(records)
    warnings: dict[tuple[str, ...], str] = {}
    for field, share in records[[*study.inputs, *study.targets]].notna().mean().items():
        if share < LEAST_FILLED:
            warnings["missing_fields", field] = missing_in(field, share)
    for check in SOURCE_CHECKS.values():
        for column in check.columns(study):
            for standout in check.statistic(records, column):
                if standout.is_past_limit:
                    warnings[check.name, column, standout.source] = standout.warning
    return warnings


def new_concerns(study: Study, before: pd.DataFrame, after: pd.DataFrame) -> list[str]:
    """The warnings that hold for the records `after` a change, on matters that were sound `before` it."""
    concerns = _concerns(study, after)
    earlier = _concerns(study, before) if concerns else {}
    return list(dict.fromkeys(warning for matter, warning in concerns.items() if matter not in earlier))
