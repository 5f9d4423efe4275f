"""Fitting a law's trend: its most probable parameters, and their Laplace approximation."""

import numpy as np
from scipy import linalg, optimize

from pipelines.columns import Columns, take, unknown
from pipelines.groups import FEWEST_GROUPS, rows_by_group, rows_by_group_in_pieces
from pipelines.laws.law import FittedTrend, Trend

MOST_ROWS_PER_BLOCK = 300


def fit_trend(
    trend: Trend, columns: Columns, y: np.ndarray, groups: np.ndarray, basis_bias: np.ndarray
) -> FittedTrend:
    """Generalized least squares under the trend's priors, with each lab's errors correlated.

    With θ = prior mean + prior deviation · u, it minimizes |L⁻¹ (trend(θ) − y)|² + |u|², where LLᵀ is the
    block-diagonal covariance of the labs. The posterior covariance of u is then (JᵀJ)⁻¹.

    Args:
        y: (rows,), the target on its link's scale.
        groups: (rows,), each row's lab.
        basis_bias: (rows,), see `Law.basis_bias`.
    """
    prior_mean = np.array([prior.mean for prior in trend.priors.values()])
    prior_deviation = np.array([prior.deviation for prior in trend.priors.values()])
    assumed = tuple(name for name in trend.factors if not _is_identified(columns[name], groups))
    step_sizes = prior_deviation * np.array([name not in assumed for name in trend.priors])
    labs = rows_by_group_in_pieces(groups, MOST_ROWS_PER_BLOCK)
    choleskys = [
        linalg.cholesky(_lab_covariance(trend, take(columns, rows), basis_bias[rows]), lower=True)
        for rows in labs
    ]

    def whitened(values: np.ndarray) -> np.ndarray:
        pairs = zip(choleskys, labs, strict=True)
        return np.concatenate(
            [linalg.solve_triangular(root, values[rows], lower=True) for root, rows in pairs]
        )

    def residuals(u: np.ndarray) -> np.ndarray:
        predicted = trend.evaluate(prior_mean + step_sizes * u, columns).value
        return np.concatenate([whitened(predicted - y), u])

    def jacobian(u: np.ndarray) -> np.ndarray:
        by_parameter = trend.evaluate(prior_mean + step_sizes * u, columns).jacobian
        return np.vstack([whitened(by_parameter * step_sizes), np.eye(len(u))])

    mode = optimize.least_squares(residuals, np.zeros(len(prior_mean)), jacobian)
    covariance_root = linalg.cholesky(linalg.inv(mode.jac.T @ mode.jac), lower=True)
    return FittedTrend(
        trend, prior_mean + step_sizes * mode.x, prior_deviation[:, None] * covariance_root, assumed
    )


def _is_identified(values: np.ndarray, groups: np.ndarray) -> bool:
    """A factor's effect can be told from a lab's bias only if several labs report it, and it varies."""
    is_known = ~unknown(values)
    reporting_labs = sum(is_known[rows].any() for rows in rows_by_group(groups))
    return reporting_labs >= FEWEST_GROUPS and len(set(values[is_known])) > 1


def _lab_covariance(trend: Trend, columns: Columns, basis_bias: np.ndarray) -> np.ndarray:
    missing_inputs = [unknown(columns[name]) * size for name, size in trend.missing_input_errors.items()]
    loadings = np.column_stack([basis_bias, *missing_inputs])
    return trend.lab_kernel.covariance(trend.coordinates(columns)) + loadings @ loadings.T
