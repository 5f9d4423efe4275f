"""The two-term Boltzmann equation for electrons in a steady field.

It follows Hagelaar and Pitchford, Plasma Sources Sci. Technol. 2005, 14, 722. The isotropic part f(ε) of the
distribution, normalized so that ∫ √ε f dε = 1, obeys a convection–diffusion equation in the energy ε [eV]:

    d/dε (W f − D df/dε) = C[f] − (ν/N) √ε f

    W = −γ ε² σ_ε                                     cooling by elastic collisions
    D = γ (E/N)² ε / (3 σ̃) + γ (kT/e) ε² σ_ε          heating by the field and by the gas
    σ̃ = σ_m + (ν/N) / (γ √ε)

Here γ = √(2e/m), σ_m is the total momentum-transfer cross section, σ_ε is the elastic one times 2m/M, C holds
the inelastic collisions, and ν is the net frequency at which the electrons multiply (temporal growth). It is
solved by finite volumes with Scharfetter–Gummel fluxes, and by fixed-point iteration on ν.

The two electrons of an ionization share their energy equally. Molecules are in their ground state, and
electrons do not collide with each other. Units are SI, but for energies in eV.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import constants, linalg
from scipy.special import exprel

from pipelines.simulation.kinetics.lxcat import Collision, CrossSections

TOWNSEND = 1e-21  # V·m²
GAMMA = np.sqrt(2 * constants.e / constants.m_e)  # an electron's speed at 1 eV, in m/s

# The grid of energies, in eV. It is finest near zero, where the vibrational thresholds lie.
CELLS = 450
EDGES = 100 * np.linspace(0, 1, CELLS + 1) ** 2
FACES = EDGES[1:-1]  # (cells − 1,), the edges between two cells
CENTRES = (EDGES[1:] + EDGES[:-1]) / 2
WIDTHS = np.diff(EDGES)
VOLUMES = np.diff(EDGES**1.5) / 1.5  # ∫ √ε dε over each cell

MOST_ITERATIONS = 30
GROWTH_TOLERANCE = 1e-7  # of ν, as a share of the frequency of inelastic collisions
LOWEST_ELECTRONIC_EV = 4  # an excitation below this is reported as one of vibration or rotation
ELECTRONS_AFTER = {"excitation": 1, "ionization": 2}


class NotConverged(ArithmeticError):
    """A solver gave up."""


class RateCoefficient(NamedTuple):
    collision: Collision
    m3_s: float  # per molecule of the collision's gas


@dataclass(frozen=True)
class Swarm:
    """The electrons' properties in one field and mixture."""

    field_td: float
    mean_energy_ev: float
    mobility_n: float  # μN, in 1/(m·V·s)
    rates: list[RateCoefficient]  # of every inelastic collision
    losses: dict[str, float]  # eV·m³/s per molecule of the mixture, by gas and kind of collision

    @property
    def heating(self) -> float:
        """The power μN (E/N)² that the field gives an electron, in the unit of `losses`, which balance it."""
        return self.mobility_n * (self.field_td * TOWNSEND) ** 2

    def townsend_m2(self, gas: str, kind: str) -> float:
        """The Townsend coefficient α/N of "ionization", or η/N of "attachment", per molecule of that gas."""
        rate = sum(m3_s for collision, m3_s in self.rates if (collision.gas, collision.kind) == (gas, kind))
        drift_velocity = self.mobility_n * self.field_td * TOWNSEND
        return rate / drift_velocity


def thermal_ev(temperature_k: float) -> float:
    """kT, in eV."""
    return constants.k * temperature_k / constants.e


