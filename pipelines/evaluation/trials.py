"""Trials of adaptation: a few runs of a held-out group are shown, and others of its rows are predicted."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pipelines.groups import rows_by_group
from pipelines.model.card import RUNS_ON_OTHER_CATALYSTS

RUN_COUNTS = (1, 2, 3, 5, 10)
# In place of a number of runs:
ALL_ROWS = -1  # the prediction of every held-out row, with none shown
NEW_CATALYSTS = -2  # that of catalysts other than those of the runs shown
FEWEST_QUERIES = 3
MOST_QUERIES = 60
MOST_GROUPS = 40  # per fold
DRAWS_PER_GROUP = 2


class Trial(NamedTuple):
    """Rows of one group that are predicted once for each set of runs shown. All are row numbers."""

    asked: np.ndarray
    shown: dict[int, np.ndarray]  # by the number of runs, or NEW_CATALYSTS


def run_counts(groups: np.ndarray) -> tuple[int, ...]:
    """Those of RUN_COUNTS that each of the three largest groups has to spare."""
    sizes = sorted(map(len, rows_by_group(groups)), reverse=True)
    spare = min(sizes[:3]) - FEWEST_QUERIES
    return tuple(count for count in RUN_COUNTS if count <= spare)


def shuffled_groups(
    held_out: np.ndarray, groups: np.ndarray, most_runs: int, seed: int
) -> Iterator[np.ndarray]:
    """The rows of held-out groups that can spare `most_runs`, each in DRAWS_PER_GROUP random orders."""
    rng = np.random.default_rng(seed)
    members = [held_out[rows] for rows in rows_by_group(groups[held_out])]
    large = [rows for rows in members if len(rows) >= most_runs + FEWEST_QUERIES]
    for group in rng.permutation(len(large))[:MOST_GROUPS]:
        for _ in range(DRAWS_PER_GROUP):
            yield rng.permutation(large[group])


def own_runs_trial(rows: np.ndarray, counts: tuple[int, ...]) -> Trial:
    """The first rows are shown, and the same later ones are asked for each count, 0 included."""
    asked = rows[counts[-1] : counts[-1] + MOST_QUERIES]
    return Trial(asked, {count: rows[:count] for count in (0, *counts)})


def new_catalysts_trial(rows: np.ndarray, catalysts: np.ndarray) -> Trial | None:
    """Runs on half of a group's catalysts are shown, and the other catalysts are asked. None if it has one.

    Args:
        catalysts: for each record, a number that it shares with those of the same catalyst.
    """
    in_order = list(dict.fromkeys(catalysts[rows]))
    is_tried = np.isin(catalysts[rows], in_order[: len(in_order) // 2])
    if not is_tried.any():
        return None
    return Trial(rows[~is_tried][:MOST_QUERIES], {NEW_CATALYSTS: rows[is_tried][:RUNS_ON_OTHER_CATALYSTS]})
