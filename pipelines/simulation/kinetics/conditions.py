"""The conditions of a sweep, as the command line gives them."""

from itertools import product
from typing import NamedTuple

import numpy as np

from schemas.errors import CatalitError

FIELD_LIMITS_TD = (20, 300)  # within which the grid of electron energies serves
FEED_LIMITS_PCT = (0, 100)
MOST_CONDITIONS = 5000


class Condition(NamedTuple):
    field_td: float  # the reduced field during a pulse
    co2_feed_pct: float  # the rest of the feed is CH₄

    @property
    def name(self) -> str:
        """For its files and folders."""
        return f"{self.field_td:g}Td-{self.co2_feed_pct:g}pct"


def conditions_of(fields: str, feeds: str) -> list[Condition]:
    """Every field with every feed. Each is a number such as `82`, or FIRST:LAST:STEP such as `72:92:2`."""
    fields_td = _parse_range(fields, "--field", *FIELD_LIMITS_TD)
    feeds_pct = _parse_range(feeds, "--co2", *FEED_LIMITS_PCT)
    if len(fields_td) * len(feeds_pct) > MOST_CONDITIONS:
        raise CatalitError(
            f"that is more than the limit of {MOST_CONDITIONS:,} conditions; take larger steps"
        )
    return [Condition(field_td, feed_pct) for field_td, feed_pct in product(fields_td, feeds_pct)]


def _parse_range(text: str, option: str, lowest: float, highest: float) -> list[float]:
    refusal = CatalitError(
        f'{option} is "{text}"; give a number or FIRST:LAST:STEP, from {lowest} to {highest}'
    )
    parts = text.split(":") if ":" in text else [text, text, "1"]
    try:
        first, last, step = map(float, parts)
    except ValueError:
        raise refusal from None
    smallest_step = (last - first) / MOST_CONDITIONS
    if not (lowest <= first <= last <= highest and smallest_step < step < np.inf):
        raise refusal
    just_past_last = last + step * 1e-6
    return np.arange(first, just_past_last, step).round(6).tolist()
