"""Any number of virtual papers with the fields of `ocm`, for measuring how costs grow."""

import numpy as np
import pandas as pd

HOSTS = ("Mg", "Ca", "Sr", "La", "Sm", "Si", "Al", "Ti", "Zr", "Ce")
DOPANTS = ("Li", "Na", "K", "Cs", "Ba", "Mn", "W", "Pb", "Bi", "Fe", "Ni", "Zn", "Y", "Nd", "Sn")
CHEMISTRY_SEED = 12345  # the elements' effects are the same for every `seed`


def simulate_catalysts(papers: int, seed: int = 0, each: int = 10) -> pd.DataFrame:
    """`each` records of every paper, which has a host, an offset and a temperature slope of its own.

    The root of the yield is a sum of the effects of the catalyst, the conditions and the paper.
    """
    chemistry = np.random.default_rng(CHEMISTRY_SEED)
    host_effects = chemistry.normal(0, 0.3, len(HOSTS))
    dopant_effects = chemistry.normal(0, 0.5, len(DOPANTS))

    rng = np.random.default_rng(seed)
    rows = papers * each
    paper = np.repeat(np.arange(papers), each)
    hosts = rng.integers(len(HOSTS), size=papers)[paper]
    dopants = rng.integers(len(DOPANTS), size=rows)
    dopant_pct = rng.uniform(1, 30, rows).round(1)
    heat = rng.uniform(-1, 1, rows)  # the temperature, scaled to its range
    ch4_o2_ratio = rng.lognormal(1.3, 0.5, rows)
    paper_offset = rng.normal(0, 0.35, papers)[paper]
    paper_slope = rng.normal(0, 0.2, papers)[paper]
    noise = rng.normal(0, 0.1, rows)
    contact_time_s = rng.lognormal(0, 1, papers)[paper]

    catalyst_effect = host_effects[hosts] + dopant_effects[dopants] * np.cbrt(dopant_pct / 30)
    conditions_effect = 0.6 * heat - 0.4 * heat**2 - 0.5 * np.log(ch4_o2_ratio / 4)
    paper_effect = paper_offset + paper_slope * heat
    root_yield = 3.2 + catalyst_effect + conditions_effect + paper_effect + noise

    compositions = [
        f"{HOSTS[host]}:{100 - pct:.1f} {DOPANTS[dopant]}:{pct}"
        for host, dopant, pct in zip(hosts, dopants, dopant_pct, strict=True)
    ]
    return pd.DataFrame(
        {
            "doi": [f"10.5555/simulated.{seed}.{number}" for number in paper],
            "composition": compositions,
            "temperature_k": (1000 + 150 * heat).round(),
            "ch4_o2_ratio": ch4_o2_ratio.round(2),
            "contact_time_s": contact_time_s.round(3),
            "c2_yield_pct": (np.maximum(root_yield, 0) ** 2).round(2),
        }
    )
