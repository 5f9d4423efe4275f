"""A closed, isothermal volume of gas, integrated through each pulse and its afterglow."""

import warnings
from collections import Counter
from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy import constants
from scipy.integrate import ODEintWarning, cumulative_trapezoid, odeint

from pipelines.simulation.kinetics.boltzmann import Boltzmann, NotConverged, Swarm
from pipelines.simulation.kinetics.lxcat import CrossSections
from pipelines.simulation.kinetics.mechanism import ANY, ELECTRON, SITE, Impact, Mechanism
from pipelines.simulation.kinetics.network import Network, equation_of
from pipelines.simulation.kinetics.outcome import Outcome
from pipelines.simulation.kinetics.surface import sites_cm3, surface_constant, thermal_ev
from schemas.errors import CatalitError

PULSES_PER_SOLVE = 5  # of the Boltzmann equation: the mixture changes slowly
RISE_S = 2e-10  # in which ionization makes up any shortfall of electrons
TOLERANCES = {"rtol": 1e-4, "atol": 1e8}  # the second in 1/cm³
PULSE_TIMES = np.concatenate([[0], np.geomspace(0.003, 1, 14)])  # as shares of each part of a period
AFTERGLOW_TIMES = np.concatenate([[0], np.geomspace(1e-6, 1, 70)])


