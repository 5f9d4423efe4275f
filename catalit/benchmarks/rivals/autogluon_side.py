"""AutoGluon on the folds in a folder: `python autogluon_side.py FOLDER SECONDS`."""

import json
import statistics
import sys
import tempfile
import time
import timeit
from pathlib import Path
from typing import Any

import pandas as pd
from autogluon.tabular import TabularPredictor


def one_fold(table: pd.DataFrame, seconds: float) -> dict[str, Any]:
    train, tune, held = (
        table[table["part"] == part].drop(columns="part") for part in ("train", "tune", "held")
    )
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        predictor = TabularPredictor("y", problem_type="regression", path=folder, verbosity=0)
        predictor.fit(
            train, tuning_data=tune, time_limit=seconds, refit_full="best", set_best_to_refit_full=True
        )
        found = {"fit_s": time.perf_counter() - started, "models": predictor.model_names()}
        predictor.persist()
        one = statistics.median(timeit.repeat(lambda: predictor.predict(held[:1]), number=1, repeat=15))
        return found | {"one_row_ms": 1000 * one, "predicted": predictor.predict(held).tolist()}


if __name__ == "__main__":
    here = Path(sys.argv[1])
    folds = [one_fold(pd.read_csv(file), float(sys.argv[2])) for file in sorted(here.glob("fold-*.csv"))]
    (here / "answer.json").write_text(json.dumps(folds))
