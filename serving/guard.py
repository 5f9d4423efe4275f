"""Who may ask, and how much. It is part of the service, so it holds however the bento is started."""

import hmac
import ipaddress
import os
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_BYTES = 2_000_000
HEALTH = ("/healthz", "/livez", "/readyz")
FORWARDING = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")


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


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.token = os.environ.get("CATALIT_TOKEN", "").strip()
        self.public = os.environ.get("CATALIT_PUBLIC", "").lower() in ("1", "true", "yes")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] in HEALTH:
            return await self.app(scope, receive, send)
        refusal = self._refusal(scope, Headers(scope=scope))
        body = None if refusal else await _read(receive)
        if body is None:
            status, reason = refusal or _TOO_LARGE
            return await JSONResponse({"error": reason}, status)(scope, receive, send)
        waiting = [{"type": "http.request", "body": body, "more_body": False}]

        async def replay() -> Message:
            return waiting.pop() if waiting else await receive()

        return await self.app(scope, replay, send)

    def _refusal(self, scope: Scope, headers: Headers) -> tuple[int, str] | None:
        own = {headers.get(name, "").lower() for name in ("host", "x-forwarded-host")} - {""}
        if "origin" in headers and _place(headers["origin"])[1] not in own:
            return 403, "this service does not answer pages of other sites"
        if self.token and not self.public:
            scheme, _, given = headers.get("authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not hmac.compare_digest(
                given.strip().encode(), self.token.encode()
            ):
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