class Reactor:
    """The field sets the electrons' energies, and their density is prescribed.

    Ionization outruns attachment only in part of the sweep, so a free density would die out or run away. In
    a pulse, each gas is ionized in its Boltzmann share of whatever rate keeps the density at its setting.
    """

    def __init__(self, mechanism: Mechanism, cross_sections: CrossSections) -> None:
        if lacking := [gas for gas in mechanism.targets if gas not in cross_sections]:
            raise CatalitError(f"the mechanism needs cross sections of {', '.join(lacking)}")
        self.mechanism, self.boltzmann, self._gas_steps = (
            mechanism,
            Boltzmann(cross_sections),
            mechanism.gas_steps,
        )
        self._ionizing = np.array([step.kind == "ionization" for step in mechanism.electron_impact])
        surface = mechanism.surface if mechanism.catalyst else ()
        steps = [
            (step.sides[0], step.sides[1])
            for step in (*mechanism.electron_impact, *self._gas_steps, *surface)
        ]
        # The same ionizations with no electron to start them: the constant part of their rate.
        seeds = [
            (left[1:], right[1:])
            for (left, right), ionizes in zip(steps, self._ionizing, strict=False)
            if ionizes
        ]
        self.network = Network(mechanism, [*steps, *seeds])
        self._energies_ev = np.array([one.energy_ev for one in self.network.particles.values()])
        ionizes = [right.count(ELECTRON) > left.count(ELECTRON) for left, right in self.network.reactions]
        self._ionization_ev = np.maximum(self._energies_ev @ self.network.change, 0) * ionizes
        self._labels = [equation_of(one) for one in self.network.reactions]
        self._surface = [
            surface_constant(
                step, self.network.particles, mechanism.catalyst, mechanism.reactor.temperature_k
            )
            for step in surface
            if mechanism.catalyst
        ]
        self._in_gas = np.array(
            [not one.holds["sites"] and one.mass_u > 0 for one in self.network.particles.values()]
        )

    def run(self, field_td: float, feed: Mapping[str, float]) -> Outcome:
        """`feed` is in mole fractions. A field of 0 leaves the neutral chemistry alone."""
        settings, network = self.mechanism.reactor, self.network
        period, width = 1e-3 / settings.frequency_khz, settings.pulse_ns * 1e-9
        times, states, deposited = [np.zeros(1)], [self._start(feed)[None]], [np.zeros(1)]
        extents, losses, swarm = np.zeros(len(network.reactions)), Counter[str](), None
        for pulse in range(max(round(settings.duration_ms * settings.frequency_khz), 1)):
            if field_td and pulse % PULSES_PER_SOLVE == 0:
                mixture = dict(zip(network.names, network.lumped(states[-1][-1]), strict=True))
                swarm = self.boltzmann.solve(field_td, mixture, settings.temperature_k)
            for shares, span, lit in ((PULSE_TIMES, width, swarm), (AFTERGLOW_TIMES, period - width, None)):
                start, steps = states[-1][-1], shares * span
                constants_ = self._constants(start, lit)
                path = self._integrate(start, steps, constants_)
                rates = network.rates(path, constants_)
                extents += np.trapezoid(rates, steps, axis=0)
                spent = self._spent(lit, path, steps, rates) if lit else {}
                deposited.append(deposited[-1][-1] + sum(spent.values(), np.zeros(len(steps) - 1)))
                losses.update({name: energy[-1] for name, energy in spent.items()})
                times.append(times[-1][-1] + steps[1:])
                states.append(path[1:])
        densities = pd.DataFrame(
            np.vstack(states), pd.Index(np.concatenate(times), name="time_s"), network.names
        )
        to_co = extents * network.lumped(network.change.T)[:, network.names.index("CO")]
        return Outcome(
            densities,
            pd.DataFrame(network.lumped(densities.to_numpy()), densities.index, network.names),
            np.concatenate(deposited),
            (densities - densities.iloc[0]).to_numpy() @ self._energies_ev,
            pd.Series(losses, dtype=float),
            pd.Series(to_co, self._labels).groupby(level=0).sum(),
        )

    def _spent(
        self, swarm: Swarm, path: np.ndarray, times: np.ndarray, rates: np.ndarray
    ) -> dict[str, np.ndarray]:
        """The energy [eV/cm³] that a pulse has put into each channel by each of its times."""
        electrons = path[:, self.network.names.index(ELECTRON)]
        exposure = cumulative_trapezoid(electrons, times) * path[0, self._in_gas].sum() * 1e6
        spent = {name: exposure * loss for name, loss in swarm.losses.items() if "ionization" not in name}
        return spent | {"ionization": cumulative_trapezoid(rates @ self._ionization_ev, times)}

    def _start(self, feed: Mapping[str, float]) -> np.ndarray:
        settings, catalyst = self.mechanism.reactor, self.mechanism.catalyst
        total = settings.pressure_bar * 1e5 / (constants.k * settings.temperature_k) / 1e6
        start = {name: total * share / sum(feed.values()) for name, share in feed.items()}
        start[SITE] = sites_cm3(catalyst) if catalyst else 0
        return np.array([start.get(name, 0.0) for name in self.network.names])

    def _constants(self, densities: np.ndarray, swarm: Swarm | None) -> np.ndarray:
        settings, steps, total = (
            self.mechanism.reactor,
            self.mechanism.electron_impact,
            densities[self._in_gas].sum(),
        )
        gas_k, thermal = settings.temperature_k, thermal_ev(settings.temperature_k)
        electrons_k = swarm.mean_energy_ev * 2 / 3 / thermal * gas_k if swarm else gas_k
        gas = [
            step.k
            * (gas_k / 300) ** step.tg
            * (electrons_k / 300) ** step.te
            * np.exp(-step.ea_ev / thermal)
            * total ** step.sides[0].count(ANY)
            for step in self._gas_steps
        ]
        impact = np.array([_impact_constant(step, swarm) if swarm else 0.0 for step in steps])
        impact += 1e-25 * self._ionizing * bool(swarm)  # at low fields the shares are lost in rounding
        frequency = (
            impact
            * [densities[self.network.names.index(step.sides[0][-1])] for step in steps]
            @ self._ionizing
        )
        shares = impact[self._ionizing] / (frequency * RISE_S or 1)
        impact[self._ionizing] = -shares
        neutral = self.network.neutral_constants(densities, gas_k)
        return np.concatenate([neutral, impact, gas, self._surface, shares * settings.electron_density_cm3])

    def _integrate(self, start: np.ndarray, times: np.ndarray, constants_: np.ndarray) -> np.ndarray:
        try:
            with warnings.catch_warnings(action="error", category=ODEintWarning), np.errstate(all="ignore"):
                path = odeint(
                    self.network.slope,
                    start,
                    times,
                    (constants_,),
                    self.network.jacobian,
                    mxstep=5000,
                    **TOLERANCES,
                )
        except ODEintWarning as warning:
            raise NotConverged(
                f"the stiff solver gave up: {str(warning).partition(' Run with')[0]}"
            ) from None
        if not path.min() > -1e4 * TOLERANCES["atol"]:
            raise NotConverged("a density became negative or infinite")
        return path


def _impact_constant(step: Impact, swarm: Swarm) -> float:
    """In cm³/s."""
    return 1e6 * step.share * max(sum(rate for one, rate in swarm.rates if step.is_driven_by(one)), 0)
