"""Constraints such as `H2/CO = 2 ± 0.05` and `efficiency >= 10%`. They are matched, and never run."""

import re
from dataclasses import dataclass

import numpy as np

from pipelines.columns import Columns
from schemas.errors import CatalitError
from schemas.expressions import evaluate
from schemas.study import LARGEST, Study
from schemas.units import Conversion, conversion, plain_text

_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d{1,2})?"
_NAME = r"[^\W\d][\w ]*?"
_SHAPE = re.compile(
    rf"(?:(?P<low>{_NUMBER}) ?<=? ?)?(?P<numerator>{_NAME})(?: ?[/:] ?(?P<denominator>{_NAME}))?"
    rf" ?(?P<sign>[<>]=?|==?) ?(?P<value>{_NUMBER})(?: ?± ?(?P<within>{_NUMBER}))?"
    r" ?(?P<unit>[^\d\s.,±<>=].*)?"
)


def quantity_named(study: Study, text: str) -> str:
    """A target, a result or a numeric input, by its name or by words that only it has. Targets come first."""
    numbers = [name for name in study.inputs if study.fields[name].type == "number"]
    tiers = (study.targets, list(study.results), numbers, list(study.derived))
    words = _words(text)
    if any(text in tier for tier in tiers):
        return text
    for tier in tiers:
        fits = [name for name in tier if words and words <= _words(f"{name} {_label(study, name)}")]
        if len(fits) > 1:
            raise CatalitError(f'"{text}" could be {" or ".join(fits)}; give the whole name')
        if fits:
            return fits[0]
    names = ", ".join(name for tier in tiers for name in tier)
    raise CatalitError(f'"{text}" is not a quantity of {study.name}; it has {names}')


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", plain_text(text).casefold()))


def _label(study: Study, name: str) -> str:
    return study.fields[name].label if name in study.fields else ""


def value_of(study: Study, name: str, outcomes: Columns) -> np.ndarray:
    """One quantity, given inputs and targets. Arrays of draws are fine."""
    formula = (study.results | study.derived).get(name)
    values = evaluate(formula, outcomes) if formula else outcomes.get(name)
    if values is None:
        raise CatalitError(f"too few records give {name}, so the model does not predict it")
    return values


def finite(values: np.ndarray, unknown_sign: int) -> np.ndarray:
    """Values that sums can take: infinities become ±LARGEST, and what is unknown `unknown_sign` times it."""
    return np.nan_to_num(values, nan=unknown_sign * LARGEST, posinf=LARGEST, neginf=-LARGEST)


@dataclass(frozen=True)
class Constraint:
    """low ≤ numerator / denominator ≤ high, where each part is a quantity's name."""

    numerator: str
    denominator: str | None
    low: float
    high: float

    def __str__(self) -> str:
        quantity = self.numerator + (f" / {self.denominator}" if self.denominator else "")
        low, high = (f"{end:g}" if np.isfinite(end) else "" for end in (self.low, self.high))
        return " ≤ ".join(filter(None, (low, quantity, high)))

    @property
    def is_window(self) -> bool:
        return bool(np.isfinite(self.high - self.low))

    @property
    def scale(self) -> float:
        """What counts as one unit of missing it."""
        ends = [end for end in (self.low, self.high) if np.isfinite(end)]
        return (self.high - self.low) / 2 if self.is_window else 0.1 * abs(ends[0]) or 1.0

    def value(self, study: Study, outcomes: Columns) -> np.ndarray:
        denominator = value_of(study, self.denominator, outcomes) if self.denominator else 1
        with np.errstate(all="ignore"):
            return value_of(study, self.numerator, outcomes) / denominator

    def violation(self, study: Study, outcomes: Columns) -> np.ndarray:
        """How far past its limits the value is, in units of `scale`. An unknown value is as far as can be."""
        value = finite(self.value(study, outcomes), unknown_sign=1)
        past_limits = np.maximum(np.maximum(self.low - value, value - self.high), 0)
        return np.where(value == LARGEST, LARGEST, past_limits / self.scale)


def read_constraint(study: Study, text: str) -> Constraint:
    """The constraint that a user typed, in the units of the study's fields."""
    plain = re.sub(r"\+/?-", "±", plain_text(text).replace("≥", ">=").replace("≤", "<="))
    match = _SHAPE.fullmatch(plain)
    if (
        not match
        or (match["low"] and match["sign"][0] != "<")
        or (match["within"] and match["sign"][0] != "=")
    ):
        raise CatalitError(
            f'"{text}" is not a constraint; write it as "A >= 10", "5 <= A <= 10" or "A/B = 2 ± 0.05"'
        )
    typed = match["numerator"].strip()
    numerator, denominator = _sides(study, typed, (match["denominator"] or "").strip())
    unit = (match["unit"] or "").strip()
    convert = _conversion(study, text, None if denominator else numerator, unit, typed)
    value = float(match["value"])
    within = float(match["within"] or 0)
    ends = {
        "=": (value - within, value + within),
        ">": (value, np.inf),
        "<": (float(match["low"] or "-inf"), value),
    }
    low, high = map(convert, ends[match["sign"][0]])
    if not low < high:
        raise CatalitError(f'"{text}" leaves no room; give a window, as in "A/B = 2 ± 0.05"')
    return Constraint(numerator, denominator, low, high)


def _sides(study: Study, numerator: str, denominator: str) -> tuple[str, str | None]:
    """A ratio that the study has as one quantity, such as CH4/O2, is that quantity."""
    if not denominator:
        return quantity_named(study, numerator), None
    joined = "_".join(re.findall(r"[^\W_]+", f"{numerator} {denominator}".casefold())).removesuffix("_ratio")
    if whole := [name for name in (*study.inputs, *study.derived) if name.removesuffix("_ratio") == joined]:
        return quantity_named(study, whole[0]), None
    if (first := quantity_named(study, numerator)) == (second := quantity_named(study, denominator)):
        raise CatalitError(f'"{numerator}" and "{denominator}" both name {first}; give their whole names')
    return first, second


def _conversion(study: Study, text: str, name: str | None, unit: str, typed: str) -> Conversion:
    """To the unit of a quantity. A derived one has that of the field that it is named like, as sei_kj_l."""
    like = [
        field
        for other, field in study.fields.items()
        if other == name or (name in study.derived and other.startswith(f"{name}_"))
    ]
    wanted = like[0].unit if like else ""
    if not unit and wanted in ("K", "°C") and typed != name:
        raise CatalitError(f'"{text}" needs its unit: K or °C')
    try:
        return conversion(unit, wanted) if unit else Conversion()
    except CatalitError as error:
        raise CatalitError(f'"{text}": {error}') from None
