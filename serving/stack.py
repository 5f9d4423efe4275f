"""Two changes to BentoML's own middleware, for which it has no setting. Both keep memory flat."""

from collections.abc import Collection
from typing import Any

from starlette.types import ASGIApp, Receive, Scope, Send

UNKNOWN = "/unknown"


class Rearranged:
    """Middleware that makes the changes when the service starts, since ours lies inside BentoML's."""

    def __init__(self, app: ASGIApp, paths: Collection[str]) -> None:
        self.app = app
        self.paths = paths

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            outermost = scope["app"].middleware_stack
            _drop_timeout(outermost)
            outermost.app = self._with_known_paths(outermost.app)
        await self.app(scope, receive, send)

    def _with_known_paths(self, app: ASGIApp) -> ASGIApp:
        """Its metrics keep a series for every path that anyone has asked for."""

        async def call(scope: Scope, receive: Receive, send: Send) -> None:
            await app(scope if scope.get("path") in self.paths else {**scope, "path": UNKNOWN}, receive, send)

        return call


def _drop_timeout(layer: Any) -> None:
    """It holds on to every request until the time runs out. Our own limits bound the work."""
    while inner := getattr(layer, "app", None):
        if type(inner).__name__ == "TimeoutMiddleware":
            layer.app = inner.app
        layer = inner
