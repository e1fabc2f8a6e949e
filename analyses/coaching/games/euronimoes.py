"""Coaching Euronimoes."""

from typing import TYPE_CHECKING, cast

from dominolab.analyses.coaching.games.coaching import (
    PIPS_LAID,
    Coaching,
    Habit,
    Pace,
    WatchedMove,
    numbers,
    of_plays,
    sort_rack,
)
from dominolab.analyses.stats.units import NUMBER, SHARE
from dominolab.sim.core.game import Game
from dominolab.sim.core.observations import Faces
from dominolab.sim.inputs.custom import CustomRule
from dominolab.strategies.custom.code import names_in, with_helpers
from dominolab.strategies.custom.rules import UserRule

if TYPE_CHECKING:
    from dominolab.sim.position import Position

# The names in the public view that no other seat's placement can change.
_OWN_AFFAIRS = {
    *("seat", "score", "held", "chips", "bought", "laid", "width", "height", "top_level", "runs", "cells", "cell"),
    *("best_change", "players", "turn", "hand", "hand_pips", "in_hand", "pile", "taking", "market", "prices"),
    *("points", "score_change", "is_play", "tile", "is_vertical", "on_level", "is_take", "is_draw", "is_buy"),
    *("taken", "slot", "price", "plays_left", "low", "pips", "level"),
}


def _looks_at_others(game: Game, rule: CustomRule) -> bool:
    """Whether a rule might. One that so much as mentions any other name of the view is taken to."""
    from dominolab.strategies.views.base import PublicView

    if not isinstance(rule, UserRule):
        return True
    public = game.capability(PublicView)
    others = {*dir(public.view), *dir(public.move), "getattr", "_table"} - _OWN_AFFAIRS
    return any(others.intersection(names_in(function)) for function in with_helpers(rule.program.marked.function))


def _seats_play_alone(position: "Position") -> bool:
    """With nothing left to take, each seat builds its own layout from its own hand."""
    configured = position.configured
    rules = (rule.source for rule in configured.rules.custom)
    market = position.off_board().rows["market"]
    return not market.tiles and not any(_looks_at_others(configured.game, rule) for rule in rules)


def _draws_blind(watched: WatchedMove) -> int | None:
    return watched.words["take"] == "pile" if "take" in watched.words and watched.off_board.pile else None


def _price(watched: WatchedMove) -> int | None:
    slot = watched.words.get("take")
    return watched.off_board.rows["market"].prices[slot] if isinstance(slot, int) else None


def _chips(watched: WatchedMove) -> int | None:
    return watched.off_board.counters["chips"][watched.seat] if "take" in watched.words else None


def _pips_bought(watched: WatchedMove) -> int | None:
    return sum(numbers(watched.flow.taken)) if watched.flow.taken else None


def _buys_consecutive(watched: WatchedMove) -> int | None:
    return max(numbers(watched.flow.taken)) == min(numbers(watched.flow.taken)) + 1 if watched.flow.taken else None


def _is_upright(watched: WatchedMove, tile: Faces) -> bool:
    (x, _), (other_x, _) = cast(list[list[int]], watched.words["cells"])
    return x == other_x


_HABITS = (
    Habit("Blind draws", "draws blind on {} of its takes while the pile lasts", SHARE, _draws_blind),
    Habit("Price of a tile bought", "buys from the Market at a mean price of {}", NUMBER, _price),
    Habit("Pips on a tile bought", "buys tiles with {} pips on average", NUMBER, _pips_bought),
    Habit("Tiles bought that are consecutive", "picks consecutive numbers in {} of its buys", SHARE, _buys_consecutive),
    Habit("Chips held before a take", "holds {} chips on average", NUMBER, _chips),
    PIPS_LAID,
    Habit("Tiles laid down a column", "lays {} of its tiles down a column", SHARE, of_plays(_is_upright)),
    Habit(
        "Tiles laid on top",
        "lays {} of its tiles on top",
        SHARE,
        of_plays(lambda watched, _: watched.counts["stacked"]),
    ),
)

COACHING = Coaching(
    pace=Pace(10, 10, 24, 1.3),
    habits=_HABITS,
    sort_hand=sort_rack,
    seats_play_alone=_seats_play_alone,
)
