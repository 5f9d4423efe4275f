"""What a card calls the things of its study, so that it can be read without the declaration."""

import pandas as pd

from pipelines.columns import Columns
from pipelines.model.card import Quantity, Subject
from schemas.study import Study

NEARLY_ALL = 0.9


def subject_of(study: Study) -> Subject:
    targets = {name: study.fields[name] for name in study.targets}
    kinds = {study.fields[name].kind for name in study.catalyst_inputs}
    catalysts = "materials" if kinds == {"material"} else "catalysts"
    return Subject(
        targets={name: Quantity(label=field.label, unit=field.unit) for name, field in targets.items()},
        catalysts=catalysts if kinds else None,
    )


def group_name(study: Study, records: Columns | pd.DataFrame) -> str:
    """What is held out, in the plural. Labs are "papers" if nearly all of them are one published paper."""
    if study.hold_out == ("lab",):
        return "papers" if not study.simulated and _labs_are_papers(records) else "labs"
    if len(study.hold_out) == 1:
        return f"{study.hold_out[0].removesuffix('s')}s"
    if set(study.hold_out) <= set(study.catalyst_inputs):
        return "catalysts"
    return "groups" if study.holds_out_sources else "conditions"


def _labs_are_papers(records: Columns | pd.DataFrame) -> bool:
    by_lab = pd.DataFrame({name: records[name] for name in ("lab", "paper", "private")}).groupby("lab")
    is_one_paper = (by_lab["paper"].nunique() == 1) & ~by_lab["private"].any()
    return bool(is_one_paper.mean() >= NEARLY_ALL)
