"""The part of a model that predicts the targets which were measured on the same rows."""

from dataclasses import dataclass, replace

import numpy as np

from pipelines.columns import Columns, take, unknown
from pipelines.model import law
from pipelines.model.domain import Domain
from pipelines.model.ensemble import Ensemble
from pipelines.model.lab import Adapted, LabEffect, Runs, Situation
from pipelines.model.links import Link
from pipelines.model.predictors import Guess

BATCH = 128


@dataclass(frozen=True)
class Look:
    """What the literature says of some rows, whatever the lab."""

    situations: list[Situation]  # one per link
    distance: np.ndarray  # to the nearest training row


@dataclass(frozen=True)
class Head:
    rows: np.ndarray  # which of the model's records it was trained on
    links: tuple[Link, ...]
    raw: bool  # whether the ensemble predicts the targets themselves, and not their linked values
    ensemble: Ensemble
    domain: Domain
    gap_effects: dict[str, np.ndarray]  # per target, the error that leaving out an input adds
    effects: tuple[LabEffect, ...]  # one per link
    memory: np.ndarray  # row × target: how much of the ensemble's fit to a row is only recall of that row
    correlation: np.ndarray  # link × link, of the errors in held-out labs

    def linked(self, columns: Columns, guess: Guess) -> Guess:
        """The ensemble's answer on the links' scales."""
        if not self.raw:
            return guess
        values = [link.forward(guess[0][:, place], columns) for place, link in enumerate(self.links)]
        return np.column_stack(values), guess[1]

    def situations(
        self, columns: Columns, x: np.ndarray, guess: Guess, distance: np.ndarray
    ) -> list[Situation]:
        """One per link. The signs of a large error are the size of the prediction, its square, the
        disagreement within the ensemble, and the distance from the data."""
        scaling, (expected, variance) = self.ensemble.scaling, self.linked(columns, guess)
        novelty = scaling.encoder.novelty(columns)
        levels = ((guess[0] - scaling.centre) / scaling.spread).clip(-4, 4)
        disagreement = np.log(np.sqrt(variance) / scaling.spread + 0.05)
        far = np.log(distance / self.domain.edge_distance + 0.1)
        unknowns = [np.zeros((len(x), 0))]
        if scaling.law is not None:
            x, unknowns = law.terms(columns), [scaling.law.evaluate(columns)[1] @ scaling.law.uncertainty]
        return [
            Situation(
                expected[:, place],
                np.column_stack([x, levels[:, place], novelty]),
                np.column_stack([levels[:, place], levels[:, place] ** 2, disagreement[:, place], far]),
                np.column_stack(
                    [
                        *(unknown(columns[name]) * added[place] for name, added in self.gap_effects.items()),
                        *unknowns,
                    ]
                ),
            )
            for place in range(len(self.links))
        ]

    def look(self, columns: Columns, recall: np.ndarray | float = 0) -> Look:
        x = self.ensemble.scaling.encoder.transform(columns)
        distance, (mean, variance) = self.domain.distance(x), self.ensemble.predict(columns, x)
        return Look(self.situations(columns, x, (mean - recall, variance), distance), distance)

    def members(self, columns: Columns) -> Columns:
        """Each target as each member of the ensemble predicts it, member × row."""
        each = self.ensemble.each(columns, self.ensemble.scaling.encoder.transform(columns))
        latent = np.array([self.linked(columns, (one, one))[0] for one in each])
        said = (link.back(latent[..., place], columns) for place, link in enumerate(self.links))
        return {name: values for part in said for name, values in part.items()}

    def adapt(self, runs: Columns | None, places: np.ndarray) -> list[Adapted]:
        """One per link. `places` says which of the model's records each run is, or -1 for a new one."""
        if runs is None:
            return [effect.adapted(None) for effect in self.effects]
        at = np.searchsorted(self.rows, places).clip(0, len(self.rows) - 1)
        trained_on, adapted = self.rows[at] == places, []
        situations = self.look(runs, self.memory[at] * trained_on[:, None]).situations
        for link, effect, situation in zip(self.links, self.effects, situations, strict=True):
            # What the law learned from a run is in its parameters already.
            unknowns = situation.unknowns.copy()
            unknowns[trained_on, len(self.gap_effects) :] = 0
            rows = np.argsort(~trained_on, kind="stable")
            rows = rows[~np.isnan(runs[link.target][rows])]
            measured = link.forward(runs[link.target][rows], take(runs, rows))
            shown = Runs(replace(situation, unknowns=unknowns)[rows], measured, trained_on[rows])
            adapted.append(effect.adapted(shown))
        return adapted
