"""Shapley values of a game that is played against background records, exactly or by sampling.

Let f(S, b) be the payoff when the players in the coalition S have their own values and all others have those
of background record b, and let v(S) be its mean over the background. Of p players, player j is given

    φⱼ = Σ |S|! (p − |S| − 1)! / p! · [v(S ∪ {j}) − v(S)],    over all S without j.

That is its mean gain on joining, over all orders in which the players can join. The values add up to
v(all) − v(none). See Štrumbelj and Kononenko, "An Efficient Explanation of Individual Classifications using
Game Theory", JMLR 2010.

The shap library has the same estimators, but is too large for the bento. The tests compare the two.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import comb

import numpy as np

FEWEST_ORDERS = 2  # for each background record, so that their variance can be estimated
SEED = 0

# f. Its arguments are n coalitions, (n, players) of bool, and the index of each one's background
# record, (n,). It returns (n, outputs).
Payoff = Callable[[np.ndarray, np.ndarray], np.ndarray]


@dataclass(frozen=True)
class ShapleyValues:
    values: np.ndarray  # (players, outputs)
    standard_errors: np.ndarray  # (players, outputs), from sampling; 0 if the values are exact
    baseline: np.ndarray  # (outputs,), v(none)
    total: np.ndarray  # (outputs,), v(all)


def shapley_values(payoff: Payoff, players: int, records: int, budget: int) -> ShapleyValues:
    """Exact values if they take at most `budget` payoffs, or else sampled ones that take about that many.

    Args:
        players: how many there are.
        records: how many the background has.
    """
    if 2**players * records <= budget:
        return exact_values(payoff, players, records)
    orders = max(budget // (records * players), FEWEST_ORDERS)
    return sampled_values(payoff, players, records, orders)


def exact_values(payoff: Payoff, players: int, records: int) -> ShapleyValues:
    """From every coalition against every background record."""
    # Coalition number k holds player j if bit j of k is set.
    numbers = np.arange(2**players)
    coalitions = (numbers[:, None] >> np.arange(players)) % 2 == 1
    payoffs = payoff(np.repeat(coalitions, records, axis=0), np.tile(np.arange(records), len(numbers)))
    worth = payoffs.reshape(len(numbers), records, -1).mean(axis=1)  # v, (coalitions, outputs)

    sizes = coalitions.sum(axis=1)
    weight_by_size = np.array([1 / (players * comb(players - 1, size)) for size in range(players)])
    values = np.zeros((players, worth.shape[1]))
    for player in range(players):
        without = numbers[~coalitions[:, player]]
        gains = worth[without + 2**player] - worth[without]
        values[player] = weight_by_size[sizes[without]] @ gains
    return ShapleyValues(values, np.zeros_like(values), baseline=worth[0], total=worth[-1])


def sampled_values(payoff: Payoff, players: int, records: int, orders: int) -> ShapleyValues:
    """From `orders` random orders of the players against each background record.

    The gains along one order add up to f(all, b) − f(none, b), so the estimates add up exactly too. Every
    record is used equally often, so only the variance s²_b between the orders of one record is an error
    (stratified sampling): SE² = mean(s²_b) / (records · orders).
    """
    # (records, orders, players): how many others join before each player
    ranks = np.random.default_rng(SEED).random((records, orders, players)).argsort(axis=2)
    sizes = np.arange(players + 1)
    coalitions = ranks[:, :, None, :] < sizes[:, None]  # (records, orders, sizes, players)
    record_of_coalition = np.repeat(np.arange(records), orders * len(sizes))
    payoffs = payoff(coalitions.reshape(-1, players), record_of_coalition)
    payoffs = payoffs.reshape(records, orders, len(sizes), -1)

    gains_by_rank = np.diff(payoffs, axis=2)
    gains = np.take_along_axis(gains_by_rank, ranks[..., None], axis=2)  # (records, orders, players, outputs)
    variance = gains.var(axis=1, ddof=1).mean(axis=0)
    return ShapleyValues(
        values=gains.mean(axis=(0, 1)),
        standard_errors=np.sqrt(variance / (records * orders)),
        baseline=payoffs[:, 0, 0].mean(axis=0),
        total=payoffs[:, 0, -1].mean(axis=0),
    )
