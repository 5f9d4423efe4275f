"""The paper's hybrid, trained on the demo's simulated records, from the pipeline to an imported bento."""

import io
import json
import re
import shutil
from importlib.util import find_spec
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

CONDITIONS = [{"power_w": 30, "flow_ml_min": 40, "gap_mm": 2}, {"power_w": 5000, "flow_ml_min": 10}]
RUNS = [{"power_w": 20, "flow_ml_min": 40, "gap_mm": 2, "conversion_pct": 5.4321}]
REQUEST = {"study": "dbd", "conditions": CONDITIONS}
HEADER = "formula,T1 (°C),T2 (°C),CO yield (µmol/g)"
HOSTILE = f"Citation,{HEADER}\n=<img src=x> et al. 2020,LaCoO3,1000,700,31\n"
PRIVATE = f"{HEADER}\nGd0.5Sr0.5MnO3,1777,1000,432.1\n"
MATERIAL = {"formula": "Gd0.5Sr0.5MnO3", "reduction_temperature_c": 1777, "splitting_temperature_c": 1000}


@pytest.fixture(scope="module")
def demo(shell, tmp_path_factory):
    sh = shell.at(tmp_path_factory.mktemp("demo"))
    sh("catalit", "demo", ".")
    params = (
        (sh.folder / "params.yaml")
        .read_text("utf-8")
        .replace("[default, dbd-hybrid]", "[sei-linear, dbd-hybrid]")
        .replace("[default, perovskite-forest]", "[default]")
    )
    if not find_spec("torch"):  # the hybrid is then served without its network
        params = params.replace("      pinn: {penalty: 0.001}\n", "")
    sh.write("params.yaml", params.replace("trials: 10", "trials: 1").replace("folds: 5", "folds: 2"))
    sh.write(".env", "SECRET=1")
    sh.summary = sh("catalit", "run", "dbd").stdout
    sh("catalit", "add", "perovskite", sh.write("public.csv", HOSTILE), "--public")
    sh("catalit", "add", "perovskite", sh.write("private.csv", PRIVATE), "--lab", "Secret rig")
    sh("dvc", "repro", "package@perovskite")
    sh.bento = sh("catalit", "bento", "dbd", "perovskite").stdout.strip()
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


def test_catalit_serve_listens_on_loopback(demo, tmp_path):
    with demo.at(demo.folder, BENTOML_HOME=str(tmp_path)).serving("catalit", "serve", "dbd") as client:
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


def test_a_request_is_read_as_a_sheet_is(client):
    def predicted(*runs):
        conditions = {"power_w": 30, "flow_ml_min": 40}
        request = {"study": "dbd", "conditions": [conditions], "my_runs": [conditions | run for run in runs]}
        return client.post("/predict", json=request).json()

    corrected = predicted({"conversion_pct": 20 / 1.4})["predictions"][0]["conversion_pct"]
    apparent = predicted({"conversion_pct": 20, "conversion_basis": "concentration"})
    assert apparent["predictions"][0]["conversion_pct"] == pytest.approx(corrected)
    runs = [{"conversion_pct": conversion} for conversion in (11, 12, 13, 0.012)]
    assert "row 4: conversion_pct is 0.012" in predicted(*runs)["warnings"][0]
    assert "warnings" not in predicted(*(run | {"value_confirmed": True} for run in runs))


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


def test_explain_and_suggest_give_the_numbers_of_the_command_line(demo, client):
    pd.DataFrame(CONDITIONS).to_csv(demo.folder / "rows.csv", index=False)
    goal = {"study": "dbd", "where": ["efficiency >= 8%"], "fixed": {"gap_mm": 2}, "samples": 500}
    cases = [
        ("explain", ["rows.csv"], REQUEST, "explanations", "shap"),
        (
            "suggest",
            ["--where", "efficiency >= 8%", "--fix", "gap=0.2 cm", "--samples", 500],
            goal,
            "suggestions",
            "conversion_pct",
        ),
    ]
    for command, words, body, key, column in cases:
        printed = pd.read_csv(io.StringIO(demo("catalit", command, "dbd", *words).stdout))
        answer = client.post(f"/{command}", json=body).json()
        assert [row[column] for row in answer[key]] == pytest.approx(printed[column].tolist(), rel=1e-9)
        assert answer["model_version"] in demo.summary


