"""Serving a workspace's current models, as the bento that would be deployed."""

import socket
from collections.abc import Sequence

from pipelines import registry
from schemas.errors import CatalitError
from schemas.workspace import Workspace
from serving.bento import build_bento

LOOPBACK = "127.0.0.1"


def serve(workspace: Workspace, studies: Sequence[str], port: int) -> None:
    """Until interrupted."""
    files = {study: registry.current_file(workspace, study) for study in studies}
    with socket.socket() as probe:
        if probe.connect_ex((LOOPBACK, port)) == 0:
            raise CatalitError(f"port {port} is in use; choose another with --port")
    tag = build_bento(files)
    from bentoml_cli.cli import cli

    print(f"Serving {tag} at http://{LOOPBACK}:{port}", flush=True)
    cli(["serve", tag, "--host", LOOPBACK, "--port", str(port)])
