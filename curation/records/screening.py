"""Screening a study's records together: by its declared rules, and for slips."""

import warnings

import numpy as np
import pandas as pd

from curation.harmonize import slips
from curation.harmonize.record import Record, says_yes
from curation.harmonize.rules import breaches
from curation.records.entries import Entry
from schemas.errors import CatalitError, CatalitWarning
from schemas.records import SEPARATOR, as_arrays, trainable
from schemas.study import Study


def _column(study: Study, records: list[Record], name: str) -> np.ndarray:
    if study.fields[name].type == "number":
        return np.array([record.values.get(name, np.nan) for record in records], dtype=float)
    return np.array([record.values.get(name, "") for record in records], dtype=object)


def refuse_impossible_notes(study: Study, records: list[Record]) -> None:
    """Empty each computed note that lies beyond its declared limits, and flag its record."""
    for name, formula in study.results.items():
        field = study.fields[name]
        least, greatest = field.bounds
        values = _column(study, records, name)
        is_beyond = (values < least) | (values > greatest) | (values == field.above)
        for at in np.flatnonzero(is_beyond).tolist():
            message = f"{name} is {values[at]:.4g} by {formula}, and {field.fault(values[at])}"
            records[at].say("error", message, excludes="impossible")
            del records[at].values[name]


def apply_rules(study: Study, records: list[Record]) -> None:
    """Give each record a finding for every declared rule that holds for it."""
    for breach in breaches(study, study.rules, lambda name: _column(study, records, name)):
        records[breach.at].say(breach.level, breach.message, excludes=breach.excludes)


def mark_slips(study: Study, entries: list[Entry], stored: pd.DataFrame | None = None) -> None:
    """Keep the entries that look like a slip out of training. They are compared with `stored` ones too."""
    records = [entry.record for entry in entries]
    columns = {name: _column(study, records, name) for name in slips.screened_fields(study)}
    papers = np.array([entry.paper for entry in entries], dtype=object)
    confirmed = np.array([record.is_marked("value_confirmed") for record in records], dtype=bool)
    if stored is not None:
        on_record = as_arrays(study, stored, columns)
        columns = {name: np.concatenate([values, on_record[name]]) for name, values in columns.items()}
        papers = np.concatenate([papers, stored["paper"]])
        confirmed = np.concatenate([confirmed, stored["value_confirmed"]])
    for slip in slips.find_slips(study, columns, papers, confirmed):
        if slip.at < len(records):
            remedy = (
                'mend it, or confirm it by a yes in a column "value_confirmed", or once it is stored, '
                f"under `confirmations` in corrections.yaml as record {entries[slip.at].id}"
            )
            records[slip.at].say("warning", f"{slip.message}; {remedy}", slip.field, slips.EXCLUDES)


def _refuse_impossible_results(study: Study, records: pd.DataFrame) -> None:
    """Stored records are checked already, but a user may have edited the table, or joined rows to it."""
    is_trainable = trainable(records).to_numpy()
    for name in slips.screened_fields(study):
        field = study.fields[name]
        if name not in records or field.type != "number":
            continue
        cells = records[name]
        values = pd.to_numeric(cells, errors="coerce").to_numpy(dtype=float, na_value=np.nan)
        is_text = np.isnan(values) & cells.notna().to_numpy()
        is_doubtful = is_trainable & ~np.isnan(values) & ~field.is_well_within(values)
        for at in np.flatnonzero(is_text | (is_doubtful & (field.role != "input"))).tolist():
            fault = "is not a number" if is_text[at] else field.fault(values[at])
            if fault:
                raise CatalitError(f'records, row {at + 1}: {name} "{cells.iloc[at]}" {fault}')


def _without_suspicion(excluded: str) -> str:
    return SEPARATOR.join(name for name in excluded.split(SEPARATOR) if name != slips.EXCLUDES)


def without_slips(study: Study, records: pd.DataFrame) -> pd.DataFrame:
    """A user's own table of records without those that look like a slip.

    A `CatalitWarning` names each, unless it is flagged already. A confirmed record loses its flag `suspect`.
    """
    _refuse_impossible_results(study, records)
    columns = as_arrays(study, records, slips.screened_fields(study))
    provenance = records.reindex(columns=["paper", "value_confirmed"])
    marks = provenance["value_confirmed"].astype(object).fillna(False)
    confirmed = np.array([mark == 1 or says_yes(str(mark)) for mark in marks], dtype=bool)
    if "excluded" in records and confirmed.any():
        excluded = records["excluded"].astype("str").fillna("")
        records = records.assign(excluded=np.where(confirmed, excluded.map(_without_suspicion), excluded))
    papers = provenance["paper"].astype("str").fillna("").to_numpy(dtype=object)
    is_trainable = trainable(records).to_numpy()
    is_kept = np.ones(len(records), dtype=bool)
    for slip in slips.find_slips(study, columns, papers, confirmed):
        is_kept[slip.at] = False
        if is_trainable[slip.at]:
            remedy = "mend it, or set its value_confirmed to True"
            warnings.warn(
                f"records, row {slip.at + 1}: {slip.message}, so it is left out; {remedy}",
                CatalitWarning,
                stacklevel=3,
            )
    return records[is_kept]
