"""Who may ask, and how much. It is part of the service, so it holds however the bento is started."""

import base64
import hmac
import ipaddress
import os
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_BYTES = 2_000_000
HEALTH = ("/healthz", "/livez", "/readyz")
FORWARDING = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")
_ASK = {"WWW-Authenticate": 'Basic realm="catalit: give the token as the password"'}
# The page loads nothing from another host, and no other site may frame or embed an answer.
_SEAL = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
    ),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-store"),
]


def _is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def _place(address: str) -> tuple[str | None, str]:
    """The host name of an address, and the host with its port."""
    try:
        parts = urlsplit(address)
        return parts.hostname, parts.netloc.lower()
    except ValueError:
        return None, ""


def is_local(scope: Scope, headers: Headers) -> bool:
    """From this machine, not through a proxy, and not from a page whose name was pointed at this machine."""
    peer = (scope.get("client") or ("", 0))[0]
    forwarded = any(name in headers for name in FORWARDING)
    return _is_loopback(peer) and _is_loopback(_place(f"//{headers.get('host', '')}")[0]) and not forwarded


def is_public() -> bool:
    return os.environ.get("CATALIT_PUBLIC", "").strip().lower() in ("1", "true", "yes")


def _token_in(headers: Headers) -> bytes:
    """A program sends it as a bearer token. A browser asks its user for it, as the password."""
    scheme, _, given = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "basic":
        with suppress(ValueError):
            return base64.b64decode(given).partition(b":")[2]
    return given.strip().encode("latin-1") if scheme.lower() == "bearer" else b""


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.token = os.environ.get("CATALIT_TOKEN", "").strip()
        self.public = is_public()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"] in HEALTH:
            return await self.app(scope, receive, send)
        if scope["type"] != "http":
            return await send({"type": "websocket.close"})
        refusal = self._refusal(scope, Headers(scope=scope))
        body = None if refusal else await _read(receive)
        if body is None:
            status, reason = refusal or _TOO_LARGE
            return await JSONResponse({"error": reason}, status, _ASK if status == 401 else None)(
                scope, receive, send
            )
        waiting = [{"type": "http.request", "body": body, "more_body": False}]

        async def replay() -> Message:
            return waiting.pop() if waiting else await receive()

        async def sealed(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_SEAL]
            await send(message)

        return await self.app(scope, replay, sealed)

    def _refusal(self, scope: Scope, headers: Headers) -> tuple[int, str] | None:
        own = {headers.get(name, "").lower() for name in ("host", "x-forwarded-host")} - {""}
        if "origin" in headers and _place(headers["origin"])[1] not in own:
            return 403, "this service does not answer pages of other sites"
        if self.token:
            if not hmac.compare_digest(_token_in(headers), self.token.encode()):
                return 401, "send this service's token as `Authorization: Bearer TOKEN`"
        elif not self.public and not is_local(scope, headers):
            return (
                403,
                "this service answers only its own machine; its owner can set "
                "CATALIT_TOKEN or CATALIT_PUBLIC=1",
            )
        length = headers.get("content-length", "0")
        return _TOO_LARGE if length.isdecimal() and int(length) > MOST_BYTES else None


_TOO_LARGE = 413, f"the request is larger than the limit of {MOST_BYTES:,} bytes"


async def _read(receive: Receive) -> bytes | None:
    """The body, or None as soon as it passes the limit."""
    body, more = bytearray(), True
    while more:
        message = await receive()
        body += message.get("body", b"")
        if len(body) > MOST_BYTES:
            return None
        more = message.get("more_body", False)
    return bytes(body)
