"""What each fold's model relies on, measured on the groups that it was not trained on."""

from typing import Any

import numpy as np
import pandas as pd

from pipelines.columns import take
from pipelines.evaluation.scores import rounded
from pipelines.explanation.effects import predicted
from pipelines.model.model import Model

MOST_ROWS = 200
PREDICTIONS = 400  # for each input: the rows, shuffled as often as that allows


def permutation_importance(model: Model, held: pd.DataFrame, variances: pd.Series) -> pd.DataFrame:
    """The fall in R² when one input is shuffled among held-out rows. `variances` are of the whole study."""
    held, rng = held.sample(min(len(held), MOST_ROWS), random_state=0), np.random.default_rng(0)
    repeats = min(PREDICTIONS // len(held), 20)
    rows, again = model.read(held[model.inputs]), np.tile(np.arange(len(held)), repeats)
    donors = np.concatenate([rng.permutation(len(held)) for _ in range(repeats)])

    def error(said: dict[str, np.ndarray], places: np.ndarray) -> pd.Series:
        measured = held[list(said)].iloc[places].reset_index(drop=True)
        return ((pd.DataFrame(said) - measured) ** 2).mean() / variances[list(said)]

    plain, repeated = error(predicted(model, rows), np.arange(len(held))), take(rows, again)
    falls = {
        name: error(predicted(model, repeated | {name: rows[name][donors]}), again) - plain
        if held[name].nunique(dropna=False) > 1
        else 0 * plain
        for name in model.inputs
    }
    return (
        pd.DataFrame(falls).rename_axis(index="target", columns="input").stack().rename("fall").reset_index()
    )


def summary(lines: pd.DataFrame) -> dict[str, Any]:
    """For each target: every input's fall by fold, and the mean Spearman correlation between the folds."""
    found = {}
    for target, part in lines.groupby("target", sort=False):
        table = part.pivot(index="input", columns="fold", values="fall").fillna(0)
        pairs = (
            table[table.any(axis=1)].corr(method="spearman").to_numpy()[np.triu_indices(table.shape[1], 1)]
        )
        found[str(target)] = {
            "by_fold": {name: [rounded(fall) for fall in row] for name, row in table.iterrows()},
            "stability": rounded(pd.Series(pairs, dtype=float).mean()),
        }
    return found
