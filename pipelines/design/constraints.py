"""Constraints such as `H2/CO = 2 ± 0.05` and `efficiency >= 10%`. They are matched, and never run."""

import re
from dataclasses import dataclass

import numpy as np

from pipelines.columns import Columns
from schemas.errors import CatalitError
from schemas.expressions import evaluate
from schemas.study import Study
from schemas.units import Conversion, conversion, plain_text

_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d{1,2})?"
_NAME = r"[^\W\d][\w ]*?"
_SHAPE = re.compile(
    rf"(?:(?P<low>{_NUMBER}) ?<=? ?)?(?P<top>{_NAME})(?: ?[/:] ?(?P<bottom>{_NAME}))? ?(?P<sign>[<>]=?|==?) ?"
    rf"(?P<value>{_NUMBER})(?: ?± ?(?P<within>{_NUMBER}))? ?(?P<unit>[^\d\s.,±<>=].*)?"
)


def quantity_named(study: Study, text: str) -> str:
    """A target, a result or a numeric input, by its name or by words that only it has. Targets come first."""
    numbers = [name for name in study.inputs if study.fields[name].type == "number"]
    tiers, words = (study.targets, list(study.results), numbers, list(study.derived)), _words(text)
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


def value_of(study: Study, name: str, said: Columns) -> np.ndarray:
    """One quantity, given inputs and targets. Arrays of draws are fine."""
    formula = (study.results | study.derived).get(name)
    values = evaluate(formula, said) if formula else said.get(name)
    if values is None:
        raise CatalitError(f"too few records give {name}, so the model does not predict it")
    return values


@dataclass(frozen=True)
class Constraint:
    top: str
    bottom: str | None
    low: float
    high: float

    def __str__(self) -> str:
        quantity = self.top + (f" / {self.bottom}" if self.bottom else "")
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

    def value(self, study: Study, said: Columns) -> np.ndarray:
        with np.errstate(all="ignore"):
            return value_of(study, self.top, said) / (
                value_of(study, self.bottom, said) if self.bottom else 1
            )

    def miss(self, study: Study, said: Columns) -> np.ndarray:
        """0 where it holds."""
        value = np.nan_to_num(self.value(study, said), nan=1e100, posinf=1e100, neginf=-1e100)
        unknown = value == 1e100
        return np.where(
            unknown, 1e100, np.maximum(np.maximum(self.low - value, value - self.high), 0) / self.scale
        )


def read_constraint(study: Study, text: str) -> Constraint:
    plain = re.sub(r"\+/?-", "±", plain_text(text).replace("≥", ">=").replace("≤", "<="))
    found = _SHAPE.fullmatch(plain)
    if (
        not found
        or (found["low"] and found["sign"][0] != "<")
        or (found["within"] and found["sign"][0] != "=")
    ):
        raise CatalitError(
            f'"{text}" is not a constraint; write it as "A >= 10", "5 <= A <= 10" or "A/B = 2 ± 0.05"'
        )
    top, bottom = _sides(study, found["top"].strip(), (found["bottom"] or "").strip())
    convert = _conversion(
        study, text, None if bottom else top, (found["unit"] or "").strip(), found["top"].strip()
    )
    value, within = float(found["value"]), float(found["within"] or 0)
    ends = {
        "=": (value - within, value + within),
        ">": (value, np.inf),
        "<": (float(found["low"] or "-inf"), value),
    }
    low, high = map(convert, ends[found["sign"][0]])
    if not low < high:
        raise CatalitError(f'"{text}" leaves no room; give a window, as in "A/B = 2 ± 0.05"')
    return Constraint(top, bottom, low, high)


def _sides(study: Study, top: str, bottom: str) -> tuple[str, str | None]:
    """A ratio that the study has as one quantity, such as CH4/O2, is that quantity."""
    if not bottom:
        return quantity_named(study, top), None
    joined = "_".join(re.findall(r"[^\W_]+", f"{top} {bottom}".casefold())).removesuffix("_ratio")
    if whole := [name for name in (*study.inputs, *study.derived) if name.removesuffix("_ratio") == joined]:
        return quantity_named(study, whole[0]), None
    if (first := quantity_named(study, top)) == (second := quantity_named(study, bottom)):
        raise CatalitError(f'"{top}" and "{bottom}" both name {first}; give their whole names')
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
