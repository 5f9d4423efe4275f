"""Calibrating a lab effect, by replaying held-out labs as if their rows were own runs."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pipelines.groups import Padded, in_pieces, padded
from pipelines.uncertainty.lab_effect import (
    COVERAGE,
    DEGREES_OF_FREEDOM,
    RUN_BANDS,
    AdditiveEffect,
    Calibration,
    LabEffect,
    t_quantile,
)
from pipelines.uncertainty.residuals import ResidualInputs

REPLAYS = 3
LONGEST_SEQUENCE = 12
MOST_SEQUENCES = 1000
UNEXPLAINED_CUTS = (0.25, 0.5, 0.75, 0.9)  # quantiles, between the bins of the unexplained share
FEWEST_IN_A_BIN = 50
MOST_LEVEL = 0.95
LEAST_FACTOR = 0.2
SHRINKAGE_LABS = 20  # with this many labs, a factor is trusted halfway, on a log scale


def run_sequences(labs: list[np.ndarray], rng: np.random.Generator) -> Padded | None:
    """Short sequences of one lab's rows in random order, if any lab has two rows.

    Each row of a sequence is predicted from those before it. The padding comes last, so it changes nothing.
    """
    replayed = [lab for lab in labs * REPLAYS if len(lab) > 1]
    sequences = [piece for lab in replayed for piece in in_pieces(rng.permutation(lab), LONGEST_SEQUENCE)]
    chosen = rng.permutation(len(sequences))[:MOST_SEQUENCES]
    return padded([sequences[index] for index in chosen]) if sequences else None


class Innovations(NamedTuple):
    standardized: np.ndarray  # (..., runs), independent with unit variance under the model
    scale: np.ndarray  # (..., runs), each run's standard deviation given the runs before it

    @property
    def errors(self) -> np.ndarray:
        return self.standardized * self.scale


def innovations(covariance: np.ndarray, residuals: np.ndarray) -> Innovations:
    """One-step-ahead prediction errors of a lab's runs, from the Cholesky factor of their covariance."""
    cholesky = np.linalg.cholesky(covariance)
    standardized = np.linalg.solve(cholesky, residuals[..., None])[..., 0]
    return Innovations(standardized, scale=cholesky.diagonal(0, -1, -2))


def additive_share(
    effect: LabEffect,
    additive: AdditiveEffect,
    rows: ResidualInputs,
    measured: np.ndarray,
    groups: np.ndarray,
    sequences: Padded,
) -> float:
    """The share of an `AdditiveEffect` that leaves the least squared error, in the target's own units.

    Each lab is weighted down by the size of its errors, or one lab with large values would decide alone.
    """
    rows = rows[sequences.rows]
    measured = measured[sequences.rows]
    on_root_scale = innovations(effect.covariance(rows), measured - rows.expected).errors
    root_errors = measured**2 - np.maximum(measured - on_root_scale, 0) ** 2
    scale = additive.scale(rows.scale_features)
    scaled = additive.residuals(measured, rows) / scale
    additive_errors = scale * innovations(additive.kernel.covariance(rows.coordinates), scaled).errors

    follows_a_run = sequences.is_present & (np.arange(measured.shape[1]) > 0)
    root_errors = root_errors[follows_a_run]
    additive_errors = additive_errors[follows_a_run]
    labs = np.unique(groups, return_inverse=True)[1][sequences.rows[follows_a_run]]
    lab_totals = np.bincount(labs, root_errors**2 + additive_errors**2)
    weights = np.sqrt(np.bincount(labs)[labs] / (lab_totals[labs] + 1e-200))
    gain = root_errors - additive_errors
    return float(np.clip(np.sum(weights * root_errors * gain) / (np.sum(weights * gain**2) + 1e-200), 0, 1))


def calibrate(
    effect: LabEffect,
    rows: ResidualInputs,
    residuals: np.ndarray,
    labs: list[np.ndarray],
    sequences: Padded | None,
) -> Calibration:
    """The factors on the width that cover COVERAGE of these residuals.

    Each is that quantile of |error| / half-width, as in conformal prediction. A lab's errors move together,
    so it is the number of labs that says how far to trust a quantile: with few, its factor stays near 1.
    """
    lab_counts = np.array([sum(len(lab) > runs for lab in labs) for runs in (0, *RUN_BANDS)])
    trust = lab_counts / (lab_counts + SHRINKAGE_LABS)
    without_runs = np.abs(residuals) / effect.predict(rows).half_width
    by_runs = np.ones(len(trust))
    by_runs[0] = _factor(without_runs, trust[0], _conformal_level(labs))
    if sequences is None:
        return replace(effect.calibration, by_runs=by_runs)

    replay = _replay(effect, rows, residuals, sequences)
    for band in range(1, len(by_runs)):
        by_runs[band] = _factor(replay.ratios[replay.bands == band], trust[band])
    remaining = replay.ratios / by_runs[replay.bands]
    cuts = (np.array(UNEXPLAINED_CUTS) * len(remaining)).astype(int)
    bins = [rows for rows in np.split(np.argsort(replay.unexplained), cuts) if len(rows) >= FEWEST_IN_A_BIN]
    if not bins:
        return replace(effect.calibration, by_runs=by_runs)
    unexplained = np.array([np.median(replay.unexplained[rows]) for rows in bins])
    return Calibration(by_runs, unexplained, np.array([_factor(remaining[rows], trust[1]) for rows in bins]))


class _Replay(NamedTuple):
    """An entry for each row that was predicted from the runs before it."""

    ratios: np.ndarray  # |error| / half-width
    bands: np.ndarray  # of the number of those runs
    unexplained: np.ndarray  # the share of the row's variance that they left


def _replay(effect: LabEffect, rows: ResidualInputs, residuals: np.ndarray, sequences: Padded) -> _Replay:
    covariance = effect.covariance(rows[sequences.rows])
    standardized, scale = innovations(covariance, residuals[sequences.rows])
    runs_shown = np.broadcast_to(np.arange(scale.shape[1]), scale.shape)
    squares_shown = np.cumsum(standardized**2, axis=1) - standardized**2
    variance_factors = (DEGREES_OF_FREEDOM + squares_shown) / (DEGREES_OF_FREEDOM + runs_shown)
    ratios = np.abs(standardized) / (t_quantile(runs_shown[0]) * np.sqrt(variance_factors))
    unexplained = scale**2 / covariance.diagonal(0, -1, -2)
    is_kept = sequences.is_present & (runs_shown > 0)
    return _Replay(ratios[is_kept], np.digitize(runs_shown[is_kept], RUN_BANDS), unexplained[is_kept])


def _factor(ratios: np.ndarray, trust: float, level: float = COVERAGE) -> float:
    return max(float(np.quantile(ratios, level)), LEAST_FACTOR) ** trust if len(ratios) else 1.0


def _conformal_level(labs: list[np.ndarray]) -> float:
    """COVERAGE · (n + 1) / n, for n independent errors. With no own runs, a lab's rows share one error."""
    sizes = np.array([len(lab) for lab in labs])
    effective_labs = sizes.sum() ** 2 / np.square(sizes).sum()
    return min(COVERAGE * (effective_labs + 1) / effective_labs, MOST_LEVEL)
