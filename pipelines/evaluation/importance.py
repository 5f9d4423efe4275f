"""Permutation importance: what each fold's model relies on, in the groups that it was not trained on.

scikit-learn's `permutation_importance` works on `catalit.Regressor`. This one shuffles conditions that are
already checked, which is quicker, and lets an input be shuffled apart from those that fix it.
"""

import numpy as np
import pandas as pd

from pipelines.columns import take
from pipelines.evaluation.scores import rounded
from pipelines.model.card import Importance
from pipelines.model.model import Model

MOST_ROWS = 200
PREDICTIONS_PER_INPUT = 200  # the rows are shuffled as often as this allows
MOST_REPEATS = 20


def permutation_importance(model: Model, held_out: pd.DataFrame, variances: pd.Series) -> pd.DataFrame:
    """For each `target` and `input`, the `fall` in R² when that input is shuffled among held-out rows.

    Args:
        variances: of each target in the whole study, so that folds can be compared.
    """
    held_out = held_out.sample(min(len(held_out), MOST_ROWS), random_state=0)
    rng = np.random.default_rng(0)
    repeats = min(PREDICTIONS_PER_INPUT // len(held_out), MOST_REPEATS)
    conditions = model.read(held_out[model.inputs])
    rows = np.tile(np.arange(len(held_out)), repeats)
    donors = np.concatenate([rng.permutation(len(held_out)) for _ in range(repeats)])
    no_lab = model.adapt(None)
    unshuffled = model.forecast(conditions, no_lab).values()
    measured = {target: held_out[target].to_numpy(dtype=float, na_value=np.nan) for target in unshuffled}

    falls = []
    for name in model.inputs:
        # A row that is given its own value again keeps its prediction, which spares most of a sparse input's.
        codes, _ = pd.factorize(conditions[name])
        differs = codes[rows] != codes[donors]
        changed = rows[differs]
        shuffled = take(conditions, changed) | {name: conditions[name][donors[differs]]}
        predicted = model.forecast(shuffled, no_lab).values() if len(changed) else take(unshuffled, changed)
        for target, values in measured.items():
            rise = (predicted[target] - values[changed]) ** 2 - (unshuffled[target] - values)[changed] ** 2
            scored = np.isfinite(values[rows]).sum()
            fall = np.nansum(rise) / scored / variances[target] if scored and variances[target] else np.nan
            falls.append({"target": target, "input": name, "fall": fall})
    return pd.DataFrame(falls)


def summarize(falls: pd.DataFrame) -> dict[str, Importance]:
    """By target, from the tables of `permutation_importance` with their `fold`."""
    by_target = {}
    for target, of_target in falls.groupby("target", sort=False):
        table = of_target.pivot(index="input", columns="fold", values="fall").fillna(0)
        between_folds = table[table.any(axis=1)].corr(method="spearman").to_numpy()
        pairs = pd.Series(between_folds[np.triu_indices(table.shape[1], 1)], dtype=float)
        by_fold = {name: [rounded(fall) for fall in row] for name, row in table.iterrows()}
        by_target[str(target)] = Importance(by_fold=by_fold, stability=rounded(pairs.mean()))
    return by_target
