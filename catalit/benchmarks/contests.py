"""AutoGluon beside us on unseen papers, and BayBE on the replay."""

import json
import os
import subprocess
import sys
import tempfile
import time
import timeit
import venv
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from catalit.benchmarks import replay
from pipelines.evaluation.scores import r2
from pipelines.evaluation.splits import group_folds
from pipelines.features.compositions import mole_fractions
from pipelines.parallel import in_threads
from pipelines.task import Task
from schemas.chemistry.elements import ELEMENTS
from schemas.errors import CatalitError
from schemas.records import as_arrays, groups

PACKAGES = {
    "autogluon": "autogluon.tabular[lightgbm,catboost,xgboost,fastai]==1.6.3",
    "baybe": "baybe==0.15.0",
}
CPU_TORCH = "https://download.pytorch.org/whl/cpu"


def environment(folder: Path, rival: str) -> Path:
    """The Python of the rival's own environment, which is made on first use."""
    python, done = (
        folder / rival / ("Scripts" if os.name == "nt" else "bin") / "python",
        folder / rival / "installed",
    )
    if not done.exists():
        print(f"Installing {PACKAGES[rival]} into {folder / rival}", file=sys.stderr)
        venv.create(folder / rival, with_pip=True, symlinks=os.name != "nt")
        pip, torch = [python, "-m", "pip", "install", "--quiet", "--no-compile"], f"torch=={version('torch')}"
        if torch.endswith("+cpu"):
            _call(*pip, "--no-deps", "--retries", "0", "--index-url", CPU_TORCH, torch)
        _call(*pip, PACKAGES[rival], torch)
        done.touch()
    return python


def _call(*words: Any) -> None:
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True)
    if done.returncode:
        raise CatalitError(f"{' '.join(map(str, words))} failed:\n{done.stderr[-2000:]}")


def _script(rival: str) -> Path:
    return Path(__file__).with_name("rivals") / f"{rival}_side.py"


def _plain_table(task: Task) -> pd.DataFrame:
    """The inputs, with a column for each element in place of a composition."""
    table = task.records[task.study.inputs]
    for name in (name for name in task.study.inputs if task.study.fields[name].type == "composition"):
        shares = pd.DataFrame(
            mole_fractions(as_arrays(task.study, table, [name])[name]), table.index, ELEMENTS
        )
        table = table.drop(columns=name).join(shares.loc[:, shares.any()].add_prefix(f"{name}_"))
    return table


def autogluon(task: Task, python: Path) -> dict[str, Any]:
    """It gets twice our fit time, and a fifth of the training labs to tune on before it refits on all."""
    target, records, folds = task.study.targets[0], task.records, task.folds
    table, labs, ours = _plain_table(task).assign(y=records[target]), groups(task.study, records), []
    with tempfile.TemporaryDirectory() as folder:
        for number, (train, held) in enumerate(folds):
            started = time.perf_counter()
            model = task.fit(task.first_recipe, records.iloc[train])
            took, asked = time.perf_counter() - started, records.iloc[held][model.inputs]
            one = np.median(timeit.repeat(partial(model.predict, asked[:1]), number=1, repeat=15))
            ours.append({"fit_s": took, "one_row_ms": 1000 * one, "predicted": model.predict(asked)[target]})
            part = np.full(len(table), "held", dtype=object)
            part[train] = "train"
            part[train[group_folds(labs[train], 5)[0][1]]] = "tune"
            table.assign(part=part).to_csv(Path(folder, f"fold-{number:02}.csv"), index=False)
        _call(python, _script("autogluon"), folder, 2 * np.mean([fold["fit_s"] for fold in ours]))
        theirs = json.loads(Path(folder, "answer.json").read_bytes())
    measured, figures = np.concatenate([records[target].iloc[held] for _, held in folds]), dict[str, Any]()
    for who, found in (("our", ours), ("autogluon", theirs)):
        figures[f"{who}_r2"] = r2(measured, np.concatenate([fold["predicted"] for fold in found]))
        figures |= {
            f"{who}_{name}": np.mean([fold[name] for fold in found]) for name in ("fit_s", "one_row_ms")
        }
    trained = sorted({name for fold in theirs for name in fold["models"] if not name.endswith("_FULL")})
    return figures | {
        "r2_lead": figures["our_r2"] - figures["autogluon_r2"],
        "autogluon_models": ", ".join(trained),
    }


def baybe(task: Task, python: Path, seeds: int) -> dict[str, Any]:
    """From the same first rows. It sees each catalyst as its element fractions and its support."""
    y, table = task.records[task.study.targets[0]].to_numpy(), _plain_table(task)
    numbers = [name for name in task.study.inputs if task.study.fields[name].type == "number"]
    described, (top, starts) = (
        pd.get_dummies(table.drop(columns=numbers), dtype=float),
        replay.draw_starts(y, seeds),
    )
    item = "item " + described.groupby(list(described)).ngroup().astype(str).rename("item")
    with tempfile.TemporaryDirectory() as folder:
        table[numbers].assign(item=item, y=y, top=top).to_csv(Path(folder, "rows.csv"), index=False)
        described.groupby(item).first().to_csv(Path(folder, "items.csv"))
        for part in range(2):
            asked = {"most": replay.MOST_ROWS, "starts": [start.tolist() for start in starts[part::2]]}
            Path(folder, f"starts-{part}.json").write_text(json.dumps(asked))
        started = time.perf_counter()
        in_threads([partial(_call, python, _script("baybe"), folder, part) for part in range(2)])
        counts = [
            count for file in Path(folder).glob("answer-*.json") for count in json.loads(file.read_bytes())
        ]
    figures = {"baybe_median_experiments": np.median(counts), "baybe_seconds": time.perf_counter() - started}
    started = time.perf_counter()
    ours = replay.replay(task, None, seeds)["median_experiments"]
    return {
        "seeds": seeds,
        **figures,
        "our_median_experiments": ours,
        "our_seconds": time.perf_counter() - started,
    }
