from dataclasses import replace

import numpy as np
import pytest
from lightgbm import LGBMRegressor
from sklearn.ensemble import ExtraTreesRegressor, GradientBoostingRegressor, RandomForestRegressor
from xgboost import XGBRegressor

from pipelines.learners.base import Table
from pipelines.learners.boosting import GradientBoosting, LightGBM, XGBoost
from pipelines.learners.descent import KernelSearch
from pipelines.learners.networks import Ann, Linear, Pinn
from pipelines.learners.process import AdditiveProcess, Process
from pipelines.learners.trees import ExtraTrees, RandomForest
from pipelines.model.kernel import Kernel
from pipelines.training.blending import grid_weights
from pipelines.training.recipe import read_recipe
from pipelines.training.tuning import tune
from schemas.errors import CatalitError


@pytest.fixture(scope="module")
def table():
    rng = np.random.default_rng(0)
    x, groups = rng.normal(size=(300, 4)).round(1), np.repeat(np.arange(30), 10)
    y = np.column_stack([np.sin(x[:, 0]) + x[:, 1] / 2, x[:, 2]]) + rng.normal(0, 0.3, (30, 1))[groups]
    bounds = np.array([[-np.inf, -np.inf], [np.inf, np.inf]])
    return Table(x, y, 2, groups, np.zeros(300), np.array([0, 0, 1, 1]), bounds, np.ones(2))


@pytest.mark.parametrize(
    ("learner", "library"), [(ExtraTrees, ExtraTreesRegressor), (RandomForest, RandomForestRegressor)]
)
def test_forests_as_arrays_predict_as_their_library_does(table, learner, library):
    queries = np.vstack([table.x, table.x + 0.05])
    expected = library(10, random_state=3).fit(table.x, table.y, np.ones(300)).predict(queries)
    np.testing.assert_allclose(
        learner(n_estimators=10).fit(table, 3).predict(queries)[0], expected, atol=1e-6
    )


@pytest.mark.parametrize(
    ("kind", "library", "more"),
    [
        (XGBoost, XGBRegressor, {"base_score": 0.0}),
        (LightGBM, LGBMRegressor, {"verbose": -1, "n_jobs": 1}),
        (GradientBoosting, GradientBoostingRegressor, {}),
    ],
)
def test_boosted_trees_as_arrays_predict_as_their_library_does(table, kind, library, more):
    learner, y, x = kind(n_estimators=20), table.y[:, 1], table.x.astype(np.float32)
    expected = library(**learner.settings, **more, random_state=0).fit(x, y - y.mean()).predict(x) + y.mean()
    np.testing.assert_allclose(learner.fit(table, 0).predict(x)[0][:, 1], expected, atol=1e-5)
    assert np.ptp(learner.fit(table[np.zeros(3, int)], 0).predict(x)[0][:, 0]) == 0


def test_the_kernel_search_follows_the_true_gradient(table):
    x, pull = table.x[:20], np.random.default_rng(1).normal(size=(20, 20))
    pull += pull.T
    start = Kernel(("smooth", "rough", "linear"), np.full((3, 4), 0.5), np.ones(3), 0.2, 0.1)
    search = KernelSearch(start, np.arange(4), steps=10)
    np.testing.assert_allclose(search.covariance(x), start.among(x))
    search.step(pull)
    for place in np.ndindex(3, 4):
        weights = start.weights.copy()
        weights[place] += 1e-6
        uphill = (pull * (replace(start, weights=weights).among(x) - start.among(x))).sum()
        assert np.sign(search.kernel.weights[place] - 0.5) == -np.sign(uphill)


@pytest.mark.parametrize("kind", [Process, AdditiveProcess])
def test_a_process_finds_what_labs_share_and_its_sparse_form_agrees(table, kind):
    shared = np.sin(table.x[:, 0]) + table.x[:, 1] / 2
    exact = kind(steps=30).fit(table, 0).predict(table.x)[0]
    sparse = kind(steps=30, exact_rows=1, sparse_points=150).fit(table, 0).predict(table.x)[0]
    assert np.std(exact[:, 0] - shared) < 0.1 < np.std(table.y[:, 0] - shared)
    assert np.std(sparse - exact) < 0.05


def test_the_penalty_holds_a_network_within_the_studys_bounds(table):
    pytest.importorskip("torch", reason="needs torch: see docs/install.md")
    bounded = replace(table, bounds=np.array([[0, -np.inf], [np.inf, 0.5]]), units=np.full(2, 300.0))
    plain, penalized = (kind(steps=200).fit(bounded, 0).predict(table.x)[0] for kind in (Ann, Pinn))
    assert plain[:, 0].min() < -1 and plain[:, 1].max() > 1.5
    assert penalized[:, 0].min() > -0.15 and penalized[:, 1].max() < 0.7


def test_the_linear_learner_recovers_a_line(table):
    line = replace(table, y=table.x[:, :2] * [2, -1] + 3)
    np.testing.assert_allclose(Linear().fit(line, 0).predict(table.x)[0], line.y, atol=1e-9)


def test_the_grid_finds_the_weights_at_which_errors_cancel():
    a, b, measured = np.random.default_rng(0).normal(size=(3, 200, 1))
    errors = np.dstack([a, b, -(0.21 * a + 0.06 * b) / 0.73])
    np.testing.assert_allclose(grid_weights(errors, measured), [0.21, 0.06, 0.73])
    assert grid_weights(errors[..., :1], measured).tolist() == [1]


@pytest.mark.parametrize("tuner", ["bayesian", "evolutionary"])
def test_tuning_returns_its_best_trial_and_repeats(tuner):
    recipe = read_recipe(
        "r", {"learners": {"random_forest": {}}, "tuner": tuner, "trials": 7, "population": 3}
    )
    tried = []

    def loss(learner):
        tried.append(abs(learner.max_features - 0.5))
        return tried[-1]

    best = tune(recipe, "random_forest", loss)
    assert 3 < len(tried) <= 8 and abs(best.max_features - 0.5) == min(tried)
    assert tune(recipe, "random_forest", loss) == best


def test_sequential_tuning_keeps_each_best_value_for_the_next_setting():
    grid = {"max_depth": [2, 4, 8], "min_samples_leaf": [1, 4, 8], "n_estimators": [7]}
    recipe = read_recipe(
        "r", {"learners": {"extra_trees": {}}, "tuner": "sequential", "grids": {"extra_trees": grid}}
    )
    best = tune(
        recipe,
        "extra_trees",
        lambda one: 2 * abs(one.max_depth - 4) + abs(one.min_samples_leaf - one.max_depth),
    )
    assert (best.max_depth, best.min_samples_leaf, best.n_estimators) == (4, 4, 7)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"learners": {"forest": {}}}, "the names are"),
        ({"learners": {"xgboost": {"depth": 3}}}, "depth"),
        ({"learners": {"ann": {}}, "denoise": 0.5}, "needs a process"),
    ],
)
def test_a_faulty_recipe_is_refused_with_its_cause(settings, cause):
    with pytest.raises(CatalitError, match=cause):
        read_recipe("mine", settings)
