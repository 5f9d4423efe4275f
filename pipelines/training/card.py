"""The model card: what a model was made from, and what it cannot be trusted for."""

import hashlib
from collections.abc import Iterator
from importlib.metadata import version
from typing import Any

import numpy as np

from pipelines.columns import Columns, unknown
from pipelines.model.ensemble import Ensemble
from pipelines.model.head import Head
from pipelines.model.law import FACTORS
from pipelines.model.predictors import Selected
from pipelines.training.recipe import Recipe
from pipelines.training.sample import FEWEST_GROUPS
from schemas.chemistry.composition import read_composition
from schemas.expressions import names_in
from schemas.study import Study
from schemas.workspace.code import fingerprint

GEOMETRY = FACTORS[:4]
ENOUGH_GROUPS = 20  # with fewer, a coverage of 90% cannot be told from one of 75%


def group_name(study: Study) -> str:
    """What is held out, in the plural."""
    if study.hold_out in (("lab",), ("paper",)):
        return f"{study.hold_out[0]}s"
    return f"{study.hold_out[0].removesuffix('s')}s" if len(study.hold_out) == 1 else "conditions"


def write_card(
    study: Study,
    records: Columns,
    groups: np.ndarray,
    heads: tuple[Head, ...],
    recipe: Recipe,
    out_of_scope: tuple[str, ...],
) -> dict[str, Any]:
    ensemble, count = heads[0].ensemble, len(set(groups))
    law = ensemble.scaling.law
    return {
        "study": study.name,
        "title": study.title,
        "simulated": study.simulated,
        "data": {
            "sha256": hashlib.sha256(
                repr([(name, values.tolist()) for name, values in records.items()]).encode()
            ).hexdigest(),
            "records": len(groups),
            "private_records": int(records["private"].sum()),
            "papers": len(set(records["paper"])),
            "groups": count,
            "grouped_by": group_name(study),
        },
        "recipe": recipe.model_dump(mode="json"),
        "weights": {name: round(share, 3) for name, share in ensemble.shares.items()},
        "selected": _selected(ensemble),
        "code": {"catalit": version("catalit"), "training": fingerprint("pipelines.training.fit")},
        "calibrated": count >= FEWEST_GROUPS,
        "assumed": list(law.assumed) if law else [],
        "domain": {name: _extent(study, name, records[name]) for name in study.inputs},
        "limits": list(_limits(study, heads, count)),
        "outside_if": [
            rule.reason
            for rule in map(study.rules.__getitem__, out_of_scope)
            if names_in(rule.when) <= set(study.inputs)
        ],
    }


def _extent(study: Study, name: str, values: np.ndarray) -> dict[str, Any]:
    known = values[~unknown(values)]
    if study.fields[name].type == "number":
        return {"known": len(known)} | (
            {"min": float(known.min()), "max": float(known.max())} if len(known) else {}
        )
    if study.fields[name].type == "composition":
        return {
            "known": len(known),
            "elements": sorted({element for text in set(known) for element in read_composition(text)}),
        }
    return {"known": len(known), "levels": sorted(set(known))}


def _limits(study: Study, heads: tuple[Head, ...], count: int) -> Iterator[str]:
    law, groups = heads[0].ensemble.scaling.law, group_name(study)
    if study.simulated:
        yield "It was trained on simulated records, and says nothing about a real reactor."
    if not {"lab", "paper"} & set(study.hold_out):
        yield f"Its scores are on held-out {groups}, and hold for this reactor only."
    if count < FEWEST_GROUPS:
        yield (
            f"Its intervals are not calibrated: that takes {FEWEST_GROUPS} {groups}, and it has "
            f"{count}. They come from stated priors."
        )
    elif count < ENOUGH_GROUPS:
        yield f"Its intervals were calibrated on only {count} {groups}, so their coverage is uncertain."
    if law and (assumed := [study.fields[name].label.lower() for name in law.assumed if name in GEOMETRY]):
        yield f"The effects of {', '.join(assumed)} are assumed, not learned."
    predicted = {link.target for head in heads for link in head.links}
    if not study.physics and (lacking := [name for name in study.targets if name not in predicted]):
        yield f"Too few records give {', '.join(lacking)}, so it leaves that empty."


def _selected(ensemble: Ensemble) -> list[str]:
    """The features that a recipe's selection kept, the best first."""
    member = next(iter(ensemble.members.values()), None)
    labels = ensemble.scaling.encoder.labels
    return [labels[column] for column in member.columns] if isinstance(member, Selected) else []
