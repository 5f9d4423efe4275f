"""Fitting the lab effect to the residuals that a recipe leaves in labs that it was not trained on."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from pipelines.groups import rows_by_group
from pipelines.laws.law import Trend
from pipelines.learners.fit.kernel_fit import Adam, DifferentiableCovariance, KernelFit, isotropic_scales
from pipelines.learners.kernels import Kernel, KernelTerm
from pipelines.uncertainty.fit.calibration import additive_share, calibration_factors, run_sequences
from pipelines.uncertainty.lab_effect import (
    DEGREES_OF_FREEDOM,
    RUN_BANDS,
    AdditiveEffect,
    ErrorScale,
    LabEffect,
)
from pipelines.uncertainty.residuals import REMOTENESS, CoordinateBlocks, ResidualInputs

STEPS = 300
LABS_PER_STEP = 48
ROWS_PER_LAB = 14
NEARLY_GAUSSIAN = 50  # degrees of freedom
SLOPE_PRECISION = 10  # of the normal prior on each coefficient of the error scale


def prior_effect(rows: ResidualInputs, target_spread: float, trend: Trend | None) -> LabEffect:
    """The lab effect before any residual is seen. With too few labs, it is also the final one.

    Args:
        target_spread: the target's standard deviation on the link's scale.
        trend: the law's trend of this target, which states its own prior.
    """
    least = rows.scale_features.min(axis=0)
    greatest = rows.scale_features.max(axis=0)
    greatest[REMOTENESS] = max(greatest[REMOTENESS], 0.5)
    no_slopes = np.zeros_like(least)
    if trend is None:
        kernel = _generic_kernel(rows.coordinates)
        scale = ErrorScale(float(np.log(target_spread)), no_slopes, least, greatest, far_scale=target_spread)
    else:
        kernel = _trend_kernel(trend)
        # The doubt in the trend's parameters already grows with distance.
        scale = ErrorScale(0.0, no_slopes, least, greatest, far_scale=0.0)
    return LabEffect(kernel, scale, calibration=np.ones(len(RUN_BANDS) + 1))


def _generic_kernel(coordinates: np.ndarray) -> Kernel:
    """A smooth surface, and a rougher and shorter one."""
    isotropic = CoordinateBlocks.split(isotropic_scales(coordinates))

    def scales(factor: float) -> np.ndarray:
        return CoordinateBlocks.of_values(
            factor * isotropic.features, factor * isotropic.level[0], 1
        ).joined()

    terms = (
        KernelTerm("matern32", scales(1), variance=0.6),
        KernelTerm("matern12", scales(2), variance=0.15),
    )
    return Kernel(terms, offset=0.3, noise=0.04)


def _trend_kernel(trend: Trend) -> Kernel:
    """The trend's own kernel. Its stationary terms also tell apart what training never saw."""
    terms = []
    for term in trend.lab_kernel.terms:
        novelty = 0 if term.shape == "linear" else 1
        scales = CoordinateBlocks.of_values(term.inverse_length_scales, level=0, novelty=novelty)
        terms.append(replace(term, inverse_length_scales=scales.joined()))
    return replace(trend.lab_kernel, terms=tuple(terms))


@dataclass(frozen=True)
class HeldOutResiduals:
    """Each training row, as predicted by an ensemble that was not trained on its lab."""

    inputs: ResidualInputs
    measured: np.ndarray  # (rows,), on the link's scale
    groups: np.ndarray  # (rows,)
    feature_kinds: np.ndarray  # for each column of `CoordinateBlocks.features`, a number for its kind


def fit_lab_effect(prior: LabEffect, held_out: HeldOutResiduals, is_rooted: bool, seed: int) -> LabEffect:
    """The lab effect under which these residuals are most probable, with its intervals calibrated on them.

    Args:
        is_rooted: whether the link is a square root, so that an `AdditiveEffect` may help.
    """
    rng = np.random.default_rng(seed)
    rows = held_out.inputs
    residuals = held_out.measured - rows.expected
    labs = rows_by_group(held_out.groups)
    next_kind = held_out.feature_kinds.max() + 1
    kinds = CoordinateBlocks.of_values(
        held_out.feature_kinds, level=next_kind, novelty=next_kind + 1
    ).joined()
    likelihood = _Likelihood(prior.kernel, rows.coordinates, kinds, labs, rng)

    typical_features = rows.scale_features.mean(axis=0)
    best = likelihood.maximize(residuals, rows.scale_features - typical_features, DEGREES_OF_FREEDOM)
    log_scale = max(best.log_scale, prior.scale.intercept - 9)  # a constant target would drive it to −∞
    scale = replace(
        prior.scale, intercept=float(log_scale - typical_features @ best.slopes), slopes=best.slopes
    )
    effect = replace(prior, kernel=best.kernel, scale=scale)

    sequences = run_sequences(labs, rng)
    if is_rooted and sequences:
        in_own_units = held_out.measured**2 - np.maximum(rows.expected, 0) ** 2
        kernel = likelihood.maximize(in_own_units, np.zeros((len(rows), 0)), NEARLY_GAUSSIAN).kernel
        share = additive_share(effect, kernel, rows, held_out.measured, sequences)
        effect = replace(effect, additive=AdditiveEffect(kernel, share))
    return replace(effect, calibration=calibration_factors(effect, rows, residuals, labs, sequences))


