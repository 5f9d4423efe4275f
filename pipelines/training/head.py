"""Fitting one head: its ensemble, then the lab effect on the ensemble's errors in held-out labs."""

from dataclasses import replace
from functools import partial

import numpy as np

from pipelines.columns import Columns, blanked, chunks, length, take
from pipelines.features.categories import SIGNATURE
from pipelines.model.domain import Domain
from pipelines.model.ensemble import Ensemble
from pipelines.model.head import BATCH, Head
from pipelines.model.lab import LabEffect
from pipelines.model.law import TERMS
from pipelines.model.links import EnergyShare, Link, Root
from pipelines.model.predictors import Guess
from pipelines.parallel import in_threads
from pipelines.training.domain import fit_domain
from pipelines.training.ensemble import Split, fit_ensembles
from pipelines.training.lab import fit_effect, stated_effect
from pipelines.training.law import GAP_EFFECTS
from pipelines.training.recipe import Recipe
from pipelines.training.sample import Sample, prepare


def fit_head(measured: Sample, recipe: Recipe, rows: np.ndarray) -> tuple[Head, Recipe]:
    """The head, and the recipe as tuned. `measured` holds the targets in their own units."""
    links, raw = _links(measured), recipe.targets == "raw"
    linked = np.column_stack(
        [link.forward(measured.y[:, place], measured.columns) for place, link in enumerate(links)]
    )
    sample = _as_learned(measured, links, linked, raw)
    folds = sample.inner_folds(recipe)
    whole, splits = prepare(sample, recipe), [Split.of(sample, fold, recipe) for fold in folds]
    fitted = fit_ensembles(recipe, whole, splits)
    recipe, ensemble, inner = fitted.recipe, fitted.final, fitted.inner
    domain, distance = fit_domain(whole, sample.columns)
    head = Head(rows, links, raw, ensemble, domain, {}, (), fitted.memory(), np.eye(len(links)))
    head = replace(head, gap_effects=_gap_effects(head, sample, domain))

    # Each row as seen by the inner ensemble that did not train on its lab.
    guess = (
        _predict(ensemble, sample.columns)
        if not folds
        else (np.zeros_like(sample.measured), np.zeros_like(sample.measured))
    )
    for (_, held), split, member in zip(folds, splits, inner, strict=True):
        guess[0][held], guess[1][held] = _predict(member, split.held.columns)
    situations = head.situations(sample.columns, whole.table.x, guess, distance)

    if folds:
        errors = linked - np.column_stack([seen.expected for seen in situations])
        head = replace(head, correlation=_correlation(errors))
    by_law = ensemble.scaling.law is not None
    blocks = np.zeros(len(TERMS), dtype=int) if by_law else whole.table.blocks
    blocks = np.concatenate([blocks, [blocks.max() + 1], np.full(SIGNATURE, blocks.max() + 2)])

    def effect(place: int) -> LabEffect:
        seen, values = situations[place], linked[:, place]
        start = stated_effect(seen, float(values.std()) or 0.1 * abs(values[0]) or 1.0, by_law)
        return (
            fit_effect(
                start,
                seen,
                values - seen.expected,
                sample.groups,
                blocks,
                recipe.seed,
                links[place].target in sample.rooted,
            )
            if folds
            else start
        )

    return replace(
        head, effects=tuple(in_threads([partial(effect, place) for place in range(len(links))]))
    ), recipe


def _correlation(errors: np.ndarray) -> np.ndarray:
    """About zero, and shrunk as if five more rows had shown none."""
    unit = errors / np.maximum(np.sqrt(np.mean(errors**2, axis=0)), 1e-200)
    table = unit.T @ unit / (len(unit) + 5)
    np.fill_diagonal(table, 1)
    return table


def _links(sample: Sample) -> tuple[Link, ...]:
    if sample.study.physics:
        return (EnergyShare(),)
    fields = sample.study.fields
    return tuple(
        Root.fit(name, fields[name].bounds, sample.y[:, place]) for place, name in enumerate(sample.targets)
    )


def _as_learned(sample: Sample, links: tuple[Link, ...], linked: np.ndarray, raw: bool) -> Sample:
    if raw:
        return replace(sample, y=sample.measured, doubt=np.zeros_like(sample.doubt))
    hints = sample.y[:, len(sample.targets) :]
    rooted = tuple(link.target for link in links if isinstance(link, Root) and link.shift is not None)
    targets = tuple(link.target for link in links)
    return replace(sample, targets=targets, y=np.hstack([linked, hints]), rooted=rooted)


def _predict(ensemble: Ensemble, columns: Columns) -> Guess:
    parts = [take(columns, rows) for rows in chunks(length(columns), BATCH)]
    means, variances = zip(
        *(ensemble.predict(part, ensemble.scaling.encoder.transform(part)) for part in parts), strict=True
    )
    return np.concatenate(means), np.concatenate(variances)


def _gap_effects(head: Head, sample: Sample, domain: Domain) -> dict[str, np.ndarray]:
    """How much predictions move when an optional input that training nearly always had is left out."""
    if head.ensemble.scaling.law is not None:
        return {name: np.array([size]) for name, size in GAP_EFFECTS.items()}
    columns = take(sample.columns, slice(None, None, 1 + len(sample.y) // 200))
    fields = sample.study.fields
    optional = [
        name for name in domain.usually_known if not fields[name].required and fields[name].default is None
    ]

    def said(rows: Columns) -> np.ndarray:
        return head.linked(rows, _predict(head.ensemble, rows))[0]

    known = said(columns)
    return {name: np.sqrt(np.mean((said(blanked(columns, name)) - known) ** 2, axis=0)) for name in optional}
