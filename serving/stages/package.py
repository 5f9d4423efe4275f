"""Stage: the best candidate, or the pinned model, saved with its card and built into a bento."""

import json
from dataclasses import replace
from typing import Any

from pipelines import registry
from pipelines.card_text import card_text, without_private_extents
from pipelines.model.archive import read_card, read_model, to_bytes
from pipelines.model.model import Model
from pipelines.params import read_params
from schemas.workspace import Workspace
from schemas.workspace.files import write_whole
from schemas.workspace.stage import run_stage
from serving.bento import build_bento


def run(workspace: Workspace, name: str) -> None:
    evaluation = json.loads((workspace.build / name / "evaluation.json").read_bytes())
    newest = None if evaluation["needs"] else _save_winner(workspace, name, evaluation)
    version = read_params(workspace).plan(name).pin or newest
    card_file = workspace.reports(name) / "model-card.md"
    if version is None:
        registry.point_to(workspace, name, None, needs=evaluation["needs"])
        write_whole(card_file, f"{name} has no model: it {evaluation['needs']}\n".encode())
        return
    file = registry.file_of(workspace, name, version)
    bento = build_bento({name: file}, latest=workspace.original is None)
    write_whole(
        card_file, card_text(without_private_extents(read_card(file)) | {"version": version}).encode()
    )
    registry.point_to(workspace, name, version, bento=bento)  # last, so that a failure leaves the old model
    print(f"{name}: model {version}{'' if version == newest else ' (pinned)'}, bento {bento}")


def _winner(workspace: Workspace, name: str, outcome: dict[str, Any], suffix: str) -> Model:
    """The candidate that won a contest, with that contest's scores on its card."""
    model = read_model(workspace.build / name / "candidates" / f"{outcome['winner']}{suffix}")
    card = {key: value for key, value in model.card.items() if key != "version"}
    return replace(model, card=card | {"scores": outcome["scores"]})


def _save_winner(workspace: Workspace, name: str, evaluation: dict[str, Any]) -> str:
    model = _winner(workspace, name, evaluation, ".zip")
    twin = _winner(workspace, name, evaluation["public"], ".public.zip") if "public" in evaluation else None
    return registry.keep(workspace, name, to_bytes(model, twin))


if __name__ == "__main__":
    run_stage(run)
