"""Making a workspace from the template."""

import shutil
from pathlib import Path

from catalit.git import git
from catalit.upgrading.versions import record_template
from schemas.errors import CatalitError
from schemas.workspace import Workspace

# A wheel holds these beside this file (see pyproject.toml). A checkout is its own template.
TEMPLATE = (
    "dvc.yaml",
    "params.yaml",
    ".dvcignore",
    ".gitattributes",
    ".gitignore",
    ".dvc/config",
    ".dvc/.gitignore",
    ".dvc/plots",
    "data/studies",
    "data/records",
    "data/private/.gitignore",
    "data/kinetics",
    "docs/examples",
)


def template_files() -> dict[str, str]:
    """The text of each file that a new workspace gets, by its path."""
    packaged = Path(__file__).with_name("template")
    root = packaged if packaged.is_dir() else Path(__file__).resolve().parents[1]
    paths = []
    for name in TEMPLATE:  # a file, or a folder whose hidden files are left out
        paths += [root / name, *sorted((root / name).rglob("[!.]*"))]
    return {path.relative_to(root).as_posix(): path.read_text("utf-8") for path in paths if path.is_file()}


def copy_template(folder: Path) -> Workspace:
    """Make a workspace, as yet without git, in a folder that is new or empty."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CatalitError(f"{folder} is not an empty folder; name a new one")
    if not shutil.which("git"):
        raise CatalitError("a workspace needs git; install it first")
    files = template_files()
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    workspace = Workspace(folder.resolve())
    record_template(workspace, files)
    return workspace


def start_history(workspace: Workspace) -> None:
    """A first commit, which DVC's experiments and diffs need."""
    has_author = all(git(workspace, "config", key).stdout.strip() for key in ("user.name", "user.email"))
    author = () if has_author else ("-c", "user.name=catalit", "-c", "user.email=catalit@localhost")
    steps = [("init",), ("add", "--all"), (*author, "commit", "--message", "Start a catalit workspace")]
    for arguments in steps:
        step = git(workspace, *arguments)
        if step.returncode:
            raise CatalitError(
                f"{workspace.root} was made, but git could not start its history: {step.stderr.strip()}"
            )
