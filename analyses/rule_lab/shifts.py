"""When wins move from one seat to another: what else moved between the seats on the same deals.

This shows what goes together. It does not show which causes which, since nothing is held fixed.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from dominolab.analyses.lab import Lab
from dominolab.analyses.rule_lab.compare import Comparison
from dominolab.analyses.rule_lab.metrics import COMMON_KINDS
from dominolab.analyses.stats.estimates import Counts, Mean, Tally
from dominolab.analyses.stats.turn_sums import TurnSums
from dominolab.analyses.stats.verdicts import Judged, Scale
from dominolab.sim.core.results import Results
from dominolab.sim.running.setup import Setup

TRACED_DEALS = 2000  # are played again turn by turn, since the table of games counts little by seat
COUNT_SCALES = {"total": Scale(0.2, 1), "choice": Scale(0.5, 2)}  # times in a game, against each opponent

# A total is a number of chances, such as turns or takes. A choice is one way to use them, such as a take from the pile.
Kind = Literal["total", "choice", "points"]


@dataclass(frozen=True)
class SeatFigure:
    """Something that is counted by seat: the shifted side's mean and its opponents', before and after."""

    kind: Kind
    label: str
    own: tuple[Mean, Mean]
    others: tuple[Mean, Mean]
    change: Judged  # in its own less the others'. For points, more is better in every game


@dataclass(frozen=True)
class SeatShift:
    side: int  # whose wins changed most
    direction: int  # +1 if it gained
    moved: list[SeatFigure]  # clearly, and by enough to notice; the largest first
    traced_deals: int


_Key = tuple[Kind, str]  # with a column of the results, or a part of the score


def seat_shift(lab: Lab, found: Comparison) -> SeatShift | None:
    """None unless some side's wins changed by enough to notice."""
    side = found.most_shifted_side
    if side is None:
        return None
    deals = min(found.after.outcome.deals, TRACED_DEALS)
    setups = (found.before.outcome.setup, found.after.outcome.setup)
    seed = found.after.question.seed
    lab.label = "Counting what each seat does under the base rules"
    before = _tally(lab, setups[0], seed, deals, side)
    lab.label = "Counting what each seat does in the variant"
    after = _tally(lab, setups[1], seed, deals, side)
    labels = _labels(*setups)
    rivals = setups[1].sides - 1
    direction = found.sides[side].share_change.verdict.direction
    points_scale = COMMON_KINDS["lead_gap"].scale.times(found.before.metrics["score_spread"].value)
    moved = []
    for (kind, name), label in labels.items():
        own = before[f"own {kind} {name}"], after[f"own {kind} {name}"]
        others = before[f"others {kind} {name}"] / rivals, after[f"others {kind} {name}"] / rivals
        gain = (own[1] - others[1]) - (own[0] - others[0])
        if kind == "points":
            change = Judged.of_change(gain * setups[1].game.direction, deals, points_scale, len(labels))
            has_moved = change.verdict.direction == direction
        else:
            change = Judged.of_change(gain, deals, COUNT_SCALES[kind], len(labels))
            has_moved = change.verdict.direction != 0
        if has_moved:
            moved.append(SeatFigure(kind, label, own, others, change))
    return SeatShift(side, direction, sorted(moved, key=lambda each: -abs(each.change.value)), deals)


def _counted(setup: Setup) -> dict[_Key, str]:
    """The columns that count what the player on turn does, with their labels."""
    own = [usage for usage in setup.usages if usage.is_a_players_own]
    totals = ["turns", *(usage.per for usage in own if usage.per)]
    counted: dict[_Key, str] = {("total", column): column.replace("_", " ") for column in totals}
    return counted | {("choice", it.count): it.plain_label or it.label for it in own if it.count not in totals}


def _labels(before: Setup, after: Setup) -> dict[_Key, str]:
    """The counts that both sets of rules have, and the parts of the score that either has, unless there is only one."""
    labels = {key: label for key, label in _counted(after).items() if key in _counted(before)}
    parts = {part.key: part.label for setup in (before, after) for part in setup.configured.score_parts}
    return labels | ({("points", key): label for key, label in parts.items()} if len(parts) > 1 else {})


def _tally(lab: Lab, setup: Setup, seed: int, deals: int, side: int) -> Tally:
    places = {column: setup.counts[column] for _, column in _counted(setup) if column != "turns"}
    for part in setup.configured.score_parts:
        places |= part.columns(setup.sides)
    tally = Tally(deals)
    for turns in lab.turns(setup, seed, deals, places):
        tally.add(turns.start, _by_game(setup, turns, side))
    return tally


def _by_game(setup: Setup, turns: Results, side: int) -> dict[str, Counts]:
    """The side's own figures, and the sums of the other sides'."""
    games = TurnSums(turns, side, setup.sides)
    sums: dict[str, Counts] = {}
    for kind, column in _counted(setup):
        sums[f"own {kind} {column}"] = games.own(column)
        sums[f"others {kind} {column}"] = games.others(column)
    for part in setup.configured.score_parts:
        by_side = np.array([turns[column][games.lasts] for column in part.columns(setup.sides)])
        sums[f"own points {part.key}"] = by_side[side]
        sums[f"others points {part.key}"] = by_side.sum(axis=0) - by_side[side]
    return sums
