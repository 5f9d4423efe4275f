"""Fitting and calibrating the lab effect, on the errors that a recipe makes in labs it has not seen."""

from dataclasses import replace

import numpy as np
from scipy import linalg

from pipelines.features.categories import SIGNATURE
from pipelines.learners.descent import Adam, KernelSearch, even_weights
from pipelines.model.kernel import Kernel
from pipelines.model.lab import FREEDOM, LEVEL, RUN_BANDS, LabEffect, Situation, quantile
from pipelines.splits import members
from pipelines.training.law import LAB_KERNEL

STEPS = 200
LABS_PER_STEP = 48
ROWS_PER_LAB = 20
CALIBRATION_RUNS = 12


def stated_effect(rows: Situation, spread: float, by_law: bool) -> LabEffect:
    """The lab effect before any error is seen. `spread` is the target's, on the link's scale."""
    if by_law:
        weights = np.pad(LAB_KERNEL.weights, ((0, 0), (0, 1 + SIGNATURE)))
        weights[0, -SIGNATURE:] = 1
        kernel, size = replace(LAB_KERNEL, weights=weights), 1.0
    else:
        even = even_weights(rows.features)
        weights = np.array([even, 2 * even])
        weights[:, -SIGNATURE:] = 1
        kernel, size = Kernel(("smooth", "rough"), weights, np.array([0.6, 0.15]), 0.3, 0.04), spread
    signs = np.array([rows.signs.min(axis=0), rows.signs.max(axis=0)])
    signs[1, -1] = max(signs[1, -1], 0.5)
    # The law's own uncertainty already grows with distance.
    far = 0.0 if by_law else spread
    return LabEffect(
        kernel, signs, np.zeros(signs.shape[1]), float(np.log(size)), np.ones(len(RUN_BANDS) + 1), far
    )


def fit_effect(
    start: LabEffect, rows: Situation, errors: np.ndarray, groups: np.ndarray, blocks: np.ndarray, seed: int
) -> LabEffect:
    """The lab effect under which these errors are most probable, with its intervals calibrated on them."""
    rng, labs = np.random.default_rng(seed), members(groups)
    sizes = np.array([len(lab) for lab in labs])
    chances, width = sizes**0.75 / (sizes**0.75).sum(), min(sizes.max(), ROWS_PER_LAB)
    usable, middle = np.minimum(sizes, width).sum(), rows.signs.mean(axis=0)
    signs = np.column_stack([np.ones(len(errors)), rows.signs - middle])
    typical = np.sqrt(np.mean(errors**2) / start.kernel.of_each(rows.features).mean())
    log_typical = np.log(max(typical, 1e-4 * np.exp(start.log_size)))
    search, slopes = (
        KernelSearch(start.kernel, blocks, STEPS),
        Adam(np.zeros(signs.shape[1]), STEPS, rate=0.05),
    )
    for _ in range(STEPS):
        batch = _draw([labs[place] for place in rng.choice(len(labs), LABS_PER_STEP, p=chances)], width, rng)
        present = batch >= 0
        scaled = present * errors[batch] / np.exp(log_typical + signs[batch] @ slopes.value)
        pull, by_log_size = _student_gradients(search.covariance(rows.features[batch]), scaled, present)
        share = usable / present.sum()
        search.step(share * pull)
        slopes.step(share * np.einsum("lr,lrs->s", by_log_size, signs[batch]) + 10 * slopes.value)
    log_size = float(log_typical + slopes.value[0] - middle @ slopes.value[1:])
    effect = replace(start, kernel=search.kernel, sign_slopes=slopes.value[1:], log_size=log_size)
    return replace(effect, stretch=_stretch(effect, rows, errors, labs, rng))


def _draw(labs: list[np.ndarray], width: int, rng: np.random.Generator) -> np.ndarray:
    """Lab × row, with -1 where a lab has no more rows."""
    batch = np.full((len(labs), width), -1)
    for line, lab in zip(batch, labs, strict=True):
        line[: len(lab)] = rng.permutation(lab)[:width]
    return batch


def _student_gradients(
    covariance: np.ndarray, scaled: np.ndarray, present: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Of each lab's negative log likelihood: by its covariance, and by the log of each row's size."""
    pairs = present[:, :, None] & present[:, None, :]
    precision = np.linalg.inv(np.where(pairs, covariance, np.eye(present.shape[1]))) * pairs
    solved = np.einsum("lij,lj->li", precision, scaled)
    trust = ((FREEDOM + present.sum(axis=1)) / (FREEDOM + (solved * scaled).sum(axis=1)))[:, None]
    return (
        precision - (trust * solved)[:, :, None] * solved[:, None, :]
    ) / 2, present - trust * solved * scaled


def _stretch(
    effect: LabEffect, rows: Situation, errors: np.ndarray, labs: list[np.ndarray], rng: np.random.Generator
) -> np.ndarray:
    """For each band of own runs, the factor on the width that covers LEVEL of these errors.

    Whitening a lab's errors in a random order gives each one's surprise after the rows before it.
    """
    alone = np.sqrt(
        effect.size(rows.signs) ** 2 * effect.kernel.of_each(rows.features)
        + np.square(rows.unknowns).sum(axis=1)
    )
    ratios: list[list[float]] = [list(np.abs(errors) / alone / quantile(0)), *([] for _ in RUN_BANDS)]
    for lab in (lab for lab in labs * 2 if len(lab) > 1):
        for part in np.array_split(rng.permutation(lab), -(-len(lab) // CALIBRATION_RUNS)):
            root = linalg.cholesky(effect.covariance(rows[part]), lower=True)
            surprises, shown = (
                linalg.solve_triangular(root, errors[part], lower=True),
                np.arange(1, len(part)),
            )
            inflation = (FREEDOM + np.cumsum(surprises**2)[:-1]) / (FREEDOM + shown)
            for band, ratio in zip(
                np.digitize(shown, RUN_BANDS),
                np.abs(surprises[1:]) / np.sqrt(inflation) / quantile(shown),
                strict=True,
            ):
                ratios[band].append(ratio)
    # A lab's errors move together, so it is the number of labs that says how far to trust a quantile.
    counts = [sum(len(lab) > runs for lab in labs) for runs in (0, *RUN_BANDS)]
    found = [max(np.quantile(band, LEVEL), 0.2) if band else 1.0 for band in ratios]
    return np.array([factor ** (count / (count + 20)) for factor, count in zip(found, counts, strict=True)])
