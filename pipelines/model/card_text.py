"""A model card as Markdown."""

import json
from collections.abc import Iterator
from typing import Any

from pipelines.markdown import escaped, table
from pipelines.model.card import Card, Errors, Extent, Scores

SCORES = {
    "r2": "R²",
    "mse": "MSE",
    "rmse": "RMSE",
    "mae": "MAE",
    "coverage": "90% interval covers",
    "width": "its width",
}


def score_row(errors: Errors) -> list[float | None]:
    """The values under the headings of SCORES."""
    return [getattr(errors, name) for name in SCORES]


def card_text(card: Card) -> str:
    data = card.data
    kind = "SIMULATED records" if card.simulated else "records"
    limits = [
        *card.limits,
        "A prediction whose domain is outside is an extrapolation.",
        *(f"A query is outside if {reason}." for reason in card.outside_if),
    ]
    provenance = [
        f"Data SHA-256: `{data.sha256}`",
        f"Code: `{json.dumps(card.code)}`",
        f"Learners' weights: `{json.dumps(card.weights)}`",
        f"Recipe, as tuned: `{json.dumps(card.recipe.model_dump())}`",
    ]
    if card.selected:
        provenance.append(f"Selected features: {escaped(', '.join(card.selected))}")
    blocks = [
        f"# {escaped(card.title)}",
        f"Model `{card.version}` of `{card.study}`: the recipe `{card.recipe.name}`, trained on "
        f"{data.records} {kind} ({data.private_records} private) in {data.groups} {data.grouped_by}.",
        escaped(card.scores.choice),
        "## Limits",
        "\n".join(f"- {escaped(limit)}" for limit in limits),
        *_scores(card.scores, data.grouped_by),
        "## Domain",
        _domain(card),
        "## Provenance",
        "\n".join(f"- {line}" for line in provenance),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _domain(card: Card) -> str:
    if not card.domain:
        return f"It is withheld with the private records. `catalit models show {card.study}` prints it."
    rows = [(name, extent.known, _extent(extent)) for name, extent in card.domain.items()]
    return table(["input", "records that give it", "extent"], rows)


def _extent(extent: Extent) -> str:
    if extent.min is not None:
        return f"{extent.min:.4g} to {extent.max:.4g}"
    return ", ".join(extent.levels or extent.elements or ())


def _scores(scores: Scores, groups: str) -> Iterator[str]:
    if not scores.model:
        yield f"## Scores\n\nThere are too few {groups} to hold any out, so it has no scores."
    for target, model in scores.model.items():
        pooled = model.pooled
        mean = scores.mean[target]
        rows: dict[str, Errors] = {"this model": pooled, "the training mean": mean.pooled}
        rows |= {f"candidate {name}": by_target[target] for name, by_target in scores.candidates.items()}
        rows |= {f"this model, fold {fold}": errors for fold, errors in model.folds.items()}
        yield f"## {target} on held-out {groups}"
        yield table(["", *SCORES.values()], [(name, *score_row(errors)) for name, errors in rows.items()])
        if pooled.r2_low is not None:
            yield (
                f"Resampling the {groups} gives a 90% range for R² of {escaped(pooled.r2_low)} to "
                f"{escaped(pooled.r2_high)}."
            )
        if pooled.rank_within is not None:
            yield (
                "Within one of them, it orders conditions with a mean Spearman correlation of "
                f"{escaped(pooled.rank_within)}."
            )
        if model.own_runs:
            curve = [
                (runs, errors.r2, errors.rmse, errors.coverage, mean.own_runs[runs].rmse)
                for runs, errors in model.own_runs.items()
            ]
            yield table(
                ["own runs shown", "R²", "RMSE", SCORES["coverage"], "RMSE of their plain mean"], curve
            )


def comparison(first: Card, second: Card) -> str:
    """Two cards side by side: all of their pooled scores, and the other facts in which they differ."""
    first_facts = _facts(first)
    second_facts = _facts(second)
    rows = [
        (name, first_facts.get(name), second_facts.get(name))
        for name in first_facts | second_facts
        if first_facts.get(name) != second_facts.get(name) or name.startswith(("scores.", "data.records"))
    ]
    blocks = [table(["", str(first.version), str(second.version)], rows)]
    if first.simulated or second.simulated:
        blocks.append("The scores are on SIMULATED records.")
    if first.data.sha256 != second.data.sha256:
        blocks.append(
            "They were scored on different records, so a better score need not mean a better model."
        )
    return "\n\n".join(blocks)


def _facts(card: Card) -> dict[str, Any]:
    """By their dotted path, as `recipe.blend`."""
    facts = {
        "scores": {
            target: scores.pooled.model_dump(include=set(SCORES))
            for target, scores in card.scores.model.items()
        },
        "data": card.data.model_dump() | {"sha256": (card.data.sha256 or "")[:12]},
        "recipe": card.recipe.model_dump(),
        "weights": card.weights,
        "code": card.code,
    }
    return dict(_flattened("", facts))


def _flattened(prefix: str, tree: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in tree.items():
        if isinstance(value, dict):
            yield from _flattened(f"{prefix}{name}.", value)
        else:
            yield prefix + name, value
