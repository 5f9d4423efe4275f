"""Retries and the names of faults, against servers and a proxy that the tests start on loopback."""

import base64
import errno
import hashlib
import os
import select
import socket
import ssl
import threading
import traceback
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
import trustme

from curation import download
from curation.download import Downloader, DownloadError

CONTENT = b"DOI,Yield (%)\n10.5555/a,20\n10.5555/b,30\n"
SHA256 = hashlib.sha256(CONTENT).hexdigest()
SILENCE = None


def answer(status=200, body=CONTENT, header=""):
    return f"HTTP/1.0 {status} Status\r\n{header}Content-Length: {len(body)}\r\n\r\n".encode() + body


GOOD = answer()


class Handler(BaseHTTPRequestHandler):
    """Sends its server's answers in turn, and then the last one for ever. As a proxy, it wants a password."""

    def do_GET(self):
        self.server.requests += 1
        reply = self.server.answers[min(self.server.requests, len(self.server.answers)) - 1]
        if reply is SILENCE:
            self.rfile.read()
        else:
            self.wfile.write(reply)

    def do_CONNECT(self):
        if self.headers["Proxy-Authorization"] != f"Basic {base64.b64encode(b'ada:s3cret#').decode()}":
            return self.do_GET()
        self.wfile.write(b"HTTP/1.0 200 Connected\r\n\r\n")
        port = int(self.path.rpartition(":")[2])
        with socket.create_connection(("127.0.0.1", port)) as origin, suppress(OSError):
            other_end = {origin: self.connection, self.connection: origin}
            while True:
                sender = select.select(list(other_end), [], [])[0][0]
                if not (chunk := sender.recv(1 << 16)):
                    return None
                other_end[sender].sendall(chunk)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The pauses between attempts, which are noted and not sat out, with no proxy or bundle set."""
    for name in list(os.environ):
        if name.lower().endswith(("_proxy", "_ca_bundle")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("no_proxy", "example.invalid")  # so that the system's proxy is not looked up
    seconds = []
    monkeypatch.setattr(download, "time", SimpleNamespace(sleep=seconds.append))
    return seconds


@pytest.fixture
def serve():
    with ExitStack() as stack:

        def start(*answers, certificate=None):
            server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
            server.answers = answers
            server.requests = 0
            server.host = f"127.0.0.1:{server.server_port}"
            server.url = f"{'https' if certificate else 'http'}://{server.host}/file.csv"
            if certificate:
                context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
                certificate.configure_cert(context)
                server.socket = context.wrap_socket(server.socket, server_side=True)
            threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
            stack.callback(server.shutdown)
            return server

        yield start


@pytest.fixture
def closed_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        port = reserved.getsockname()[1]
    return f"127.0.0.1:{port}"


@pytest.fixture
def authority(tmp_path, monkeypatch):
    """A certificate authority that REQUESTS_CA_BUNDLE trusts."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "root.pem")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "root.pem"))
    return authority


def failure(url, downloader=None):
    """The message of a download that fails. Not even its traceback may show the proxy's credentials."""
    with pytest.raises(DownloadError) as raised:
        (downloader or Downloader()).download(url, SHA256)
    printed = "".join(traceback.format_exception(raised.value, limit=0))
    assert "s3cret" not in printed and "ada:" not in printed
    return str(raised.value)


