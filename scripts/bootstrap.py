"""Set up `.venv` in this checkout, then run the pipeline (`run`) or the checks (`test`).

It needs only git and Python 3.11 to 3.14, on Linux, macOS or Windows.
"""

import argparse
import hashlib
import os
import platform
import re
import runpy
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

OLDEST_PYTHON = (3, 11)
NEWEST_PYTHON = (3, 14)
ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
CPU_TORCH = "https://download.pytorch.org/whl/cpu"
ACTIVATE = r".venv\Scripts\activate" if os.name == "nt" else "source .venv/bin/activate"
NEXT = f"""
Each study's report, model card and data checks are in {ROOT / "reports"}
Try next:
    {ACTIVATE}
    catalit predict dbd docs/examples/conditions.csv
    catalit template dbd my-paper.xlsx
    catalit serve dbd"""


def say(message: str) -> None:
    print(message, flush=True)


def venv_folder(kind: str) -> str:
    """The path of the folder in `.venv` that sysconfig calls `kind`."""
    return sysconfig.get_path(kind, "venv", {"base": str(VENV), "platbase": str(VENV)})


def call(tool: str, *words: str, check: bool = True) -> int:
    """Run a tool of `.venv` in the user's sight, and return its exit status."""
    tools = venv_folder("scripts")
    path = f"{tools}{os.pathsep}{os.environ.get('PATH', '')}"
    command = [shutil.which(tool, path=tools) or tool, *words]
    status = subprocess.run(command, cwd=ROOT, env=os.environ | {"PATH": path}).returncode
    if status and check:
        sys.exit(f"stopped, because this failed: {' '.join([tool, *words])}")
    return status


def venv_python(*words: str) -> subprocess.CompletedProcess[str]:
    """Run the Python of `.venv` out of the user's sight, deaf to PYTHONPATH and to the working folder."""
    python = Path(venv_folder("scripts"), "python.exe" if os.name == "nt" else "python")
    return subprocess.run([python, "-I", *words], cwd=ROOT, capture_output=True, text=True, errors="replace")


def pip_install(*words: str) -> subprocess.CompletedProcess[str]:
    return venv_python("-m", "pip", "install", "--quiet", "--no-input", *words)


def venv_is_usable() -> bool:
    """Whether `.venv` has pip, and was made in this place by the Python that is running now."""
    try:
        settings = (VENV / "pyvenv.cfg").read_text("utf-8")
        probe = venv_python("-c", "import pip, sys; print(sys.version)")
    except OSError:
        return False
    # The tools of an environment that was moved or copied still start the Python in its first place.
    made_by = re.search(r"(?m)^command = (.*)$", settings)
    if made_by and not made_by[1].endswith(str(VENV)):
        return False
    return probe.stdout.split() == sys.version.split()


def make_venv() -> None:
    if (VENV / "pyvenv.cfg").is_file() and not VENV.is_symlink():
        say("Removing .venv, which is incomplete or was made by another Python or in another folder.")
        shutil.rmtree(VENV)
    elif VENV.is_symlink() or any(VENV.glob("*")):
        sys.exit(f"{VENV} is not an environment that this script can replace; move it away")
    say(f"Making .venv with Python {platform.python_version()}.")
    if subprocess.run([sys.executable, "-m", "venv", VENV]).returncode:
        sys.exit("stopped, because .venv could not be made; Debian and Ubuntu need the package python3-venv")


def install_torch() -> bool:
    """Install the pinned CPU build of torch, without its dependencies. Return whether torch is there."""
    pins = (ROOT / "constraints.txt").read_text("utf-8")
    (version,) = re.findall(r"(?m)^torch==(\S+)", pins)
    installed = venv_python("-c", "from importlib.metadata import version; print(version('torch'))")
    if installed.stdout.strip().partition("+")[0] == version:
        return True
    say("Installing the CPU build of torch.")
    if sys.platform == "linux":  # where PyPI's torch is a CUDA build of several GB, which `+cpu` rules out
        wheel = ["--retries", "0", "--index-url", CPU_TORCH, f"torch=={version}+cpu"]
    else:
        wheel = [f"torch=={version}"]
    if pip_install("--no-deps", "--only-binary", ":all:", *wheel).returncode == 0:
        return True
    say(
        f"Going on without torch: no CPU wheel of {version} could be had for this Python and system.\n"
        "Only the papers' neural networks need it. See docs/install.md."
    )
    return False


def silence_telemetry() -> None:
    """Python runs a .pth file at every start, so that plain `bentoml` and `dvc` send no telemetry either."""
    silent = runpy.run_path(str(ROOT / "schemas" / "workspace" / "telemetry.py"))["SILENT"]
    startup = Path(venv_folder("purelib"), "catalit_no_telemetry.pth")
    startup.write_text(f"import os; os.environ.update({silent!r})\n")


def install() -> None:
    """Bring `.venv` up to date with this Python and the pins. A missing torch is tried again each time."""
    if not venv_is_usable():
        make_venv()
    package = ".[papers,cluster,dev]" if install_torch() else ".[boosting,cluster,dev]"
    declarations = [(ROOT / name).read_text("utf-8") for name in ("constraints.txt", "pyproject.toml")]
    fingerprint = hashlib.sha256(ascii([ROOT, package, *declarations]).encode()).hexdigest()
    stamp = VENV / "catalit-installed"
    if stamp.exists() and stamp.read_text() == fingerprint:
        return
    say("Installing catalit and its libraries. The first time, this takes a few minutes.")
    pip = pip_install("--constraint", "constraints.txt", "--editable", package)
    if pip.returncode:
        sys.exit(
            f"{pip.stderr}\nstopped, because pip failed. For proxies and certificates, see docs/install.md"
        )
    silence_telemetry()
    stamp.write_text(fingerprint)


def run() -> None:
    say("Fetching the published compilations.")
    if call("catalit", "fetch", check=False):
        say("Going on with the records that are here.")
    call("catalit", "run")
    say(NEXT)


def test() -> None:
    call("ruff", "check")
    call("ruff", "format", "--check")
    call("mypy")
    call("lint-imports", "--no-cache")
    call("pytest", "--numprocesses", "2", "--dist", "loadfile")


def main() -> None:
    jobs = {"run": run, "test": test}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    job = jobs[parser.parse_args().job]
    if not OLDEST_PYTHON <= sys.version_info[:2] <= NEWEST_PYTHON:
        sys.exit(f"catalit needs Python 3.11 to 3.14, and this is {platform.python_version()}")
    try:
        install()
        job()
    except KeyboardInterrupt:
        sys.exit("stopped; run the same command to go on")


if __name__ == "__main__":
    main()
