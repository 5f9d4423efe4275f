"""Downloads, from a server that the test starts on loopback."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from curation.store import records
from schemas.errors import CatalitError

DATA = b"DOI,Load (g),Yield (%)\n10.5555/a,1,20\n10.5555/a,1,20\n10.5555/b,2,120\n"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(404 if self.path == "/gone" else 200)
        self.send_header("Content-Length", str(len(DATA)))
        self.end_headers()
        self.wfile.write({"/cut": DATA[:20], "/changed": DATA.replace(b"20", b"21")}.get(self.path, DATA))

    def log_message(self, *_):
        pass


@pytest.fixture
def pin(workspace, monkeypatch):
    monkeypatch.delenv("CATALIT_MIRROR", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("curation.download.BACKOFF_S", 0)
    server = HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

    def declare(path):
        workspace.declaration("toy").write_text(f"""
format: 1
name: toy
title: Toy
fields:
  load_g: {{label: Load, unit: g}}
  yield_pct: {{label: Yield, role: target, unit: "%", max: 100, required: true}}
sources:
  - file: toy.csv
    url: http://127.0.0.1:{server.server_port}{path}
    sha256: {hashlib.sha256(DATA).hexdigest()}
    credit: Made up
    licence: none
""")

    yield declare
    server.shutdown()
    server.server_close()


def test_a_download_is_stored_whole_with_its_faulty_rows_flagged(workspace, cli, pin):
    pin("/good")
    assert records(workspace, "toy").attrs["waiting_for"] == ["toy.csv"]
    assert "is downloaded" in cli("fetch", "toy").stdout
    assert records(workspace, "toy")["excluded"].tolist() == ["", "duplicate", "impossible"]
    assert "is here already" in cli("fetch", "toy").stdout
    (workspace.sources("toy") / "toy.csv").write_bytes(DATA + b"\n")
    with pytest.raises(CatalitError, match="not the pinned file"):
        records(workspace, "toy")
    assert "is downloaded" in cli("fetch", "toy").stdout


@pytest.mark.parametrize(
    ("path", "cause"), [("/changed", "wrong sha256"), ("/cut", "was cut"), ("/gone", "404")]
)
def test_a_failed_download_leaves_nothing(workspace, cli, pin, path, cause):
    pin(path)
    result = cli("fetch", "toy")
    assert result.exit_code == 1
    assert cause in result.stderr
    assert f"{path} as toy.csv in a folder, and name that in CATALIT_MIRROR" in result.stderr
    assert not list(workspace.sources("toy").glob("*"))


def test_the_mirror_comes_first_and_is_checked_too(cli, pin, sheet, monkeypatch):
    pin("/gone")
    monkeypatch.setenv("CATALIT_MIRROR", str(sheet(b"other", "toy.csv").parent))
    assert "wrong sha256" in cli("fetch", "toy").stderr
    sheet(DATA, "toy.csv")
    assert "from the mirror" in cli("fetch", "toy").stdout
