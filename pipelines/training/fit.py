"""From records and a recipe to a model."""

from collections.abc import Collection

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from curation.harmonize.conditions import ConditionsReader
from pipelines.columns import Columns, take
from pipelines.model.model import SOURCE_COLUMNS, Model
from pipelines.training.card import write_card
from pipelines.training.head import fit_head
from pipelines.training.law import UNSTATED_DOUBT
from pipelines.training.recipe import Recipe
from pipelines.training.sample import Sample
from schemas.errors import CatalitError
from schemas.physics import co2_splitting as physics
from schemas.records import as_arrays, groups, trainable
from schemas.study import Study

FEWEST_ROWS = 3


def usable(study: Study, records: pd.DataFrame, include: Collection[str] = ()) -> pd.DataFrame:
    """The records that are fit to train on, and have a target."""
    scopes = [name for name, rule in study.rules.items() if rule.effect == "exclude"]
    if strangers := sorted(set(include) - set(scopes)):
        raise CatalitError(
            f"params.yaml: {study.name} cannot include {', '.join(strangers)}; it has "
            f"{', '.join(scopes) or 'no such rules'}"
        )
    if absent := [name for name in (*study.hold_out, study.targets[0]) if name not in records]:
        raise CatalitError(f"the records have no {', '.join(absent)}; take them from `catalit.records`")
    if "simulated" in records and (records["simulated"].dropna() != study.simulated).any():
        raise CatalitError(
            f"simulated and measured records never meet in one model, and {study.name} is "
            f"{'simulated' if study.simulated else 'measured'}"
        )
    measured = records.reindex(columns=study.measured_targets).notna().any(axis=1)
    return records[trainable(records, include) & measured].reset_index(drop=True)


def fit(study: Study, records: pd.DataFrame, recipe: Recipe, include: Collection[str] = ()) -> Model:
    """A model of those of `records` that are fit to train on."""
    records = usable(study, records, include)
    inputs = ConditionsReader(study).conditions(records.filter(study.inputs), "records").columns
    samples = samples_of(study, records, inputs)
    try:
        with threadpool_limits(1):  # folds run side by side, and the libraries' own threads only slow them
            heads, recipes = zip(*(fit_head(sample, recipe, rows) for rows, sample in samples), strict=True)
    except ModuleNotFoundError as error:
        raise CatalitError(
            f"the recipe {recipe.name} needs {error.name}; install catalit with its extra `papers`"
        ) from None
    sources = records.reindex(columns=list(SOURCE_COLUMNS)).astype("str").fillna("")
    kept = {name: sources[name].to_numpy(dtype=object) for name in SOURCE_COLUMNS}
    kept["private"] = (
        records.reindex(columns=["private"])["private"].ne(False).to_numpy(dtype=bool, na_value=True)
    )
    kept |= inputs | as_arrays(study, records, study.targets)
    out_of_scope = tuple(
        name for name, rule in study.rules.items() if rule.effect != "flag" and name not in include
    )
    return Model(
        study,
        heads,
        kept,
        out_of_scope,
        write_card(study, kept, groups(study, records), heads, recipes[0], out_of_scope),
    )


def samples_of(study: Study, records: pd.DataFrame, inputs: Columns) -> list[tuple[np.ndarray, Sample]]:
    """One sample for each set of targets that were measured on the same rows, the largest first."""
    outcomes = as_arrays(study, records, [*study.targets, *study.with_role("outcome")])
    doubt = np.zeros(len(records))
    if study.physics:
        sei = physics.sei_kj_l(inputs["power_w"], inputs["flow_ml_min"])
        outcomes["energy_efficiency_pct"] = physics.energy_efficiency_pct(
            outcomes["conversion_pct"], sei, inputs["co2_feed_fraction"]
        )
        doubt = UNSTATED_DOUBT * (
            as_arrays(study, records, ["conversion_basis"])["conversion_basis"] == "unstated"
        )
    together: dict[bytes, list[str]] = {}
    for name in study.targets:
        together.setdefault(np.isfinite(outcomes[name]).tobytes(), []).append(name)
    # An outcome that most rows lack would only add noise as a hint.
    hints = [name for name in study.with_role("outcome") if np.isfinite(outcomes[name]).mean() >= 0.8]
    samples, labels = [], groups(study, records)
    for targets in together.values():
        if len(rows := np.flatnonzero(np.isfinite(outcomes[targets[0]]))) >= FEWEST_ROWS:
            y = np.column_stack([outcomes[name][rows] for name in (*targets, *hints)])
            samples.append(
                (rows, Sample(study, take(inputs, rows), tuple(targets), y, labels[rows], doubt[rows]))
            )
    if not samples:
        raise CatalitError(
            f"{len(records)} records of {study.name} are fit to train on, and a model needs {FEWEST_ROWS}"
        )
    return sorted(samples, key=lambda part: -len(part[0]))
