import sys
import sysconfig
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PIP = ("--quiet", "--no-deps", "--no-build-isolation", "--no-index")


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout(shell, tmp_path, paper, source):
    """The new environment borrows this one's libraries, and not its link to the checkout."""
    venv.create(tmp_path / "env")
    paths = sysconfig.get_paths("venv", {"base": str(tmp_path / "env"), "platbase": str(tmp_path / "env")})
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))
    python, package = Path(paths["scripts"], Path(sys.executable).name), f"git+{ROOT.as_uri()}"
    if source == "wheel":
        shell("python", "-m", "pip", "wheel", *PIP, "--wheel-dir", tmp_path, ROOT)
        package = next(tmp_path.glob("catalit-*.whl"))
    shell(str(python), "-m", "pip", "install", *PIP, "--ignore-installed", package)
    assert str(tmp_path) in shell(str(python), "-c", "import pipelines; print(pipelines.__file__)").stdout

    catalit, sh = str(Path(paths["scripts"], "catalit")), shell.at(tmp_path / "work")
    shell(catalit, "init", sh.folder)
    sh(catalit, "add", "dbd", sh.write("paper.csv", paper))
    assert "from 17 records in 3 papers" in sh(catalit, "run", "dbd").stdout
    assert (
        ",inside"
        in sh(catalit, "predict", "dbd", sh.write("rows.csv", "power_w,flow_ml_min\n30,40\n")).stdout
    )
    assert "not an empty folder" in shell(catalit, "init", sh.folder, status=1).stderr
