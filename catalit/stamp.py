"""The first DVC stage.

It writes down what DVC cannot see for itself: the code that each stage imports, and the settings of each
study's recipes. A later stage depends on its own stamp, so it reruns only if that changes.
"""

import json
import sys

from pipelines.params import read_params
from schemas.code import fingerprint
from schemas.errors import CatalitError
from schemas.workspace import Workspace
from serving.bento import SERVICE

STAGES = {
    "curate": "curation.stages.curate",
    "validate": "curation.stages.validate",
    "train": "pipelines.stages.train",
    "evaluate": "pipelines.stages.evaluate",
    "package": "serving.stages.package",
    "explain": "pipelines.stages.explain",
}


def run(workspace: Workspace) -> None:
    params, folder = read_params(workspace), workspace.build / "stamps"
    stamps = {f"{stage}.txt": fingerprint(module) for stage, module in STAGES.items()}
    stamps["package.txt"] += fingerprint(SERVICE)  # the bento holds this code too
    for study, plan in params.studies.items():
        stamps[f"{study}.json"] = json.dumps({recipe: params.settings(recipe) for recipe in plan.recipes})
        # Git keeps no empty folder, and DVC stops at a missing one and warns of an empty one.
        for needed in (workspace.records(study), workspace.private(study), workspace.sources(study)):
            needed.mkdir(parents=True, exist_ok=True)
            (needed / ".keep").touch()
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in stamps.items():
        (folder / name).write_bytes(text.encode() + b"\n")


if __name__ == "__main__":
    try:
        run(Workspace.find())
    except (CatalitError, OSError) as error:
        sys.exit(f"error: {error}")
