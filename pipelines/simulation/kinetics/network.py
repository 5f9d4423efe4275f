"""A mechanism as species and one-way reactions of mass action, with densities in 1/cm³."""

from collections import Counter
from dataclasses import dataclass

import cantera
import numpy as np
from scipy import constants

from pipelines.simulation.kinetics.mechanism import ANY, ELECTRON, SITE, Mechanism, terms
from schemas.errors import CatalitError

PER_KMOL_M3 = constants.N_A * 1e3 / 1e6  # 1/cm³
ORDER = 3
Reaction = tuple[list[str], list[str]]


@dataclass(frozen=True)
class Particle:
    holds: Counter[str]  # atoms, `charge` and `sites`
    energy_ev: float  # its enthalpy of formation
    mass_u: float
    counts_as: str


def neutral_gas(mechanism: Mechanism) -> cantera.Solution:
    try:
        whole = cantera.Solution(mechanism.neutral.file)
    except cantera.CanteraError:
        raise CatalitError(f"neutral.file: Cantera cannot find or read {mechanism.neutral.file}") from None
    species = {
        one.name: one for one in whole.species() if set(one.composition) <= set(mechanism.neutral.elements)
    }
    reactions = [one for one in whole.reactions() if {*one.reactants, *one.products} <= species.keys()]
    reactions = [one for one in reactions if one.third_body is None or one.third_body.name in (ANY, *species)]
    for one in (one.third_body for one in reactions if one.third_body and one.third_body.name == ANY):
        one.efficiencies = {name: value for name, value in one.efficiencies.items() if name in species}
    return cantera.Solution(
        thermo="ideal-gas", kinetics="gas", species=list(species.values()), reactions=reactions
    )


def _particles(mechanism: Mechanism, gas: cantera.Solution) -> dict[str, Particle]:
    plain = {
        one.name: Particle(
            Counter(one.composition),
            one.thermo.h(298.15) / (1e3 * constants.N_A * constants.e),
            mass,
            one.name,
        )
        for one, mass in zip(gas.species(), gas.molecular_weights, strict=True)
    }
    found = plain | {
        ELECTRON: Particle(Counter(charge=-1), 0, 0, ELECTRON),
        SITE: Particle(Counter(sites=1), 0, 0, SITE),
    }
    for name, one in mechanism.species.items():
        if name in found or not set(terms(one.like)) <= plain.keys():
            raise CatalitError(f"species.{name} must be new, and `like` species of {mechanism.neutral.file}")
        parts = [plain[part] for part in terms(one.like)]
        holds = sum((part.holds for part in parts), Counter[str]())
        holds.update(charge=one.charge, sites=one.sites)
        energy = one.energy_ev + sum(part.energy_ev for part in parts)
        found[name] = Particle(
            holds, energy, sum(part.mass_u for part in parts), one.like if one.state else name
        )
    return found


class Network:
    """The reactions come in this order: Cantera's forwards, Cantera's backwards, then those of `steps`."""

    def __init__(self, mechanism: Mechanism, steps: list[Reaction]) -> None:
        self.gas = neutral_gas(mechanism)
        self.particles = _particles(mechanism, self.gas)
        self.names = list(self.particles)
        forwards = [(_listed(one.reactants), _listed(one.products)) for one in self.gas.reactions()]
        backwards = [
            (right, left) if one.reversible else ([], [])
            for (left, right), one in zip(forwards, self.gas.reactions(), strict=True)
        ]
        self.reactions = [self._checked(step) for step in (*forwards, *backwards, *steps)]
        self._orders = np.array([len(left) for left, _ in self.reactions[: 2 * len(forwards)]])
        self._three_body = np.array(
            [one.reaction_type.startswith("three-body") for one in self.gas.reactions()]
        )
        count, place = len(self.names), {name: at for at, name in enumerate(self.names)}
        # A missing reactant points at a last entry that holds 1.
        self._slots = np.array(
            [[*map(place.get, left), *[count] * (ORDER - len(left))] for left, _ in self.reactions]
        ).T
        self.change = np.array(
            [[right.count(name) - left.count(name) for left, right in self.reactions] for name in self.names],
            dtype=float,
        )
        self._who, self._which = np.nonzero(self.change)
        self._cells = (self._who * (count + 1) + self._slots[:, self._which]).ravel()
        self._amounts, self._padded = self.change[self._who, self._which], np.ones(count + 1)

    def _checked(self, step: Reaction) -> Reaction:
        left, right = ([name for name in side if name != ANY] for side in step)
        if strangers := sorted({*left, *right} - self.particles.keys()):
            raise CatalitError(f'"{equation_of(step)}" has {strangers[0]}, which is not among the species')
        before, after = (Counter[str]() for _ in range(2))
        for total, side in ((before, left), (after, right)):
            for name in side:
                total.update(self.particles[name].holds)
        if before != after or len(left) > ORDER:
            raise CatalitError(
                f'"{equation_of(step)}" must balance in atoms, charge and sites, with at most 3 reactants'
            )
        return left, right

    def neutral_constants(self, densities: np.ndarray, temperature_k: float) -> np.ndarray:
        """Of Cantera's reactions, with the third bodies of this mixture folded in."""
        gas, amounts = self.gas, np.maximum(self.lumped(densities)[: self.gas.n_species], 0) / PER_KMOL_M3
        gas.TDX = temperature_k, amounts @ gas.molecular_weights, amounts
        third = np.where(self._three_body, gas.third_body_concentrations, 1)
        both = np.concatenate([third * gas.forward_rate_constants, third * gas.reverse_rate_constants])
        return both * PER_KMOL_M3 ** (1.0 - self._orders)

    def lumped(self, densities: np.ndarray) -> np.ndarray:
        """With excited states counted as their molecule. The last axis is the species."""
        return (
            densities
            @ np.eye(len(self.names))[[self.names.index(one.counts_as) for one in self.particles.values()]]
        )

    def rates(self, densities: np.ndarray, constants_: np.ndarray) -> np.ndarray:
        """Time × reaction, from time × species."""
        return constants_ * np.column_stack([densities, np.ones(len(densities))])[:, self._slots].prod(axis=1)

    def slope(self, densities: np.ndarray, time: float, constants_: np.ndarray) -> np.ndarray:
        self._padded[:-1] = densities
        first, second, third = self._padded.take(self._slots)
        return self.change @ (constants_ * first * second * third)

    def jacobian(self, densities: np.ndarray, time: float, constants_: np.ndarray) -> np.ndarray:
        self._padded[:-1] = densities
        first, second, third = self._padded.take(self._slots)
        by_slot = (constants_ * np.array([second * third, first * third, first * second])).take(
            self._which, axis=1
        )
        count = len(densities)
        return np.bincount(self._cells, (by_slot * self._amounts).ravel(), count * (count + 1)).reshape(
            count, -1
        )[:, :-1]


def _listed(side: dict[str, float]) -> list[str]:
    return [name for name, count in side.items() for _ in range(round(count))]


def equation_of(reaction: Reaction) -> str:
    return " → ".join(" + ".join(side) for side in reaction)
