"""Write `constraints.txt`: the installed version of everything that catalit needs. Run it in `.venv`."""

import tomllib
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[1]


def pins() -> dict[str, str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = [
        *project["dependencies"],
        *(line for extra in project["optional-dependencies"].values() for line in extra),
    ]
    waiting, found = [(line, "") for line in declared], {}
    seen: set[tuple[str, str]] = set()
    while waiting:
        line, within = waiting.pop()
        wanted = Requirement(line)
        if wanted.marker and not wanted.marker.evaluate({"extra": within}):
            continue
        name, installed = canonicalize_name(wanted.name), distribution(wanted.name)
        found[str(name)] = installed.version.partition("+")[0]  # without the mark of a CPU build
        for extra in {(name, extra) for extra in ("", *wanted.extras)} - seen:
            seen.add(extra)
            waiting += [(needed, extra[1]) for needed in installed.requires or ()]
    return found | {"xgboost": found.get("xgboost-cpu") or found["xgboost"]}


if __name__ == "__main__":
    lines = [f"{name}=={version}\n" for name, version in sorted(pins().items())]
    (ROOT / "constraints.txt").write_bytes("".join(["# Written by scripts/pin.py.\n", *lines]).encode())
