"""All of a study's inputs as one matrix."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from pipelines.columns import Columns, length
from pipelines.features.categories import SIGNATURE, Category, signature
from pipelines.features.compositions import Composition
from pipelines.features.descriptors import Aggregated, Sites
from pipelines.features.numbers import Number
from schemas.errors import CatalitError
from schemas.expressions import evaluate
from schemas.study import Study

Described = Composition | Aggregated | Sites
Style = Literal["descriptive", "min_max", "engineered", "acpd", "sites"]
# How each style encodes numbers and compositions, and whether it takes the study's derived quantities.
STYLES: dict[Style, tuple[Callable[..., Number], Callable[..., Described], bool]] = {
    "descriptive": (Number.standard, Composition.described, True),
    "min_max": (Number.min_max, Composition.plain, False),
    "engineered": (Number.min_max, Composition.plain, True),
    "acpd": (Number.min_max, Aggregated.fit, True),
    "sites": (Number.min_max, Sites.fit, False),
}


@dataclass(frozen=True)
class Encoder:
    derived: dict[str, str]
    numbers: tuple[Number, ...]
    categories: tuple[Category, ...]
    compositions: tuple[Described, ...]
    never_known: tuple[str, ...]  # numeric inputs that no training row gives

    @classmethod
    def fit(cls, study: Study, columns: Columns, style: Style, only: tuple[str, ...] = ()) -> Self:
        """`only` names the inputs and derived quantities to use, in place of the style's choice."""
        if strangers := sorted(set(only) - {*study.inputs, *study.derived}):
            raise CatalitError(f"this recipe uses {', '.join(strangers)}, which {study.name} does not have")
        if style == "sites" and not any(field.structure for field in study.fields.values()):
            raise CatalitError(f"`features: sites` is for perovskites, and {study.name} has none")
        number, composition, with_derived = STYLES[style]
        names = only or (*study.inputs, *(study.derived if with_derived else ()))
        derived = {name: formula for name, formula in study.derived.items() if name in names}
        types = {name: "number" if name in derived else study.fields[name].type for name in names}
        values = _with_derived(columns, derived)
        numeric = [name for name in names if types[name] == "number"]
        known = [name for name in numeric if np.isfinite(values[name]).any()]
        pools: dict[str, list[str]] = {}
        for name in (name for name in names if types[name] == "category"):
            pools.setdefault(study.fields[name].pool or name, []).append(name)
        return cls(
            derived,
            tuple(number(name, values[name]) for name in known),
            tuple(Category.fit(pool, columns) for pool in pools.values()),
            tuple(composition(name, columns[name]) for name in names if types[name] == "composition"),
            tuple(name for name in numeric if name not in known and name not in derived),
        )

    @property
    def kinds(self) -> list[str]:
        """For each column, what kind of feature it is."""
        kinds = [kind for number in self.numbers for kind in ("number", "gap")[: 1 + number.marks_gaps]]
        kinds += [f"{category.names[0]} level" for category in self.categories for _ in range(category.width)]
        return kinds + [kind for composition in self.compositions for kind in composition.kinds]

    @property
    def labels(self) -> list[str]:
        """For each column, its name."""
        labels = [one.name + end for one in self.numbers for end in ("", " unknown")[: 1 + one.marks_gaps]]
        labels += [f"{one.names[0]} {level}" for one in self.categories for level in one.levels[: one.width]]
        return labels + [label for composition in self.compositions for label in composition.labels]

    @property
    def blocks(self) -> np.ndarray:
        """For each column, a number that it shares with the columns of its kind. Plain numbers have 0."""
        order = list(dict.fromkeys(["number", *self.kinds]))
        return np.array([order.index(kind) for kind in self.kinds], dtype=int)

    def transform(self, columns: Columns) -> np.ndarray:
        values = _with_derived(columns, self.derived)
        return np.column_stack(
            [
                np.zeros((length(columns), 0)),
                *(part for number in self.numbers for part in number.encode(values[number.name])),
                *(category.encode(columns) for category in self.categories),
                *(composition.encode(columns[composition.name]) for composition in self.compositions),
            ]
        )

    def novelty(self, columns: Columns) -> np.ndarray:
        """Coordinates that tell apart the values for which `transform` has no column. Zero for all others."""
        table = np.zeros((length(columns), SIGNATURE))
        for category in self.categories:
            for row, level in category.unseen(columns):
                table[row] += signature(f"{category.names[0]} {level}")
        for name in self.never_known:
            table += np.outer(np.arcsinh(np.nan_to_num(columns[name])), signature(name))
        return table

    def scaled_numbers(self, columns: Columns) -> np.ndarray:
        """The numeric quantities on the encoder's scales, neither filled in nor cut off."""
        values = _with_derived(columns, self.derived)
        scaled = [number.scaled(values[number.name]) for number in self.numbers]
        return np.array(scaled).reshape(len(scaled), length(columns)).T

    def ranges(self, columns: Columns) -> np.ndarray:
        """(least, greatest) × numeric quantity, of `scaled_numbers`."""
        numbers = np.ma.masked_invalid(self.scaled_numbers(columns))
        return np.array([numbers.min(axis=0).filled(0), numbers.max(axis=0).filled(0)])


def _with_derived(columns: Columns, derived: dict[str, str]) -> Columns:
    return columns | {name: evaluate(formula, columns).astype(float) for name, formula in derived.items()}
