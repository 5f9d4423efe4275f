"""Suggestions from a user's own runs alone, for a subject that has no literature model.

A handful of runs cannot fit a kernel, so it is stated. People centre a design on what they expect to work,
so the middle of the candidates starts ahead; the runs then say how far that holds.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from curation.harmonize.conditions import ConditionsReader, Runs, Table
from pipelines.columns import Columns, length
from pipelines.design.goal import Goal
from pipelines.design.search import Suggestions, search_of, suggest
from pipelines.design.space import space_of
from pipelines.features.categories import SIGNATURE
from pipelines.features.encoder import Encoder
from pipelines.model.domain import Domain
from pipelines.model.ensemble import Ensemble, Scaling
from pipelines.model.head import Head
from pipelines.model.kernel import Kernel
from pipelines.model.lab import RUN_BANDS, LabEffect
from pipelines.model.links import Root
from pipelines.model.model import Model
from pipelines.model.predictors import Guess
from schemas.errors import CatalitError
from schemas.study import Study

FEWEST_RUNS = 3
# For the numbers, and for the catalyst: how many length scales apart two typical candidates are.
APART = (1.0, 2.0)
HEAD_START = (
    0.5  # of the middle over a typical candidate, in standard deviations of the runs, for each of those
)
NOTE = "Only your runs were used. The intervals come from stated priors, and are not calibrated."


@dataclass(frozen=True)
class _Dome:
    middle: np.ndarray
    steepness: np.ndarray  # feature × target
    level: np.ndarray

    def predict(self, x: np.ndarray) -> Guess:
        height = self.level - np.square(x - self.middle) @ self.steepness
        return height, np.zeros_like(height)


@dataclass(frozen=True)
class Blank:
    """What is known before any run: the candidates' inputs, and no outcome."""

    study: Study
    candidates: Columns
    objectives: dict[str, int]
    head_start: float = HEAD_START

    @cached_property
    def _encoded(self) -> tuple[Encoder, np.ndarray, np.ndarray]:
        """The encoder, the mean of each feature, and block × feature: a share of the block's variance."""
        encoder = Encoder.fit(self.study, self.candidates, "descriptive")
        x, blocks = encoder.transform(self.candidates), np.array([encoder.blocks == 0, encoder.blocks > 0])
        variances = blocks @ x.var(axis=0)
        return encoder, x.mean(axis=0), blocks * ((variances > 1e-12) / np.maximum(variances, 1e-12))[:, None]

    def given(self, runs: Columns) -> Model:
        """A model to which these runs are then shown as own runs."""
        study, (encoder, middle, shares) = self.study, self._encoded
        targets = [name for name in study.targets if np.isfinite(runs[name]).sum() >= FEWEST_RUNS]
        if study.physics or not targets:
            needs = (
                "has a physical law to start from" if study.physics else f"needs {FEWEST_RUNS} measured runs"
            )
            raise CatalitError(f"{study.name} cannot start from scratch: it {needs}")
        y, x = np.column_stack([runs[name] for name in targets]), encoder.transform(runs)
        spread = np.maximum(np.nanstd(y, axis=0), 1e-3 * np.nanmax(np.abs(y), axis=0) + 1e-12)
        lead = self.head_start * np.array([self.objectives.get(name, 0) for name in targets])
        dome: Any = _Dome(middle, np.outer(shares.sum(axis=0), lead), shares.any(axis=1).sum() * lead)
        scaling = Scaling(encoder, None, np.nanmean(y, axis=0), spread)
        ranges, edge = encoder.ranges(runs), np.sqrt(x.var(axis=0).sum()) + 0.05
        head = Head(
            np.arange(len(x)),
            tuple(Root(name, *study.fields[name].bounds, None) for name in targets),
            True,
            Ensemble(scaling, {"middle": dome}, np.ones((len(targets), 1))),
            Domain(x, np.ones(x.shape[1]), ranges, edge, 2 * edge, ()),
            {},
            tuple(_effect(shares, size) for size in spread),
            np.zeros_like(y),
            np.eye(len(targets)),
        )
        records = runs | {"private": np.ones(len(x), dtype=bool)}
        return Model(study, (head,), records, (), {"assumed": [], "limits": [NOTE]})


def _effect(shares: np.ndarray, size: float) -> LabEffect:
    weights = np.zeros((2, shares.shape[1] + 1 + SIGNATURE))
    weights[0, : shares.shape[1]] = np.sqrt(np.square(APART) @ shares / 2)
    weights[1, shares.shape[1]] = 1  # the head start itself, of which the runs may want more or less
    kernel, signs = Kernel(("smooth", "linear"), weights, np.array([1.0, 0.25]), 0.5, 0.02), np.zeros((2, 4))
    return LabEffect(kernel, signs, signs[0], float(np.log(size)), np.ones(len(RUN_BANDS) + 1), 0.0)


def suggest_from_scratch(
    study: Study, goal: Goal, candidates: Table | None, my_runs: Table | Runs | None
) -> Suggestions:
    if my_runs is not None and not isinstance(my_runs, Runs):
        my_runs = ConditionsReader(study).runs(my_runs).with_warnings()
    if my_runs is None or length(runs := my_runs.columns) < FEWEST_RUNS:
        raise CatalitError(f"starting from scratch takes {FEWEST_RUNS} own runs")
    draft = Blank(study, runs, {}).given(runs)
    space = space_of(draft, goal, candidates, runs, private=True)
    among = {name: np.concatenate([values, runs[name]]) for name, values in space.columns.items()}
    model = Blank(study, among, search_of(draft, goal).objectives).given(runs)
    found = suggest(model, goal.model_copy(update={"fixed": {}, "bounds": {}}), space.columns, my_runs)
    return replace(found, notes=[*space.notes, *found.notes, NOTE])
