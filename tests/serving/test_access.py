"""Who is answered under each setting, and who is shown private records."""

import pytest

from pipelines.model.archive import read_model, to_bytes
from schemas.errors import CatalitError
from serving.service import served_models
from serving.settings import Settings

TOKEN = "made+up/é"
NEEDED = {"CATALIT_TOKEN": TOKEN}
OWNER = {"CATALIT_OWNER_TOKEN": TOKEN}
PUBLIC = {"CATALIT_PUBLIC": "1"}
BEARER = {"authorization": f"Bearer {TOKEN}".encode()}
REMOTE = {"host": "lab.example"}
ORIGIN = {"origin": "http://lab.example"}
RECORDS = "/studies/dbd/records"
ALL = 14
PUBLIC_ONLY = 10


def outcome(answer):
    """How many records an answer shows, or else its status."""
    return answer.json()["of"] if answer.is_success else answer.status_code


@pytest.mark.parametrize(
    ("settings", "headers", "expected"),
    [
        ({}, {}, PUBLIC_ONLY),
        ({}, {"authorization": "Bearer "}, PUBLIC_ONLY),
        ({}, REMOTE, 403),
        ({}, {"host": "["}, 403),
        ({"CATALIT_TOKEN": " "}, {"authorization": "Bearer  "}, PUBLIC_ONLY),
        (NEEDED, {}, 401),
        (NEEDED, {"authorization": "Basic %%%"}, 401),
        (NEEDED, BEARER | REMOTE, ALL),
        (OWNER, {}, PUBLIC_ONLY),
        (OWNER, {"authorization": "Bearer yesterday"}, PUBLIC_ONLY),
        (OWNER, REMOTE, 403),
        (OWNER, BEARER | REMOTE, ALL),
        (PUBLIC, REMOTE, PUBLIC_ONLY),
        (PUBLIC | NEEDED, REMOTE, 401),
        (PUBLIC | NEEDED, BEARER, PUBLIC_ONLY),
        (NEEDED | {"CATALIT_METRICS_TOKEN": "scraper"}, {"authorization": "Bearer scraper"}, 401),
        # Behind a proxy that rewrites Host, and from other sites.
        (NEEDED, ORIGIN | BEARER, ALL),
        (NEEDED, ORIGIN | BEARER | {"sec-fetch-site": "cross-site"}, 403),
        (PUBLIC, ORIGIN | {"x-catalit-page": "1"}, PUBLIC_ONLY),
        (PUBLIC, ORIGIN | {"sec-fetch-site": "same-origin"}, PUBLIC_ONLY),
        (PUBLIC, ORIGIN | {"x-forwarded-host": "lab.example"}, PUBLIC_ONLY),
        (PUBLIC, ORIGIN, 403),
        (PUBLIC, {"origin": "null"}, 403),
        (PUBLIC, ORIGIN | {"sec-fetch-site": "same-site"}, 403),
        (PUBLIC, ORIGIN | {"authorization": "Bearer anything"}, 403),
    ],
)
def test_who_is_shown_what(connect, with_private, settings, headers, expected):
    assert outcome(connect(with_private(), **settings).get(RECORDS, headers=headers)) == expected


def test_what_a_browser_adds_by_itself_does_not_admit_another_site(connect, with_private):
    client = connect(with_private(), **NEEDED)
    client.auth = ("anyone", TOKEN)
    client.get("/", params={"token": TOKEN})
    assert outcome(client.get(RECORDS)) == ALL
    assert outcome(client.get(RECORDS, headers=ORIGIN)) == 403
    preflight = ORIGIN | {"access-control-request-headers": "x-catalit-page"}
    assert client.options("/predict", headers=preflight).status_code == 403


def test_the_address_is_exchanged_for_a_cookie(connect, with_private):
    client = connect(with_private(), **OWNER)
    assert "set-cookie" not in client.get("/?token=yesterday").headers
    assert outcome(client.get(RECORDS)) == PUBLIC_ONLY

    answer = client.get(f"/?token={TOKEN}")
    assert (answer.status_code, answer.headers["location"]) == (303, "./")
    cookie, *attributes = answer.headers["set-cookie"].split("; ")
    assert attributes == ["HttpOnly", "SameSite=lax"]
    assert "made" not in cookie
    assert outcome(client.get(RECORDS)) == ALL

    restarted = connect(with_private(), CATALIT_OWNER_TOKEN="another")
    assert outcome(restarted.get(RECORDS, headers={"cookie": cookie})) == PUBLIC_ONLY
    over_tls = client.get(f"/?token={TOKEN}", headers={"x-forwarded-proto": "https"})
    assert "Secure" in over_tls.headers["set-cookie"]


@pytest.mark.parametrize(
    ("settings", "token", "admitted"),
    [
        ({}, "", False),
        (NEEDED, "", True),
        (NEEDED | {"CATALIT_METRICS_TOKEN": "scraper"}, "", False),
        (NEEDED | {"CATALIT_METRICS_TOKEN": "scraper"}, "scraper", True),
        (NEEDED | {"CATALIT_METRICS_TOKEN": "scraper"}, TOKEN, True),
        (PUBLIC | {"CATALIT_METRICS_TOKEN": "scraper"}, "", False),
    ],
)
def test_who_may_scrape(connect, with_private, settings, token, admitted):
    headers = REMOTE | {"authorization": f"Bearer {token}".encode()}
    answer = connect(with_private(), **settings).get("/metrics", headers=headers)
    assert (answer.status_code not in (401, 403)) == admitted


@pytest.mark.parametrize(
    "setting", [("CATALIT_WORKERS", "0"), ("CATALIT_WORKERS", "two"), ("CATALIT_PUBLIC_MODEL", "ful")]
)
def test_a_mistyped_setting_is_named(setting):
    name, value = setting
    with pytest.raises(CatalitError, match=f'{name} is "{value}"'):
        Settings.read({name: value})


def test_a_study_with_no_public_model_is_not_served_publicly(with_private, model_files, tmp_path):
    private = tmp_path / "private.zip"
    private.write_bytes(to_bytes(with_private()))
    files = [private, model_files["perovskite"][0]]

    models, notices = served_models(files, Settings.read(PUBLIC))
    assert [model.study.name for model in models] == ["perovskite"]
    assert "dbd is not served publicly" in notices[0]
    assert "CATALIT_PUBLIC_MODEL=full" in notices[0]
    with pytest.raises(CatalitError, match=r"no model to serve.\ndbd is not served"):
        served_models([private], Settings.read(PUBLIC))

    models, notices = served_models([private], Settings.read(PUBLIC | {"CATALIT_PUBLIC_MODEL": "full"}))
    assert models[0].card == read_model(private).card
    assert not notices
