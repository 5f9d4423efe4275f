"""The rate equations of one-way reactions with mass action (equation 1 of the stacking paper):

    rⱼ = kⱼ Π nₗ, over the reactants l of reaction j
    dnᵢ/dt = Σⱼ νᵢⱼ rⱼ

The densities n are in 1/cm³, and νᵢⱼ is the number of species i that reaction j makes, less those it uses.
"""

from collections.abc import Iterable

import numpy as np

from pipelines.simulation.kinetics.mechanism import THIRD_BODY, Reaction
from pipelines.simulation.kinetics.species import Particle, total_content
from schemas.errors import CatalitError

MOST_REACTANTS = 3


class Network:
    """Species and the reactions between them. The rate constants are given with each call.

    Attributes:
        particles: each species by name.
        names: the order of the species in every array.
        reactions: in the order given, without their third bodies, whose density belongs to the constant.
        stoichiometry: (species, reactions), ν.

    Raises:
        CatalitError: if a reaction has an unknown species, or does not balance.
    """

    def __init__(self, particles: dict[str, Particle], reactions: Iterable[Reaction]) -> None:
        self.particles = particles
        self.names = list(particles)
        self.reactions = [_checked(reaction, particles) for reaction in reactions]
        species_count = len(self.names)

        # Every reaction has three slots for reactants. An empty one points past the species, at a density
        # of 1, so that a rate is always a product of three factors.
        self._slots = np.full((MOST_REACTANTS, len(self.reactions)), species_count)
        self._padded_densities = np.ones(species_count + 1)
        self.stoichiometry = np.zeros((species_count, len(self.reactions)))
        for column, reaction in enumerate(self.reactions):
            for slot, name in enumerate(reaction.reactants):
                self._slots[slot, column] = self.index(name)
                self.stoichiometry[self.index(name), column] -= 1
            for name in reaction.products:
                self.stoichiometry[self.index(name), column] += 1

        # The Jacobian has a term for each slot and each nonzero ν. Where each is added never changes.
        changed_species, self._term_reactions = np.nonzero(self.stoichiometry)
        self._term_coefficients = self.stoichiometry[changed_species, self._term_reactions]
        self._padded_shape = (species_count, species_count + 1)
        term_reactants = self._slots[:, self._term_reactions]
        self._term_cells = np.ravel_multi_index((changed_species, term_reactants), self._padded_shape).ravel()

        ground_states = [self.index(particle.ground_state) for particle in particles.values()]
        self._lumping = np.eye(species_count)[ground_states]

    def index(self, name: str) -> int:
        return self.names.index(name)

    def lumped(self, densities: np.ndarray) -> np.ndarray:
        """(…, species), with each excited state moved into its ground state."""
        return densities @ self._lumping

    def rates(self, densities: np.ndarray, rate_constants: np.ndarray) -> np.ndarray:
        """r in 1/(cm³·s), (times, reactions), from densities of shape (times, species)."""
        padded = np.column_stack([densities, np.ones(len(densities))])
        return rate_constants * padded[:, self._slots].prod(axis=1)

    def derivative(self, densities: np.ndarray, time: float, rate_constants: np.ndarray) -> np.ndarray:
        """dn/dt, (species,), with the arguments that `odeint` gives."""
        first, second, third = self._reactant_densities(densities)
        return self.stoichiometry @ (rate_constants * first * second * third)

    def jacobian(self, densities: np.ndarray, time: float, rate_constants: np.ndarray) -> np.ndarray:
        """∂(dnᵢ/dt)/∂nₗ = Σⱼ νᵢⱼ ∂rⱼ/∂nₗ, (species, species).

        By the product rule, each slot that holds species l adds kⱼ times the densities in the other two.
        """
        first, second, third = self._reactant_densities(densities)
        rate_by_slot = rate_constants * np.array([second * third, first * third, first * second])
        terms = rate_by_slot.take(self._term_reactions, axis=1) * self._term_coefficients
        rows, columns = self._padded_shape
        padded = np.bincount(self._term_cells, weights=terms.ravel(), minlength=rows * columns)
        return padded.reshape(rows, columns)[:, :-1]

    def _reactant_densities(self, densities: np.ndarray) -> np.ndarray:
        """(slots, reactions). The solver calls this in its inner loop, so the buffer is reused."""
        self._padded_densities[:-1] = densities
        return self._padded_densities.take(self._slots)


def _checked(reaction: Reaction, particles: dict[str, Particle]) -> Reaction:
    """The reaction without third bodies, if it is known to balance."""
    reactants = [name for name in reaction.reactants if name != THIRD_BODY]
    products = [name for name in reaction.products if name != THIRD_BODY]
    if unknown := sorted({*reactants, *products} - particles.keys()):
        raise CatalitError(f'"{reaction.equation}" has {unknown[0]}, which is not among the species')
    is_balanced = total_content(reactants, particles) == total_content(products, particles)
    if not is_balanced or len(reactants) > MOST_REACTANTS:
        raise CatalitError(
            f'"{reaction.equation}" must balance in atoms, charge and sites, '
            f"with at most {MOST_REACTANTS} reactants"
        )
    return Reaction(reactants, products)
