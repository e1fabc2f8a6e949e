"""From a matrix of win shares to ratings and to the equilibrium mix. `shares[a][b]` is a's share against b."""

import math

import numpy as np
from numpy.typing import NDArray

from dominolab.analyses.stats.estimates import Estimate, Mean

ELO_PER_LOG_ODDS = 400 / math.log(10)
RESAMPLES = 200

Shares = dict[tuple[int, int], Mean]


def elo_ratings(shares: Shares, players: int, sides: int, deals: int) -> list[Mean]:
    """Bradley-Terry ratings on the Elo scale, averaging zero. A challenger's odds are divided among its rivals."""
    from scipy.special import expit

    design = np.zeros((len(shares), players))
    for row, (a, b) in enumerate(shares):
        design[row, a], design[row, b] = 1, -1
    # One imagined fair deal keeps the rating of a player who never loses finite.
    observed = np.array([(share.value * deals + 1 / sides) / (deals + 1) for share in shares.values()])
    ratings = np.zeros(players)
    for _ in range(200):
        expected = expit(design @ ratings - math.log(sides - 1))
        response = np.linalg.pinv(design.T * (expected * (1 - expected)) @ design, rcond=1e-12) @ design.T
        change = response @ (observed - expected)
        ratings += change / max(np.abs(change).max(), 1)
        if np.abs(change).max() < 1e-10:
            break
    errors = response @ np.array([share.errors for share in shares.values()])
    return [Mean(float(rating), error) * ELO_PER_LOG_ODDS for rating, error in zip(ratings, errors, strict=True)]


def _mix(payoffs: NDArray[np.float64]) -> NDArray[np.float64]:
    """A mix of strategies that no strategy beats, in a symmetric zero-sum game."""
    from scipy.optimize import linprog

    players = len(payoffs)
    solved = linprog(np.zeros(players), A_ub=payoffs, b_ub=np.zeros(players), A_eq=np.ones((1, players)), b_eq=[1])
    return np.asarray(np.abs(np.asarray(solved.x)), np.float64)


def equilibrium(shares: Shares, players: int) -> list[Estimate]:
    """Each strategy's weight in the mix, with the range that it takes when the sampling errors are redrawn."""
    values = np.zeros((players, players))
    errors = np.zeros((players, players, len(shares[0, 1].errors)))
    for a, b in shares:
        edge = shares[a, b] - shares[b, a]
        values[a, b], errors[a, b] = edge.value, edge.errors
    signs = np.random.default_rng(0).choice([-1.0, 1.0], (RESAMPLES, errors.shape[2]))
    low, high = np.quantile([_mix(values + errors @ each) for each in signs], [0.025, 0.975], axis=0)
    return [
        Estimate(*(round(float(x), 6) for x in (weight, min(weight, lower), max(weight, upper))))
        for weight, lower, upper in zip(_mix(values), low, high, strict=True)
    ]


def pecking_order(shares: Shares, players: int) -> list[int]:
    """The strategy that clearly beats all the others, then the one that beats the rest, for as long as there is one."""
    order: list[int] = []
    rest, pairs = list(range(players)), len(shares) // 2
    while len(rest) > 1:
        above = [a for a in rest if all((shares[a, b] - shares[b, a]).sign(pairs) > 0 for b in rest if b != a)]
        if not above:
            break
        order.append(above[0])
        rest.remove(above[0])
    return order