@pytest.mark.parametrize(
    ("path", "body", "named"),
    [
        ("/predict", {"study": "perovskite", "conditions": [MATERIAL | {"formula": "BaTi03"}]}, "formula"),
        ("/predict", REQUEST | {"conditions": CONDITIONS * 2501}, "conditions"),
        ("/suggest", {"study": "dbd", "samples": 100_001}, "samples"),
        ("/suggest", {"study": "dbd", "where": ["print(1)"]}, "not a constraint"),
        ("/explain", REQUEST | {"conditions": CONDITIONS * 3}, "conditions"),
    ],
)
def test_bad_formulas_and_sizes_past_the_limits_are_refused(client, path, body, named):
    answer = client.post(path, json=body)
    assert answer.status_code == 422 and named in answer.json()["error"]


def test_health_metrics_and_the_card(client):
    client.post("/predict", json=REQUEST)
    assert 'endpoint="/predict"' in client.get("/metrics").text and client.get("/healthz").is_success
    assert client.get("/made-up").status_code == 404 and "made-up" not in client.get("/metrics").text
    assert client.get("/metrics", headers={"host": "lab.example"}).status_code == 403
    assert client.get("/studies/dbd/card").json()["data"]["records"] == 358


def test_with_a_token_every_request_needs_it(demo, elsewhere):
    guarded = elsewhere.at(elsewhere.folder, CATALIT_TOKEN="made-up")
    with guarded.serving("bentoml", "serve", demo.bento, "--host", "127.0.0.1") as client:
        client.headers["host"] = "lab.example"
        assert {client.get(path).status_code for path in ("/", "/studies", "/metrics", "/docs.json")} == {401}
        assert client.get("/studies", auth=("", "wrong")).status_code == 401
        assert client.get("/", auth=("anyone", "made-up")).is_success
        assert (
            "Secret rig"
            in client.get("/studies/perovskite/records", headers={"authorization": "Bearer made-up"}).text
        )


def test_a_public_service_shows_no_private_record(demo, elsewhere):
    public = elsewhere.at(elsewhere.folder, CATALIT_PUBLIC="1")
    with public.serving("bentoml", "serve", demo.bento, "--host", "127.0.0.1") as client:
        client.headers["host"] = "lab.example"
        answers = [client.get(f"/studies{path}") for path in ("", "/perovskite/card", "/perovskite/records")]
        answers.append(client.post("/suggest", json={"study": "perovskite", "count": 50, "samples": 3000}))
        near = client.post("/predict", json={"study": "perovskite", "conditions": [MATERIAL], "nearest": 10})
        assert all(answer.is_success for answer in answers)
        shown = "".join([*(answer.text for answer in answers), json.dumps(near.json()["nearest"])])
        assert not re.search(r"Secret|Gd|\b1777\b|\b432\.1\b", shown)


