"""Coaching Euronimoes."""

from typing import TYPE_CHECKING, cast

from dominolab.analyses.coaching.games.coaching import (
    PIPS_LAID,
    Coaching,
    CountedMove,
    Habit,
    PlayoutCosts,
    numbers,
    of_plays,
    sort_rack,
)
from dominolab.analyses.stats.units import NUMBER, SHARE
from dominolab.sim.core.game import Game
from dominolab.sim.core.observations import Faces
from dominolab.sim.inputs.custom import CustomRule
from dominolab.strategies.custom.rules import UserRule

if TYPE_CHECKING:
    from dominolab.sim.position import Position

# The names in the public view that no other seat's placement can change.
_INDEPENDENT_NAMES = {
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
    others = {*dir(public.view), *dir(public.move), "getattr", "_table"} - _INDEPENDENT_NAMES
    return any(others.intersection(code.co_names) for code in rule.program.snapshot.codes)


def _seats_play_alone(position: "Position") -> bool:
    """With nothing left to take, each seat builds its own layout from its own hand."""
    configured = position.configured
    rules = (rule.source for rule in configured.rules.custom)
    market = position.off_board().rows["market"]
    return not market.tiles and not any(_looks_at_others(configured.game, rule) for rule in rules)


def _draws_blind(observed: CountedMove) -> int | None:
    return observed.words["take"] == "pile" if "take" in observed.words and observed.off_board.pile else None


def _price(observed: CountedMove) -> int | None:
    slot = observed.words.get("take")
    return observed.off_board.rows["market"].prices[slot] if isinstance(slot, int) else None


def _chips(observed: CountedMove) -> int | None:
    return observed.off_board.counters["chips"][observed.seat] if "take" in observed.words else None


def _pips_bought(observed: CountedMove) -> int | None:
    return sum(numbers(observed.flow.taken)) if observed.flow.taken else None


def _buys_consecutive(observed: CountedMove) -> int | None:
    return max(numbers(observed.flow.taken)) == min(numbers(observed.flow.taken)) + 1 if observed.flow.taken else None


def _is_upright(observed: CountedMove, tile: Faces) -> bool:
    (x, _), (other_x, _) = cast(list[list[int]], observed.words["cells"])
    return x == other_x


_HABITS = (
    Habit("blind_draws", SHARE, _draws_blind),
    Habit("price_paid", NUMBER, _price),
    Habit("pips_bought", NUMBER, _pips_bought),
    Habit("consecutive_bought", SHARE, _buys_consecutive),
    Habit("chips_held", NUMBER, _chips),
    PIPS_LAID,
    Habit("laid_down_a_column", SHARE, of_plays(_is_upright)),
    Habit("laid_on_top", SHARE, of_plays(lambda observed, _: observed.counts["stacked"])),
)

COACHING = Coaching(
    costs=PlayoutCosts(10, 10, 24, 1.3),
    can_list_deals=True,
    habits=_HABITS,
    sort_hand=sort_rack,
    seats_play_alone=_seats_play_alone,
)
