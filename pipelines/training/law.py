"""The priors of the DBD law, and its fit.

The priors use two published facts and none of our records: the summary of 358 records in Table 2 of
Li et al. 2026 (10.1039/d6gc01077f), and the directions of the effects in Mei and Tu 2017
(10.1016/j.jcou.2017.02.015). The sizes of the exponents, and all spreads, are judgement.
"""

import numpy as np
from scipy import linalg, optimize

from pipelines.columns import Columns, take
from pipelines.model.kernel import Kernel
from pipelines.model.law import FACTORS, TERMS, SplittingLaw, terms
from pipelines.splits import members, pieces

# (mean, standard deviation) of each parameter, in the order of SplittingLaw.parameters
PRIORS = {
    # Efficiency at low energy input: the geometric mean of Table 2's mean and greatest, 5.11% and 23.34%.
    "log_efficiency": (np.log(0.109), 0.6),
    # With that efficiency, this gives Table 2's mean conversion of 17.08% at the reference conditions.
    "log_reach": (np.log(43.0), 0.5),
    "log_power_exponent": (np.log(0.3), 0.7),
    "log_flow_exponent": (np.log(0.3), 0.7),
    "frequency_khz": (0.0, 0.1),
    "gap_mm": (-0.3, 0.2),
    "length_mm": (0.3, 0.2),
    "dielectric_constant": (0.0, 0.2),
    "co2_feed_fraction": (0.0, 0.4),
    "power_kind": (-0.4, 0.4),  # only part of the applied power reaches the discharge
    "packing": (0.0, 0.5),
}
# How far one lab's exponent of each of TERMS lies from the law's.
LAB_SLOPES = np.array([0.12, 0.12, 0.05, 0.15, 0.15, 0.1, 0.2, 0.2, 0.3])
LAB_KERNEL = Kernel(
    shapes=("smooth", "linear"),
    weights=np.array([np.full(len(TERMS), 0.7), LAB_SLOPES]),
    variances=np.array([0.12**2, 1.0]),
    offset=0.4**2,
    noise=0.05**2,
)
# The error from an unknown value: a typical exponent, times the spread of its logarithm in Table 2.
GAP_EFFECTS = {"frequency_khz": 0.08, "gap_mm": 0.25, "length_mm": 0.2, "dielectric_constant": 0.08}
# A conversion of unstated basis may be up to 1.5 times too high.
UNSTATED_DOUBT = 0.3
FEWEST_LABS = 5  # that report a factor, before its exponent is learned


def fit_law(columns: Columns, linked: np.ndarray, groups: np.ndarray, doubt: np.ndarray) -> SplittingLaw:
    """The most probable parameters, with each lab's errors correlated, and their Laplace uncertainty."""
    mean, spread = np.array(list(PRIORS.values())).T
    assumed = tuple(name for name in FACTORS if not _is_learnable(columns[name], groups))
    free = np.array([name not in assumed for name in PRIORS])
    parts = pieces(groups, 300)
    roots = [linalg.cholesky(_lab_covariance(take(columns, rows), doubt[rows]), lower=True) for rows in parts]

    def whitened(values: np.ndarray) -> np.ndarray:
        return np.concatenate(
            [
                linalg.solve_triangular(root, values[rows], lower=True)
                for root, rows in zip(roots, parts, strict=True)
            ]
        )

    def law_at(steps: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return SplittingLaw(mean + spread * free * steps, np.zeros(0), assumed).evaluate(columns)

    best = optimize.least_squares(
        lambda steps: np.concatenate([whitened(law_at(steps)[0] - linked), steps]),
        np.zeros(len(mean)),
        lambda steps: np.vstack([whitened(law_at(steps)[1] * spread * free), np.eye(len(mean))]),
    )
    uncertainty = spread[:, None] * linalg.cholesky(linalg.inv(best.jac.T @ best.jac), lower=True)
    return SplittingLaw(mean + spread * free * best.x, uncertainty, assumed)


def _is_learnable(values: np.ndarray, groups: np.ndarray) -> bool:
    """A factor's effect can be told from a lab's bias only if several labs report it, and it varies."""
    known = values == values  # NaN is not
    return sum(known[rows].any() for rows in members(groups)) >= FEWEST_LABS and len(set(values[known])) > 1


def _lab_covariance(columns: Columns, doubt: np.ndarray) -> np.ndarray:
    shared = np.column_stack([doubt, *(np.isnan(columns[name]) * size for name, size in GAP_EFFECTS.items())])
    return LAB_KERNEL.among(terms(columns)) + shared @ shared.T
