"""Calibrating a lab effect, by replaying held-out labs as if their rows were own runs."""

from typing import NamedTuple

import numpy as np
from scipy import linalg

from pipelines.groups import in_pieces
from pipelines.learners.kernels import Kernel
from pipelines.uncertainty.lab_effect import COVERAGE, DEGREES_OF_FREEDOM, RUN_BANDS, LabEffect, t_quantile
from pipelines.uncertainty.residuals import ResidualInputs

REPLAYS = 3
LONGEST_SEQUENCE = 12
LEAST_FACTOR = 0.2
SHRINKAGE_LABS = 20  # with this many labs, a factor is trusted halfway, on a log scale


def run_sequences(labs: list[np.ndarray], rng: np.random.Generator) -> list[np.ndarray]:
    """Short sequences of one lab's rows in random order. Each row is predicted from those before it."""
    replayed = [lab for lab in labs * REPLAYS if len(lab) > 1]
    return [sequence for lab in replayed for sequence in in_pieces(rng.permutation(lab), LONGEST_SEQUENCE)]


class Innovations(NamedTuple):
    standardized: np.ndarray  # (runs,), independent with unit variance under the model
    scale: np.ndarray  # (runs,), each run's standard deviation given the runs before it

    @property
    def errors(self) -> np.ndarray:
        return self.standardized * self.scale


def innovations(covariance: np.ndarray, residuals: np.ndarray) -> Innovations:
    """One-step-ahead prediction errors of a lab's runs, from the Cholesky factor of their covariance."""
    cholesky = linalg.cholesky(covariance, lower=True)
    standardized = linalg.solve_triangular(cholesky, residuals, lower=True)
    return Innovations(standardized, scale=np.diag(cholesky))


def calibration_factors(
    effect: LabEffect,
    rows: ResidualInputs,
    residuals: np.ndarray,
    labs: list[np.ndarray],
    sequences: list[np.ndarray],
) -> np.ndarray:
    """For no own runs and for each of RUN_BANDS, the factor on the width that covers COVERAGE of residuals.

    It is that quantile of |error| / half-width, as in conformal prediction. A lab's errors move together,
    so it is the number of labs that says how far to trust the quantile.
    """
    ratios_by_band: list[list[float]] = [[] for _ in (0, *RUN_BANDS)]
    ratios_by_band[0].extend(np.abs(residuals) / effect.predict(rows).half_width)
    for sequence in sequences:
        standardized = innovations(effect.covariance(rows[sequence]), residuals[sequence]).standardized
        runs_shown = np.arange(1, len(sequence))
        squares_shown = np.cumsum(standardized**2)[:-1]
        variance_factors = (DEGREES_OF_FREEDOM + squares_shown) / (DEGREES_OF_FREEDOM + runs_shown)
        ratios = np.abs(standardized[1:]) / (t_quantile(runs_shown) * np.sqrt(variance_factors))
        for band, ratio in zip(np.digitize(runs_shown, RUN_BANDS), ratios, strict=True):
            ratios_by_band[band].append(ratio)

    factors = []
    for fewest_runs, band_ratios in zip((0, *RUN_BANDS), ratios_by_band, strict=True):
        quantile = max(np.quantile(band_ratios, COVERAGE), LEAST_FACTOR) if band_ratios else 1.0
        lab_count = sum(len(lab) > fewest_runs for lab in labs)
        factors.append(quantile ** (lab_count / (lab_count + SHRINKAGE_LABS)))
    return np.array(factors)


def additive_share(
    effect: LabEffect,
    additive: Kernel,
    rows: ResidualInputs,
    measured: np.ndarray,
    sequences: list[np.ndarray],
) -> float:
    """The share of an `AdditiveEffect` that leaves the least squared error, in the target's own units."""
    on_root_scale = measured - rows.expected
    in_own_units = measured**2 - np.maximum(rows.expected, 0) ** 2
    root_errors: list[float] = []
    additive_errors: list[float] = []
    for sequence in sequences:
        root_error = innovations(effect.covariance(rows[sequence]), on_root_scale[sequence]).errors
        root_errors.extend(
            (measured[sequence] ** 2 - np.maximum(measured[sequence] - root_error, 0) ** 2)[1:]
        )
        covariance = additive.covariance(rows.coordinates[sequence])
        additive_errors.extend(innovations(covariance, in_own_units[sequence]).errors[1:])
    gain = np.array(root_errors) - additive_errors
    return float(np.clip(root_errors @ gain / (gain @ gain + 1e-200), 0, 1))
