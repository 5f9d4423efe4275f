"""`catalit.evaluate`: one estimator or recipe on the pipeline's folds, beside the default and the mean."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import joblib
import pandas as pd
from sklearn.base import BaseEstimator, clone

from curation.harmonize.conditions import ConditionsReader
from pipelines.estimator import Regressor
from pipelines.evaluation.harness import cross_validate, without_own_runs
from pipelines.evaluation.model_selection import cross_validate_mean, cross_validate_recipe
from pipelines.evaluation.scores import scores
from pipelines.features.encoder import Encoder
from pipelines.model.card import TargetScores
from pipelines.model.usable import FEWEST_ROWS
from pipelines.recipe import Recipe
from pipelines.task import Task
from schemas.errors import CatalitError
from schemas.study import Study

SCORES = ["r2", "r2_low", "r2_high", "rmse", "mae", "mse", "coverage", "width", "rank_within"]
COMPARED_SCORES = ["r2", "rmse", "mae"]
PREDICTION_COLUMNS = ["record_id", "target", "fold", "group", "measured", "predicted", "low", "high"]

# The held-out predictions of the recipes that this process has scored, by a hash of all that they depend on.
_known_predictions: dict[str, pd.DataFrame] = {}


@dataclass(frozen=True, repr=False)
class Comparison:
    """How an estimator or a recipe did on held-out groups, which are mostly papers.

    Attributes:
        scores: a row for each target. It has `r2` with its 90% range (`r2_low`, `r2_high`), `rmse`, `mae`,
            `mse`, the intervals' `coverage` and `width` if there are any, and `rank_within`, the mean
            Spearman correlation within a group. Then come `default_r2`, `default_rmse` and `default_mae` of
            the default recipe, and the same of predicting the mean, as `mean_r2`.
        predictions: a row for each record and target, with `record_id`, `fold`, `group`, `measured`,
            `predicted`, `low` and `high`, and the `default` and `mean` predictions.
    """

    scores: pd.DataFrame
    predictions: pd.DataFrame

    def __repr__(self) -> str:
        return self.scores.filter([*COMPARED_SCORES, "default_r2", "mean_r2", "simulated"]).to_string()


@dataclass(frozen=True)
class EncodedEstimator:
    """A clone of a scikit-learn regressor for each target, on the default recipe's features."""

    reader: ConditionsReader
    encoder: Encoder
    regressors: dict[str, Any]

    @classmethod
    def fit(cls, study: Study, estimator: Any, records: pd.DataFrame) -> Self:
        reader = ConditionsReader(study)
        columns = reader.conditions(records.filter(study.inputs), "records").columns
        encoder = Encoder.fit(study, columns, "descriptive")
        x = encoder.transform(columns)
        regressors = {}
        for target in study.targets:
            is_measured = records[target].notna().to_numpy()
            if is_measured.sum() >= FEWEST_ROWS:
                regressors[target] = clone(estimator).fit(
                    x[is_measured], records[target].to_numpy()[is_measured]
                )
        return cls(reader, encoder, regressors)

    def predict(self, conditions: pd.DataFrame) -> pd.DataFrame:
        x = self.encoder.transform(self.reader.conditions(conditions).columns)
        return pd.DataFrame({target: fitted.predict(x).ravel() for target, fitted in self.regressors.items()})


def compare(task: Task, subject: Any, with_default: bool) -> Comparison:
    """Score a recipe or a scikit-learn regressor, beside the mean, and the default recipe if asked."""
    study = task.study
    if not task.folds:
        raise CatalitError(f"{study.name} has too few groups of records to hold any out")
    if isinstance(subject, Regressor):
        predictions = _predictions_of(task, task.recipe(subject.recipe))
    elif isinstance(subject, str | Mapping):
        predictions = _predictions_of(task, task.recipe(subject))
    elif not isinstance(subject, BaseEstimator):
        raise CatalitError(f"{subject!r} is not a recipe, or an instance of a scikit-learn regressor")
    else:
        fit = partial(EncodedEstimator.fit, study, subject)
        label = f"{study.name}, {type(subject).__name__}"
        predictions = cross_validate(study, task.records, fit, task.folds, label, own_runs=False).predictions
    others = {"default": _predictions_of(task, task.recipe("default"))} if with_default else {}
    others["mean"] = without_own_runs(cross_validate_mean(task).predictions)

    table = _score_table(scores(predictions))[SCORES]
    predictions = predictions.assign(record_id=task.records["record_id"].to_numpy()[predictions["row"]])
    for name, other in others.items():
        table = table.join(_score_table(scores(other))[COMPARED_SCORES].add_prefix(f"{name}_"))
        predicted = other.set_index(["row", "target"])["predicted"].rename(name)
        predictions = predictions.join(predicted, on=["row", "target"])
    predictions = predictions.sort_values("row", kind="stable")[[*PREDICTION_COLUMNS, *others]]
    label_columns = {"simulated": True} if study.simulated else {}
    return Comparison(
        table.assign(**label_columns), predictions.reset_index(drop=True).assign(**label_columns)
    )


def _predictions_of(task: Task, recipe: Recipe) -> pd.DataFrame:
    settings = [task.study.model_dump(), task.plan.include, recipe.model_dump()]
    key = joblib.hash([settings, pd.util.hash_pandas_object(task.records).to_numpy(), task.folds])
    if key not in _known_predictions:
        _known_predictions[key] = without_own_runs(cross_validate_recipe(task, recipe).predictions)
    return _known_predictions[key]


def _score_table(by_target: dict[str, TargetScores]) -> pd.DataFrame:
    rows = {target: of_target.pooled.model_dump() for target, of_target in by_target.items()}
    return pd.DataFrame.from_dict(rows, orient="index", dtype=float).rename_axis("target")
