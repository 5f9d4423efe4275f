"""Middleware that holds every request to the rules of access and size, however the bento is started."""

from functools import partial

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from serving.access import Access, Refusal
from serving.settings import Settings

MOST_BYTES = 2_000_000
HEALTH = ("/healthz", "/livez", "/readyz")
SHOWS_PRIVATE = "catalit.shows_private"  # the key, in a request's scope, of the guard's decision
TOO_LARGE = Refusal(413, f"the request is larger than the limit of {MOST_BYTES:,} bytes")
ASK_FOR_TOKEN = {"WWW-Authenticate": 'Basic realm="catalit: give the token as the password"'}
# The page loads nothing from another host, and no other site may frame or embed an answer.
SECURITY_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'",
    ),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-store"),
]


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app = app
        self.access = Access(settings)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"] in HEALTH:
            return await self.app(scope, receive, send)
        if scope["type"] != "http":
            return await send({"type": "websocket.close"})
        send = partial(_send_secured, send)
        request = HTTPConnection(scope)
        if scope["path"] == "/" and "token" in request.query_params:
            return await self.access.sign_in(request)(scope, receive, send)
        has_token = self.access.has_token(request)
        if refusal := self.access.refusal(request, has_token):
            return await _response(refusal)(scope, receive, send)
        body = await _read_body(request, receive)
        if body is None:
            return await _response(TOO_LARGE)(scope, receive, send)
        unread = [{"type": "http.request", "body": body, "more_body": False}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        scope[SHOWS_PRIVATE] = has_token and not self.access.settings.public
        return await self.app(scope, replay, send)


def _response(refusal: Refusal) -> Response:
    headers = ASK_FOR_TOKEN if refusal.status == 401 else None
    return JSONResponse({"error": refusal.reason}, refusal.status, headers)


async def _send_secured(send: Send, message: Message) -> None:
    if message["type"] == "http.response.start":
        message["headers"] = [*message["headers"], *SECURITY_HEADERS]
    await send(message)


async def _read_body(request: HTTPConnection, receive: Receive) -> bytes | None:
    """The body, or None as soon as it is known to pass the limit."""
    declared = request.headers.get("content-length", "0")
    if declared.isdecimal() and int(declared) > MOST_BYTES:
        return None
    body = bytearray()
    while True:
        message = await receive()
        body += message.get("body", b"")
        if len(body) > MOST_BYTES:
            return None
        if not message.get("more_body", False):
            return bytes(body)
