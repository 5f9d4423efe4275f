"""Stage: every candidate saved with its scores, and the winner or the pinned model built into a bento."""

from dataclasses import replace
from pathlib import Path

from pipelines.evaluation.outcome import Evaluation
from pipelines.model import registry
from pipelines.model.archive import read_card, read_model, to_bytes
from pipelines.model.card import Scores
from pipelines.model.card_text import card_text
from pipelines.model.model import Model
from pipelines.params import read_params
from schemas.workspace import Workspace
from schemas.workspace.files import write_whole
from schemas.workspace.stage import run_stage
from serving.bento import build_bento


def run(workspace: Workspace, name: str) -> None:
    evaluation = Evaluation.read(workspace, name)
    winner = None if evaluation.needs else _save_candidates(workspace, name, evaluation)[evaluation.winner]
    version = read_params(workspace).plan(name).pin or winner
    card_file = workspace.reports(name) / "model-card.md"
    if version is None:
        registry.point_to(workspace, name, registry.Pointer(needs=evaluation.needs))
        write_whole(card_file, f"{name} has no model: it {evaluation.needs}\n".encode())
        return
    file = registry.file_of(workspace, name, version)
    bento = build_bento({name: file}, latest=workspace.original is None)
    write_whole(card_file, card_text(read_card(file).without_private_extents()).encode())
    # Last, so that a failure leaves the old model current.
    registry.point_to(workspace, name, registry.Pointer(version=version, bento=bento))
    print(f"{name}: model {version}{'' if version == winner else ' (pinned)'}, bento {bento}")


def _save_candidates(workspace: Workspace, name: str, evaluation: Evaluation) -> dict[str, str]:
    """Keep each candidate in the registry, with its public twin if it has one. Returns their versions."""
    folder = workspace.build / name / "candidates"
    public = evaluation.public
    versions = {}
    for recipe, scores in evaluation.scores_by_recipe.items():
        twin = None
        if public is not None:
            # Private records must not choose the recipe of the twin that is served by default.
            has_own_twin = recipe != evaluation.winner and recipe in public.scores_by_recipe
            twins_recipe = recipe if has_own_twin else public.winner
            twin = _scored(folder / f"{twins_recipe}.public.zip", public.scores_by_recipe[twins_recipe])
        model = _scored(folder / f"{recipe}.zip", scores)
        versions[recipe] = registry.keep(workspace, name, to_bytes(model, twin))
    return versions


def _scored(file: Path, scores: Scores) -> Model:
    model = read_model(file)
    return replace(model, card=model.card.with_scores(scores))


if __name__ == "__main__":
    run_stage(run)
