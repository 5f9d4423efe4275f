"""What a model can be trusted for, in plain words, from its card."""

from collections.abc import Iterator
from typing import Any

from schemas.study import Study


def verdict(study: Study, card: dict[str, Any]) -> list[str]:
    data, scores = card["data"], card.get("scores", {}).get("model", {})
    if not scores or not card["calibrated"]:
        found = [
            f"Use it as a rough guide only. With {data['records']} records in {data['groups']} "
            f"{data['grouped_by']}, it cannot be tested properly on new ones. Your own runs are "
            f"what will make it useful."
        ]
    else:
        found = [" ".join(_of_target(study, name, one, data["grouped_by"])) for name, one in scores.items()]
    return [*card["limits"][: study.simulated], *found, *card["limits"][study.simulated :]]


def _of_target(study: Study, target: str, found: dict[str, Any], groups: str) -> Iterator[str]:
    field, pooled = study.fields[target], found["pooled"]
    r2, rank, most = pooled["r2"] or 0, pooled["rank_within"], max(found["own_runs"], key=int, default=None)
    unit = "percentage points" if field.unit == "%" else field.unit
    if r2 >= 0.8 and (pooled.get("r2_low") or 0) >= 0.7:
        use = "predicts it well"
    elif r2 >= 0.2 and (pooled.get("r2_low") or 0) > 0:
        use = "gives trends and a rough level, not exact values"
    else:
        use = "has not been shown to predict its level"
    yield f"{field.label}: on {groups} that it has not seen, the model {use}"
    yield f"(R² {r2:.2f}, mean error {pooled['mae']:.3g} {unit}".rstrip() + ")."
    yield f"Its 90% intervals held {pooled['coverage']:.0%} of those records."
    if rank is not None:
        yield (
            f"It ranks conditions within one of them "
            f"{'well' if rank >= 0.7 else 'fairly' if rank >= 0.4 else 'poorly'} (Spearman {rank:.2f})."
        )
    if most is not None:
        before, after = (found["own_runs"][runs]["mae"] for runs in ("0", most))
        yield f"Showing it {most} of their runs took the mean error from {before:.3g} to {after:.3g}."
