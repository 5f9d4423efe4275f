"""Without the token, no answer depends on the private records but through the fitted model."""

import pytest

OWNER = {"CATALIT_OWNER_TOKEN": "made-up"}
BEARER = {"authorization": "Bearer made-up"}
ROW = {"power_w": 30, "flow_ml_min": 40, "packing": "secret beads"}
SLIP = {"power_w": 30, "flow_ml_min": 40, "conversion_pct": 0.00001}
REQUESTS = {
    "/studies": None,
    "/studies/dbd/records": None,
    "/predict": {"conditions": [ROW], "nearest": 10, "my_runs": [SLIP, SLIP | {"conversion_pct": 12}]},
    "/explain": {"conditions": [ROW]},
    "/suggest": {"samples": 200, "count": 5},
}
SECRETS = {"paper": "Secret rig", "power_w": 777, "packing": "SECRET Beads", "conversion_pct": 3.21}


def ask(client, path, headers=None):
    body = REQUESTS[path]
    if body is None:
        return client.get(path, headers=headers)
    return client.post(path, json=body | {"study": "dbd"}, headers=headers)


@pytest.fixture(scope="module")
def clients(connect, with_private):
    """Of two services whose models differ only in what their private records say."""
    return connect(with_private(), **OWNER), connect(with_private(**SECRETS), **OWNER)


@pytest.mark.parametrize("path", REQUESTS)
def test_only_answers_with_the_token_tell_private_records_apart(clients, path):
    shown = [ask(client, path, BEARER).json() for client in clients]
    withheld = [ask(client, path).raise_for_status().json() for client in clients]
    assert shown[0] != shown[1]
    assert withheld[0] == withheld[1]


def test_a_slip_is_measured_against_public_records(clients):
    withheld = ask(clients[1], "/predict").json()
    assert withheld["private_withheld"]
    assert withheld["warnings"] != ask(clients[1], "/predict", BEARER).json()["warnings"]


def test_predictions_are_the_full_models_also_with_stored_runs(clients):
    records = clients[0].get("/studies/dbd/records", headers=BEARER).json()["records"]
    hidden = ("record_id", "paper", "lab", "location", "private")
    runs = [{name: cell for name, cell in record.items() if name not in hidden} for record in records]
    body = {"study": "dbd", "conditions": [ROW], "my_runs": runs}
    withheld, shown = (clients[0].post("/predict", json=body, headers=h).json() for h in (None, BEARER))
    assert withheld["predictions"] == shown["predictions"]


def test_the_card_keeps_its_extents_for_the_token(clients):
    card = clients[0].get("/studies/dbd/card").json()
    assert (card["domain"], card["selected"], card["data"]["sha256"]) == ({}, [], None)
    assert clients[0].get("/studies/dbd/card", headers=BEARER).json()["domain"]["power_w"]["min"] == 10


def test_a_lab_with_private_records_is_not_named_beside_its_papers(connect, with_private):
    model = with_private(rows=slice(0, 1))
    model.records["lab"][model.records["lab"] == model.records["lab"][0]] = "Secret rig"
    client = connect(model, **OWNER)
    for path in ("/studies/dbd/records", "/predict"):
        assert "Secret rig" in ask(client, path, BEARER).text
        assert "Secret rig" not in ask(client, path).raise_for_status().text


def test_a_study_of_private_records_alone_still_predicts(connect, with_private):
    client = connect(with_private(rows=slice(None), **SECRETS))
    answers = {path: ask(client, path) for path in REQUESTS}
    assert answers["/predict"].json()["nearest"] == []
    assert answers["/studies"].json()["studies"][0]["fields"]["power_w"]["range"] is None
    assert "takes the service's token" in answers["/explain"].json()["error"]
    assert "are private; fix or bound it" in answers["/suggest"].json()["error"]
    bounds = {"power_w": [10, 50], "flow_ml_min": [20, 50]}
    search = client.post("/suggest", json={"study": "dbd", "bounds": bounds, "samples": 200})
    assert 10 <= search.json()["suggestions"][0]["power_w"] <= 50