class _Gas:
    """One gas's collisions on the grid.

    Attributes:
        inelastic: all its collisions but the one of momentum transfer.
        momentum_m2: (faces,), σ_m.
        recoil_m2: (faces,), σ_ε.
        rate_weights: (inelastic, cells), γ ε σ Δε. A row's product with f is a rate coefficient in m³/s.
        scattering: (cells, cells), C integrated over each cell.
    """

    def __init__(self, collisions: list[Collision]) -> None:
        transfer = next(collision for collision in collisions if collision.is_momentum_transfer)
        self.inelastic = [collision for collision in collisions if collision is not transfer]

        inelastic_m2 = sum((collision.at(FACES) for collision in self.inelastic), np.zeros(len(FACES)))
        self.momentum_m2 = transfer.at(FACES)
        if transfer.kind == "elastic":  # an "effective" cross section includes the inelastic ones already
            self.momentum_m2 += inelastic_m2
        elastic_m2 = np.maximum(self.momentum_m2 - inelastic_m2, 0)
        mass_ratio = transfer.parameter
        self.recoil_m2 = 2 * mass_ratio * elastic_m2

        weights = [GAMMA * CENTRES * WIDTHS * collision.at(CENTRES) for collision in self.inelastic]
        self.rate_weights = np.reshape(weights, (-1, CELLS))
        self.scattering = _scattering_matrix(self.inelastic, self.rate_weights)


def _scattering_matrix(collisions: list[Collision], rate_weights: np.ndarray) -> np.ndarray:
    """(cells, cells): entry i, j is the rate at which collisions in cell j add electrons to cell i."""
    cells = np.arange(CELLS)
    matrix = -np.diag(rate_weights.sum(axis=0))
    for collision, weights in zip(collisions, rate_weights, strict=True):
        if collision.kind == "attachment":
            continue
        electrons = ELECTRONS_AFTER[collision.kind]
        energy_after = (CENTRES - collision.threshold_ev) / electrons
        # They are shared between the two nearest cells, so that the energy lost is exact.
        position = np.interp(energy_after, CENTRES, cells)
        below = np.minimum(position.astype(int), CELLS - 2)
        matrix[below, cells] += electrons * weights * (below + 1 - position)
        matrix[below + 1, cells] += electrons * weights * (position - below)
    return matrix


class _Component(NamedTuple):
    name: str
    gas: _Gas
    fraction: float


class _Distribution(NamedTuple):
    f: np.ndarray  # (cells,), in eV^(−3/2)
    growth: float  # ν/N, in m³/s
    effective_m2: np.ndarray  # (faces,), σ̃

    @property
    def mean_energy_ev(self) -> float:
        """∫ ε^(3/2) f dε."""
        return float(CENTRES * VOLUMES @ self.f)

    @property
    def mobility_n(self) -> float:
        """μN = −(γ/3) ∫ (ε/σ̃) (df/dε) dε."""
        return -GAMMA / 3 * float(FACES / self.effective_m2 @ np.diff(self.f))


class Boltzmann:
    """A solver for any mixture of the gases of these cross sections."""

    def __init__(self, cross_sections: CrossSections) -> None:
        self._gases = {name: _Gas(collisions) for name, collisions in cross_sections.items()}

    def solve(self, field_td: float, amounts: Mapping[str, float], temperature_k: float) -> Swarm:
        """The steady state of the electrons.

        Args:
            field_td: the reduced field E/N.
            amounts: of each gas, in any one unit. Gases with no cross sections are left out of the mixture.
            temperature_k: of the gas.

        Raises:
            NotConverged: if the growth rate does not settle.
        """
        total = sum(amount for name, amount in amounts.items() if name in self._gases)
        mixture = [
            _Component(name, gas, fraction=max(amounts.get(name, 0), 0) / total)
            for name, gas in self._gases.items()
        ]
        distribution = _distribution(mixture, field_td, temperature_k)
        rates = [
            RateCoefficient(collision, float(weights @ distribution.f))
            for gas in self._gases.values()
            for collision, weights in zip(gas.inelastic, gas.rate_weights, strict=True)
        ]
        losses = _energy_losses(mixture, distribution, temperature_k)
        return Swarm(field_td, distribution.mean_energy_ev, distribution.mobility_n, rates, losses)


