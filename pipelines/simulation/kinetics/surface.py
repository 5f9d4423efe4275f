"""Rate constants on the catalyst, by equations 2 to 5 of the stacking paper.

Adsorbed species and free sites are counted per cm³ of gas, so that they obey the same rate equations as the
gases. All sites together then have the density S = S_T / (V/A).
"""

from collections.abc import Mapping

import numpy as np
from scipy import constants

from pipelines.simulation.kinetics.boltzmann import thermal_ev
from pipelines.simulation.kinetics.mechanism import Catalyst, SurfaceStep
from pipelines.simulation.kinetics.species import Particle
from schemas.errors import CatalitError

CO2_MASS_U = 44.01
FIRST_BESSEL_ZERO = 2.405


def surface_constant(
    step: SurfaceStep, particles: Mapping[str, Particle], catalyst: Catalyst, temperature_k: float
) -> float:
    """A step's constant, in 1/s, cm³/s or cm⁶/s. With a = exp(−E_a / kT), it is:

    - for a gas that meets m sites or adsorbed species (adsorption, Eley–Rideal, dissociative adsorption):
      1 / (τ Sᵐ), where τ is its lifetime if it reacts with a times its `probability` at each landing;
    - for two adsorbed species (Langmuir–Hinshelwood): ν exp(−E_d / kT) a / (4 S);
    - for one adsorbed species (desorption): k a.
    """
    reactants = [particles[name] for name in step.reaction.reactants]
    gases = [particle for particle in reactants if not particle.is_on_surface]
    on_surface = len(reactants) - len(gases)
    activation = np.exp(-step.ea_ev / thermal_ev(temperature_k))

    if len(gases) == 1 and step.probability and not step.k:
        lifetime_s = _lifetime_s(gases[0].mass_u, step.probability * activation, catalyst, temperature_k)
        return float(1 / lifetime_s / catalyst.sites_cm3**on_surface)
    if not gases and on_surface == 2 and not (step.probability or step.k):
        hop_chance = np.exp(-catalyst.diffusion_barrier_ev / thermal_ev(temperature_k))
        return float(catalyst.hop_frequency_hz * hop_chance * activation / (4 * catalyst.sites_cm3))
    if not gases and on_surface == 1 and step.k:
        return float(step.k * activation)
    raise CatalitError(
        f'"{step.equation}" must have one gas and a `probability`, two species on the surface, '
        "or one and a `k`"
    )


def _lifetime_s(mass_u: float, probability: float, catalyst: Catalyst, temperature_k: float) -> float:
    """The time that a molecule takes to diffuse to the wall and react there.

    τ = Λ²/D + (V/A) · 2 (2 − σ) / (v σ), with the diffusion length Λ = 0.2 d / 2.405, the mean thermal
    speed v, and the probability σ. D is that of CO₂, scaled by one over the root of the mass.
    """
    diffusion_length_cm = 0.2 * catalyst.radius_cm / FIRST_BESSEL_ZERO
    diffusivity_cm2_s = catalyst.diffusion_cm2_s * np.sqrt(CO2_MASS_U / mass_u)
    speed_cm_s = 100 * np.sqrt(8 * constants.k * temperature_k / (np.pi * mass_u * constants.u))
    diffusion_s = diffusion_length_cm**2 / diffusivity_cm2_s
    reaction_s = catalyst.volume_per_area_cm * 2 * (2 - probability) / (speed_cm_s * probability)
    return diffusion_s + reaction_s
