"""A grid of conditions, completed by a model that was trained on the simulated ones."""

import numpy as np
import pandas as pd

from pipelines.model.model import Model
from pipelines.simulation.kinetics.conditions import Condition
from pipelines.simulation.kinetics.sweep import KEYS


def fill_grid(model: Model, records: pd.DataFrame, conditions: list[Condition]) -> pd.DataFrame:
    """A row for each condition and stored time, with the stored results or else the model's prediction.

    The column `origin` says "simulation" or "predicted". Only a prediction has an interval and a domain.
    """
    times = records[["time_ms"]].drop_duplicates().sort_values("time_ms")
    grid = pd.DataFrame(conditions).merge(times, how="cross")
    converged = records.dropna(subset=model.targets).drop_duplicates(KEYS)
    stored = grid.merge(converged[[*KEYS, *model.targets]], how="left")
    is_stored = stored[model.targets[0]].notna()

    table = model.predict(grid)
    predicted_columns = table.columns.difference([*KEYS, "simulated"])
    table.loc[is_stored, predicted_columns] = np.nan
    table.loc[is_stored, model.targets] = stored[model.targets]
    return table.assign(origin=np.where(is_stored, "simulation", "predicted"))
