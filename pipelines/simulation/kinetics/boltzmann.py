"""The two-term Boltzmann equation for electrons in a steady field.

It follows Hagelaar and Pitchford, Plasma Sources Sci. Technol. 2005, 14, 722: finite volumes with
Scharfetter–Gummel fluxes, temporal growth, and equal sharing of energy in ionization. Molecules are in their
ground state, and electrons do not collide with each other.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy import constants, linalg
from scipy.special import exprel

from pipelines.simulation.kinetics.lxcat import MOMENTUM, Collision, CrossSections

TOWNSEND = 1e-21  # V·m²
SPEED = np.sqrt(2 * constants.e / constants.m_e)  # m/s at 1 eV
EDGES = 100 * np.linspace(0, 1, 451) ** 2  # eV
CENTRES, WIDTHS = (EDGES[1:] + EDGES[:-1]) / 2, np.diff(EDGES)
VOLUMES = np.diff(EDGES**1.5) / 1.5


class NotConverged(ArithmeticError):
    """A solver gave up."""


@dataclass(frozen=True)
class Swarm:
    field_td: float
    mean_energy_ev: float
    mobility_n: float  # 1/(m·V·s)
    rates: list[tuple[Collision, float]]  # m³/s, per molecule of that gas
    losses: dict[str, float]  # eV·m³/s per molecule of the mixture, by gas and kind of collision

    @property
    def heating(self) -> float:
        """What the field gives an electron, in eV·m³/s per molecule of the mixture."""
        return self.mobility_n * (self.field_td * TOWNSEND) ** 2

    def townsend_m2(self, gas: str, kind: str) -> float:
        """α/N for ionization, or η/N for attachment, per molecule of that gas."""
        return sum(rate for one, rate in self.rates if (one.gas, one.kind) == (gas, kind)) / (
            self.mobility_n * self.field_td * TOWNSEND
        )


class _Gas:
    """One gas's collisions on the grid."""

    def __init__(self, collisions: list[Collision]) -> None:
        momentum = next(one for one in collisions if one.kind in MOMENTUM)
        self.inelastic = [one for one in collisions if one is not momentum]
        others = sum((one.at(EDGES[1:-1]) for one in self.inelastic), np.zeros(len(EDGES) - 2))
        self.total = momentum.at(EDGES[1:-1]) + others * (momentum.kind == "elastic")
        self.recoil = 2 * momentum.parameter * np.maximum(self.total - others, 0)
        self.weights = np.array(
            [SPEED * CENTRES * WIDTHS * one.at(CENTRES) for one in self.inelastic]
        ).reshape(-1, len(CENTRES))
        self.scattering, cells = -np.diag(self.weights.sum(axis=0)), np.arange(len(CENTRES))
        for one, weight in zip(self.inelastic, self.weights, strict=True):
            if electrons := {"excitation": 1, "ionization": 2}.get(one.kind):
                # Shared between two cells, so that the energy lost is exact.
                place = np.interp((CENTRES - one.threshold_ev) / electrons, CENTRES, cells)
                below = np.minimum(place.astype(int), len(cells) - 2)
                self.scattering[below, cells] += electrons * weight * (below + 1 - place)
                self.scattering[below + 1, cells] += electrons * weight * (place - below)


class Boltzmann:
    def __init__(self, cross_sections: CrossSections) -> None:
        self._gases = {name: _Gas(collisions) for name, collisions in cross_sections.items()}

    def solve(self, field_td: float, fractions: Mapping[str, float], temperature_k: float) -> Swarm:
        """Gases with no cross sections are left out of the mixture."""
        whole = sum(share for name, share in fractions.items() if name in self._gases)
        mixture = [(name, gas, max(fractions.get(name, 0), 0) / whole) for name, gas in self._gases.items()]
        total, recoil, scattering = (
            np.sum([share * getattr(gas, part) for _, gas, share in mixture], axis=0)
            for part in ("total", "recoil", "scattering")
        )
        faces, thermal_ev, growth = EDGES[1:-1], constants.k * temperature_k / constants.e, 0.0
        for _ in range(30):
            drag = total + growth / (SPEED * np.sqrt(faces))
            diffusion = SPEED * (
                (field_td * TOWNSEND) ** 2 * faces / (3 * drag) + thermal_ev * faces**2 * recoil
            )
            f = _steady(scattering - np.diag(growth * VOLUMES), diffusion, -SPEED * faces**2 * recoil)
            growth, before = float(scattering.sum(axis=0) @ f), growth
            if abs(growth - before) <= 1e-7 * float(-scattering.diagonal() @ f):
                break
        else:
            raise NotConverged(f"the electron energy distribution did not settle at {field_td:g} Td")
        rates, losses = [], dict[str, float]()
        for name, gas, share in mixture:
            elastic = (
                gas.recoil * faces**2 * ((f[1:] + f[:-1]) / 2 * np.diff(CENTRES) + thermal_ev * np.diff(f))
            )
            losses[f"{name} elastic"] = share * SPEED * elastic.sum()
            for one, weight in zip(gas.inelastic, gas.weights, strict=True):
                rates.append((one, float(weight @ f)))
                lost = weight @ (f * (CENTRES if one.kind == "attachment" else one.threshold_ev))
                losses[_label(one)] = losses.get(_label(one), 0) + share * float(lost)
        losses["ionization and attachment, by the change in number"] = growth * float(CENTRES * VOLUMES @ f)
        mobility = -SPEED / 3 * float(faces / drag @ np.diff(f))
        return Swarm(field_td, float(CENTRES * VOLUMES @ f), mobility, rates, losses)


def _label(one: Collision) -> str:
    by_size = "vibration and rotation" if one.threshold_ev < 4 else "electronic excitation"
    return f"{one.gas} {by_size if one.kind == 'excitation' else one.kind}"


def _steady(table: np.ndarray, diffusion: np.ndarray, drift: np.ndarray) -> np.ndarray:
    """The distribution, normalized, at which flow in energy balances the collisions in `table`."""
    conductance, cells = diffusion / np.diff(CENTRES), np.arange(len(CENTRES) - 1)
    up, down = (conductance / exprel(sign * drift / conductance) for sign in (-1, 1))
    table[cells, cells] -= up
    table[cells + 1, cells] += up
    table[cells + 1, cells + 1] -= down
    table[cells, cells + 1] += down
    # Any imbalance is made up in proportion to a thermal-like spread, and vanishes once the growth is right.
    scale = np.abs(table).max()
    bordered = np.block([[table / scale, (VOLUMES * np.exp(-CENTRES / 2))[:, None]], [VOLUMES, 0]])
    return linalg.lu_solve(linalg.lu_factor(bordered, check_finite=False), np.eye(len(bordered))[-1])[:-1]
