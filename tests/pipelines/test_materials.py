from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from catalit.benchmarks.protocol import PaperData, Protocol, of_blend, pooled_r2
from pipelines.ensemble.fit.training_set import encode
from pipelines.evaluation.splits import group_folds, repeated_splits, stratified_folds
from pipelines.features.descriptors import AggregatedDescriptors, SiteDescriptors
from pipelines.model.archive import read_model, to_bytes
from pipelines.model.fit.model import fit
from pipelines.params import read_params
from pipelines.simulation.demo.perovskite import DRIVERS, simulate_perovskite
from pipelines.task import Task
from schemas.errors import CatalitError
from schemas.workspace import Workspace

CHECKOUT = Workspace(Path(__file__).resolve().parents[2])
STUDY = CHECKOUT.study("perovskite")
RECORDS = simulate_perovskite().rename(columns={"citation": "lab"})


def texts(*values):
    return np.array(values, dtype=object)


@pytest.fixture(scope="module")
def data():
    return PaperData.of(Task(STUDY, RECORDS, read_params(CHECKOUT)))


def test_aggregated_descriptors_are_weighted_means_that_skip_gaps():
    given = texts("Mg:75 Li:25", "Mg:50 Eu:50")
    encoder = AggregatedDescriptors.fit("c", given)
    found = pd.DataFrame(encoder.describe(given), columns=[feature.label for feature in encoder.features])
    assert found["mean atomic_number"][0] == 9.75
    assert found["mean en_pauling"].tolist() == pytest.approx([0.75 * 1.31 + 0.25 * 0.98, 1.31])
    assert found.loc[0, ["group 1", "group 2", "group 3", "period 2", "period 4"]].tolist() == [1, 1, 0, 1, 0]


def test_there_are_55_features_and_an_empty_site_has_no_share(data, recipe):
    assert encode(data.training, recipe("perovskite-forest", selection=None)).design.x.shape[1] == 55
    given = texts("La0.6Sr0.4MnO3", "LaMn0.5Fe0.25Ni0.25O3")
    sites = SiteDescriptors.fit("c", given)
    found = pd.DataFrame(sites.describe(given), columns=[feature.label for feature in sites.features])
    assert found[["C_a1", "Z_a2", "C_b2", "Z_b2"]].to_numpy().tolist() == [[0.6, 38, 0, 25], [1, 57, 0.5, 27]]


@pytest.mark.parametrize("method", ["mrmr", "lasso", "rfe"])
def test_selection_finds_the_known_drivers(data, recipe, method):
    encoded = encode(data.training, recipe("perovskite-forest", selection={"method": method}))
    # A site's two shares add up to 1, so either stands for the other.
    kept = {encoded.scaling.encoder.labels[at].replace("2", "1") for at in encoded.selected}
    assert set(DRIVERS) <= kept and len(kept) < 30


def test_on_shuffled_targets_selection_claims_no_skill(data, recipe):
    shuffled = data.with_shuffled_targets(np.random.default_rng(0))
    plain = recipe("perovskite-forest", trials=0, selection={"method": "mrmr", "sweep": 4})
    predictions = Protocol(plain).cross_validate(shuffled, group_folds(data.training.groups, 3), label="")
    assert pooled_r2(of_blend(predictions)) < 0.02


def test_the_recipe_is_saved_and_predicts_for_a_formula(recipe, tmp_path):
    quick = recipe(
        "perovskite-forest", trials=3, population=2, selection={"method": "mrmr", "sweep": 4}, inner_folds=2
    )
    (tmp_path / "m.zip").write_bytes(to_bytes(fit(STUDY, RECORDS, quick)))
    model = read_model(tmp_path / "m.zip")
    asked = RECORDS[:2].assign(formula="Sr₀.₄La₀.₆Al₀.₂Mn₀.₈O₃", reduction_temperature_c=[1150, 1450])
    said = model.predict(asked)
    assert said["formula"].tolist() == ["La0.6Sr0.4Mn0.8Al0.2O3"] * 2
    assert said["co_yield_umol_g"].is_monotonic_increasing
    assert model.card.selected[0] == "reduction_temperature_c"
    with pytest.raises(CatalitError, match=r"rows 1-2: formula .* zero typed"):
        model.predict(asked.assign(formula="LaMn03"))


def test_stratified_folds_are_alike_and_can_keep_labs_whole():
    y = np.random.default_rng(0).lognormal(0, 1, 500)
    assert {(y[held] > np.quantile(y, 0.9)).sum() for _, held in stratified_folds(y, 10)} == {5}
    groups = np.arange(500) // 10
    for train, held in [*stratified_folds(y, 4, groups=groups), *repeated_splits(groups, 3)]:
        assert not set(groups[train]) & set(groups[held]) and len(train) + len(held) == 500
