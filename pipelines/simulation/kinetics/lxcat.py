"""Electron cross sections, as LXCat serves them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from charset_normalizer import from_bytes

from schemas.errors import CatalitError

MOST_BYTES = 20_000_000
MOMENTUM = ("effective", "elastic")
_KIND = re.compile(r"(?m)^[ \t]*(EFFECTIVE|ELASTIC|EXCITATION|IONIZATION|ATTACHMENT)[ \t]*$")
_RULE = re.compile(r"(?m)^[ \t]*-{5,}[ \t]*$")


@dataclass(frozen=True)
class Collision:
    kind: str
    gas: str
    parameter: float  # the threshold [eV], or for momentum transfer the mass of an electron over the gas's
    energies_ev: np.ndarray
    areas_m2: np.ndarray

    @property
    def threshold_ev(self) -> float:
        return 0.0 if self.kind in MOMENTUM else self.parameter

    def at(self, energies_ev: np.ndarray) -> np.ndarray:
        areas = np.interp(
            energies_ev, self.energies_ev, self.areas_m2, left=None if self.kind in MOMENTUM else 0
        )
        return areas * (energies_ev >= self.threshold_ev)


CrossSections = dict[str, list[Collision]]


def read_cross_sections(files: Iterable[Path], gases: Iterable[str]) -> CrossSections:
    """These gases' sets. A later file's set replaces an earlier one's whole."""
    found: CrossSections = {}
    for path in files:
        collisions = _read(path)
        if not any(one.gas in gases for one in collisions):
            raise CatalitError(f"{path} has no cross sections of {', '.join(gases)}")
        for gas in gases:
            if own := [one for one in collisions if one.gas == gas]:
                if (count := sum(one.kind in MOMENTUM for one in own)) != 1:
                    raise CatalitError(
                        f"{path} has {count} ELASTIC or EFFECTIVE cross sections of {gas}; "
                        "download one complete set, from one database"
                    )
                found[gas] = own
    return found


def _read(path: Path) -> list[Collision]:
    if not path.is_file() or path.stat().st_size > MOST_BYTES:
        raise CatalitError(
            f"{path} is not a file of at most {MOST_BYTES // 10**6} MB; `catalit fetch` brings the "
            f"pinned sets"
        )
    text = str(from_bytes(path.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"]).best() or "")
    _, *parts = _KIND.split("\n".join(text.splitlines()))
    return [
        _collision(kind.lower(), block, path) for kind, block in zip(parts[::2], parts[1::2], strict=True)
    ]


def _collision(kind: str, block: str, path: Path) -> Collision:
    name = block.strip().partition("\n")[0].strip()
    try:
        head, table, _ = _RULE.split(block, 2)
        parameter = 0.0 if kind == "attachment" else float(head.strip().splitlines()[1].split()[0])
        energies, areas = np.array(
            [line.split() for line in table.splitlines() if line.strip()], dtype=float
        ).T
        if (
            not np.isfinite([*energies, *areas, parameter]).all()
            or (np.diff(energies) < 0).any()
            or areas.min() < 0
        ):
            raise ValueError
    except (ValueError, IndexError):
        raise CatalitError(
            f'{path}: the {kind} block "{name}" is damaged. It needs its threshold or mass ratio, '
            f"then between "
            "two lines of dashes rising energies and their cross sections, with decimal points"
        ) from None
    return Collision(kind, re.split(r"\s*<?->", name)[0], parameter, energies, areas)
