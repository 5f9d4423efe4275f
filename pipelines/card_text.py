"""A model card as Markdown."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

SCORES = {
    "r2": "R²",
    "mse": "MSE",
    "rmse": "RMSE",
    "mae": "MAE",
    "coverage": "90% interval covers",
    "width": "its width",
}


def figure_text(value: Any) -> str:
    if value is None:
        return "–"
    if isinstance(value, float):
        return (
            f"{value:.3g}" if abs(value) < 1000 else f"{value:.4g}" if abs(value) >= 1e6 else f"{value:.0f}"
        )
    return " ".join(str(value).split())


def cell(value: Any) -> str:
    """A value as table text, in which nothing is markup."""
    return re.sub(r"([\\|<>\[\]*`&])", r"\\\1", figure_text(value))


def table(header: Iterable[str], rows: Iterable[Iterable[Any]]) -> str:
    lines = [[cell(value) for value in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join("| " + " | ".join(map(str.ljust, line, widths)) + " |" for line in lines)


def without_private_extents(card: dict[str, Any]) -> dict[str, Any]:
    """The extents of the inputs name every catalyst and the extremes, so private records withhold them."""
    return card | {"domain": {}, "selected": []} if card["data"]["private_records"] else card


def card_text(card: dict[str, Any]) -> str:
    data, kind = card["data"], "SIMULATED records" if card["simulated"] else "records"
    blocks = [
        f"# {cell(card['title'])}",
        f"Model `{card['version']}` of `{card['study']}`: the recipe `{card['recipe']['name']}`, trained on "
        f"{data['records']} {kind} ({data['private_records']} private) in "
        f"{data['groups']} {data['grouped_by']}.",
        "## Limits",
        "\n".join(
            f"- {cell(limit)}"
            for limit in [
                *card["limits"],
                "A prediction whose domain is outside is an extrapolation.",
                *(f"A query is outside if {reason}." for reason in card["outside_if"]),
            ]
        ),
        *_scores(card.get("scores", {}), data["grouped_by"]),
        "## Domain",
        _domain(card),
        "## Provenance",
        f"- Data SHA-256: `{data['sha256']}`\n- Code: `{json.dumps(card['code'])}`\n"
        f"- Learners' weights: `{json.dumps(card['weights'])}`\n- Recipe, as tuned: "
        f"`{json.dumps(card['recipe'])}`",
        *([f"- Selected features: {cell(', '.join(card['selected']))}"] if card["selected"] else []),
    ]
    return "\n\n".join(blocks) + "\n"


def _domain(card: dict[str, Any]) -> str:
    if not card["domain"]:
        return f"It is withheld with the private records. `catalit models show {card['study']}` prints it."
    rows = [(name, extent["known"], _extent(extent)) for name, extent in card["domain"].items()]
    return table(["input", "records that give it", "extent"], rows)


def _extent(found: dict[str, Any]) -> str:
    if "min" in found:
        return f"{found['min']:.4g} to {found['max']:.4g}"
    return ", ".join(found.get("levels", found.get("elements", ())))


def _scores(scores: dict[str, Any], groups: str) -> Iterator[str]:
    if not scores:
        yield f"## Scores\n\nThere are too few {groups} to hold any out, so it has no scores."
    for target, found in scores.get("model", {}).items():
        pooled, mean = found["pooled"], scores["mean"][target]
        rows = {"this model": pooled, "the training mean": mean["pooled"]}
        rows |= {f"candidate {name}": entry[target] for name, entry in scores.get("candidates", {}).items()}
        rows |= {f"this model, fold {fold}": row for fold, row in found["folds"].items()}
        yield f"## {target} on held-out {groups}"
        yield table(["", *SCORES.values()], [(name, *map(row.get, SCORES)) for name, row in rows.items()])
        if pooled.get("r2_low") is not None:
            yield (
                f"Resampling the {groups} gives a 90% range for R² of {cell(pooled['r2_low'])} to "
                f"{cell(pooled['r2_high'])}."
            )
        if pooled["rank_within"] is not None:
            yield (
                "Within one of them, it orders conditions with a mean Spearman correlation of "
                f"{cell(pooled['rank_within'])}."
            )
        if found["own_runs"]:
            curve = [
                (runs, row["r2"], row["rmse"], row["coverage"], mean["own_runs"][runs]["rmse"])
                for runs, row in found["own_runs"].items()
            ]
            yield table(
                ["own runs shown", "R²", "RMSE", SCORES["coverage"], "RMSE of their plain mean"], curve
            )


def comparison(first: dict[str, Any], second: dict[str, Any]) -> str:
    """Two cards side by side: all of their pooled scores, and the other facts in which they differ."""
    facts = [_facts(card) for card in (first, second)]
    rows = [(name, *(side.get(name) for side in facts)) for name in facts[0] | facts[1]]
    rows = [row for row in rows if row[1] != row[2] or str(row[0]).startswith(("scores.", "data.records"))]
    notes = ["The scores are on SIMULATED records."] if first["simulated"] or second["simulated"] else []
    if first["data"]["sha256"] != second["data"]["sha256"]:
        notes.append("They were scored on different records, so a better score need not mean a better model.")
    return "\n\n".join([table(["", first["version"], second["version"]], rows), *notes])


def _facts(card: dict[str, Any]) -> dict[str, Any]:
    scores = {
        target: {name: found["pooled"].get(name) for name in SCORES}
        for target, found in card["scores"].get("model", {}).items()
    }
    data = card["data"] | {"sha256": card["data"]["sha256"][:12]}
    return dict(
        _flat(
            "",
            {"scores": scores, "data": data} | {part: card[part] for part in ("recipe", "weights", "code")},
        )
    )


def _flat(prefix: str, tree: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in tree.items():
        yield from _flat(f"{prefix}{name}.", value) if isinstance(value, dict) else [(prefix + name, value)]
