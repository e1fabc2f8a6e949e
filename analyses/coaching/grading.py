"""Grading one decision by what its player knew.

The best of many noisy values is too high, so a rival to the move that was made is chosen in one set of sampled worlds,
and the gap between the two is measured in another. A gap that favours the move made is kept too, as a negative loss.
Summed over a game, the gaps then measure without bias how far the player falls short of the adviser.
"""

from dataclasses import dataclass

from dominolab.analyses.coaching.coach import ADVICE_WORLDS, Coach
from dominolab.analyses.coaching.comparing import LIKELY, Gap, compare, exact_standings
from dominolab.analyses.coaching.samples import Samples
from dominolab.sim.played.game import Moment
from dominolab.sim.position import Position
from dominolab.strategies.search.solver import Result
from dominolab.strategies.search.trials import WIN_SHARE

CANDIDATES = 3  # of the adviser's favourites
FEWEST_WORLDS = 24
MOST_WORLDS = 4000
NODES = 1_000_000  # the most positions that the solver may visit, at the usual effort
SUSPECT_WEIGHT = 4  # a move that looks like a mistake is measured this many times as long as another
NO_GAP = Gap(0.0)


@dataclass(frozen=True)
class Grade:
    win_share: float  # after the move made
    better: int | None = None  # None if no better move was found
    wins: Gap = NO_GAP  # lost, and negative where the move made did better
    points: Gap = NO_GAP  # likewise
    is_clear: bool = False  # whether `better` is clearly better than the move made
    is_exact: bool = False
    has_one_deal: bool = False  # the deal is known but too long to solve, so the playouts all go one way


@dataclass(frozen=True)
class Challenge:
    """A decision whose rival move is chosen, but not yet measured."""

    moment: Moment
    made: int
    rival: int
    weight: int  # its share of the time for measuring
    playouts_a_second: float
    has_one_deal: bool


def examine(coach: Coach, moment: Moment, made: int, seconds: float, effort: float) -> Grade | Challenge:
    """Grade the move `made` if that needs no measuring, or else choose the rival to measure it against.

    `seconds` is about how long two cores may take at the usual effort.
    """
    seen = coach.as_seen(moment)
    deals = coach.deals(seen)
    if solved := coach.solve(deals, int(NODES * max(effort, 1))):
        return _exactly(coach, seen, made, solved)

    # With one deal both sets of worlds are the same, so picking the best playout could not be checked.
    has_one_deal = len(deals) == 1
    favourites = coach.favourites(seen, made)[: 1 if has_one_deal else CANDIDATES]
    candidates = list(dict.fromkeys([*favourites, made]))
    samples = coach.samples(seen, "choosing")
    playouts_a_second = coach.playouts_in(1, samples, made)
    is_settled = has_one_deal and not samples.is_match  # more playouts would show nothing new
    playouts = 0 if is_settled else playouts_a_second * seconds
    samples.extend(candidates, _worlds(playouts / max(len(candidates), CANDIDATES), effort))
    rival = favourites[0] if has_one_deal else _chosen(samples, candidates)
    if rival == made or (samples.is_match and samples.wins_at_once(made)):
        return Grade(float(samples[made][:, WIN_SHARE].mean()))
    found = compare(samples, rival, made)
    is_suspect = found.wins.is_above(LIKELY) or found.points.is_above(LIKELY)
    weight = 0 if is_settled else SUSPECT_WEIGHT if is_suspect else 1
    return Challenge(moment, made, rival, weight, playouts_a_second, has_one_deal)


def measure(coach: Coach, challenge: Challenge, seconds: float, effort: float) -> Grade:
    """Grade a move by playing it and its rival out.

    The worlds are the first of those that advice on this position uses, so that advice and review agree more closely.
    """
    made, rival = challenge.made, challenge.rival
    samples = coach.samples(coach.as_seen(challenge.moment), ADVICE_WORLDS)
    samples.extend([rival, made], _worlds(challenge.playouts_a_second * seconds / 2, effort))
    found = compare(samples, rival, made)
    win_share = float(samples[made][:, WIN_SHARE].mean())
    if found.is_better:
        is_clear = found.is_clearly_better
        return Grade(win_share, rival, found.wins, found.points, is_clear, has_one_deal=challenge.has_one_deal)
    return Grade(win_share, None, _no_loss(found.wins), _no_loss(found.points))


def _no_loss(gap: Gap) -> Gap:
    """`gap` with any loss removed, for a move with no better rival: points given up to win more are not lost."""
    return gap._replace(mean=min(gap.mean, 0))


def _worlds(usual: float, effort: float) -> int:
    return max(int(min(usual, MOST_WORLDS) * effort), FEWEST_WORLDS)


def _exactly(coach: Coach, position: Position, made: int, solved: dict[int, Result]) -> Grade:
    standings = exact_standings(position, solved)
    best = max([made, *coach.favourites(position)], key=standings.__getitem__)
    actual, top = standings[made], standings[best]
    if best == made or actual.wins_at_once:
        return Grade(actual.win_share, is_exact=True)
    wins, points = Gap(top.win_share - actual.win_share), Gap(max(top.lead - actual.lead, 0))
    return Grade(actual.win_share, best, wins, points, is_clear=bool(wins.mean or points.mean), is_exact=True)


def _chosen(samples: Samples, candidates: list[int]) -> int:
    """The best of `candidates`: the first, which is the adviser's favourite, unless another clearly beats it.

    The adviser knows more than a few playouts can show.
    """
    favourite, *others = candidates
    found = {move: compare(samples, move, favourite) for move in others}
    gains = {move: (each.wins.mean, each.points.mean) for move, each in found.items() if each.is_clearly_better}
    return max(gains, key=gains.__getitem__, default=favourite)
