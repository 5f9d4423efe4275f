"""What a bento pins, and which bento is `latest`."""

import json
import os
import platform
import subprocess
import sys
import tomllib
from importlib.metadata import requires, version
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from schemas.errors import CatalitError
from serving import pins
from serving.bento import build_bento, follow

ROOT = Path(__file__).resolve().parents[2]
# BentoML settles on its folder when it is imported, so the builds get a process of their own.
BUILD = """
import json, sys
from pathlib import Path
from serving.bento import build_bento
current, experiment = ({"perovskite": Path(file)} for file in sys.argv[1:])
print(json.dumps([build_bento(current), build_bento(experiment, latest=False)]))
"""


def python(home, program, *arguments, **settings):
    environment = os.environ | {"BENTOML_HOME": str(home)} | settings
    command = [sys.executable, "-c", program, *arguments]
    return subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=True).stdout


@pytest.fixture(scope="module")
def built(tmp_path_factory, model_files):
    """A store, and the tags of two bentos that were built in it with no package index."""
    home = tmp_path_factory.mktemp("bentoml")
    settings = {"PIP_NO_INDEX": "1", "UV_OFFLINE": "1", "CATALIT_WORKERS": "no concern of a build"}
    return home, json.loads(python(home, BUILD, *model_files["perovskite"][:2], **settings))


def latest(home):
    """The tag of the latest bento, and the version of the latest model."""
    bento, model = (home / kind / "catalit-perovskite" / "latest" for kind in ("bentos", "models"))
    return f"catalit-perovskite:{bento.read_text()}", model.read_text()


def test_latest_follows_the_current_model(built, model_files, monkeypatch):
    home, (first_tag, second_tag) = built
    first, second, never_built = model_files["perovskite"]
    monkeypatch.setenv("BENTOML_HOME", str(home))
    assert latest(home) == (first_tag, first.stem)

    assert build_bento({"perovskite": second}) == second_tag
    assert latest(home) == (second_tag, second.stem)
    assert follow({"perovskite": never_built}) is None

    assert follow({"perovskite": first}) == first_tag
    assert latest(home) == (first_tag, first.stem)
    assert python(home, "import bentoml; print(bentoml.get('catalit-perovskite').tag)").strip() == first_tag

    monkeypatch.setattr("serving.bento.pinned_requirements", lambda: ["numpy==99"])
    assert follow({"perovskite": second}) is None
    assert latest(home) == (second_tag, second.stem)


def test_following_imports_no_bentoml_and_makes_no_store(tmp_path):
    program = (
        "import pathlib, sys; from serving.bento import follow; "
        "print(follow({'dbd': pathlib.Path('0123456789ab.zip')}), 'bentoml' in sys.modules)"
    )
    assert python(tmp_path / "absent", program).split() == ["None", "False"]
    assert not (tmp_path / "absent").exists()


def test_a_bento_pins_all_that_it_installs_and_its_python(built):
    home, (tag, _) = built
    folder = home.joinpath("bentos", *tag.split(":"), "env")
    lines = (folder / "python/requirements.txt").read_text().splitlines()
    pinned = {requirement.name: str(requirement.specifier) for requirement in map(Requirement, lines)}
    assert pinned == {name: f"=={version(name)}" for name in pinned}
    assert {"bentoml", "starlette", "uvicorn", "et-xmlfile"} <= pinned.keys()
    needed = {
        canonicalize_name(requirement.name)
        for name in pinned
        for requirement in map(Requirement, requires(name) or ())
        if not requirement.marker or requirement.marker.evaluate({"extra": ""})
    }
    assert needed <= pinned.keys()
    assert f"FROM python:{platform.python_version()}-slim" in (folder / "docker/Dockerfile").read_text()


def test_a_bento_holds_all_of_our_code_that_its_service_imports(built):
    home, (tag, _) = built
    source = home.joinpath("bentos", *tag.split(":"), "src")
    program = "import serving.service; print(serving.service.__file__)"
    assert python(home, program, PYTHONPATH=str(source), PYTHONSAFEPATH="1").startswith(str(source))


def test_the_closure_follows_extras_and_platforms(monkeypatch):
    packages = {
        "app": ["Web_Server[fast]>=1", 'console; sys_platform == "win32"', 'docs; extra == "docs"'],
        "web-server": ['loop; extra == "fast"', "app"],
        **{name: [] for name in ("console", "docs", "loop")},
    }
    monkeypatch.setattr(pins, "_installed", lambda name: pins.Installed("1.0", packages[name]))
    assert pins.closure(("app",), pins.LINUX) == {"app": "1.0", "web-server": "1.0", "loop": "1.0"}
    assert "console" in pins.closure(("app",), {"sys_platform": "win32"})


def test_uv_is_installed_with_catalit_so_that_no_build_fetches_it():
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    assert "uv" in {Requirement(line).name for line in dependencies}


def test_a_failed_build_gives_a_message(model_files, tmp_path, monkeypatch):
    (tmp_path / "a file").touch()
    monkeypatch.setenv("BENTOML_HOME", str(tmp_path / "a file"))
    with pytest.raises(CatalitError, match=r"could not be built in .*a file"):
        build_bento({"dbd": model_files["dbd"][0]})
