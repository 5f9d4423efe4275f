"""The set-up script, with pip left out, and the pins that it installs."""

import importlib.util
import itertools
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[2]
PYTHONS = ["3.11", "3.12", "3.13", "3.14"]
SYSTEMS = [("linux", "x86_64"), ("darwin", "arm64"), ("darwin", "x86_64"), ("win32", "AMD64")]


class Pip:
    """Notes each installation that is asked for, and fails those that hold the word `failing`."""

    def __init__(self):
        self.commands = []
        self.failing = None

    def __call__(self, *words):
        self.commands.append(" ".join(words))
        failed = bool(self.failing and self.failing in self.commands[-1])
        return subprocess.CompletedProcess(words, int(failed), "", "ERROR: no distribution\n")


def load_script(checkout):
    spec = importlib.util.spec_from_file_location("bootstrap", checkout / "scripts/bootstrap.py")
    script = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(script)
    script.pip_install = Pip()
    return script


@pytest.fixture
def bootstrap(tmp_path):
    """The script in a checkout of its own, whose `.venv` is empty but for a borrowed pip."""
    checkout = tmp_path.resolve() / "my checkout"
    for name in (
        "scripts/bootstrap.py",
        "schemas/workspace/telemetry.py",
        "constraints.txt",
        "pyproject.toml",
    ):
        (checkout / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, checkout / name)
    script = load_script(checkout)
    venv.create(script.VENV, symlinks=sys.platform != "win32")
    package = Path(script.venv_folder("purelib"), "pip")
    package.mkdir()
    shutil.copy(Path(sysconfig.get_path("purelib"), "pip/__init__.py"), package)
    return script


def test_without_a_cpu_wheel_the_rest_is_installed_and_torch_is_tried_again(bootstrap, monkeypatch, capsys):
    monkeypatch.setattr(sys, "platform", "linux")
    pip = bootstrap.pip_install
    pip.failing = "torch"
    bootstrap.install()
    assert "Going on without torch" in capsys.readouterr().out
    torch, rest = pip.commands
    assert torch.endswith("+cpu") and "--no-deps" in torch
    assert rest.endswith(".[boosting,cluster,dev]")
    bootstrap.install()
    assert pip.commands[2:] == [torch]
    pip.failing = None
    bootstrap.install()
    assert pip.commands[-1].endswith(".[papers,cluster,dev]")


def test_a_failed_installation_shows_why_and_is_not_taken_for_done(bootstrap):
    bootstrap.pip_install.failing = "--editable"
    for _ in range(2):
        with pytest.raises(SystemExit, match="ERROR: no distribution"):
            bootstrap.install()


def test_the_environment_of_another_python_is_not_used(bootstrap, monkeypatch):
    assert bootstrap.venv_is_usable()
    monkeypatch.setattr(sys, "version", "3.10.4 (main)")
    assert not bootstrap.venv_is_usable()


def test_an_environment_without_pip_is_not_used(bootstrap):
    shutil.rmtree(Path(bootstrap.venv_folder("purelib"), "pip"))
    assert not bootstrap.venv_is_usable()


def test_a_moved_environment_is_made_anew(bootstrap):
    moved = load_script(bootstrap.ROOT.rename(bootstrap.ROOT.with_name("moved")))
    (moved.VENV / "stale").touch()
    moved.install()
    assert moved.venv_is_usable()
    assert not (moved.VENV / "stale").exists()


def test_a_folder_that_is_no_environment_is_not_deleted(bootstrap):
    (bootstrap.VENV / "pyvenv.cfg").unlink()
    with pytest.raises(SystemExit, match="move it away"):
        bootstrap.install()
    assert Path(bootstrap.venv_folder("purelib"), "pip").is_dir()


@pytest.mark.parametrize("version", [(3, 10, 9), (3, 15, 0)])
def test_another_python_is_refused_at_once(bootstrap, monkeypatch, version):
    monkeypatch.setattr(sys, "argv", ["bootstrap.py", "run"])
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"needs Python 3\.11 to 3\.14"):
        patch.setattr(sys, "version_info", version)
        bootstrap.main()
    assert bootstrap.pip_install.commands == []


def applicable(lines, environment):
    requirements = map(Requirement, lines)
    return [line for line in requirements if not line.marker or line.marker.evaluate(environment)]


def test_every_dependency_has_one_pin_that_fits_on_every_system_and_python():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = [*project["dependencies"], *itertools.chain(*project["optional-dependencies"].values())]
    _, *lines = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    assert [line for line in lines if "://" in line or "==" not in line] == []
    for python, (system, machine) in itertools.product(PYTHONS, SYSTEMS):
        environment = {
            "python_version": python,
            "python_full_version": f"{python}.0",
            "sys_platform": system,
            "platform_machine": machine,
        }
        pins = applicable(lines, environment)
        versions = {pin.name: str(pin.specifier).removeprefix("==") for pin in pins}
        assert len(versions) == len(pins)
        for dependency in applicable(declared, environment):
            if dependency.name != project["name"]:
                assert versions[canonicalize_name(dependency.name)] in dependency.specifier
