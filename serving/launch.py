"""Serving a workspace's current models, as the bento that would be deployed.

The bento runs in this very process. Under `bentoml serve` it would run in a worker, which outlives a
supervisor that is killed, and keeps the port.
"""

import errno
import os
import secrets
import socket
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from schemas.errors import CatalitError
from schemas.workspace import telemetry
from serving.bento import build_bento
from serving.settings import OWNER_TOKEN, Settings

LOOPBACK = "127.0.0.1"
BACKLOG = 2048
SECONDS_TO_FINISH = 3  # for requests that are under way when it is told to stop


def serve(files: Mapping[str, Path], port: int) -> None:
    """Serve these model files, by study, until interrupted."""
    import uvicorn

    settings = Settings.read()
    address = f"http://{LOOPBACK}:{port}"
    if not settings.token and not settings.public:
        os.environ[OWNER_TOKEN] = secrets.token_hex(24)
        address += f"/?token={os.environ[OWNER_TOKEN]}"
    with _listen(port) as listener:
        tag = build_bento(files)
        app = _load(tag)
        print(f"Serving {tag} at {address}", flush=True)
        if settings.token:  # it may guard more than this service, and our output may go to a log
            print("To sign in there, add /?token= and the token that you set.", flush=True)
        config = uvicorn.Config(
            app,
            backlog=BACKLOG,
            log_level="warning",
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=SECONDS_TO_FINISH,
        )
        uvicorn.Server(config).run(sockets=[listener])


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((LOOPBACK, port), backlog=BACKLOG)
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else "may not be opened by this user"
        raise CatalitError(f"port {port} {cause}; choose another with --port") from None
    # asyncio turns off Nagle's delay of 40 ms only on a socket that names its protocol.
    return socket.socket(proto=socket.IPPROTO_TCP, fileno=listener.detach())


def _load(tag: str) -> Any:
    """A bento's ASGI app, set up as BentoML's worker would."""
    telemetry.silence()
    import bentoml
    from bentoml.serving import ensure_prometheus_dir

    try:
        service = bentoml.load(bentoml.get(tag))
    except bentoml.exceptions.BentoMLException as error:
        raise CatalitError(str(error)) from None
    context = bentoml.server_context
    context.service_name = service.name
    context.bento_name, context.bento_version = tag.split(":")
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = ensure_prometheus_dir()
    return service.to_asgi()
