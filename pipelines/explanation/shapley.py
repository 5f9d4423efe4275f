"""SHAP values of the whole served model, in the inputs that a user types.

An input that is left out takes its value from a background record, and all that is derived is recomputed. A
composition's elements are players of their own: each that is let in displaces its share of the background's.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np
import pandas as pd

from curation.harmonize.conditions import Runs
from pipelines.columns import Columns, length, take
from pipelines.model.model import Lab, Model, as_frame
from schemas.chemistry.composition import read_composition, read_perovskite, write_composition
from schemas.errors import CatalitError

BACKGROUND = 32
MOST_ROWS = 200


class Player(NamedTuple):
    input: str
    element: str  # empty for an input as a whole
    value: float | str  # for an element, its mol%


@dataclass(frozen=True)
class Explanation:
    """For each target, the baseline and the players' values add up to the prediction."""

    players: list[Player]
    values: Columns
    errors: Columns  # the standard error from sampling; 0 where the values are exact
    baseline: dict[str, float]  # the mean prediction for the background
    prediction: dict[str, float]

    def table(self) -> Columns:
        """One row for each target and player, the largest first."""
        rows = [
            (
                target,
                *self.players[at],
                values[at],
                self.errors[target][at],
                self.baseline[target],
                self.prediction[target],
            )
            for target, values in self.values.items()
            for at in np.argsort(-np.abs(values), kind="stable")
        ]
        names = ("target", "input", "element", "value", "shap", "shap_error", "baseline", "prediction")
        return {
            name: np.array(cells, dtype=object if place < 4 else float)
            for place, (name, cells) in enumerate(zip(names, zip(*rows, strict=True), strict=True))
        }


def spread_of(model: Model, records: Columns, count: int) -> np.ndarray:
    """The places of `count` records, evenly from the lowest to the highest first target."""
    order = np.argsort(records[model.main_target], kind="stable")
    return order[np.unique(((np.arange(count) + 0.5) * len(order) / count).astype(int))]


def inputs_of(model: Model, records: Columns, rows: np.ndarray | slice) -> Columns:
    return {name: records[name][rows] for name in model.inputs}


def explain(
    model: Model, conditions: pd.DataFrame, my_runs: pd.DataFrame | Runs | None = None
) -> pd.DataFrame:
    conditions = pd.DataFrame(conditions)
    if not 0 < len(conditions) <= MOST_ROWS:
        raise CatalitError(
            f"{len(conditions)} rows were given, and 1 to {MOST_ROWS} can be explained at a time"
        )
    rows, lab = model.read(conditions), model.adapt(my_runs)
    tables = [explain_row(model, take(rows, np.array([at])), lab).table() for at in range(len(conditions))]
    found = pd.concat(
        as_frame(table, conditions.index[[at] * length(table)]) for at, table in enumerate(tables)
    )
    return found.assign(simulated=True) if model.study.simulated else found


