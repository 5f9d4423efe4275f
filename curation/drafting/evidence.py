"""What a column's values show of it, whatever its header says."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import pairwise

import numpy as np

from curation.drafting.profiles import Profile

# Fewer rows or groups than these show a pattern by chance.
FEWEST_ROWS = 8
FEWEST_GROUPS = 4
# What a formula may leave unexplained of a column's spread, as its values are rounded.
ROUNDING = 0.03
MOST_ROWS_FITTED = 2000


def _is_plain_integers(column: Profile) -> bool:
    return column.is_numeric and not column.unit and not (column.known_numbers % 1).any()


def is_counter(column: Profile) -> bool:
    """Whether it numbers the rows or runs of rows: 1, 2, 3 in any order, or rising with a few left out."""
    if not _is_plain_integers(column):
        return False
    numbers = column.known_numbers
    steps = np.diff(np.unique(numbers))
    in_order = (np.diff(numbers) >= 0).all()
    each_once = len(steps) + 1 == len(numbers)
    fewest = FEWEST_GROUPS if in_order and each_once else FEWEST_ROWS
    return len(steps) >= fewest and bool(in_order or each_once) and np.mean(steps == 1) >= 0.7


def is_dates(column: Profile) -> bool:
    """Whether it holds years or dates."""
    if _is_plain_integers(column):
        years = column.known_numbers
        return bool(((years >= 1950) & (years <= 2060)).all() and (years % 10).any())
    dates = [re.match(r"\d{4}-\d\d-\d\d|\d\d?([./])\d\d?\1\d{4}", text) for text in column.names]
    return bool(dates) and all(dates)


def _values_by_group(column: Profile, groups: Sequence[Hashable]) -> list[list[str]]:
    values = defaultdict(list)
    for group, text in zip(groups, column.texts, strict=True):
        if group and text:
            values[group].append(text)
    return list(values.values())


def follows(column: Profile, groups: Sequence[Hashable]) -> bool:
    """Whether it differs between groups of rows and never within one, over enough repeats to tell."""
    values = _values_by_group(column, groups)
    repeats = sum(len(texts) - 1 for texts in values)
    constant_within = all(len(set(texts)) == 1 for texts in values)
    return constant_within and repeats >= FEWEST_GROUPS and len({texts[0] for texts in values}) > 1


def relabels(column: Profile, groups: Sequence[Hashable]) -> bool:
    """Whether it has one value for each group of rows, and no two groups share one."""
    firsts = [texts[0] for texts in _values_by_group(column, groups)]
    return follows(column, groups) and len(set(firsts)) == len(firsts) >= FEWEST_GROUPS


def looks_measured(column: Profile) -> bool:
    """Whether its values scatter as readings do. Settings come back to a few levels."""
    counts = Counter(column.known_numbers[column.known_numbers != 0])
    if not column.is_numeric or len(counts) < 2:
        return False
    many_levels = len(counts) > min(counts.total() / 2, 20)
    return many_levels and max(counts.values()) <= max(0.2 * counts.total(), 2)


def _unexplained(values: np.ndarray, predictors: list[np.ndarray]) -> float:
    """The standard deviation of the residuals of a linear least-squares fit."""
    scaled = [predictor / (np.abs(predictor).max() or 1) for predictor in predictors]
    design = np.column_stack([np.ones(len(values)), *scaled])
    coefficients = np.linalg.lstsq(design, values, rcond=None)[0]
    return float(np.std(values - design @ coefficients))


def _needs_result(values: np.ndarray, result: np.ndarray, others: list[np.ndarray]) -> bool:
    """Whether values are linear in the result and the others, and not in the others alone."""
    rows = np.flatnonzero(np.isfinite(values) & np.isfinite(result))[:MOST_ROWS_FITTED]
    usable = [other[rows] for other in others if np.isfinite(other[rows]).all()]
    for partners in ([], usable):
        if len(np.unique(values[rows])) >= FEWEST_ROWS + len(partners):
            without = _unexplained(values[rows], partners)
            with_result = _unexplained(values[rows], [result[rows], *partners])
            if without > ROUNDING * np.std(values[rows]) and with_result < ROUNDING * without:
                return True
    return False


def is_computed_from(column: Profile, result: Profile, others: Sequence[Profile]) -> bool:
    """Whether it is a sum, or a product of powers, of a result and other columns, or its logarithm."""
    if not looks_measured(column):
        return False
    other_numbers = [other.numbers for other in others]
    with np.errstate(all="ignore"):
        log_result = np.log(result.numbers)
        other_logs = [np.log(numbers) for numbers in other_numbers]
        return (
            _needs_result(column.numbers, result.numbers, other_numbers)
            or _needs_result(np.log(column.numbers), log_result, other_logs)
            or _needs_result(column.numbers, log_result, [])
        )


def grades(column: Profile, result: Profile) -> bool:
    """Whether each of its few values covers a band of the result of its own, as `low` and `high` do."""
    rows = np.flatnonzero(np.isfinite(result.numbers) & np.array(list(map(bool, column.texts))))
    in_order = [column.texts[row] for row in rows[np.argsort(result.numbers[rows])]]
    levels = len(set(in_order))
    changes = sum(text != before for before, text in pairwise(in_order))
    enough = len(set(result.numbers[rows])) >= max(2 * FEWEST_ROWS, 4 * levels)
    return enough and levels > 1 and changes == levels - 1