def _distribution(mixture: list[_Component], field_td: float, temperature_k: float) -> _Distribution:
    """Solve for f at a given growth rate, and take the growth rate from f, until the two agree."""
    momentum_m2 = np.sum([part.fraction * part.gas.momentum_m2 for part in mixture], axis=0)
    recoil_m2 = np.sum([part.fraction * part.gas.recoil_m2 for part in mixture], axis=0)
    scattering = np.sum([part.fraction * part.gas.scattering for part in mixture], axis=0)
    drift = -GAMMA * FACES**2 * recoil_m2
    gas_heating = thermal_ev(temperature_k) * FACES**2 * recoil_m2

    growth = 0.0
    for _ in range(MOST_ITERATIONS):
        effective_m2 = momentum_m2 + growth / (GAMMA * np.sqrt(FACES))
        field_heating = (field_td * TOWNSEND) ** 2 * FACES / (3 * effective_m2)
        sources = scattering - np.diag(growth * VOLUMES)
        f = _steady_state(sources, drift, diffusion=GAMMA * (field_heating + gas_heating))

        previous_growth = growth
        growth = float(scattering.sum(axis=0) @ f)
        inelastic_rate = float(-scattering.diagonal() @ f)
        if abs(growth - previous_growth) <= GROWTH_TOLERANCE * inelastic_rate:
            return _Distribution(f, growth, effective_m2)
    raise NotConverged(f"the electron energy distribution did not settle at {field_td:g} Td")


def _steady_state(sources: np.ndarray, drift: np.ndarray, diffusion: np.ndarray) -> np.ndarray:
    """The normalized f, (cells,), at which the flux in energy balances the sources.

    With the Péclet number z = W Δε / D and B(z) = z / (eᶻ − 1), the Scharfetter–Gummel flux from cell i to
    cell i + 1 is (D/Δε) [B(−z) fᵢ − B(z) fᵢ₊₁].

    Args:
        sources: (cells, cells), the right-hand side of the equation, integrated over each cell.
        drift: (faces,), W.
        diffusion: (faces,), D.
    """
    conductance = diffusion / np.diff(CENTRES)
    peclet = drift / conductance
    upwards = conductance / exprel(-peclet)
    downwards = conductance / exprel(peclet)

    lower = np.arange(CELLS - 1)
    upper = lower + 1
    balance = sources.copy()
    balance[lower, lower] -= upwards
    balance[upper, lower] += upwards
    balance[upper, upper] -= downwards
    balance[lower, upper] += downwards
    balance /= np.abs(balance).max()

    # balance · f = 0 has a solution only at the right growth rate. So one more unknown scales a source of a
    # thermal shape, which vanishes at that rate, and one more equation normalizes f.
    slack = VOLUMES * np.exp(-CENTRES / 2)
    bordered = np.block([[balance, slack[:, None]], [VOLUMES, 0]])
    right_side = np.append(np.zeros(CELLS), 1)
    factors = linalg.lu_factor(bordered, check_finite=False)
    return linalg.lu_solve(factors, right_side)[:CELLS]


def _energy_losses(
    mixture: list[_Component], distribution: _Distribution, temperature_k: float
) -> dict[str, float]:
    """The power that an electron loses to each channel, in eV·m³/s per molecule of the mixture.

    Elastic collisions take γ ∫ σ_ε ε² (f + (kT/e) df/dε) dε. An attachment takes the electron's whole energy,
    and any other collision its threshold.
    """
    f = distribution.f
    f_at_faces = (f[1:] + f[:-1]) / 2
    above_thermal = f_at_faces * np.diff(CENTRES) + thermal_ev(temperature_k) * np.diff(f)
    losses: dict[str, float] = defaultdict(float)
    for name, gas, fraction in mixture:
        losses[f"{name} elastic"] = fraction * GAMMA * (gas.recoil_m2 * FACES**2 * above_thermal).sum()
        for collision, weights in zip(gas.inelastic, gas.rate_weights, strict=True):
            lost_ev = CENTRES if collision.kind == "attachment" else collision.threshold_ev
            losses[_channel(collision)] += fraction * float(weights @ (f * lost_ev))
    growth_loss = distribution.growth * distribution.mean_energy_ev
    return {**losses, "ionization and attachment, by the change in number": growth_loss}


def _channel(collision: Collision) -> str:
    """The name under which a collision's energy loss is reported."""
    if collision.kind != "excitation":
        return f"{collision.gas} {collision.kind}"
    if collision.threshold_ev < LOWEST_ELECTRONIC_EV:
        return f"{collision.gas} vibration and rotation"
    return f"{collision.gas} electronic excitation"
