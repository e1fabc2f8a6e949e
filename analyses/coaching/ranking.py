"""Ranking all the moves of a position by playouts, most of which go to the contenders.

A *sample* is one random guess at the hidden tiles, in which a move is played out. The *adviser* is the player whose
values put the moves in order beforehand.

Moves are dropped round by round, so they meet different numbers of samples, and a move that met only a few may have
met lucky ones. So each is measured against the *reference moves*: the adviser's favourites, which are chosen before any
playout and meet every sample. A move's figure is their mean, plus its mean difference from them.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dominolab.analyses.coaching.comparing import MoveStanding
from dominolab.analyses.coaching.move_playouts import MovePlayouts
from dominolab.analyses.stats.estimates import Estimate, around, critical_t, tidy, wilson
from dominolab.strategies.search.playout_results import LEAD, WIN_SHARE, FloatArray

REFERENCE_MOVES = 2
FINALISTS = 5
CUT = 3  # a round of screening keeps one move in this many
SCREENING_SHARE, FINAL_SHARE = 0.4, 0.4  # of the playouts; `_retry_dropped` takes about the rest
FEWEST_SAMPLES = 3
FEWEST_FINAL_SAMPLES = 32
TOP_MOVES = 2  # this many of the best-ranked moves must have been played out in every sample
BORROWED_SAMPLES = 8  # a spread seen in a few samples is blended with that of all moves, which counts as this many more


@dataclass(frozen=True)
class RankedMove:
    """A move's estimated results, and how far they fall short of the best move's."""

    move: int
    win_share: Estimate
    lead: Estimate
    wins_behind: Estimate  # how far its win share is below the best move's
    points_behind: Estimate
    playouts: int  # 0 if it was solved
    is_contender: bool  # it was played out in every sample, and is not clearly behind the best
    wins_at_once: bool = False


def rank(playouts: MovePlayouts, moves: Sequence[int], budget: int, win_points: float) -> list[RankedMove]:
    """Rank `moves`, which come in the adviser's order, with about `budget` playouts. The best comes first.

    `win_points` is what a win is worth in points of lead. Only the screening uses it.
    """
    ranking = _Ranking(playouts, moves)
    finalists = _screen(ranking, budget * SCREENING_SHARE, win_points)
    left = budget if len(finalists) == len(moves) else budget * FINAL_SHARE
    samples = playouts.count(finalists[0]) + max(int(left / len(finalists)), FEWEST_FINAL_SAMPLES)
    playouts.extend(finalists, samples)
    _retry_dropped(ranking, samples)
    return ranking.ranked()


class _Ranking:
    def __init__(self, playouts: MovePlayouts, moves: Sequence[int]) -> None:
        self.playouts = playouts
        self.moves = list(moves)

    def baseline(self) -> FloatArray:
        """The reference moves' mean results, by sample."""
        mean: FloatArray = np.mean([self.playouts[move] for move in self.moves[:REFERENCE_MOVES]], axis=0)
        return mean

    def offsets(self, moves: Sequence[int]) -> dict[int, FloatArray]:
        """Each move's results less the reference moves' mean, by sample."""
        baseline = self.baseline()
        return {move: self.playouts[move] - baseline[: self.playouts.count(move)] for move in moves}

    def standings(self) -> dict[int, MoveStanding]:
        """Each move's standing, measured against the reference moves, with the best first."""
        level = self.baseline().mean(axis=0)
        means = {move: level + offsets.mean(axis=0) for move, offsets in self.offsets(self.moves).items()}
        figures = {move: self._standing(move, mean) for move, mean in means.items()}
        return dict(sorted(figures.items(), key=lambda item: item[1], reverse=True))

    def _standing(self, move: int, mean: FloatArray) -> MoveStanding:
        wins_at_once = self.playouts.wins_at_once(move)
        share = 1.0 if wins_at_once else tidy(min(max(mean[WIN_SHARE], 0), 1))
        return MoveStanding(share, wins_at_once, tidy(mean[LEAD]))

    def ranked(self) -> list[RankedMove]:
        playouts = self.playouts
        standings = self.standings()
        baseline = self.baseline()
        offsets = self.offsets(self.moves)
        best = next(iter(standings))
        samples = len(baseline)
        gaps = {move: playouts.differences(best, move) for move in standings}
        usual_offset = _usual_variance(list(offsets.values()))
        usual_gap = _usual_variance(list(gaps.values()))
        rivals = max(sum(playouts.count(move) == samples for move in standings) - 1, 1)
        ranked = []
        for move, (share, wins_at_once, lead) in standings.items():
            tried = playouts.count(move)
            if tried == samples:
                errors = _errors(playouts[move])
                gap_errors = _errors(gaps[move])
                freedom = tried - 1
            else:
                errors = np.hypot(_errors(baseline), _errors(offsets[move], usual_offset))
                gap_errors = _errors(gaps[move], usual_gap)
                freedom = tried + BORROWED_SAMPLES - 1
            wins_behind, points_behind = standings[best].win_share - share, standings[best].lead - lead
            # The best was picked from all the finalists, so each of the others counts as a comparison.
            critical_value = critical_t(freedom)
            joint_critical_value = critical_t(freedom, rivals)
            is_behind = (
                wins_behind > joint_critical_value * gap_errors[WIN_SHARE]
                or points_behind > joint_critical_value * gap_errors[LEAD]
            )
            if standings[best].wins_at_once:
                # Only another immediate win can match it. In a match the margin of that win does not count.
                is_behind = not wins_at_once or (is_behind and not playouts.is_match)
            # Two moves that won in just the same samples show no spread, so allow an error of one playout's result.
            wins_error = gap_errors[WIN_SHARE] if move == best else max(gap_errors[WIN_SHARE], 1 / tried)
            ranked.append(
                RankedMove(
                    move,
                    _share_interval(share, errors[WIN_SHARE], tried, critical_value),
                    around(lead, critical_value * errors[LEAD]),
                    around(wins_behind, critical_value * wins_error, limit=1),
                    around(points_behind, critical_value * gap_errors[LEAD]),
                    tried,
                    tried == samples and not is_behind,
                    wins_at_once,
                )
            )
        return ranked


