"""All of a study's inputs as one matrix."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, Self

import numpy as np

from pipelines.columns import Columns, length
from pipelines.features.categories import SIGNATURE_WIDTH, CategoryEncoder, signature
from pipelines.features.compositions import CompositionEncoder, ElementalEncoder
from pipelines.features.descriptors import AggregatedDescriptors, SiteDescriptors
from pipelines.features.feature import MISSING, NUMBER, Feature
from pipelines.features.numbers import NumberEncoder
from schemas.errors import CatalitError
from schemas.expressions import evaluate
from schemas.study import Study

FeatureStyle = Literal["descriptive", "min_max", "engineered", "acpd", "sites"]


class _Style(NamedTuple):
    """Each function fits an encoder to an input's name and training values."""

    number: Callable[[str, np.ndarray], NumberEncoder]
    composition: Callable[[str, np.ndarray], ElementalEncoder]
    takes_derived: bool  # whether the study's derived quantities are features too


_STYLES: dict[FeatureStyle, _Style] = {
    "descriptive": _Style(NumberEncoder.standard, CompositionEncoder.described, takes_derived=True),
    "min_max": _Style(NumberEncoder.min_max, CompositionEncoder.plain, takes_derived=False),
    "engineered": _Style(NumberEncoder.min_max, CompositionEncoder.plain, takes_derived=True),
    "acpd": _Style(NumberEncoder.min_max, AggregatedDescriptors.fit, takes_derived=True),
    "sites": _Style(NumberEncoder.min_max, SiteDescriptors.fit, takes_derived=False),
}


@dataclass(frozen=True)
class Encoder:
    """From checked conditions to features: the numbers, then the categories, then the compositions."""

    derived: dict[str, str]  # the formulas of the derived quantities among `numbers`
    numbers: tuple[NumberEncoder, ...]
    categories: tuple[CategoryEncoder, ...]
    compositions: tuple[ElementalEncoder, ...]
    never_known: tuple[str, ...]  # the numeric inputs that no training row gives

    @classmethod
    def fit(cls, study: Study, columns: Columns, style: FeatureStyle, only: tuple[str, ...] = ()) -> Self:
        """Fit to training rows.

        Args:
            only: the inputs and derived quantities to use, in place of the style's choice.
        """
        if absent := sorted(set(only) - {*study.inputs, *study.derived}):
            raise CatalitError(f"this recipe uses {', '.join(absent)}, which {study.name} does not have")
        if style == "sites" and not any(field.structure for field in study.fields.values()):
            raise CatalitError(f"`features: sites` is for perovskites, and {study.name} has none")
        fit_number, fit_composition, takes_derived = _STYLES[style]
        names = only or (*study.inputs, *(study.derived if takes_derived else ()))
        derived = {name: formula for name, formula in study.derived.items() if name in names}
        values = _with_derived(columns, derived)

        numbers = []
        never_known = []
        compositions = []
        pools: dict[str, list[str]] = {}
        for name in names:
            kind = "number" if name in derived else study.fields[name].type
            if kind == "category":
                pools.setdefault(study.fields[name].pool or name, []).append(name)
            elif kind == "composition":
                compositions.append(fit_composition(name, values[name]))
            elif np.isfinite(values[name]).any():
                numbers.append(fit_number(name, values[name]))
            elif name not in derived:
                never_known.append(name)
        categories = [CategoryEncoder.fit(pool, columns) for pool in pools.values()]
        return cls(derived, tuple(numbers), tuple(categories), tuple(compositions), tuple(never_known))

    @cached_property
    def features(self) -> list[Feature]:
        """The columns of `transform`."""
        features = []
        for number in self.numbers:
            features.append(Feature(number.name, number.name, NUMBER))
            if number.marks_missing:
                features.append(Feature(number.name, f"{number.name} unknown", MISSING))
        for category in self.categories:
            features += category.features
        for composition in self.compositions:
            features += composition.features
        return features

    @property
    def labels(self) -> list[str]:
        return [feature.label for feature in self.features]

    @property
    def kind_numbers(self) -> np.ndarray:
        """For each feature, a number that it shares with those of its kind. Plain numbers have 0."""
        kinds = [feature.kind for feature in self.features]
        distinct = list(dict.fromkeys([NUMBER, *kinds]))
        return np.array([distinct.index(kind) for kind in kinds], dtype=int)

    def transform(self, columns: Columns) -> np.ndarray:
        """(rows, features), with no missing values."""
        values = _with_derived(columns, self.derived)
        blocks = [np.zeros((length(columns), 0))]
        for number in self.numbers:
            blocks += number.encode(values[number.name])
        blocks += [category.encode(columns) for category in self.categories]
        blocks += [composition.encode(columns[composition.name]) for composition in self.compositions]
        return np.column_stack(blocks)

    def novelty(self, columns: Columns) -> np.ndarray:
        """(rows, SIGNATURE_WIDTH): it tells apart the values for which `transform` has no feature."""
        novelty = np.zeros((length(columns), SIGNATURE_WIDTH))
        for category in self.categories:
            for unseen in category.unseen(columns):
                novelty[unseen.row] += signature(f"{category.names[0]} {unseen.level}")
        for name in self.never_known:
            novelty += np.outer(np.arcsinh(np.nan_to_num(columns[name])), signature(name))
        return novelty

    def scaled_numbers(self, columns: Columns) -> np.ndarray:
        """(rows, numbers) on the encoder's scales, neither filled in nor cut off."""
        values = _with_derived(columns, self.derived)
        scaled = [number.scaled(values[number.name]) for number in self.numbers]
        return np.array(scaled).reshape(len(scaled), length(columns)).T

    def scaled_ranges(self, columns: Columns) -> tuple[np.ndarray, np.ndarray]:
        """The least and the greatest of each column of `scaled_numbers`."""
        known = np.ma.masked_invalid(self.scaled_numbers(columns))
        return known.min(axis=0).filled(0), known.max(axis=0).filled(0)


def _with_derived(columns: Columns, derived: dict[str, str]) -> Columns:
    return columns | {name: evaluate(formula, columns).astype(float) for name, formula in derived.items()}
