"""Downloading a file whose checksum is known, with retries, and naming the cause and remedy of a failure.

No message quotes a proxy's address or a library's error, since either may hold the proxy's password.
"""

import hashlib
import math
import re
import socket
import ssl
import time
from collections.abc import Iterator
from contextlib import suppress
from http import HTTPStatus
from typing import TypeVar

import requests
import urllib3

from curation.readers.table import MAX_BYTES
from schemas.errors import CatalitError

Cause = TypeVar("Cause", bound=BaseException)

TIMEOUT_S = (5, 30)  # to connect, and between two pieces of the answer
RETRIES = 3
BACKOFF_S = 0.5  # before the first retry, and doubled for each one after it
LONGEST_RETRY_AFTER_S = 30

_OUT_OF_DATE = {9, 10}  # OpenSSL's X509_V_ERR_CERT_NOT_YET_VALID and _HAS_EXPIRED
_WRONG_NAME = {62, 64}  # its X509_V_ERR_HOSTNAME_MISMATCH and _IP_ADDRESS_MISMATCH
_CUT = (
    ConnectionResetError,
    ConnectionAbortedError,
    BrokenPipeError,
    ssl.SSLEOFError,
    requests.exceptions.ChunkedEncodingError,
)
_LATER = "Try again later"
_SIGN_IN = "Sign in to this network in a browser"
_CHECK_NETWORK = "Check the network, and set HTTPS_PROXY if it has a proxy"
_CHECK_PROXY = "Check HTTPS_PROXY and HTTP_PROXY, which take http://HOST:PORT, or unset them"
_PROXY_PASSWORD = "Set HTTPS_PROXY to http://USER:PASSWORD@HOST:PORT, with the password's symbols %-encoded"
_CA_BUNDLE = "Set REQUESTS_CA_BUNDLE to a PEM file with your institution's root certificate"


class DownloadError(CatalitError):
    """A failed download.

    Attributes:
        retries: how many more attempts are worth making.
        retry_after_s: how long the server asked to be left alone.
        whole_host: whether every other file of the host would fail in the same way.
    """

    def __init__(
        self, cause: str, remedy: str, *, retries: int = 0, retry_after_s: float = 0, whole_host: bool = False
    ) -> None:
        super().__init__(f"{cause}. {remedy}")
        self.retries = retries
        self.retry_after_s = retry_after_s
        self.whole_host = whole_host


class Downloader:
    """Downloads files one after another, and does not wait twice for a host that fails."""

    def __init__(self) -> None:
        self._failures: dict[str, DownloadError] = {}  # by host and port

    def download(self, url: str, sha256: str) -> bytes:
        """The file at `url`, if it has this checksum. Otherwise a DownloadError is raised."""
        host = _host(url)
        earlier = self._failures.pop(host, None)
        if earlier and earlier.whole_host:
            self._failures[host] = earlier
            raise earlier
        try:
            return _get(url, sha256) if earlier else _get_with_retries(url, sha256)
        except DownloadError as error:
            if error.whole_host or error.retries:
                self._failures[host] = error
            raise


def _get_with_retries(url: str, sha256: str) -> bytes:
    """urllib3's own retries end when the headers have come, and so would miss a transfer that is cut."""
    retries = 0
    while True:
        try:
            return _get(url, sha256)
        except DownloadError as error:
            if retries >= error.retries:
                raise
            time.sleep(max(BACKOFF_S * 2**retries, error.retry_after_s))
        retries += 1


def _get(url: str, sha256: str) -> bytes:
    content = bytearray()
    try:
        with requests.get(url, stream=True, timeout=TIMEOUT_S) as response:
            response.raise_for_status()
            for chunk in response.iter_content(1 << 16):
                content += chunk
                if len(content) > MAX_BYTES:
                    break
    except requests.HTTPError:
        raise _refusal(response) from None
    except (OSError, ValueError) as error:  # requests' errors are OSErrors, and a bad address is a ValueError
        failed_url = getattr(getattr(error, "request", None), "url", url)
        failure = _connection_failure(error, _host(failed_url))
        failure.whole_host &= _host(failed_url) == _host(url)  # a redirect's target is another host
        raise failure from None
    if len(content) > MAX_BYTES:
        raise DownloadError(f"it is larger than the limit of {MAX_BYTES / 1e6:g} MB", "Check its address")
    if hashlib.sha256(content).hexdigest() != sha256:
        raise _wrong_content(response, bytes(content))
    return bytes(content)


def _host(url: str) -> str:
    """The host and port, without a user or password."""
    return re.split(r"[/?#]", url.partition("://")[2])[0].rpartition("@")[2]


def _wrong_content(response: requests.Response, content: bytes) -> DownloadError:
    if re.search(rb"(?i)<(!doctype html|html|head|body|script)\b", content[:1024]):
        cause = "a web page came in its place, with the wrong sha256 checksum"
        return DownloadError(cause, f"{_SIGN_IN} if it asks for that, or check the file's address")
    cause = "what came has the wrong sha256 checksum, and was thrown away"
    if "Content-Length" not in response.headers and "Transfer-Encoding" not in response.headers:
        return DownloadError(f"{cause}; it may have been cut short", _LATER, retries=1)
    return DownloadError(cause, "If the file was changed on purpose, declare its new sha256")