def _screen(ranking: _Ranking, budget: float, win_points: float) -> list[int]:
    """Drop moves round by round, and give the finalists.

    A few playouts say little, so in each round half the places go by the adviser's order, and half by results.
    """
    alive = ranking.moves
    samples = 0
    rounds = max(math.ceil(math.log(len(alive) / FINALISTS, CUT)), 0)
    for _ in range(rounds):
        samples += max(int(budget / rounds / len(alive)), FEWEST_SAMPLES, samples // 2)
        ranking.playouts.extend(alive, samples)
        places = max(math.ceil(len(alive) / CUT), FINALISTS)
        merits = {
            move: float(np.mean(offsets[:, LEAD] + win_points * offsets[:, WIN_SHARE]))
            for move, offsets in ranking.offsets(alive[places // 2 :]).items()
        }
        # `alive` stays in the adviser's order, so the reference moves are always among the first `places // 2`.
        kept = {*alive[: places // 2], *sorted(merits, key=lambda move: -merits[move])[: places - places // 2]}
        alive = [move for move in alive if move in kept]
    return alive


def _retry_dropped(ranking: _Ranking, samples: int) -> None:
    """Give more samples to any dropped move that ranks near the top, until it falls back or has met all `samples`."""
    playouts = ranking.playouts
    while True:
        order = list(ranking.standings())
        proven = [move for move in order if playouts.count(move) == samples][:TOP_MOVES]
        retried = [move for move in order[: order.index(proven[-1])] if playouts.count(move) < samples]
        if not retried:
            return
        fewest = min(map(playouts.count, retried))
        playouts.extend([move for move in retried if playouts.count(move) < 2 * fewest], min(2 * fewest, samples))


def _usual_variance(results: list[FloatArray]) -> FloatArray:
    """Each column's variance, averaged over the moves."""
    variance: FloatArray = np.mean([each.var(axis=0, ddof=1) for each in results], axis=0)
    return variance


def _errors(results: FloatArray, usual_variance: FloatArray | None = None) -> FloatArray:
    """The standard error of each column's mean."""
    samples = len(results)
    variance = results.var(axis=0, ddof=1)
    if usual_variance is not None:
        variance = ((samples - 1) * variance + BORROWED_SAMPLES * usual_variance) / (samples - 1 + BORROWED_SAMPLES)
    errors: FloatArray = np.sqrt(variance / samples)
    return errors


def _share_interval(share: float, error: float, samples: int, critical_value: float) -> Estimate:
    """Wilson's interval for a win share, never narrower than `samples` tosses of a coin would give.

    A few wins in a row have no spread, but prove little.
    """
    size = min(samples, share * (1 - share) / error**2) if error > 1e-9 and 0 < share < 1 else samples
    return wilson(share, size, critical_value)
