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


def run_fold(table: pd.DataFrame, seconds: float) -> dict[str, Any]:
    """The fields of `contests.FoldResult`. The column `part` says what each row is for."""
    parts = {name: rows.drop(columns="part") for name, rows in table.groupby("part")}
    held_out = parts["held"]
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        predictor = TabularPredictor("y", problem_type="regression", path=folder, verbosity=0)
        predictor.fit(
            parts["train"],
            tuning_data=parts["tune"],
            time_limit=seconds,
            refit_full="best",
            set_best_to_refit_full=True,
        )
        fit_s = time.perf_counter() - started
        predictor.persist()
        one_row_seconds = timeit.repeat(lambda: predictor.predict(held_out[:1]), number=1, repeat=15)
        return {
            "predicted": predictor.predict(held_out).tolist(),
            "fit_s": fit_s,
            "one_row_ms": 1000 * statistics.median(one_row_seconds),
            "models": predictor.model_names(),
        }


def main(folder: Path, seconds: float) -> None:
    results = [run_fold(pd.read_csv(file), seconds) for file in sorted(folder.glob("fold-*.csv"))]
    (folder / "answer.json").write_text(json.dumps(results))


if __name__ == "__main__":
    main(Path(sys.argv[1]), float(sys.argv[2]))
