"""Pinning a model: a line in `params.yaml`, which git records and the package stage obeys."""

import io

from ruamel.yaml import YAML

from catalit.history import require_model
from catalit.repro import reproduce
from catalit.runs import sole_run
from pipelines.model import registry
from pipelines.params import read_params
from schemas.errors import CatalitError
from schemas.workspace import Workspace
from schemas.workspace.files import write_whole


def set_pin(workspace: Workspace, study: str, version: str | None) -> None:
    read_params(workspace).plan(study)
    if version is not None:
        require_model(workspace, study, version)
        registry.load(workspace, study, version)
    with sole_run(workspace):
        _package_with_pin(workspace, study, version)


def _package_with_pin(workspace: Workspace, study: str, version: str | None) -> None:
    before, yaml, after = workspace.params.read_bytes(), YAML(), io.BytesIO()
    yaml.width = 110
    params = yaml.load(before)
    if version is None:
        params["studies"][study].pop("pin", None)
    else:
        params["studies"][study]["pin"] = version
    yaml.dump(params, after)
    write_whole(workspace.params, after.getvalue())
    if not reproduce(workspace, ["stamp", f"package@{study}", f"explain@{study}"], upstream=False):
        write_whole(workspace.params, before)
        raise CatalitError(
            f"nothing was changed, because {study} could not be packaged; run `catalit run {study}` first"
        )
