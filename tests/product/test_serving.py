"""The paper's hybrid, trained on the demo's simulated records, from the pipeline to an imported bento."""

import io
import json
import re
from pathlib import Path

import pandas as pd
import pytest

CONDITIONS = [{"power_w": 30, "flow_ml_min": 40, "gap_mm": 2}, {"power_w": 5000, "flow_ml_min": 10}]
RUNS = [{"power_w": 20, "flow_ml_min": 40, "gap_mm": 2, "conversion_pct": 5.4321}]
REQUEST = {"study": "dbd", "conditions": CONDITIONS}


@pytest.fixture(scope="module")
def demo(shell, tmp_path_factory):
    sh = shell.at(tmp_path_factory.mktemp("demo"))
    sh("catalit", "demo", ".")
    params = (
        (sh.folder / "params.yaml")
        .read_text("utf-8")
        .replace("[default, dbd-hybrid]", "[sei-linear, dbd-hybrid]")
    )
    sh.write("params.yaml", params.replace("trials: 10", "trials: 1").replace("folds: 5", "folds: 2"))
    sh.write(".env", "SECRET=1")
    sh.summary = sh("catalit", "run", "dbd").stdout
    sh.bento = json.loads((sh.folder / "build/dbd/current/pointer.json").read_text())["bento"]
    return sh


@pytest.fixture(scope="module")
def elsewhere(demo, tmp_path_factory):
    """An empty BentoML home, with the bento imported."""
    folder = tmp_path_factory.mktemp("elsewhere")
    demo("bentoml", "export", demo.bento, folder / "exported.bento")
    sh = demo.at(folder, BENTOML_HOME=str(folder / "bentoml"))
    sh("bentoml", "import", folder / "exported.bento")
    return sh


@pytest.fixture(scope="module")
def client(demo, elsewhere):
    with elsewhere.serving("bentoml", "serve", demo.bento, "--host", "127.0.0.1") as client:
        yield client


def test_the_best_candidate_is_packaged_and_labelled_simulated(demo, client):
    metrics = json.loads((demo.folder / "metrics/dbd.json").read_text())
    assert (metrics["recipe"], metrics["simulated"], metrics["records"], metrics["groups"]) == (
        "dbd-hybrid",
        True,
        358,
        27,
    )
    assert (
        "358 SIMULATED records" in demo.summary
        and "SIMULATED" in demo("catalit", "models", "show", "dbd").stdout
    )
    assert client.post("/predict", json=REQUEST).json()["simulated"] is True


def test_the_imported_bento_serves_the_numbers_of_catalit_predict(demo, client):
    for name, rows in {"conditions.csv": CONDITIONS, "runs.csv": RUNS}.items():
        pd.DataFrame(rows).to_csv(demo.folder / name, index=False)
    printed = pd.read_csv(
        io.StringIO(demo("catalit", "predict", "dbd", "conditions.csv", "--my-runs", "runs.csv").stdout)
    )
    answer = client.post("/predict", json=REQUEST | {"my_runs": RUNS}).json()
    served = pd.DataFrame(answer["predictions"])
    assert list(served) == list(printed) and answer["model_version"] in demo.summary
    pd.testing.assert_frame_equal(
        served.loc[:, "conversion_pct":], printed.loc[:, "conversion_pct":], rtol=1e-9
    )


def test_the_bento_holds_only_what_serving_needs(elsewhere):
    root = next(Path(elsewhere.env["BENTOML_HOME"], "bentos").glob("*/*/bento.yaml")).parent
    names = [path.relative_to(root).as_posix() for path in root.rglob("*")]
    assert not [
        name for name in names if re.search(r"\.env|params|records/|training|learners|\.parquet", name)
    ]
    assert not re.search(
        "torch|dvc|expectations|scikit|http", (root / "env/python/requirements.txt").read_text()
    )


def test_catalit_serve_listens_on_loopback(demo):
    with demo.serving("catalit", "serve", "dbd") as client:
        assert client.post("/predict", json=REQUEST).json()["predictions"][1]["domain"] == "outside"
        assert {link.laddr.ip for link in client.server.net_connections() if link.status == "LISTEN"} == {
            "127.0.0.1"
        }
        assert "is in use" in demo("catalit", "serve", "dbd", "--port", client.base_url.port, status=1).stderr


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"power_w": -1}, "power_w"),
        ({"power_w": None}, "power_w"),
        ({"gap_mm": float("nan")}, "gap_mm"),
        ({"gap": 2}, "gap"),
        ({"flow_ml_min": "4"}, "flow_ml_min"),
    ],
)
def test_a_bad_value_gets_a_4xx_that_names_its_field(client, change, named):
    body = json.dumps(REQUEST | {"conditions": [CONDITIONS[0] | change]})
    answer = client.post("/predict", content=body, headers={"content-type": "application/json"})
    assert answer.status_code == 422 and named in answer.json()["error"]


def test_own_runs_are_not_logged_and_affect_no_other_request(client):
    before = client.post("/predict", json=REQUEST).json()
    assert client.post("/predict", json=REQUEST | {"my_runs": RUNS}).json() != before
    assert (
        client.post("/predict", json=REQUEST | {"my_runs": [RUNS[0] | {"power_w": 0.01}]}).status_code == 422
    )
    assert client.post("/predict", json=REQUEST).json() == before
    assert "5.4321" not in client.log.read_text()


@pytest.mark.parametrize(
    "header", [{"host": "lab.example"}, {"origin": "https://other.example"}, {"x-forwarded-for": "127.0.0.1"}]
)
def test_other_sites_and_proxies_are_refused(client, header):
    assert client.post("/predict", json=REQUEST, headers=header).status_code == 403


def test_a_body_past_the_limit_is_refused(client):
    assert client.post("/predict", content=b" " * 2_000_001).status_code == 413
    assert client.post("/predict", content=iter([b" " * 1_000_001] * 2)).status_code == 413
