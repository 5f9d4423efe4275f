"""Training rows, and their way to the scaled table that learners see."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from pipelines.columns import Columns, take
from pipelines.features.encoder import Encoder
from pipelines.learners.base import Table
from pipelines.model.ensemble import Scaling
from pipelines.model.predictors import Predictor, Selected
from pipelines.splits import Fold, group_folds, stratified_folds
from pipelines.training.law import fit_law
from pipelines.training.recipe import Recipe
from schemas.errors import CatalitError
from schemas.study import Study

FEWEST_GROUPS = 5  # for an inner split. With fewer, nothing is tuned, blended or calibrated.


@dataclass(frozen=True)
class Sample:
    study: Study
    columns: Columns  # the inputs
    targets: tuple[str, ...]
    y: np.ndarray  # the targets as the recipe learns them, then other outcomes, which may be unknown
    groups: np.ndarray
    doubt: np.ndarray  # see Table.doubt
    rooted: tuple[str, ...] = ()  # the targets that y holds as square roots

    def __getitem__(self, rows: np.ndarray) -> Self:
        parts = {"y": self.y[rows], "groups": self.groups[rows], "doubt": self.doubt[rows]}
        return replace(self, columns=take(self.columns, rows), **parts)

    @property
    def measured(self) -> np.ndarray:
        return self.y[:, : len(self.targets)]

    @property
    def group_count(self) -> int:
        return len(set(self.groups))

    def inner_folds(self, recipe: Recipe) -> list[Fold]:
        """Of whole groups; none if there are too few."""
        if self.group_count < FEWEST_GROUPS:
            return []
        if recipe.stratify:
            return stratified_folds(self.y[:, 0], recipe.inner_folds, recipe.seed, self.groups)
        return group_folds(self.groups, recipe.inner_folds, recipe.seed)


@dataclass(frozen=True)
class Prepared:
    """A sample with the scaling that was fitted to it, and to nothing else."""

    scaling: Scaling
    table: Table
    kept: np.ndarray | None = None  # the selected features, if the recipe selects

    @cached_property
    def narrow(self) -> Table:
        return self.table if self.kept is None else self.table.narrowed(self.kept)

    def widened(self, predictor: Predictor) -> Predictor:
        """A predictor of the narrow table, as one of all features."""
        return predictor if self.kept is None else Selected(self.kept, predictor)


def prepare(sample: Sample, recipe: Recipe) -> Prepared:
    encoder = Encoder.fit(sample.study, sample.columns, recipe.features, recipe.only)
    if not len(encoder.blocks):
        raise CatalitError(f"no record of {sample.study.name} gives any of the inputs")
    law, y, count = None, sample.y.copy(), len(sample.targets)
    if sample.study.physics and recipe.targets == "linked":
        law = fit_law(sample.columns, y[:, 0], sample.groups, sample.doubt)
        y[:, 0] -= law.evaluate(sample.columns)[0]
    known = np.ma.masked_invalid(y)
    centre, spread = (
        (known.min(axis=0), known.ptp(axis=0))
        if recipe.features == "min_max"
        else (known.mean(axis=0), known.std(axis=0))
    )
    centre, spread = centre.filled(0), spread.filled(0)
    if law is not None:
        centre[0] = 0  # the law has set the level, and with weights that suit labs
    spread = np.where(spread > 0, spread, np.maximum(0.1 * np.abs(centre), 1e-9))
    unbounded = [(-np.inf, np.inf)] * count
    bounds = (
        [sample.study.fields[name].bounds for name in sample.targets]
        if recipe.targets == "raw"
        else unbounded
    )
    table = Table(
        x=encoder.transform(sample.columns),
        y=np.nan_to_num((y - centre) / spread),
        targets=count,
        groups=np.unique(sample.groups, return_inverse=True)[1],
        doubt=sample.doubt / spread[0],
        blocks=encoder.blocks,
        bounds=(np.array(bounds).T - centre[:count]) / spread[:count],
        units=spread[:count],
    )
    if (growth := _growth(sample, encoder)).any():
        table = replace(table, growth=growth, floor=-centre[:count] / spread[:count])
    first = next(iter(recipe.learners.values()))
    kept = recipe.selection.choose(table, first, recipe.seed) if recipe.selection else None
    return Prepared(Scaling(encoder, law, centre[:count], spread[:count]), table, kept)


def _growth(sample: Sample, encoder: Encoder) -> np.ndarray:
    """A rate's root grows as the root of its feed. A feed that is not on a log scale hardly varies."""
    growth = np.zeros((len(encoder.kinds), len(sample.targets)))
    columns = np.flatnonzero(encoder.blocks == 0)
    for place, target in enumerate(sample.targets):
        feed = sample.study.fields[target].proportional_to if target in sample.rooted else None
        for column, number in zip(columns, encoder.numbers, strict=True):
            if number.name == feed and number.log_offset is not None:
                growth[column, place] = number.spread / 2
    return growth
