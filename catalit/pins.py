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
    """Make a version the current model, or with None the pipeline's latest. A failure changes nothing."""
    read_params(workspace).plan(study)
    if version is not None:
        require_model(workspace, study, version)
        registry.load(workspace, study, version)  # so that a damaged one is refused
    with sole_run(workspace):
        old_params = workspace.params.read_bytes()
        write_whole(workspace.params, _with_pin(old_params, study, version))
        if not reproduce(workspace, ["stamp", f"package@{study}", f"explain@{study}"], upstream=False):
            write_whole(workspace.params, old_params)
            raise CatalitError(
                f"nothing was changed, because {study} could not be packaged; run `catalit run {study}` first"
            )


def _with_pin(params_text: bytes, study: str, version: str | None) -> bytes:
    """The text of `params.yaml` with the pin set or removed, and its comments kept."""
    editor = YAML()
    editor.width = 110
    params = editor.load(params_text)
    if version is None:
        params["studies"][study].pop("pin", None)
    else:
        params["studies"][study]["pin"] = version
    edited = io.BytesIO()
    editor.dump(params, edited)
    return edited.getvalue()