@pytest.mark.parametrize(
    "fault",
    [
        *(pytest.param(answer(status), id=str(status)) for status in (408, 429, 500, 502, 503, 504)),
        pytest.param(b"", id="no answer"),
        pytest.param(GOOD[:-10], id="cut"),
        pytest.param(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n20\r\nDOI", id="cut chunk"),
        pytest.param(answer(503, header="Retry-After: soon\r\n"), id="unreadable Retry-After"),
    ],
)
@pytest.mark.parametrize("scheme", ["http", "https"])
def test_a_passing_fault_is_retried_with_back_off(serve, authority, waits, fault, scheme):
    certificate = authority.issue_cert("127.0.0.1") if scheme == "https" else None
    server = serve(fault, fault, fault, GOOD, certificate=certificate)
    assert Downloader().download(server.url, SHA256) == CONTENT
    assert waits == [0.5, 1, 2]


def test_a_short_retry_after_is_obeyed_and_a_long_one_is_reported(serve, waits):
    server = serve(answer(429, header="Retry-After: 7\r\n"), answer(429, header="Retry-After: 600\r\n"))
    assert "(HTTP 429). Try again in 10 min" in failure(server.url)
    assert waits == [7]


@pytest.mark.parametrize(
    ("reply", "message", "requests"),
    [
        (answer(404), "refused it (HTTP 404)", 1),
        (answer(503), "busy or out of order (HTTP 503)", 4),
        (GOOD[:-10], "was cut", 4),
        (b"HTTP/1.0 200 OK\r\n\r\nDOI", "may have been cut short", 2),
        (answer(body=b"DOI\n"), "declare its new sha256", 1),
        (answer(body=b"\n<!DOCTYPE html><title>Guest Wi-Fi</title>"), "wrong sha256 checksum. Sign in", 1),
        (answer(511), "Sign in", 1),
        (answer(302, header="Location: /again\r\n"), "redirects without end", 31),
        (answer(header="Content-Encoding: gzip\r\n"), "cannot be read", 1),
        (answer(body=b"0" * 2000), "larger than the limit of 0.001 MB", 1),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_a_lasting_fault_is_named(serve, monkeypatch, reply, message, requests):
    monkeypatch.setattr(download, "MAX_BYTES", 1000)
    server = serve(reply)
    assert message in failure(server.url)
    assert server.requests == requests


def test_a_silent_server_is_tried_twice_and_then_left(serve, monkeypatch, waits):
    monkeypatch.setattr(download, "TIMEOUT_S", (5, 0.05))
    server = serve(SILENCE)
    downloader = Downloader()
    for _ in range(2):
        assert "timed out while answering" in failure(server.url, downloader)
    assert waits == [0.5]


def test_a_host_that_has_just_failed_gets_one_attempt_until_it_recovers(serve):
    server = serve(*[answer(503)] * 5, GOOD, answer(503), GOOD)
    downloader = Downloader()
    failure(server.url, downloader)
    failure(server.url, downloader)
    assert server.requests == 5
    for _ in range(2):
        assert downloader.download(server.url, SHA256) == CONTENT


def test_a_missing_file_or_a_dead_redirect_is_not_held_against_the_host(serve, closed_port):
    server = serve(answer(404), answer(302, header=f"Location: http://{closed_port}/\r\n"))
    downloader = Downloader()
    assert "404" in failure(server.url, downloader)
    assert f"{closed_port} refused the connection" in failure(server.url, downloader)
    server.answers = [GOOD]
    assert downloader.download(server.url, SHA256) == CONTENT


def test_a_refused_connection_is_retried_for_the_first_file_only(closed_port, waits):
    downloader = Downloader()
    for name in ("first", "second"):
        assert "refused the connection" in failure(f"http://{closed_port}/{name}", downloader)
    assert waits == [0.5, 1, 2]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (socket.gaierror(socket.EAI_NONAME, "unknown"), "the host data.invalid is unknown"),
        (socket.gaierror(socket.EAI_AGAIN, "no resolver"), "the host data.invalid is unknown"),
        (OSError(errno.ENETUNREACH, "no route"), "data.invalid cannot be reached"),
        (TimeoutError(), "connecting to data.invalid timed out"),
    ],
)
def test_with_no_network_a_host_is_tried_once(monkeypatch, fault, message):
    attempts = []

    def connect(address, *_, **__):
        attempts.append(address)
        raise fault

    monkeypatch.setattr("urllib3.util.connection.create_connection", connect)
    downloader = Downloader()
    for name in ("first", "second", "third"):
        assert message in failure(f"https://data.invalid/{name}", downloader)
    assert attempts == [("data.invalid", 443)]


def test_each_fault_of_a_certificate_has_its_own_remedy(serve, authority, waits):
    long_ago = {"not_before": datetime(2001, 1, 1, tzinfo=UTC), "not_after": datetime(2002, 1, 1, tzinfo=UTC)}
    certificates = {
        "Set REQUESTS_CA_BUNDLE": trustme.CA().issue_cert("127.0.0.1"),
        "Check this computer's date": authority.issue_cert("127.0.0.1", **long_ago),
        "Sign in": authority.issue_cert("portal.invalid"),
    }
    for remedy, certificate in certificates.items():
        message = failure(serve(GOOD, certificate=certificate).url)
        assert "is not trusted" in message and remedy in message
    assert waits == []


def test_a_bundle_that_is_missing_or_not_pem_is_named(serve, authority, tmp_path):
    url = serve(GOOD, certificate=authority.issue_cert("127.0.0.1")).url
    bundle = tmp_path / "root.pem"
    bundle.write_bytes(ssl.PEM_cert_to_DER_cert(bundle.read_text()))
    assert "cannot be read. Set REQUESTS_CA_BUNDLE to a PEM file" in failure(url)
    bundle.unlink()
    assert "does not exist. Set REQUESTS_CA_BUNDLE" in failure(url)


def test_a_server_that_does_not_speak_tls_is_named(serve, monkeypatch, waits):
    def greet(handler):
        handler.connection.recv(1 << 16)
        handler.wfile.write(GOOD)

    monkeypatch.setattr(Handler, "handle", greet)
    host = serve().host
    assert f"TLS with {host} failed" in failure(f"https://{host}/file.csv")
    assert waits == []


def test_a_proxy_with_its_password_carries_the_file(serve, authority, monkeypatch):
    origin = serve(GOOD, certificate=authority.issue_cert("127.0.0.1"))
    proxy = serve(answer(407))
    monkeypatch.setenv("https_proxy", f"http://{proxy.host}")
    assert "wants a valid user name and password" in failure(origin.url)
    monkeypatch.setenv("https_proxy", f"http://ada:s3cret%23@{proxy.host}")
    assert Downloader().download(origin.url, SHA256) == CONTENT
    monkeypatch.delenv("REQUESTS_CA_BUNDLE")
    assert "Set REQUESTS_CA_BUNDLE" in failure(origin.url)


@pytest.mark.parametrize(
    ("scheme", "status", "message", "requests"),
    [
        ("http", 407, "wants a valid user name and password", 1),
        ("https", 407, "wants a valid user name and password", 1),
        ("https", 403, "the proxy does not allow data.invalid", 1),
        ("https", 502, "the proxy cannot reach data.invalid", 4),
    ],
)
def test_a_proxys_refusal_is_named(serve, monkeypatch, scheme, status, message, requests):
    proxy = serve(answer(status))
    monkeypatch.setenv(f"{scheme}_proxy", f"http://ada:s3cret@{proxy.host}")
    assert message in failure(f"{scheme}://data.invalid/file.csv")
    assert proxy.requests == requests


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("http://ada:s3cret@{}", "the proxy cannot be reached"),
        ("http://ada:s3cret#@{}", "%-encoded"),
        ("http://ada:s3cret/1@{}", "%-encoded"),
        ("http://ada:s3cret€@{}", "%-encoded"),
        ("ftp://ada:s3cret@{}", "is not valid"),
    ],
)
def test_an_unusable_proxy_is_named_without_its_password(closed_port, monkeypatch, waits, address, message):
    monkeypatch.setenv("https_proxy", address.format(closed_port))
    assert message in failure(f"https://{closed_port}/file.csv")
    assert waits == []
