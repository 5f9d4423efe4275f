"""What each species of a mechanism is made of, and its energy."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import cantera
from scipy import constants

from pipelines.simulation.kinetics.mechanism import ELECTRON, FREE_SITE, Mechanism, parse_side
from schemas.errors import CatalitError

STANDARD_TEMPERATURE_K = 298.15
EV = 1e3 * constants.N_A * constants.e  # per molecule, in Cantera's J/kmol


@dataclass(frozen=True)
class Particle:
    content: Counter[str]  # all that reactions conserve: its atoms by element, its `charge` and its `sites`
    energy_ev: float  # its enthalpy of formation
    mass_u: float
    ground_state: str  # the species that it counts towards: itself, unless it is an excited state

    @property
    def is_on_surface(self) -> bool:
        return self.content["sites"] > 0

    @property
    def is_gas(self) -> bool:
        """Whether it counts towards the density of the gas, which electrons do not."""
        return not self.is_on_surface and self.mass_u > 0


def particles_of(mechanism: Mechanism, gas: cantera.Solution) -> dict[str, Particle]:
    """Every species by name: first those of `gas`, then the electron, the free site and the declared ones."""
    neutrals = {
        species.name: Particle(
            content=Counter(species.composition),
            energy_ev=species.thermo.h(STANDARD_TEMPERATURE_K) / EV,
            mass_u=mass_u,
            ground_state=species.name,
        )
        for species, mass_u in zip(gas.species(), gas.molecular_weights, strict=True)
    }
    particles = dict(neutrals)
    particles[ELECTRON] = Particle(Counter(charge=-1), energy_ev=0, mass_u=0, ground_state=ELECTRON)
    particles[FREE_SITE] = Particle(Counter(sites=1), energy_ev=0, mass_u=0, ground_state=FREE_SITE)
    for name, declared in mechanism.species.items():
        parts = parse_side(declared.like)
        if name in particles or not set(parts) <= neutrals.keys():
            raise CatalitError(f"species.{name} must be new, and `like` species of {mechanism.neutral.file}")
        content = total_content(parts, neutrals)
        content.update(charge=declared.charge, sites=declared.sites)
        particles[name] = Particle(
            content,
            energy_ev=declared.energy_ev + sum(neutrals[part].energy_ev for part in parts),
            mass_u=sum(neutrals[part].mass_u for part in parts),
            ground_state=declared.like if declared.state else name,
        )
    return particles


def total_content(names: Iterable[str], particles: Mapping[str, Particle]) -> Counter[str]:
    """The atoms, charge and sites of these species together."""
    total: Counter[str] = Counter()
    for name in names:
        total.update(particles[name].content)  # `+` would drop a negative charge
    return total
