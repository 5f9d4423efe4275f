"""Calling git in a workspace."""

import subprocess

from schemas.workspace import Workspace


def git(workspace: Workspace, *arguments: str) -> subprocess.CompletedProcess[str]:
    """Run git, and capture its output. A failure is left to the caller."""
    return subprocess.run(
        ["git", *arguments], cwd=workspace.root, capture_output=True, encoding="utf-8", errors="replace"
    )
