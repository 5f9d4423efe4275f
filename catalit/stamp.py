"""The first DVC stage, which runs every time.

It writes down what DVC cannot see for itself: the code that each stage imports, the settings of each
study's recipes, and the records as they are before `curate` reads them. DVC itself looks at a stage's
dependencies only after it has run, and would count records that landed meanwhile as seen. A later stage
depends on its own stamps, so it reruns only if those change.
"""

import hashlib
import json
import sys

from catalit.experiments import bring_data
from catalit.upgrading.versions import upgrade_note
from curation.records.folders import files_on_disk, hide_from_git
from pipelines.params import read_params
from schemas.workspace import Workspace
from schemas.workspace.code import fingerprint
from schemas.workspace.process import one_job
from serving.bento import SERVICE, follow

STAGES = {
    "curate": "curation.stages.curate",
    "validate": "curation.stages.validate",
    "train": "pipelines.stages.train",
    "evaluate": "pipelines.stages.evaluate",
    "package": "serving.stages.package",
    "explain": "pipelines.stages.explain",
}


def data_digest(workspace: Workspace, study: str) -> str:
    """Changes with a study's record files, and when a source is fetched."""
    digest = hashlib.sha256()
    for name, data in files_on_disk(workspace, study).items():
        digest.update(name.encode() + hashlib.sha256(data).digest())
    for source in sorted(workspace.sources(study).glob("[!.]*")):
        digest.update(source.name.encode())
    return digest.hexdigest()[:16]


def _prepare_folders(workspace: Workspace, study: str) -> None:
    """Git keeps no empty folder, and DVC stops at a missing one and warns of an empty one."""
    for folder in (workspace.records(study), workspace.private(study), workspace.sources(study)):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / ".keep").touch()
    hide_from_git(workspace, study)


def run(workspace: Workspace) -> None:
    """Write the stamps, and ready the workspace and BentoML's store for the stages after this one."""
    if workspace.original:
        bring_data(workspace.original, workspace)
    params = read_params(workspace)
    stamps = {f"{stage}.txt": fingerprint(module) for stage, module in STAGES.items()}
    stamps["package.txt"] += fingerprint(SERVICE)  # the bento holds this code too
    for study, plan in params.studies.items():
        _prepare_folders(workspace, study)
        recipes = {recipe: params.settings(recipe) for recipe in (*plan.recipes, *plan.challengers)}
        stamps[f"{study}.json"] = json.dumps(recipes)
        stamps[f"{study}.data"] = data_digest(workspace, study)
        # After a checkout or a reverted experiment, BentoML's `latest` is still the model from before.
        if not workspace.original:
            for model in workspace.current(study).glob("*.zip"):
                follow({study: model})
    folder = workspace.build / "stamps"
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in stamps.items():
        (folder / name).write_bytes(text.encode() + b"\n")


def _main() -> None:
    workspace = Workspace.find()
    if note := upgrade_note(workspace):
        print(note, file=sys.stderr)
    run(workspace)


if __name__ == "__main__":
    with one_job():
        _main()
