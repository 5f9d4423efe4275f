import re

import numpy as np
import pandas as pd
import pytest

from pipelines.evaluation.importance import permutation_importance
from pipelines.explanation import effects
from pipelines.explanation.shapley import explain, explain_row
from pipelines.model.fit.model import fit
from pipelines.reports.report import Report

ROW = {"temperature_k": [990.0], "pressure_bar": [1.0], "support": ["MgO"], "composition": ["Mg:72 Li:28"]}


def test_values_add_up_to_the_served_prediction_and_name_elements(toy_model, toy_records):
    runs = toy_records(1, 5, seed=9)
    found = explain(toy_model, pd.DataFrame(ROW, index=["a"]), runs)
    said = toy_model.predict(pd.DataFrame(ROW), runs)["yield_pct"][0]
    assert found["baseline"].iloc[0] + found["shap"].sum() == pytest.approx(said, abs=1e-9)
    assert set(found.index) == {"a"} and set(found["element"].dropna()) == {"Mg", "Li"}
    by_input = found.groupby("input")["shap"].sum()
    # The simulation's own effects, against a typical record.
    assert by_input[["temperature_k", "support", "composition"]].tolist() == pytest.approx(
        [7.2, 3.3, 5.2], abs=3
    )


def test_sampled_values_add_up_and_lie_within_their_stated_error_of_the_exact(toy_model):
    row, lab = toy_model.read(ROW), toy_model.adapt(None)
    exact, sampled = (explain_row(toy_model, row, lab, budget) for budget in (5000, 900))
    values, errors = sampled.values["yield_pct"], sampled.errors["yield_pct"]
    assert not exact.errors["yield_pct"].any() and errors.all()
    assert values.sum() == pytest.approx(exact.values["yield_pct"].sum())
    assert (np.abs(values - exact.values["yield_pct"]) < 4 * errors).all()


def test_derived_features_are_recomputed_and_both_targets_add_up(dbd, shipped, recipe):
    model = fit(dbd, shipped, recipe())
    asked = pd.DataFrame({"power_w": [45], "flow_ml_min": [30]})
    found, said = explain(model, asked), model.predict(asked)
    assert set(found["input"]) == set(model.inputs)
    for target, part in found.groupby("target"):
        assert part["baseline"].iloc[0] + part["shap"].sum() == pytest.approx(said[target][0])


def test_effects_follow_the_simulation(toy_model, toy_records):
    held = toy_records(10, 10, seed=3)
    rows = toy_model.read(held)
    curve = effects.partial_dependence(toy_model, rows, {"temperature_k": np.array([820.0, 980.0])})
    assert np.diff(curve["yield_pct"])[0] == pytest.approx(12.8, abs=3)
    assert effects.interactions(toy_model, rows, ["temperature_k", "support"])["yield_pct"].max(axis=None) < 1
    falls = permutation_importance(toy_model, held, held[["yield_pct"]].var()).set_index("input")["fall"]
    assert falls.idxmax() == "temperature_k" and falls.min() > 0
    table = effects.conditional_table(toy_model.records, ["temperature_k", "pressure_bar"], "yield_pct")
    assert table["count"].sum() == 400 and table["mean"].argmin() == 0 and table["mean"].argmax() == 3


def test_a_report_keeps_text_as_text_and_private_records_out(toy, toy_records, quick, tmp_path):
    records = toy_records(12, 6).assign(record_id=[f"r{n}" for n in range(72)], flags="", excluded="")
    records["private"] = records["lab"] == "lab 0-0"
    records.loc[records["private"], ["paper", "composition"]] = "SECRET", "Mg:90 Tl:10"
    study = toy.model_copy(update={"title": "<script>x</script> $5^$"})
    model = fit(study, records.assign(paper=records["paper"].replace("paper 0-1", "$\\frac$")), quick)
    view = Report(model, records, pd.DataFrame(), private=False).write(tmp_path / "r.html", tmp_path)
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "<script>" not in page and "SIMULATED" in page and not re.search('(src|href)="(?!data:)', page)
    names = {path.name for path in tmp_path.iterdir()}
    kinds = ("bar", "beeswarm", "dependence", "decision", "waterfall", "response", "surface", "interactions")
    assert {f"yield_pct-{kind}.{end}" for kind in kinds for end in ("svg", "png")} <= names
    drawn = "".join(path.read_text("utf-8") for path in tmp_path.glob("*.svg"))
    assert "paper 0-2" in drawn and "SECRET" not in drawn + page and "Tl" not in set(view.lines["element"])