class _Optimum(NamedTuple):
    kernel: Kernel
    log_scale: float  # where every scale feature is 0
    slopes: np.ndarray  # of the log scale, by scale feature


@dataclass(frozen=True)
class _Likelihood:
    """The Student-t process's likelihood, on minibatches of a few rows from each of many labs."""

    start: Kernel
    coordinates: np.ndarray
    coordinate_kinds: np.ndarray
    labs: list[np.ndarray]
    rng: np.random.Generator

    def maximize(self, residuals: np.ndarray, scale_features: np.ndarray, freedom: float) -> _Optimum:
        lab_sizes = np.array([len(lab) for lab in self.labs])
        width = min(lab_sizes.max(), ROWS_PER_LAB)
        effective_rows = np.minimum(lab_sizes, width).sum()
        regressors = np.column_stack([np.ones(len(residuals)), scale_features])
        first_log_scale = (
            np.log(np.mean(residuals**2) / self.start.variance(self.coordinates).mean() + 1e-200) / 2
        )

        kernel_fit = KernelFit(self.start, self.coordinate_kinds, STEPS)
        coefficients = Adam(np.zeros(regressors.shape[1]), STEPS, rate=0.05)
        for _ in range(STEPS):
            batch = self._minibatch(lab_sizes, width)
            is_present = batch >= 0
            scales = np.exp(first_log_scale + regressors[batch] @ coefficients.value)
            covariance = DifferentiableCovariance(kernel_fit.kernel, self.coordinates[batch])
            gradient = student_gradient(
                covariance.matrix, is_present * residuals[batch] / scales, is_present, freedom
            )
            weight = effective_rows / is_present.sum()
            kernel_fit.step(covariance.gradient(weight * gradient.by_covariance))
            by_coefficient = np.einsum("lr,lrs->s", gradient.by_log_scale, regressors[batch])
            coefficients.step(weight * by_coefficient + SLOPE_PRECISION * coefficients.value)
        return _Optimum(kernel_fit.kernel, first_log_scale + coefficients.value[0], coefficients.value[1:])

    def _minibatch(self, lab_sizes: np.ndarray, width: int) -> np.ndarray:
        """Row numbers (labs, width), with −1 where a lab has no more rows."""
        chosen = self.rng.choice(len(self.labs), LABS_PER_STEP, p=lab_sizes / lab_sizes.sum())
        batch = np.full((LABS_PER_STEP, width), -1)
        for line, lab in zip(batch, chosen, strict=True):
            rows = self.rng.permutation(self.labs[lab])[:width]
            line[: len(rows)] = rows
        return batch


class StudentGradient(NamedTuple):
    by_covariance: np.ndarray  # (labs, rows, rows)
    by_log_scale: np.ndarray  # (labs, rows)


def student_gradient(
    covariance: np.ndarray, scaled: np.ndarray, is_present: np.ndarray, freedom: float
) -> StudentGradient:
    """The gradient of each lab's negative log likelihood, ½ log|K| + Σ log s + ½ (ν + n) log(ν + zᵀK⁻¹z).

    Args:
        covariance: K, (labs, rows, rows).
        scaled: z = residual / s, (labs, rows), and 0 where a row is absent.
        is_present: (labs, rows).
        freedom: ν.
    """
    both_present = is_present[:, :, None] & is_present[:, None, :]
    precision = np.linalg.inv(np.where(both_present, covariance, np.eye(is_present.shape[1]))) * both_present
    alpha = np.einsum("lij,lj->li", precision, scaled)
    # A lab with large residuals is taken to be a noisy one, and counts for less.
    lab_weight = (freedom + is_present.sum(axis=1)) / (freedom + (alpha * scaled).sum(axis=1))
    weighted_alpha = lab_weight[:, None] * alpha
    return StudentGradient(
        by_covariance=(precision - weighted_alpha[:, :, None] * alpha[:, None, :]) / 2,
        by_log_scale=is_present - weighted_alpha * scaled,
    )
