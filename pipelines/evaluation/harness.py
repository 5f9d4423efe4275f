"""The one path by which every recipe and baseline meets rows that it was not trained on."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Protocol

import numpy as np
import pandas as pd

from pipelines.parallel import in_processes
from pipelines.splits import Fold, members
from schemas.errors import CatalitWarning
from schemas.records import groups
from schemas.study import Study

RUN_COUNTS = (0, 1, 2, 3, 5, 10)
FEWEST_QUERIES = 3
MOST_QUERIES = 60
MOST_LABS = 40  # per fold, that the own-runs curve is drawn from
DRAWS = 2


class Entrant(Protocol):
    def predict(self, conditions: pd.DataFrame, my_runs: pd.DataFrame | None = None) -> pd.DataFrame: ...


Fit = Callable[[pd.DataFrame], Entrant]
Probe = Callable[[Any, pd.DataFrame], pd.DataFrame]


def held_out(
    study: Study, records: pd.DataFrame, fit: Fit, folds: list[Fold], label: str = "", own_runs: bool = True
) -> pd.DataFrame:
    """The lines of `probed_held_out`."""
    return probed_held_out(study, records, fit, folds, label, own_runs)[0]


def probed_held_out(
    study: Study,
    records: pd.DataFrame,
    fit: Fit,
    folds: list[Fold],
    label: str = "",
    own_runs: bool = True,
    probe: Probe | None = None,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """One line per prediction of a target. `runs` is -1 for the plain prediction of every held-out row, and
    otherwise the number of its own lab's runs that were shown, on rows that are the same for each number.

    A `probe` gets each fold's entrant and held-out records. What it finds is returned second.
    """
    records = records.reset_index(drop=True)
    labels = groups(study, records)
    counts = _run_counts(labels) if own_runs else ()
    jobs = [
        partial(_fold, study, records, labels, fit, fold, number, counts, probe)
        for number, fold in enumerate(folds)
    ]
    # An entrant with no label is too quick to be worth other processes, or a progress bar.
    lines, probed = zip(*(in_processes(jobs, label) if label else [job() for job in jobs]), strict=True)
    return pd.concat(lines, ignore_index=True), pd.concat(probed, ignore_index=True)


def _run_counts(labels: np.ndarray) -> tuple[int, ...]:
    """As many own runs as a few labs have to spare."""
    sizes = sorted(map(len, members(labels)), reverse=True)
    counts = tuple(count for count in RUN_COUNTS if count + FEWEST_QUERIES <= sizes[min(len(sizes), 3) - 1])
    return counts if len(counts) > 1 else ()


def _fold(
    study: Study,
    records: pd.DataFrame,
    labels: np.ndarray,
    fit: Fit,
    fold: Fold,
    number: int,
    counts: tuple[int, ...],
    probe: Probe | None,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    entrant, lines = fit(records.iloc[fold[0]]), []
    conditions = records[study.inputs]
    measured = records.filter([*study.inputs, *study.targets, "value_confirmed"])
    for runs, shown, asked in [(-1, fold[1][:0], fold[1]), *_trials(labels, fold[1], counts, number)]:
        # A run that looks like a slip is left out, as it would be for a user.
        with warnings.catch_warnings(action="ignore", category=CatalitWarning):
            said = entrant.predict(conditions.iloc[asked], measured.iloc[shown] if len(shown) else None)
        common = {
            "row": asked,
            "fold": number + 1,
            "group": labels[asked],
            "runs": runs,
            "domain": said["domain"].to_numpy(),
        }
        for target in study.targets:
            ends = {"predicted": target, "low": f"{target}_low", "high": f"{target}_high"}
            values = {name: said[column].to_numpy() for name, column in ends.items()}
            lines.append(
                pd.DataFrame(
                    common | {"target": target, "measured": records[target].to_numpy()[asked]} | values
                )
            )
    probed = probe(entrant, records.iloc[fold[1]]) if probe else pd.DataFrame()
    return pd.concat(lines).dropna(subset=["measured", "predicted"]), probed.assign(fold=number + 1)


def _trials(
    labels: np.ndarray, held: np.ndarray, counts: tuple[int, ...], seed: int
) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """The number of runs shown, those runs, and the rows then asked for."""
    if not counts:
        return
    rng, most = np.random.default_rng(seed), counts[-1]
    large = [held[rows] for rows in members(labels[held]) if len(rows) >= most + FEWEST_QUERIES]
    for place in rng.permutation(len(large))[:MOST_LABS]:
        for _ in range(DRAWS):
            rows = rng.permutation(large[place])
            yield from ((count, rows[:count], rows[most : most + MOST_QUERIES]) for count in counts)
