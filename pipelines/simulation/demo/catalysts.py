"""Any number of virtual papers with the fields of `ocm`, for measuring how costs grow."""

import numpy as np
import pandas as pd

HOSTS = ("Mg", "Ca", "Sr", "La", "Sm", "Si", "Al", "Ti", "Zr", "Ce")
DOPANTS = ("Li", "Na", "K", "Cs", "Ba", "Mn", "W", "Pb", "Bi", "Fe", "Ni", "Zn", "Y", "Nd", "Sn")


def simulate_catalysts(papers: int, seed: int = 0, each: int = 10) -> pd.DataFrame:
    """Each paper has a host, an offset and a temperature slope of its own. The chemistry is the same for
    every seed."""
    rng, chemistry = np.random.default_rng(seed), np.random.default_rng(12345)
    paper, rows = np.repeat(np.arange(papers), each), papers * each
    host, dopant = rng.integers(len(HOSTS), size=papers)[paper], rng.integers(len(DOPANTS), size=rows)
    share, heat, ratio = (
        rng.uniform(1, 30, rows).round(1),
        rng.uniform(-1, 1, rows),
        rng.lognormal(1.3, 0.5, rows),
    )
    effect = chemistry.normal(0, 0.3, len(HOSTS))[host] + chemistry.normal(0, 0.5, len(DOPANTS))[
        dopant
    ] * np.cbrt(share / 30)
    own = (
        rng.normal(0, 0.35, papers)[paper]
        + rng.normal(0, 0.2, papers)[paper] * heat
        + rng.normal(0, 0.1, rows)
    )
    root = 3.2 + effect + 0.6 * heat - 0.4 * heat**2 - 0.5 * np.log(ratio / 4) + own
    return pd.DataFrame(
        {
            "doi": [f"10.5555/simulated.{seed}.{number}" for number in paper],
            "composition": [
                f"{HOSTS[a]}:{100 - x:.1f} {DOPANTS[b]}:{x}"
                for a, b, x in zip(host, dopant, share, strict=True)
            ],
            "temperature_k": (1000 + 150 * heat).round(),
            "ch4_o2_ratio": ratio.round(2),
            "contact_time_s": rng.lognormal(0, 1, papers)[paper].round(3),
            "c2_yield_pct": (np.maximum(root, 0) ** 2).round(2),
        }
    )
