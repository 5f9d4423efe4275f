"""One lab's stored records, as own runs."""

import difflib

import pandas as pd

from pipelines.model.usable import usable
from schemas.errors import CatalitError
from schemas.study import Study


def runs_of(study: Study, records: pd.DataFrame, name: str) -> pd.DataFrame:
    """The sound records of a lab, which is given by its name, or by one of its papers' DOI or citation."""
    wanted = " ".join(name.split()).casefold()
    is_named = (records["lab"].str.casefold() == wanted) | (records["paper"].str.casefold() == wanted)
    labs = records.loc[is_named, "lab"]
    if labs.empty:
        hint = f'add its runs with `catalit add {study.name} FILE --lab "{name}"`'
        if similar := difflib.get_close_matches(name, records["lab"].unique(), n=1):
            hint = f'did you mean "{similar[0]}"?'
        raise CatalitError(f'{study.name} has no records of a lab "{name}"; {hint}')
    # A packed bed stays out of the literature's model, and still says much about the same packed bed.
    scopes = [rule for rule, declared in study.rules.items() if declared.effect == "exclude"]
    runs = usable(study, records[records["lab"].isin(labs)], scopes)
    if runs.empty:
        raise CatalitError(
            f'every record of "{name}" is flagged as faulty; `catalit query` shows their flags'
        )
    return runs
