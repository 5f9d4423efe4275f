"""A physical law for CO₂ splitting in a DBD. `pipelines.training.law` states its priors.

Conversion X meets three limits in series:

    1/X = 1/ceiling + (1/(η · energy limit) + 1/(R · P^a · F^-b)) / reactor factor

At low energy input the efficiency levels off at η. At high input, conversion creeps up with power P and
down with flow F, and SEI alone no longer fixes it. The reactor factor is a power law in the geometry.
"""

from dataclasses import dataclass

import numpy as np

from pipelines.columns import Columns
from pipelines.model.links import log_ceiling, log_energy_limit

# A typical experiment, after Table 2 of Li et al. 2026 (10.1039/d6gc01077f): the middle of its most
# sampled power and flow, and its mean geometry.
REFERENCE = {
    "power_w": 35.0,
    "flow_ml_min": 50.0,
    "frequency_khz": 24.0,
    "gap_mm": 2.1,
    "length_mm": 117.0,
    "dielectric_constant": 6.8,
    "co2_feed_fraction": 1.0,
}
TERMS = (*REFERENCE, "power_kind", "packing")
FACTORS = TERMS[2:]


def terms(columns: Columns) -> np.ndarray:
    """For each of TERMS, how far a row is from the reference: a log ratio, or 0 and 1. Unknown is 0."""
    logs = [np.log(columns[name]) - np.log(value) for name, value in REFERENCE.items()]
    marks = [columns["power_kind"] == "applied", columns["packing"] != "none"]
    return np.nan_to_num(np.column_stack([*logs, *marks])).clip(-10, 10)


@dataclass(frozen=True)
class SplittingLaw:
    parameters: np.ndarray  # log η, log R, log a, log b, then an exponent for each of FACTORS
    uncertainty: np.ndarray  # times its transpose, the covariance of the parameters
    assumed: tuple[str, ...]  # the factors whose exponent is the prior's

    def evaluate(self, columns: Columns) -> tuple[np.ndarray, np.ndarray]:
        """The log-odds of conversion against its ceiling, and their derivative by each parameter."""
        distance, limit = terms(columns), log_energy_limit(columns)
        log_efficiency, log_reach, log_a, log_b = self.parameters[:4]
        by_power, by_flow = np.exp(log_a) * distance[:, 0], -np.exp(log_b) * distance[:, 1]
        energy, reactor = log_efficiency + limit, log_reach + by_power + by_flow
        combined = -np.logaddexp(-energy, -reactor)
        share = np.exp(combined - reactor)
        slopes = np.column_stack([1 - share, share, share * by_power, share * by_flow, distance[:, 2:]])
        return combined - log_ceiling(limit) + distance[:, 2:] @ self.parameters[4:], slopes
