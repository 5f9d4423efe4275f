"""What a model can be trusted for, in plain words, from its card."""

from collections.abc import Iterator

from pipelines.model.card import Card, PooledErrors, TargetScores
from schemas.study import Field, Study


def verdict(study: Study, card: Card) -> list[str]:
    """A paragraph for each target, and the card's limits. That it is simulated comes first."""
    data = card.data
    if card.scores.model and card.calibrated:
        paragraphs = [
            " ".join(_of_target(study.fields[target], scores, data.grouped_by))
            for target, scores in card.scores.model.items()
        ]
    else:
        paragraphs = [
            f"Use it as a rough guide only. With {data.records} records in {data.groups} {data.grouped_by}, "
            "it cannot be tested properly on new ones. Your own runs are what will make it useful."
        ]
    leading = 1 if study.simulated else 0
    return [*card.limits[:leading], *paragraphs, *card.limits[leading:]]


def _use(pooled: PooledErrors) -> str:
    r2 = pooled.r2 or 0
    r2_low = pooled.r2_low or 0
    if r2 >= 0.8 and r2_low >= 0.7:
        return "predicts it well"
    if r2 >= 0.2 and r2_low > 0:
        return "gives trends and a rough level, not exact values"
    return "has not been shown to predict its level"


def _of_target(field: Field, scores: TargetScores, groups: str) -> Iterator[str]:
    pooled = scores.pooled
    unit = "percentage points" if field.unit == "%" else field.unit
    mean_error = f"{pooled.mae:.3g} {unit}".rstrip()
    yield f"{field.label}: on {groups} that it has not seen, the model {_use(pooled)}"
    yield f"(R² {pooled.r2 or 0:.2f}, mean error {mean_error})."
    yield f"Its 90% intervals held {pooled.coverage:.0%} of those records."
    if (rank := pooled.rank_within) is not None:
        how = "well" if rank >= 0.7 else "fairly" if rank >= 0.4 else "poorly"
        yield f"It ranks conditions within one of them {how} (Spearman {rank:.2f})."
    if scores.own_runs:
        most = max(scores.own_runs)
        yield (
            f"Showing it {most} of their runs took the mean error from {scores.own_runs[0].mae:.3g} to "
            f"{scores.own_runs[most].mae:.3g}."
        )
