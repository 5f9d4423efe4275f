"""Write `constraints.txt`: the version of everything that catalit needs, on every system and Python.

Run it in `.venv` after changing the dependencies in `pyproject.toml`. Pins that still fit are kept.
Options go to `uv pip compile`, as in `--upgrade-package pandas`.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CONSTRAINTS = ROOT / "constraints.txt"
RESOLVE = (
    "uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --fork-strategy fewest"
    " --no-annotate --no-header --no-python-downloads --quiet"
)
# What PyPI's torch asks for on Linux, and its CPU build does not. BentoML itself needs nvidia-ml-py.
CUDA_PACKAGE = re.compile(r"cuda-|nvidia-(?!ml-py=)|triton=")


def pins(options: list[str]) -> list[str]:
    """One requirement to a line, with a marker where it applies only to some systems or Pythons."""
    with tempfile.TemporaryDirectory() as folder:
        resolved = Path(shutil.copy(CONSTRAINTS, folder))  # uv prefers the versions in its output file
        command = [sys.executable, "-m", *RESOLVE.split(), "--output-file", str(resolved), *options]
        if subprocess.run(command, cwd=ROOT).returncode:
            sys.exit("constraints.txt is unchanged")
        lines = resolved.read_text("utf-8").splitlines()
    return [line for line in lines if not CUDA_PACKAGE.match(line)]


if __name__ == "__main__":
    text = "\n".join(["# Written by scripts/pin.py.", *pins(sys.argv[1:]), ""])
    CONSTRAINTS.write_text(text, encoding="utf-8", newline="\n")
