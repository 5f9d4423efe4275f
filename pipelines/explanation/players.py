"""The players of one prediction, and the conditions that a coalition of them stands for.

The players are the inputs that a user types, so all that a model derives from them is recomputed for each
coalition. An input that is left out takes its value from a background record. The elements of a composition
are players of their own: each that joins displaces its share of the background record's composition.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from pipelines.columns import Columns, unknown
from schemas.chemistry.composition import read_composition, read_perovskite, write_composition
from schemas.errors import CatalitError
from schemas.study import Study

NEGLIGIBLE_SHARE = 1e-9  # of an element: what rounding leaves of one that was wholly displaced


class Player(NamedTuple):
    input: str
    element: str  # empty for an input as a whole
    value: float | str  # for an element, its mol%


def players_of(study: Study, row: Columns) -> list[Player]:
    """The players of one row of checked conditions, in the order of the study's inputs."""
    players = []
    for name in study.inputs:
        value = row[name].item()
        shares = _mole_fractions(value) if study.fields[name].type == "composition" else {}
        if shares:
            players += [Player(name, element, round(100 * share, 4)) for element, share in shares.items()]
        else:
            players.append(Player(name, element="", value=value))
    return players


def is_null(player: Player, row: Columns, background: Columns) -> bool:
    """Whether every background record has the row's value of this input, so that joining changes nothing."""
    own = row[player.input]
    others = background[player.input]
    both_unknown = unknown(others) & unknown(own)
    return bool(((others == own) | both_unknown).all())


def coalition_conditions(
    study: Study, row: Columns, players: list[Player], coalitions: np.ndarray, background: Columns
) -> Columns:
    """For each coalition, the row's values of its members and its background record's values of the rest.

    Args:
        row: the one row that is explained.
        coalitions: (n, players), true for a member.
        background: n rows, one for each coalition.
    """
    conditions = dict(background)
    mix = cache(mixed_composition)
    for name in {player.input for player in players}:
        of_input = [player.input == name for player in players]
        members = coalitions[:, of_input]
        elements = np.array([player.element for player in players])[of_input]
        if not elements[0]:
            conditions[name] = np.where(members[:, 0], row[name], background[name])
            continue
        is_perovskite = bool(study.fields[name].structure)
        mixtures = [
            mix(row[name].item(), other, tuple(elements[is_member]), is_perovskite)
            for other, is_member in zip(background[name], members, strict=True)
        ]
        conditions[name] = np.array(mixtures, dtype=object)
    return conditions


def mixed_composition(own: str, other: str, joined: tuple[str, ...], is_perovskite: bool) -> str:
    """The `joined` elements in their shares of `own`, and the rest in the proportions of `other`.

    In a perovskite an element displaces only from its own site, so that every mixture is a perovskite too.
    """
    if not joined:
        return other
    if len(joined) == len(_mole_fractions(own)):
        return own

    sites: list[tuple[Mapping[str, float], Mapping[str, float]]]
    if is_perovskite and other:
        own_sites = read_perovskite(own)
        other_sites = read_perovskite(other)
        sites = [(own_sites.a, other_sites.a), (own_sites.b, other_sites.b)]
    else:
        sites = [(_mole_fractions(own), _mole_fractions(other))]

    amounts: dict[str, float] = defaultdict(float)
    for own_shares, other_shares in sites:
        kept = {element: share for element, share in own_shares.items() if element in joined}
        room = 1 - sum(kept.values())
        filling = {element: share * room for element, share in other_shares.items()}
        for element, share in [*kept.items(), *filling.items()]:
            if share > NEGLIGIBLE_SHARE:
                amounts[element] += share
    mixture = write_composition(amounts)
    if not is_perovskite:
        return mixture
    try:
        return read_perovskite(mixture).formula
    except CatalitError:  # an element that is on the A site of one, and on the B site of the other
        return other


def _mole_fractions(composition: str) -> dict[str, float]:
    amounts = read_composition(composition) if composition else {}
    total = sum(amounts.values())
    return {element: amount / total for element, amount in amounts.items()}
