"""The chemistry of radicals and molecules, from a Cantera mechanism."""

import cantera
import numpy as np
from scipy import constants

from pipelines.simulation.kinetics.mechanism import THIRD_BODY, Neutral, Reaction
from schemas.errors import CatalitError

KMOL_M3 = constants.N_A * 1e3 / 1e6  # Cantera's unit of concentration, in 1/cm³


class NeutralChemistry:
    """The species and reactions of a Cantera file that hold only the declared elements.

    Attributes:
        gas: Cantera's object for them.
        reactions: each of them forwards, then each backwards. The reverse of an irreversible one is empty.
    """

    def __init__(self, declared: Neutral) -> None:
        self.gas = _restricted_gas(declared)
        self.reactions: list[Reaction] = []
        backwards = []
        for reaction in self.gas.reactions():
            reactants = _repeated(reaction.reactants)
            products = _repeated(reaction.products)
            self.reactions.append(Reaction(reactants, products))
            backwards.append(Reaction(products, reactants) if reaction.reversible else Reaction([], []))
        self.reactions += backwards
        self._orders = np.array([len(reaction.reactants) for reaction in self.reactions])
        self._is_three_body = np.array(
            [reaction.reaction_type.startswith("three-body") for reaction in self.gas.reactions()]
        )

    def rate_constants(self, densities: np.ndarray, temperature_k: float) -> np.ndarray:
        """(reactions,), in powers of cm³ per second, with this mixture's third bodies folded in.

        Args:
            densities: of the species of `gas`, in 1/cm³.
        """
        gas = self.gas
        concentrations = np.maximum(densities, 0) / KMOL_M3
        mass_density = concentrations @ gas.molecular_weights
        gas.TDX = temperature_k, mass_density, concentrations
        third_bodies = np.where(self._is_three_body, gas.third_body_concentrations, 1)
        forwards = third_bodies * gas.forward_rate_constants
        backwards = third_bodies * gas.reverse_rate_constants
        return np.concatenate([forwards, backwards]) * KMOL_M3 ** (1.0 - self._orders)


def _restricted_gas(declared: Neutral) -> cantera.Solution:
    try:
        whole = cantera.Solution(declared.file)
    except cantera.CanteraError:
        raise CatalitError(f"neutral.file: Cantera cannot find or read {declared.file}") from None
    kept = [species for species in whole.species() if set(species.composition) <= set(declared.elements)]
    names = {species.name for species in kept}
    reactions = []
    for reaction in whole.reactions():
        if not {*reaction.reactants, *reaction.products} <= names:
            continue
        collider = reaction.third_body
        if collider and collider.name == THIRD_BODY:
            efficiencies = collider.efficiencies.items()
            collider.efficiencies = {name: efficiency for name, efficiency in efficiencies if name in names}
        elif collider and collider.name not in names:
            continue
        reactions.append(reaction)
    return cantera.Solution(thermo="ideal-gas", kinetics="gas", species=kept, reactions=reactions)


def _repeated(coefficients: dict[str, float]) -> list[str]:
    """Each species as often as its stoichiometric coefficient says."""
    return [name for name, coefficient in coefficients.items() for _ in range(round(coefficient))]
