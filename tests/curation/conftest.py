import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from catalit.cli import app
from curation.check import check
from curation.harmonize.findings import describe
from curation.harmonize.sheets import Options
from curation.request import Request
from schemas.workspace import Workspace

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    """The shipped declarations and records, in a folder that is also the current one."""
    root = tmp_path / "workspace"
    for folder in ("studies", "records"):
        shutil.copytree(CHECKOUT / "data" / folder, root / "data" / folder)
    (root / "params.yaml").write_text(
        "# Studies\nstudies:\n  dbd: {recipes: [default], include: []}  # ours\n"
    )
    monkeypatch.chdir(root)
    return Workspace(root)


@pytest.fixture
def sheet(tmp_path):
    """Writes text or bytes to a file, and gives its path."""

    def write(content, name="runs.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def checked(workspace, sheet):
    """Checks a dbd sheet. Gives its records, and all that was said of it as one text."""

    def run(content, lab=None, references=None, **options):
        path = content if isinstance(content, Path) else sheet(content)
        result = check(workspace, "dbd", path, Request(Options(**options), lab, references))
        return result.shown(), "\n".join(describe(result.findings))

    return run


@pytest.fixture
def cli(workspace):
    return lambda *arguments: CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