def _refusal(response: requests.Response) -> DownloadError:
    status = response.status_code
    host = _host(response.url)
    if status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
        return _proxy_refusal(status, host)
    if status == HTTPStatus.NETWORK_AUTHENTICATION_REQUIRED:
        return DownloadError(f"the network wants a sign-in (HTTP {status})", _SIGN_IN)
    if not _is_temporary(status):
        return DownloadError(f"{host} refused it (HTTP {status})", "Check its address in a browser")
    cause = f"{host} is busy or out of order (HTTP {status})"
    retry_after_s = 0.0
    with suppress(urllib3.exceptions.InvalidHeader):
        retry_after_s = urllib3.Retry().get_retry_after(response.raw) or 0
    if retry_after_s > LONGEST_RETRY_AFTER_S:
        return DownloadError(cause, f"Try again in {math.ceil(retry_after_s / 60)} min", whole_host=True)
    return DownloadError(cause, _LATER, retries=RETRIES, retry_after_s=retry_after_s)


def _is_temporary(status: int) -> bool:
    return status >= 500 or status in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)


def _proxy_refusal(status: int, host: str) -> DownloadError:
    if status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
        cause = f"the proxy wants a valid user name and password (HTTP {status})"
        return DownloadError(cause, _PROXY_PASSWORD, whole_host=True)
    if _is_temporary(status):
        cause = f"the proxy cannot reach {host} (HTTP {status})"
        return DownloadError(cause, _LATER, retries=RETRIES, whole_host=True)
    cause = f"the proxy does not allow {host} (HTTP {status})"
    return DownloadError(cause, "Ask its administrator to allow that host", whole_host=True)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    """An error, then the one that led to it, and so on down to the system's own."""
    while error is not None:
        yield error
        # Behind a proxy, urllib3 keeps the cause only among its error's arguments.
        wrapped = (argument for argument in error.args if isinstance(argument, BaseException))
        error = error.__cause__ or next(wrapped, error.__context__)


def _cause(error: BaseException, kind: type[Cause]) -> Cause | None:
    return next((cause for cause in _causes(error) if isinstance(cause, kind)), None)


def _connection_failure(error: Exception, host: str) -> DownloadError:
    """Name a failure of requests. What means that there is no network at all is not retried."""
    if certificate := _cause(error, ssl.SSLCertVerificationError):
        return _certificate_failure(certificate, host)
    if tunnel := re.search(r"Tunnel connection failed: (\d{3})", str(error)):  # http.client's words
        return _proxy_refusal(int(tunnel[1]), host)
    if any(isinstance(cause, _CUT) for cause in _causes(error)):
        return DownloadError(f"the connection to {host} was cut", _LATER, retries=RETRIES)
    if isinstance(error, requests.exceptions.ProxyError):
        return DownloadError("the proxy cannot be reached", _CHECK_PROXY, whole_host=True)
    if _cause(error, urllib3.exceptions.ReadTimeoutError):
        return DownloadError(f"{host} timed out while answering", _LATER, retries=1, whole_host=True)
    if tls := _cause(error, ssl.SSLError):
        return _tls_failure(tls, host)
    if _cause(error, socket.gaierror):
        return DownloadError(f"the host {host} is unknown", _CHECK_NETWORK, whole_host=True)
    if isinstance(error, requests.ConnectTimeout):
        return DownloadError(f"connecting to {host} timed out", _CHECK_NETWORK, whole_host=True)
    if _cause(error, ConnectionRefusedError):
        return DownloadError(
            f"{host} refused the connection", _CHECK_NETWORK, retries=RETRIES, whole_host=True
        )
    if isinstance(error, requests.ConnectionError):
        return DownloadError(f"{host} cannot be reached", _CHECK_NETWORK, whole_host=True)
    return _unusable_request(error, host)


def _certificate_failure(error: ssl.SSLCertVerificationError, host: str) -> DownloadError:
    if error.verify_code in _OUT_OF_DATE:
        remedy = "Check this computer's date"
    elif error.verify_code in _WRONG_NAME:
        remedy = f"{_SIGN_IN} if it asks for that"
    else:
        remedy = _CA_BUNDLE
    cause = f"the TLS certificate of {host} is not trusted ({error.verify_message.rstrip('.')})"
    return DownloadError(cause, remedy, whole_host=True)


def _tls_failure(error: ssl.SSLError, host: str) -> DownloadError:
    if error.library in ("X509", "PEM"):
        return DownloadError("the file of trusted certificates cannot be read", _CA_BUNDLE, whole_host=True)
    remedy = "A firewall or a sign-in page may be in the way: try the address in a browser"
    return DownloadError(f"TLS with {host} failed ({error.reason})", remedy, whole_host=True)


def _unusable_request(error: Exception, host: str) -> DownloadError:
    """Name a failure that lies in the settings or in what the server sent, and not in the connection."""
    if isinstance(error, requests.TooManyRedirects):
        return DownloadError(f"{host} redirects without end", f"{_SIGN_IN} if it asks for that")
    if "CA certificate bundle" in str(error):  # a plain OSError, in requests' words
        return DownloadError("the file of trusted certificates does not exist", _CA_BUNDLE)
    if "SOCKS" in str(error):
        return DownloadError("the proxy speaks SOCKS", "Install the package pysocks")
    if isinstance(error, ValueError):
        return DownloadError("its address or the proxy's is not valid", _PROXY_PASSWORD)
    return DownloadError(f"the answer of {host} cannot be read ({type(error).__name__})", _LATER)
