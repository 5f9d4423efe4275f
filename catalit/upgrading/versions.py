"""A workspace's version, and the template that it was made from.

`.catalit/version` holds the number. `.catalit/template.yaml` holds the template's files as they were, so
that an upgrade can tell the user's edits from ours.
"""

from pathlib import Path

from schemas.errors import CatalitError
from schemas.workspace import Workspace
from schemas.workspace.files import write_whole

# Raise it with every change to the template but a new paper. A test holds the two together.
VERSION = 2
# Workspaces of version 1 recorded neither, so their template is kept here.
_TEMPLATE_1 = Path(__file__).with_name("template-1.yaml")
_HEADING = "# What catalit gave this workspace, which `catalit upgrade` compares with it. Do not edit.\n"


def _folder(workspace: Workspace) -> Path:
    return workspace.root / ".catalit"


def version_of(workspace: Workspace) -> int:
    """A checkout of catalit is its own template, and so always up to date."""
    path = _folder(workspace) / "version"
    if not path.exists():
        return VERSION if (workspace.root / "catalit" / "stamp.py").exists() else 1
    text = path.read_text("utf-8").strip()
    if not text.isdecimal():
        raise CatalitError(f"{path} must hold one number; restore it with git")
    if int(text) > VERSION:
        raise CatalitError("a newer catalit has made or upgraded this workspace; install that one")
    return int(text)


def upgrade_note(workspace: Workspace) -> str | None:
    if version_of(workspace) == VERSION:
        return None
    return "note: an older catalit made this workspace; `catalit upgrade` brings it up to date"


def recorded_template(workspace: Workspace) -> dict[str, str]:
    """The text of each of the template's files, by its path, as it was at the last upgrade."""
    import yaml

    path = _TEMPLATE_1 if version_of(workspace) == 1 else _folder(workspace) / "template.yaml"
    return yaml.load(path.read_bytes(), yaml.CSafeLoader)


def record_template(workspace: Workspace, files: dict[str, str]) -> None:
    """Mark the workspace as of today's version. An upgrade does this last, so that it can be run again."""
    import yaml

    text = yaml.dump(files, Dumper=yaml.CSafeDumper, default_style="|", allow_unicode=True)
    write_whole(_folder(workspace) / "template.yaml", (_HEADING + text).encode())
    write_whole(_folder(workspace) / "version", f"{VERSION}\n".encode())
