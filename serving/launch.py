"""Serving a workspace's current models, as the bento that would be deployed."""

import os
import socket
import subprocess
import sys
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
    print(f"Serving {tag} at http://{LOOPBACK}:{port}", flush=True)
    command = serve_command(tag, port)
    if os.name == "nt":  # which cannot replace a process
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


def serve_command(what: str, port: int) -> list[str]:
    return [sys.executable, "-m", "bentoml", "serve", what, "--host", LOOPBACK, "--port", str(port)]
