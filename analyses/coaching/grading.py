"""Grading one decision by what its player knew.

The best of many noisy values is too high, so a rival to the move that was made is chosen in one set of samples, and the
gap between the two is measured in another. A gap that favours the move made is kept too, as a negative loss. Summed
over a game, the gaps then measure without bias how far the player falls short of the adviser.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from dominolab.analyses.coaching.best_lines import BestLines, best_line, points_this_turn
from dominolab.analyses.coaching.coach import ADVICE_SAMPLES, Coach
from dominolab.analyses.coaching.comparing import LIKELY, Gap, compare, exact_standings
from dominolab.analyses.coaching.differences import Difference, clear_differences
from dominolab.analyses.coaching.move_playouts import PILOT_SAMPLES, Chances, MovePlayouts
from dominolab.sim.played.game import Moment
from dominolab.sim.position import Position
from dominolab.strategies.search.playout_results import LEAD, WIN_SHARE
from dominolab.strategies.search.solver import Result

CANDIDATES = 3  # of the adviser's favourites
FEWEST_SAMPLES = 24
MOST_SAMPLES = 4000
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
    chances_before: Chances = ()  # with the best move that was found
    chances_after: Chances = ()  # with the move made
    differences: Sequence[Difference] = ()  # between `better` and the move made
    lines: BestLines | None = None  # after those two moves, if the grade is exact and the deal is known


@dataclass(frozen=True)
class PendingGrade:
    """A decision whose rival move is chosen, but not yet measured."""

    moment: Moment
    made: int
    rival: int
    weight: int  # its share of the time for measuring; 0 if more playouts would show nothing new
    playouts_a_second: float
    has_one_deal: bool


def choose_rival(coach: Coach, moment: Moment, made: int, seconds: float) -> Grade | PendingGrade:
    """Choose the rival to measure the move `made` against, or grade it at once if that needs no measuring.

    `seconds` is about how long two cores may take at the usual effort.
    """
    seen = coach.as_seen(moment)
    deals = coach.deals(seen)
    if solved := coach.solve(deals, NODES):
        return _exactly(coach, deals, made, solved)

    playouts = coach.playouts(seen, "choosing", in_detail=True)
    favourites = coach.favourites(seen, made)[:CANDIDATES]
    playouts.extend([made], PILOT_SAMPLES)
    if len(deals) == 1:
        playouts.extend(favourites[:1], PILOT_SAMPLES)
    # With one deal both sets of samples are the same, so picking the best playout could not be checked.
    has_one_deal = len(deals) == 1 and (playouts.is_match or not playouts.used_chance())
    is_settled = has_one_deal and not playouts.is_match  # the playouts differ at most where the adviser breaks a tie
    candidates = list(dict.fromkeys([*(favourites[:1] if has_one_deal else favourites), made]))
    playouts_a_second = coach.playouts_in(1, playouts[made])
    usual = 0 if is_settled else playouts_a_second * seconds / max(len(candidates), CANDIDATES)
    _play(playouts, candidates, min(usual, MOST_SAMPLES) * coach.effort, is_settled)
    rival = favourites[0] if has_one_deal else _chosen(playouts, candidates)
    if rival == made or (playouts.is_match and playouts.wins_at_once(made)):
        return _with_no_better_move(playouts, made)
    found = compare(playouts, rival, made)
    is_suspect = found.wins.is_above(LIKELY) or found.points.is_above(LIKELY)
    weight = 0 if is_settled else SUSPECT_WEIGHT if is_suspect else 1
    return PendingGrade(moment, made, rival, weight, playouts_a_second, has_one_deal)


def measure(coach: Coach, pending: PendingGrade, seconds: float) -> Grade:
    """Grade a move by playing it and its rival out, for about `seconds` times its weight.

    The samples are the first of those that advice on this position uses, so that advice and review agree more closely.
    """
    made, rival = pending.made, pending.rival
    playouts = coach.playouts(coach.as_seen(pending.moment), ADVICE_SAMPLES, in_detail=True)
    usual = pending.playouts_a_second * seconds * pending.weight / 2
    _play(playouts, [rival, made], min(usual, MOST_SAMPLES) * coach.effort, is_settled=not pending.weight)
    found = compare(playouts, rival, made)
    grade = _with_no_better_move(playouts, made)
    if not found.is_better:
        return replace(grade, wins=_no_loss(found.wins), points=_no_loss(found.points))
    return replace(
        grade,
        better=rival,
        wins=found.wins,
        points=found.points,
        is_clear=found.is_clearly_better,
        has_one_deal=pending.has_one_deal,
        chances_before=playouts.chances(rival),
        differences=clear_differences(playouts, rival, made),
    )


def _with_no_better_move(playouts: MovePlayouts, made: int) -> Grade:
    chances = playouts.chances(made)
    return Grade(float(playouts[made][:, WIN_SHARE].mean()), chances_before=chances, chances_after=chances)


def _no_loss(gap: Gap) -> Gap:
    """`gap` with any loss removed, for a move with no better rival: points given up to win more are not lost."""
    return gap._replace(mean=min(gap.mean, 0))


def _play(playouts: MovePlayouts, moves: Sequence[int], samples: float, is_settled: bool) -> None:
    """Play `moves` out in about `samples` samples, and in enough to compare them unless that is not needed."""
    playouts.extend(moves, max(int(samples), PILOT_SAMPLES))
    all_go_one_way = is_settled and not any(np.ptp(playouts[move][:, LEAD]) for move in moves)
    if len(moves) > 1 and not all_go_one_way:
        playouts.extend(moves, FEWEST_SAMPLES)


def _chosen(playouts: MovePlayouts, candidates: list[int]) -> int:
    """The best of `candidates`: the first, which is the adviser's favourite, unless another clearly beats it.

    The adviser knows more than a few playouts can show.
    """
    favourite, *others = candidates
    found = {move: compare(playouts, move, favourite) for move in others}
    gains = {move: (each.wins.mean, each.points.mean) for move, each in found.items() if each.is_clearly_better}
    return max(gains, key=gains.__getitem__, default=favourite)


def _exactly(coach: Coach, deals: Sequence[Position], made: int, solved: dict[int, Result]) -> Grade:
    position = deals[0]
    standings = exact_standings(position, solved)
    best = max([made, *coach.favourites(position)], key=standings.__getitem__)
    actual, top = standings[made], standings[best]
    chances = _solved_chances(coach, position, made, actual.win_share)
    grade = Grade(actual.win_share, is_exact=True, chances_before=chances, chances_after=chances)
    if best == made or actual.wins_at_once:
        return grade
    wins, points = Gap(top.win_share - actual.win_share), Gap(max(top.lead - actual.lead, 0))
    return replace(
        grade,
        better=best,
        wins=wins,
        points=points,
        is_clear=bool(wins.mean or points.mean),
        chances_before=_solved_chances(coach, position, best, top.win_share),
        differences=points_this_turn(deals, best, made),
        lines=_best_lines(coach, position, made, best, solved) if len(deals) == 1 else None,
    )


def _best_lines(coach: Coach, position: Position, made: int, best: int, solved: dict[int, Result]) -> BestLines | None:
    after_made = best_line(coach, position, made, solved[made], NODES)
    after_best = after_made and best_line(coach, position, best, solved[best], NODES)
    return BestLines(after_made, after_best) if after_made and after_best else None


def _solved_chances(coach: Coach, position: Position, move: int, share: float) -> Chances:
    """Every side's chance after a solved move, of which the solver gives only the mover's `share`."""
    sides = position.configured.sides
    if sides <= 2 or share == 1:
        return tuple(share if side == position.seat % sides else 1 - share for side in range(sides))
    playouts = coach.playouts(position, ADVICE_SAMPLES, in_detail=True)
    playouts.extend([move], FEWEST_SAMPLES)
    return playouts.chances(move)