def explain_row(model: Model, row: Columns, lab: Lab, budget: int | None = None) -> Explanation:
    """Of one checked row, exactly if that takes no more than `budget` predictions."""
    background = inputs_of(model, model.records, spread_of(model, model.records, BACKGROUND))
    everyone, count = _players(model, row), length(background)
    moving = [at for at, one in enumerate(everyone) if not _is_shared(row[one.input], background[one.input])]
    budget = budget or int(np.clip(12e6 / length(model.records), 2000, 12_000))

    def worth(masks: np.ndarray, which: np.ndarray) -> Columns:
        hybrids = _hybrids(model, row, take(background, which), [everyone[at] for at in moving], masks)
        return model.forecast(hybrids, lab).values()

    base, said = (model.forecast(rows, lab).values() for rows in (background, row))
    if 2 ** len(moving) * count <= budget:
        masks = (np.arange(2 ** len(moving))[:, None] >> np.arange(len(moving))) % 2 == 1
        found = worth(np.repeat(masks, count, axis=0), np.tile(np.arange(count), len(masks)))
        parts = {
            name: _exact(masks, values.reshape(-1, count).mean(axis=1)) for name, values in found.items()
        }
    else:
        repeats = max(budget // (count * len(moving)), 2)
        turns = np.random.default_rng(0).random((count, repeats, len(moving))).argsort(axis=2)
        masks = turns[:, :, None] < np.arange(1, len(moving))[:, None]
        found = worth(
            masks.reshape(-1, len(moving)), np.repeat(np.arange(count), repeats * (len(moving) - 1))
        )
        parts = {name: _sampled(turns, base[name], values, said[name]) for name, values in found.items()}
    places = np.eye(len(everyone))[moving]
    return Explanation(
        everyone,
        values={name: values @ places for name, (values, _) in parts.items()},
        errors={name: errors @ places for name, (_, errors) in parts.items()},
        baseline={name: float(values.mean()) for name, values in base.items()},
        prediction={name: float(values[0]) for name, values in said.items()},
    )


def _exact(masks: np.ndarray, worth: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    count, values = masks.shape[1], []
    for player in range(count):
        without = np.flatnonzero(~masks[:, player])
        weights = [1 / (count * comb(count - 1, size)) for size in masks[without].sum(axis=1)]
        values.append((worth[without + 2**player] - worth[without]) @ weights)
    return np.array(values), np.zeros(count)


def _sampled(
    turns: np.ndarray, base: np.ndarray, between: np.ndarray, end: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """`turns` is background record × repeat × player: when each is let in."""
    count, repeats, players = turns.shape
    path = np.empty((count, repeats, players + 1))
    path[..., 0], path[..., 1:-1], path[..., -1] = base[:, None], between.reshape(count, repeats, -1), end
    gains = np.take_along_axis(np.diff(path), turns, axis=2)
    return gains.mean(axis=(0, 1)), np.sqrt(gains.var(axis=1, ddof=1).mean(axis=0) / (count * repeats))


def _is_shared(value: np.ndarray, others: np.ndarray) -> bool:
    return bool(((others == value) | ((others != others) & (value != value))).all())


def _shares(text: str) -> dict[str, float]:
    amounts = read_composition(text) if text else {}
    return {element: amount / sum(amounts.values()) for element, amount in amounts.items()}


def _players(model: Model, row: Columns) -> list[Player]:
    players = []
    for name in model.inputs:
        value = row[name].tolist()[0]
        shares = _shares(value) if model.study.fields[name].type == "composition" else {}
        by_element = [Player(name, element, round(100 * share, 4)) for element, share in shares.items()]
        players += by_element or [Player(name, "", value)]
    return players


def _hybrids(
    model: Model, row: Columns, background: Columns, players: list[Player], masks: np.ndarray
) -> Columns:
    hybrids, mixed = dict(background), cache(_mixed)
    for name in dict.fromkeys(player.input for player in players):
        own = [at for at, player in enumerate(players) if player.input == name]
        if not players[own[0]].element:
            hybrids[name] = np.where(masks[:, own[0]], row[name], background[name])
            continue
        elements, sites = (
            np.array([players[at].element for at in own]),
            bool(model.study.fields[name].structure),
        )
        pairs = zip(background[name], masks[:, own], strict=True)
        hybrids[name] = np.array(
            [mixed(row[name][0], other, tuple(elements[mask]), sites) for other, mask in pairs], dtype=object
        )
    return hybrids


def _mixed(text: str, other: str, let_in: tuple[str, ...], sites: bool) -> str:
    """In a perovskite an element displaces only from its own site, so that every mixture is one too."""
    if not let_in or len(let_in) == len(_shares(text)):
        return text if let_in else other
    pairs: list[tuple[Mapping[str, float], Mapping[str, float]]] = [(_shares(text), _shares(other))]
    if sites and other:
        ours, theirs = read_perovskite(text), read_perovskite(other)
        pairs = [(ours.a, theirs.a), (ours.b, theirs.b)]
    amounts: dict[str, float] = {}
    for mine, rest in pairs:
        kept = {element: share for element, share in mine.items() if element in let_in}
        for element, share in [
            *kept.items(),
            *((name, part * (1 - sum(kept.values()))) for name, part in rest.items()),
        ]:
            amounts[element] = amounts.get(element, 0) + share * (share > 1e-9)
    try:
        return read_perovskite(write_composition(amounts)).formula if sites else write_composition(amounts)
    except CatalitError:  # an element that is on the A site of one, and on the B site of the other
        return other
