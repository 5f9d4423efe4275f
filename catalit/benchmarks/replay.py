"""How many experiments it takes to reach the top 1% of a finished campaign, if `suggest` picks each one."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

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
MOST_JOBS = 4  # each of which predicts the whole campaign from the literature once
# To put the screening's rows in the literature's terms. The source gives the contact times.
ACTIVE_MOL_PCT = 5.0
SUPPORTS = {"BEA": "SiO2", "ZSM-5": "SiO2", "SiCnf": "SiC"}
BED_ML_S_MIN = 7.5  # contact time × total flow
ITS_AUTHORS = "Nguyen|Taniike"


@dataclass(frozen=True)
class Campaign:
    """A finished campaign's results, and where each replay of it starts."""

    y: np.ndarray  # (rows,), the target
    is_top: np.ndarray  # (rows,), whether a row is in the top 1%
    starts: list[np.ndarray]  # for each seed, the numbers of FIRST_ROWS rows that are not

    @classmethod
    def of(cls, y: np.ndarray, seeds: int) -> Self:
        is_top = y >= np.quantile(y, 0.99)
        others = np.flatnonzero(~is_top)
        starts = [
            np.random.default_rng(seed).choice(others, FIRST_ROWS, replace=False) for seed in range(seeds)
        ]
        return cls(y, is_top, starts)

    def median_of_random_search(self) -> int:
        """The median number of experiments, if each after the first rows is drawn without replacement."""
        top_count = self.is_top.sum()
        undrawn = np.arange(len(self.y) - FIRST_ROWS, top_count - 1, -1)
        chance_of_none_yet = np.cumprod(1 - top_count / undrawn)
        return FIRST_ROWS + 1 + int((chance_of_none_yet > 0.5).sum())


def replay(task: Task, literature: Task | None, seeds: int, head_start: float = HEAD_START) -> dict[str, Any]:
    """Of the study's first target. The model sees only the rows revealed, and any `literature`."""
    target = task.study.targets[0]
    records = task.records.dropna(subset=target).reset_index(drop=True)
    campaign = Campaign.of(records[target].to_numpy(), seeds)
    study = _with_one_target(task.study)
    conditions = ConditionsReader(study).conditions(records[study.inputs]).columns
    prior = Prior(study, conditions, {target: 1}, head_start)
    counts = _experiment_counts(prior, conditions, campaign, "from scratch")
    figures = {
        "seeds": seeds,
        "median_experiments": np.median(counts),
        "most_experiments": max(counts),
        "random_median_experiments": campaign.median_of_random_search(),
    }
    if literature is not None:
        by_others = literature.records[~literature.records["paper"].str.contains(ITS_AUTHORS)]
        model = literature.fit(literature.first_recipe, by_others)
        counts = _experiment_counts(
            model, model.read(_as_literature(records)), campaign, "with the literature"
        )
        figures["median_experiments_with_literature"] = np.median(counts)
    return figures


def _with_one_target(study: Study) -> Study:
    others = {name: study.fields[name].model_copy(update={"role": "note"}) for name in study.targets[1:]}
    return Study.model_validate(study.model_dump(exclude_defaults=True) | {"fields": study.fields | others})


def _experiment_counts(
    source: Prior | Model, conditions: Columns, campaign: Campaign, label: str
) -> list[int]:
    """For each seed, the experiments up to the first top row. The seeds are shared among a few jobs."""
    job_count = min(len(campaign.starts), MOST_JOBS)
    parts = [replace(campaign, starts=campaign.starts[job::job_count]) for job in range(job_count)]
    jobs = [partial(_replay_each_start, source, conditions, part) for part in parts]
    return [count for counts in in_processes(jobs, label, "part") for count in counts]


def _replay_each_start(source: Prior | Model, conditions: Columns, campaign: Campaign) -> list[int]:
    target = source.study.targets[0]
    literature = list(source.literature(conditions)) if isinstance(source, Model) else None
    counts = []
    for start in campaign.starts:
        revealed = list(start)
        while not campaign.is_top[revealed[-1]] and len(revealed) < MOST_ROWS:
            runs = take(conditions, np.array(revealed)) | {target: campaign.y[revealed]}
            model = source if isinstance(source, Model) else source.model(runs)
            lab = model.adapt(runs)
            hidden = np.setdiff1d(np.arange(len(campaign.y)), revealed)
            forecast = model.forecast(conditions, lab, literature)[hidden]
            (choice,) = Acquisition(model, {target: 1}, []).batch(forecast, lab, 1)
            revealed.append(hidden[choice])
        counts.append(len(revealed))
    return counts


def _as_literature(records: pd.DataFrame) -> pd.DataFrame:
    """The rows of `ocm-hte` as conditions of `ocm`."""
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
    """The composition of a support that is loaded with ACTIVE_MOL_PCT of the active elements."""
    amounts = dict(read_composition(SUPPORTS.get(support, support)))
    loaded = read_composition(active)
    for element, amount in loaded.items():
        share = ACTIVE_MOL_PCT / (100 - ACTIVE_MOL_PCT) * amount / sum(loaded.values())
        amounts[element] = amounts.get(element, 0) + 100 * share
    return write_composition(amounts)
