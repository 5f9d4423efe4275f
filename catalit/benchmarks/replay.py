"""How many experiments it takes to reach the top 1% of a finished campaign, if `suggest` picks each one."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from curation.harmonize.conditions import ConditionsReader
from pipelines.columns import Columns, take
from pipelines.design.acquisition import Acquisition
from pipelines.design.from_scratch import HEAD_START, Prior
from pipelines.model.model import Model
from pipelines.parallel import in_processes
from pipelines.task import Task
from schemas.chemistry.composition import read_composition, write_composition
from schemas.study import Study
from schemas.units import ZERO_CELSIUS_K

FIRST_ROWS = 5
MOST_ROWS = 60  # a seed that takes more counts as this many, which leaves a lower median as it is
# To put the screening's rows in the literature's terms. The source gives the contact times.
ACTIVE_MOL_PCT = 5.0
SUPPORTS = {"BEA": "SiO2", "ZSM-5": "SiO2", "SiCnf": "SiC"}
BED_ML_S_MIN = 7.5  # contact time × total flow
ITS_AUTHORS = "Nguyen|Taniike"


def replay(task: Task, literature: Task | None, seeds: int, head_start: float = HEAD_START) -> dict[str, Any]:
    """Of the study's first target. The model sees only the rows revealed, and any `literature`."""
    target = task.study.targets[0]
    records = task.records.dropna(subset=target).reset_index(drop=True)
    y = records[target].to_numpy()
    study = _one_target(task.study)
    top, starts = draw_starts(y, seeds)
    rows = ConditionsReader(study).conditions(records[study.inputs]).columns
    counts = _counts(Prior(study, rows, {target: 1}, head_start), rows, y, top, starts, "from scratch")
    figures = {"seeds": seeds, "median_experiments": np.median(counts), "most_experiments": max(counts)}
    left = len(y) - FIRST_ROWS - np.arange(len(y) - FIRST_ROWS - top.sum() + 1)
    figures["random_median_experiments"] = (
        FIRST_ROWS + 1 + int((np.cumprod(1 - top.sum() / left) > 0.5).sum())
    )
    if literature is not None:
        others = literature.records[~literature.records["paper"].str.contains(ITS_AUTHORS)]
        model = literature.fit(literature.first_recipe, others)
        counts = _counts(model, model.read(_as_literature(records)), y, top, starts, "with the literature")
        figures["median_experiments_with_literature"] = np.median(counts)
    return figures


def draw_starts(y: np.ndarray, seeds: int) -> tuple[np.ndarray, list[np.ndarray]]:
    """Which rows are in the top 1%, and for each seed the first rows, which are not."""
    top = y >= np.quantile(y, 0.99)
    return top, [
        np.random.default_rng(seed).choice(np.flatnonzero(~top), FIRST_ROWS, replace=False)
        for seed in range(seeds)
    ]


def _one_target(study: Study) -> Study:
    others = {name: study.fields[name].model_copy(update={"role": "note"}) for name in study.targets[1:]}
    return Study.model_validate(study.model_dump(exclude_defaults=True) | {"fields": study.fields | others})


def _counts(
    source: Prior | Model, rows: Columns, y: np.ndarray, top: np.ndarray, starts: list[np.ndarray], label: str
) -> list[int]:
    jobs = [
        partial(_campaigns, source, rows, y, top, starts[first::4]) for first in range(min(len(starts), 4))
    ]
    return [count for part in in_processes(jobs, label, "part") for count in part]


def _campaigns(
    source: Prior | Model, rows: Columns, y: np.ndarray, top: np.ndarray, starts: list[np.ndarray]
) -> list[int]:
    target = source.study.targets[0]
    counts = []
    literature = list(source.literature(rows)) if isinstance(source, Model) else None
    for shown in map(list, starts):
        while not top[shown[-1]] and len(shown) < MOST_ROWS:
            runs = take(rows, np.array(shown)) | {target: y[shown]}
            model = source if isinstance(source, Model) else source.model(runs)
            lab = model.adapt(runs)
            hidden = np.setdiff1d(np.arange(len(y)), shown)
            forecast = model.forecast(rows, lab, literature)[hidden]
            shown.append(hidden[Acquisition(model, {target: 1}, []).batch(forecast, lab, 1)[0]])
        counts.append(len(shown))
    return counts


def _as_literature(records: pd.DataFrame) -> pd.DataFrame:
    total = records[["ar_flow_ml_min", "ch4_flow_ml_min", "o2_flow_ml_min"]].sum(axis=1)
    return pd.DataFrame(
        {
            "composition": list(map(_whole_catalyst, records["composition"], records["support"])),
            "preparation": "Impregnation",
            "temperature_k": records["temperature_c"] + ZERO_CELSIUS_K,
            "ch4_pressure_bar": records["ch4_flow_ml_min"] / total,
            "o2_pressure_bar": records["o2_flow_ml_min"] / total,
            "ch4_o2_ratio": records["ch4_flow_ml_min"] / records["o2_flow_ml_min"],
            "pressure_bar": 1.0,
            "contact_time_s": BED_ML_S_MIN / total,
        }
    )


def _whole_catalyst(active: str, support: str) -> str:
    amounts = dict(read_composition(SUPPORTS.get(support, support)))
    loaded = read_composition(active)
    for element, amount in loaded.items():
        share = ACTIVE_MOL_PCT / (100 - ACTIVE_MOL_PCT) * amount / sum(loaded.values())
        amounts[element] = amounts.get(element, 0) + 100 * share
    return write_composition(amounts)
