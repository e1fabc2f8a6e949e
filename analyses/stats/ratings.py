"""From a matrix of win shares to ratings and to the equilibrium mix. `shares[a][b]` is a's share against b."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dominolab.analyses.stats.estimates import Estimate, Mean, average

ELO_PER_LOG_ODDS = 400 / math.log(10)
RESAMPLES = 200
OUTCLASSED = 0.01  # an entrant that wins no more than this share of a matchup is outclassed in it
UNSEEN_UPSETS = 3  # the rule of three: where none was seen, the 95% upper bound on the expected number

Shares = dict[tuple[int, int], Mean]


class Ratings(NamedTuple):
    estimates: list[Estimate]
    yardstick: list[int]  # the entrants whose ratings average zero


def elo_ratings(shares: Shares, players: int, sides: int, deals: int) -> Ratings:
    """Bradley-Terry ratings on the Elo scale.

    The rating of an entrant that hardly ever wins, or hardly ever loses, is barely known, so it is left out of the
    average that sets zero. If it never wins, or never loses, its rating is only a bound.
    """
    ratings = _fit(shares, players, sides, deals, unseen=0.5)
    groups = _groups(shares, players, OUTCLASSED)
    yardstick = max(groups, key=lambda group: (len(group), ratings[group[0]].value))
    bounded = next(group for group in _groups(shares, players, 0) if yardstick[0] in group)
    limits = _fit(shares, players, sides, deals, unseen=UNSEEN_UPSETS)

    def estimate(player: int) -> Estimate:
        if player in bounded:
            return (ratings[player] - average(ratings[each] for each in yardstick)).estimate()
        limit = (limits[player] - average(limits[each] for each in yardstick)).value
        return Estimate(limit, -math.inf, limit) if limit < 0 else Estimate(limit, limit, math.inf)

    return Ratings([estimate(player) for player in range(players)], yardstick)


def _groups(shares: Shares, players: int, margin: float) -> list[list[int]]:
    """The entrants in groups, within which each leads to every other by a chain of win shares above `margin`."""
    from scipy.sparse.csgraph import connected_components

    beats = np.zeros((players, players))
    for (a, b), share in shares.items():
        beats[a, b] += share.value > margin
        beats[b, a] += share.value < 1 - margin
    count, labels = connected_components(beats, connection="strong")
    return [[player for player in range(players) if labels[player] == group] for group in range(count)]


def _fit(shares: Shares, players: int, sides: int, deals: int, unseen: float) -> list[Mean]:
    """Fit the ratings by Newton's method, with their sampling errors.

    A challenger meets `sides` - 1 copies of its rival, so its odds are divided by that. A share of 0 or 1 would give an
    infinite rating, so it counts as if there had been `unseen` upsets.
    """
    from scipy.special import expit

    design = np.zeros((len(shares), players))
    for row, (a, b) in enumerate(shares):
        design[row, a] = 1
        design[row, b] = -1
    rare = min(unseen / (deals * sides), 1 / (sides + 1))
    observed = np.array([{0.0: rare, 1.0: 1 - rare}.get(round(each.value, 12), each.value) for each in shares.values()])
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
    """An equilibrium mix of a symmetric zero-sum game. Of several, the most even, so equals get equal weights."""
    from scipy.optimize import nnls

    # The shortest x with limits @ x >= floors, by Lawson and Hanson's least-distance method.
    players = len(payoffs)
    scaled = payoffs / (np.abs(payoffs).max() or 1)
    limits = np.vstack([-scaled, np.eye(players), np.ones(players)])
    floors = np.concatenate([np.full(players, -1e-11), np.zeros(players), [1]])
    system = np.vstack([limits.T, floors])
    target = np.eye(players + 1)[-1]
    residual = system @ nnls(system, target, maxiter=100 * len(floors))[0] - target
    weights: NDArray[np.float64] = np.abs(residual[:-1])
    return weights / float(weights.sum())


def equilibrium(shares: Shares, players: int) -> list[Estimate]:
    """Each strategy's weight in the mix, with the range that it takes when the sampling errors are redrawn.

    A pair with no clear difference counts as level, or chance would hand one of them the other's weight.
    """
    values = np.zeros((players, players))
    is_clear = np.zeros((players, players), bool)
    errors = np.zeros((players, players, len(shares[0, 1].errors)))
    for a, b in shares:
        edge = shares[a, b] - shares[b, a]
        values[a, b] = round(edge.value, 12)
        errors[a, b] = edge.errors.round(15)
        is_clear[a, b] = abs(edge.value) > edge.critical_value(len(shares) // 2) * edge.standard_error
    signs = np.random.default_rng(0).choice([-1.0, 1.0], (RESAMPLES, errors.shape[2]))
    low, high = np.quantile([_mix(values + errors @ each) for each in signs], [0.025, 0.975], axis=0)
    return [
        Estimate(*(round(float(x), 6) for x in (weight, min(weight, lower), max(weight, upper))))
        for weight, lower, upper in zip(_mix(values * is_clear), low, high, strict=True)
    ]


def dominance_order(shares: Shares, players: int) -> list[int]:
    """The strategy that clearly beats all the others, then the one that beats the rest, for as long as there is one."""
    order: list[int] = []
    rest = list(range(players))
    pairs = len(shares) // 2
    while len(rest) > 1:
        above = [a for a in rest if all((shares[a, b] - shares[b, a]).sign(pairs) > 0 for b in rest if b != a)]
        if not above:
            break
        order.append(above[0])
        rest.remove(above[0])
    return order
