"""Rate constants on the catalyst: equations 2 to 5 of the stacking paper, for densities per cm³ of gas."""

import numpy as np
from scipy import constants

from pipelines.simulation.kinetics.mechanism import Catalyst, SurfaceStep
from pipelines.simulation.kinetics.network import Particle
from schemas.errors import CatalitError

CO2_MASS_U = 44.01
BESSEL_ZERO = 2.405


def thermal_ev(temperature_k: float) -> float:
    return constants.k * temperature_k / constants.e


def sites_cm3(catalyst: Catalyst) -> float:
    return catalyst.sites_cm2 / catalyst.volume_per_area_cm


def surface_constant(
    step: SurfaceStep, particles: dict[str, Particle], catalyst: Catalyst, temperature_k: float
) -> float:
    reactants = [particles[name] for name in step.sides[0]]
    gases, chance = (
        [one for one in reactants if not one.holds["sites"]],
        np.exp(-step.ea_ev / thermal_ev(temperature_k)),
    )
    if len(gases) == 1 and step.probability and not step.k:
        mass, probability = gases[0].mass_u, step.probability * chance
        speed = 100 * np.sqrt(8 * constants.k * temperature_k / (np.pi * mass * constants.u))
        diffusing = (0.2 * catalyst.radius_cm / BESSEL_ZERO) ** 2 / (
            catalyst.diffusion_cm2_s * np.sqrt(CO2_MASS_U / mass)
        )
        landing = catalyst.volume_per_area_cm * 2 * (2 - probability) / (speed * probability)
        return float(1 / (diffusing + landing) / sites_cm3(catalyst) ** (len(reactants) - 1))
    if not gases and len(reactants) == 2 and not (step.probability or step.k):
        hopping = catalyst.hop_frequency_hz * np.exp(
            -catalyst.diffusion_barrier_ev / thermal_ev(temperature_k)
        )
        return float(hopping * chance / (4 * sites_cm3(catalyst)))
    if not gases and len(reactants) == 1 and step.k:
        return float(step.k * chance)
    raise CatalitError(
        f'"{step.equation}" must have one gas and a `probability`, two species on the surface, or '
        f"one and a `k`"
    )
