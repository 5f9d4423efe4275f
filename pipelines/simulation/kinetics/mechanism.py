"""The mechanism file."""

import re
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

import pydantic

from pipelines.simulation.kinetics.lxcat import Collision
from schemas.errors import CatalitError
from schemas.study import Declared
from schemas.yaml_files import parse_yaml

Positive = Annotated[float, pydantic.Field(gt=0, allow_inf_nan=False)]
Source = Annotated[str, pydantic.Field(min_length=1)]
ELECTRON, SITE, ANY = "e", "S", "M"


def terms(side: str) -> list[str]:
    """`2 H + CO` as H, H, CO."""
    found = [re.fullmatch(r"(?:([1-9]) )?(\S+)", term.strip()) for term in side.split(" + ")]
    if not all(found):
        raise ValueError(f'"{side}" is not a sum of species, as in "2 H + CO"')
    return [term[2] for term in found if term for _ in range(int(term[1] or 1))]


class Settings(Declared):
    temperature_k: float = pydantic.Field(ge=250, le=2500)
    pressure_bar: Positive
    frequency_khz: Positive = pydantic.Field(le=1000)
    pulse_ns: float = pydantic.Field(ge=1, le=500)
    electron_density_cm3: float = pydantic.Field(ge=0, le=1e16)
    duration_ms: Positive = pydantic.Field(le=100)


class Catalyst(Declared):
    sites_cm2: Positive
    volume_per_area_cm: Positive
    radius_cm: Positive
    diffusion_cm2_s: Positive
    hop_frequency_hz: Positive
    diffusion_barrier_ev: float


class Neutral(Declared):
    file: str
    elements: tuple[str, ...]
    source: Source


class Species(Declared):
    like: str
    energy_ev: float = 0
    state: bool = False  # an excited state of `like`, which counts towards its density
    charge: Literal[-1, 0, 1] = 0
    neutralized: str | None = None
    sites: int = pydantic.Field(0, ge=0)


class Step(Declared):
    equation: str
    source: Source

    @pydantic.field_validator("equation")
    @classmethod
    def _has_two_sides(cls, equation: str) -> str:
        if len([terms(side) for side in equation.split(" => ")]) != 2:
            raise ValueError('write it as "A + B => C + D"')
        return equation

    @cached_property
    def sides(self) -> list[list[str]]:
        return [terms(side) for side in self.equation.split(" => ")]


class Impact(Step):
    ev: tuple[float, float] = (0, 1000)
    share: float = pydantic.Field(1, gt=0, le=1)

    @property
    def kind(self) -> str:
        return ("attachment", "excitation", "ionization")[min(self.sides[1].count(ELECTRON), 2)]

    def is_driven_by(self, one: Collision) -> bool:
        return (one.gas, one.kind) == (self.sides[0][-1], self.kind) and self.ev[
            0
        ] <= one.threshold_ev < self.ev[1]


class GasStep(Step):
    k: Positive
    tg: float = 0
    te: float = 0
    ea_ev: float = 0


class SurfaceStep(Step):
    probability: float | None = pydantic.Field(None, gt=0, le=1)
    k: Positive | None = None
    ea_ev: float = 0


class Recombination(Declared):
    k: Positive
    source: Source


class Mechanism(Declared):
    format: Literal[1]
    reactor: Settings
    catalyst: Catalyst | None
    neutral: Neutral
    species: dict[str, Species]
    electron_impact: tuple[Impact, ...]
    ion_recombination: Recombination
    gas: tuple[GasStep, ...]
    surface: tuple[SurfaceStep, ...]

    @property
    def targets(self) -> list[str]:
        """The gases that electrons hit."""
        return list(dict.fromkeys(step.sides[0][-1] for step in self.electron_impact))

    @property
    def gas_steps(self) -> list[GasStep]:
        """With the recombination of every pair of ions."""
        plus, minus = (
            {name: one.neutralized or one.like for name, one in self.species.items() if one.charge == sign}
            for sign in (1, -1)
        )
        pairs = (f"{a} + {b} => {plus[a]} + {minus[b]}" for a in plus for b in minus)
        return [*self.gas, *(GasStep(equation=pair, **self.ion_recombination.model_dump()) for pair in pairs)]


def read_mechanism(path: Path) -> Mechanism:
    if not path.is_file():
        raise CatalitError(f"there is no mechanism file {path}")
    return parse_yaml(Mechanism, path.read_bytes(), path.name, "mechanism")
