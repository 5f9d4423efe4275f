"""Our objects in scikit-learn's own tools, on the demo's simulated perovskites."""

import pickle
from contextlib import chdir

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import AdaBoostRegressor
from sklearn.inspection import permutation_importance
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import catalit
from catalit.demo import add_simulated, declare_simulated
from catalit.workspaces import copy_template
from pipelines.simulation.demo.perovskite import simulate_perovskite

STUDY = "perovskite"
TARGET = "co_yield_umol_g"


@pytest.fixture(scope="module", autouse=True)
def workspace(tmp_path_factory):
    workspace = copy_template(tmp_path_factory.mktemp("scikit") / "workspace")
    for file in workspace.records(STUDY).iterdir():
        file.unlink()
    declare_simulated(workspace, STUDY)
    simulated = simulate_perovskite()
    # With four labs in training there is no lab effect to fit, which keeps these tests quick.
    add_simulated(workspace, STUDY, simulated[simulated["citation"].isin(simulated["citation"].unique()[:5])])
    with chdir(workspace.root):
        yield workspace


@pytest.fixture(scope="module")
def records(workspace):
    return catalit.records(STUDY)


@pytest.fixture(scope="module")
def x(workspace, records):
    return records[workspace.study(STUDY).inputs]


def test_evaluate_scores_any_estimator_beside_the_default_and_the_mean(records):
    comparison = catalit.evaluate(STUDY, make_pipeline(StandardScaler(), Ridge()))
    scores = comparison.scores.loc[TARGET]
    assert min(scores["r2"], scores["default_r2"]) > scores["mean_r2"] and np.isnan(scores["coverage"])
    assert comparison.predictions["record_id"].tolist() == records["record_id"].tolist()
    assert comparison.scores["simulated"].all() and "default_r2" in repr(comparison)
    assert catalit.evaluate(STUDY).scores.loc[TARGET, "r2"] == scores["default_r2"]
    dummy = catalit.evaluate(STUDY, DummyRegressor(), with_default=False).predictions
    np.testing.assert_allclose(dummy["predicted"], dummy["mean"])


def test_scikit_learn_gets_the_pipelines_predictions_from_our_folds(records, x):
    regressor = catalit.Regressor(STUDY, Ridge())
    ours = catalit.evaluate(STUDY, regressor, with_default=False).predictions["predicted"]
    order = np.random.default_rng(0).permutation(len(x))
    theirs = cross_val_predict(regressor, x.iloc[order], records[TARGET].iloc[order], cv=catalit.folds(STUDY))
    np.testing.assert_allclose(theirs, ours[order], rtol=1e-6)


def test_folds_keep_labs_whole_in_any_rows_and_refuse_rows_that_they_cannot_place(records, x):
    folds = catalit.folds(STUDY)
    labs = records["lab"][1::2].to_numpy()
    assert all(not set(labs[train]) & set(labs[test]) for train, test in folds.split(x[1::2]))
    numbers = x.select_dtypes("number").fillna(0).to_numpy()
    assert len(cross_val_score(Ridge(), numbers, records[TARGET], cv=folds)) == len(folds) == 5
    assert folds.get_n_splits(x[records["lab"] != records["lab"][0]]) == 4
    for unplaced in (x[1::2].reset_index(drop=True), numbers[1:], numbers[::-1]):
        with pytest.raises(catalit.CatalitError, match="keep their index"):
            list(folds.split(unplaced))


def test_a_grid_search_reaches_the_learners_settings_and_its_result_can_be_inspected(records, x):
    regressor = catalit.Regressor(STUDY, Ridge())
    assert clone(regressor).get_params()["recipe__alpha"] == 1
    search = GridSearchCV(regressor, {"recipe__alpha": [1e6, 1.0]}, cv=catalit.folds(STUDY))
    search.fit(x, records[TARGET]).predict(x)
    best = pickle.loads(pickle.dumps(search.best_estimator_))
    assert best.recipe.alpha == 1 and best.model_.card.data.groups == 5
    low, high = best.predict_interval(x).T
    assert (low <= best.predict(x)).all() and records[TARGET].between(low, high).mean() > 0.8
    importances = permutation_importance(
        best, x, records[TARGET], n_repeats=1, random_state=0
    ).importances_mean
    assert x.columns[importances.argmax()] in ("reduction_temperature_c", "formula")


def test_rows_of_unknown_labs_are_named_and_groups_settle_it(records, x):
    rows = x[1:5].to_numpy()
    y = records[TARGET][1:5].to_numpy()
    with pytest.warns(catalit.CatalitWarning, match="no groups were given"):
        catalit.Regressor(STUDY, Ridge()).fit(rows, y)
    regressor = catalit.Regressor(STUDY, Ridge()).fit(rows, pd.DataFrame({TARGET: y}), groups=[1, 1, 2, 2])
    assert regressor.model_.card.data.groups == 2 and regressor.predict(rows).shape == (4, 1)


def test_what_cannot_be_a_model_is_refused_with_its_cause(records, x):
    with pytest.raises(catalit.CatalitError, match=r"AdaBoostRegressor.*can be served"):
        catalit.fit(STUDY, records, AdaBoostRegressor())
    with pytest.raises(catalit.CatalitError, match=f"learns from {TARGET}"):
        catalit.Regressor(STUDY).fit(x, records["reduction_temperature_c"])
    with pytest.raises(catalit.CatalitError, match="an instance"):
        catalit.evaluate(STUDY, Ridge)


def test_a_fitted_model_is_saved_and_loaded_by_its_path(records, x):
    model = catalit.fit(STUDY, records[:20], Ridge())
    catalit.save(model, "mine.zip")
    pd.testing.assert_frame_equal(catalit.load("mine.zip").predict(x), model.predict(x))