def test_schemathesis_finds_no_server_error(demo, client):
    address = str(client.base_url.join("/docs.json"))
    options = ("--checks", "not_a_server_error", "--phases", "fuzzing", "--max-examples", 12, "--seed", 1)
    done = demo(
        "schemathesis", "run", address, *options, "--suppress-health-check", "all", "--request-timeout", 120
    )
    assert "/suggest" in client.get("/docs.json").json()["paths"] and "passed" in done.stdout


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        pytest.skip("needs Chromium or Chrome on PATH")
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser, client):
    page, asked, faults = browser.new_page(viewport={"width": 375, "height": 700}), [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("pageerror", lambda error: faults.append(error))
    expect.set_options(timeout=30_000)
    page.goto(str(client.base_url))
    expect(page.locator("#why .effects")).to_be_visible()
    yield page
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert not faults and all(url.startswith((str(client.base_url), "blob:", "data:")) for url in asked)
    page.close()


def downloaded(page, label):
    with page.expect_download() as download:
        page.get_by_role("button", name=f"Download {label}", exact=True).press("Enter")
    return pd.read_csv(download.value.path())


def test_the_page_predicts_by_keyboard_and_adapts_to_pasted_runs(page, client):
    page.get_by_role("combobox", name="Discharge power (W)").focus()
    for text in ("0,03 kW", "40", "", "2", "", ""):
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.press("Delete")
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#why:not(.stale)")).to_contain_text("Discharge power: 30 W")
    plain = client.post("/predict", json=REQUEST | {"conditions": CONDITIONS[:1]}).json()["predictions"][0]
    assert downloaded(page, "prediction")["conversion_pct"][0] == pytest.approx(
        plain["conversion_pct"], rel=1e-12
    )
    expect(page.locator("[data-name=conversion_pct]")).to_have_text(f"{plain['conversion_pct']:.3g} %")

    page.locator("#pasted").fill("Power (W)\tFlow (mL/min)\tGap (mm)\tConversion (%)\n20\t40\t2\t5,4321")
    page.get_by_role("button", name="Use these runs").click()
    expect(page.locator("#chart .own")).to_have_count(1)
    adapted = client.post("/predict", json=REQUEST | {"my_runs": RUNS}).json()["predictions"][0]
    assert downloaded(page, "prediction")["conversion_pct"][0] == pytest.approx(
        adapted["conversion_pct"], rel=1e-9
    )

    page.get_by_role("button", name="Suggest").click()
    expect(page.locator("#suggestions tbody tr")).to_have_count(5)
    sheet = downloaded(page, "sheet to fill in")
    assert sheet["conversion_pct"].isna().all() and (sheet["gap_mm"] == 2).all()
    page.locator("#upload").set_input_files(
        {
            "name": "next.csv",
            "mimeType": "text/csv",
            "buffer": sheet.assign(conversion_pct=9).to_csv(index=False).encode(),
        }
    )
    expect(page.locator("#chart .own")).to_have_count(5)


def test_the_page_shows_faults_beside_their_fields_and_keeps_text_as_text(page):
    page.get_by_label("Study").select_option("perovskite")
    expect(page.locator("#why")).to_contain_text("mol%")
    for name, text in {"formula": "LaCo03", "reduction_temperature_c": "900-1000"}.items():
        page.locator(f"#in-{name}").fill(text)
    page.get_by_role("button", name="Predict", exact=True).click()
    expect(page.locator("#fault-formula")).to_contain_text("zero typed")
    expect(page.locator("#fault-reduction_temperature_c")).to_contain_text("range")
    expect(page.locator("#in-formula")).to_be_focused()
    for box in page.locator("#fields input").all():
        box.fill("")
    for name, text in {
        "formula": "LaCoO₃",
        "reduction_temperature_c": "1273 K",
        "splitting_temperature_c": "700",
    }.items():
        page.locator(f"#in-{name}").fill(text)
    page.keyboard.press("Enter")
    expect(page.locator("#nearest")).to_contain_text("=<img src=x> et al. 2020")
    assert downloaded(page, "nearest records")["paper"][0] == "'=<img src=x> et al. 2020"


def test_formulas_are_ranked_as_the_docs_show(demo):
    candidates = "docs/examples/perovskites.csv"
    words = ("--set", "T1=1400 °C", "--set", "T2=1000 °C", "--rank")
    ranked = pd.read_csv(io.StringIO(demo("catalit", "predict", "perovskite", candidates, *words).stdout))
    assert len(ranked) == 5 and ranked["co_yield_umol_g"].is_monotonic_decreasing
    assert ranked.iloc[-1][["formula", "formula as typed"]].tolist() == [
        "La0.8Ba0.2Mn0.5Co0.5O3",
        "(La0.8Ba0.2)(Mn0.5Co0.5)O3",
    ]
