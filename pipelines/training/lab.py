"""Fitting and calibrating the lab effect, on the errors that a recipe makes in labs it has not seen."""

from dataclasses import replace
from functools import partial

import numpy as np
from scipy import linalg

from pipelines.features.categories import SIGNATURE
from pipelines.learners.descent import Adam, KernelSearch, even_weights
from pipelines.model.kernel import Kernel
from pipelines.model.lab import FREEDOM, LEVEL, RUN_BANDS, LabEffect, Situation, Unrooted, quantile
from pipelines.splits import members
from pipelines.training.law import LAB_KERNEL

STEPS = 300
LABS_PER_STEP = 48
ROWS_PER_LAB = 14
CALIBRATION_RUNS = 12
NEARLY_GAUSSIAN = 50  # degrees of freedom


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
    start: LabEffect,
    rows: Situation,
    errors: np.ndarray,
    groups: np.ndarray,
    blocks: np.ndarray,
    seed: int,
    rooted: bool,
) -> LabEffect:
    """The lab effect under which these errors are most probable, with its intervals calibrated on them."""
    rng, labs, middle = np.random.default_rng(seed), members(groups), rows.signs.mean(axis=0)
    search = partial(_most_probable, start.kernel, rows.features, labs, blocks, rng)
    kernel, (log_size, *slopes) = search(errors, rows.signs - middle, FREEDOM)
    log_size = max(log_size, start.log_size - 9) - middle @ slopes
    effect = replace(start, kernel=kernel, sign_slopes=np.array(slopes), log_size=float(log_size))
    trials = _trials(labs, rng)
    if rooted and trials:
        plain = (rows.expected + errors) ** 2 - np.maximum(rows.expected, 0) ** 2
        kernel, _ = search(plain, rows.signs[:, :0], NEARLY_GAUSSIAN)
        effect = replace(
            effect, unrooted=Unrooted(kernel, _unrooted_share(effect, kernel, rows, errors, plain, trials))
        )
    return replace(effect, stretch=_stretch(effect, rows, errors, labs, trials))


def _most_probable(
    start: Kernel,
    features: np.ndarray,
    labs: list[np.ndarray],
    blocks: np.ndarray,
    rng: np.random.Generator,
    errors: np.ndarray,
    signs: np.ndarray,
    freedom: float,
) -> tuple[Kernel, np.ndarray]:
    """The kernel; and the log of the errors' size, followed by its slope on each sign."""
    sizes = np.array([len(lab) for lab in labs])
    width = min(sizes.max(), ROWS_PER_LAB)
    usable, signs = np.minimum(sizes, width).sum(), np.column_stack([np.ones(len(errors)), signs])
    typical = np.log(np.mean(errors**2) / start.of_each(features).mean() + 1e-200) / 2
    search, slopes = KernelSearch(start, blocks, STEPS), Adam(np.zeros(signs.shape[1]), STEPS, rate=0.05)
    for _ in range(STEPS):
        batch = _draw(
            [labs[place] for place in rng.choice(len(labs), LABS_PER_STEP, p=sizes / sizes.sum())], width, rng
        )
        present = batch >= 0
        scaled = present * errors[batch] / np.exp(typical + signs[batch] @ slopes.value)
        pull, by_log_size = _student_gradients(search.covariance(features[batch]), scaled, present, freedom)
        share = usable / present.sum()
        search.step(share * pull)
        slopes.step(share * np.einsum("lr,lrs->s", by_log_size, signs[batch]) + 10 * slopes.value)
    return search.kernel, slopes.value + typical * np.eye(signs.shape[1])[0]


def _draw(labs: list[np.ndarray], width: int, rng: np.random.Generator) -> np.ndarray:
    """Lab × row, with -1 where a lab has no more rows."""
    batch = np.full((len(labs), width), -1)
    for line, lab in zip(batch, labs, strict=True):
        line[: len(lab)] = rng.permutation(lab)[:width]
    return batch


def _student_gradients(
    covariance: np.ndarray, scaled: np.ndarray, present: np.ndarray, freedom: float
) -> tuple[np.ndarray, np.ndarray]:
    """Of each lab's negative log likelihood: by its covariance, and by the log of each row's size."""
    pairs = present[:, :, None] & present[:, None, :]
    precision = np.linalg.inv(np.where(pairs, covariance, np.eye(present.shape[1]))) * pairs
    solved = np.einsum("lij,lj->li", precision, scaled)
    trust = ((freedom + present.sum(axis=1)) / (freedom + (solved * scaled).sum(axis=1)))[:, None]
    return (
        precision - (trust * solved)[:, :, None] * solved[:, None, :]
    ) / 2, present - trust * solved * scaled


def _trials(labs: list[np.ndarray], rng: np.random.Generator) -> list[np.ndarray]:
    """Rows of one lab in a random order. Each is predicted from those before it, as from own runs."""
    several = [lab for lab in labs * 3 if len(lab) > 1]
    return [
        part
        for lab in several
        for part in np.array_split(rng.permutation(lab), -(-len(lab) // CALIBRATION_RUNS))
    ]


def _in_turn(covariance: np.ndarray, errors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each error as a surprise after those before it, and the scale of that surprise."""
    root = linalg.cholesky(covariance, lower=True)
    return linalg.solve_triangular(root, errors, lower=True), np.diag(root)


def _unrooted_share(
    effect: LabEffect,
    kernel: Kernel,
    rows: Situation,
    errors: np.ndarray,
    plain: np.ndarray,
    trials: list[np.ndarray],
) -> float:
    """The blend of the two views that leaves the least squared error."""
    left = []
    for part in trials:
        measured, rooted = (
            (rows.expected + errors)[part],
            np.prod(_in_turn(effect.covariance(rows[part]), errors[part]), axis=0),
        )
        unrooted = np.prod(_in_turn(kernel.among(rows.features[part]), plain[part]), axis=0)
        left.append(np.array([measured**2 - np.maximum(measured - rooted, 0) ** 2, unrooted])[:, 1:])
    first, second = np.hstack(left)
    return float(np.clip(first @ (first - second) / (np.square(first - second).sum() + 1e-200), 0, 1))


def _stretch(
    effect: LabEffect, rows: Situation, errors: np.ndarray, labs: list[np.ndarray], trials: list[np.ndarray]
) -> np.ndarray:
    """For each band of own runs, the factor on the width that covers LEVEL of these errors."""
    ratios: list[list[float]] = [
        list(np.abs(errors) / effect.adapted(None).predict(rows)[1]),
        *([] for _ in RUN_BANDS),
    ]
    for part in trials:
        surprises, shown = _in_turn(effect.covariance(rows[part]), errors[part])[0], np.arange(1, len(part))
        halves = quantile(shown) * np.sqrt((FREEDOM + np.cumsum(surprises**2)[:-1]) / (FREEDOM + shown))
        for band, ratio in zip(np.digitize(shown, RUN_BANDS), np.abs(surprises[1:]) / halves, strict=True):
            ratios[band].append(ratio)
    # A lab's errors move together, so it is the number of labs that says how far to trust a quantile.
    counts = [sum(len(lab) > runs for lab in labs) for runs in (0, *RUN_BANDS)]
    found = [max(np.quantile(band, LEVEL), 0.2) if band else 1.0 for band in ratios]
    return np.array([factor ** (count / (count + 20)) for factor, count in zip(found, counts, strict=True)])
