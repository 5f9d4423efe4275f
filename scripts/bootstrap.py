"""Set up `.venv` in this checkout, then run the pipeline (`run`) or the checks (`test`).

It needs only Python 3.11 and git, on Linux, macOS or Windows.
"""

import argparse
import hashlib
import os
import runpy
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")
CONSTRAINTS = ROOT / "constraints.txt"
CPU_TORCH = "https://download.pytorch.org/whl/cpu"
ACTIVATE = r".venv\Scripts\activate" if os.name == "nt" else "source .venv/bin/activate"
NEXT = f"""
Each study's report, model card and data checks are in {ROOT / "reports"}
Try next:
    {ACTIVATE}
    catalit predict dbd docs/examples/conditions.csv
    catalit template dbd my-paper.xlsx
    catalit serve dbd"""


def call(tool: str, *words: str, check: bool = True) -> int:
    path = f"{TOOLS}{os.pathsep}{os.environ.get('PATH', '')}"
    command = [shutil.which(tool, path=str(TOOLS)) or tool, *words]
    status = subprocess.run(command, cwd=ROOT, env=os.environ | {"PATH": path}).returncode
    if status and check:
        sys.exit(f"stopped, because this failed: {tool} {' '.join(words)}")
    return status


def install() -> None:
    """Once for each state of the pins."""
    done, pins = VENV / "catalit-installed", CONSTRAINTS.read_text("utf-8")
    wanted = hashlib.sha256(f"{ROOT}{pins}".encode() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if done.exists() and done.read_text() == wanted:
        return
    print("Installing into .venv. The first time, this takes a few minutes.", flush=True)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = ("python", "-m", "pip", "install", "--quiet")
    if sys.platform == "linux":  # where the usual torch is a CUDA build of several GB
        torch = next(line for line in pins.splitlines() if line.startswith("torch=="))
        call(*pip, "--no-deps", "--retries", "0", "--index-url", CPU_TORCH, f"{torch}+cpu")
    call(*pip, "--constraint", CONSTRAINTS.name, "--editable", ".[papers,cluster,dev]")
    # Python runs a .pth file at every start, so that plain `bentoml` and `dvc` send no telemetry either.
    silent = runpy.run_path(str(ROOT / "schemas" / "telemetry.py"))["SILENT"]
    packages = next(VENV.glob("[Ll]ib/**/site-packages"))
    (packages / "catalit_no_telemetry.pth").write_text(f"import os; os.environ.update({silent!r})\n")
    done.write_text(wanted)


def run() -> None:
    if call("catalit", "fetch", check=False):
        print("Going on with the records that are here.", flush=True)
    call("catalit", "run")
    print(NEXT)


def test() -> None:
    call("ruff", "check")
    call("ruff", "format", "--check")
    call("mypy")
    call("lint-imports", "--no-cache")
    call("pytest", "--numprocesses", "2", "--dist", "loadfile")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["run", "test"])
    job = {"run": run, "test": test}[parser.parse_args().job]
    if sys.version_info[:2] != (3, 11):
        sys.exit(
            f"the pins are for Python 3.11, and this is {sys.version.split()[0]}; run it with python3.11"
        )
    install()
    job()
