"""Coaching Euronimoes."""

from typing import TYPE_CHECKING

from dominolab.analyses.coaching.games.coaching import (
    PIPS_LAID,
    Coaching,
    Deed,
    Habit,
    Pace,
    numbers,
    of_plays,
    sort_rack,
)
from dominolab.analyses.findings import NUMBER, SHARE
from dominolab.sim.core.game import Game
from dominolab.sim.core.sights import Faces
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
    from dominolab.strategies.views.catalogue import public_view

    if not isinstance(rule, UserRule):
        return True
    public = public_view(game)
    others = {*dir(public.view), *dir(public.move), "getattr", "_table"} - _OWN_AFFAIRS
    return any(others.intersection(names_in(function)) for function in with_helpers(rule.program.marked.function))


def _seats_play_alone(position: "Position") -> bool:
    """With nothing left to take, each seat builds its own layout from its own hand."""
    arena = position.arena
    rules = (rule.source for rule in arena.rules.custom)
    return not position.sight().market and not any(_looks_at_others(arena.game, rule) for rule in rules)


def _draws_blind(deed: Deed) -> int | None:
    return deed.words["take"] == "pile" if "take" in deed.words and deed.sight.pile else None


def _price(deed: Deed) -> int | None:
    slot = deed.words.get("take")
    return deed.sight.prices[slot] if isinstance(slot, int) else None


def _chips(deed: Deed) -> int | None:
    return deed.sight.chips[deed.seat] if "take" in deed.words else None


def _pips_bought(deed: Deed) -> int | None:
    return sum(numbers(deed.flow.bought)) if deed.flow.bought else None


def _buys_consecutive(deed: Deed) -> int | None:
    return max(numbers(deed.flow.bought)) == min(numbers(deed.flow.bought)) + 1 if deed.flow.bought else None


def _is_upright(deed: Deed, tile: Faces) -> bool:
    (x, _), (other_x, _) = deed.words["cells"]
    return x == other_x


_HABITS = (
    Habit("Blind draws", "draws blind on {} of its takes while the pile lasts", SHARE, _draws_blind),
    Habit("Price of a tile bought", "buys from the Market at a mean price of {}", NUMBER, _price),
    Habit("Pips on a tile bought", "buys tiles with {} pips on average", NUMBER, _pips_bought),
    Habit("Tiles bought that are consecutive", "picks consecutive numbers in {} of its buys", SHARE, _buys_consecutive),
    Habit("Chips held before a take", "holds {} chips on average", NUMBER, _chips),
    PIPS_LAID,
    Habit("Tiles laid down a column", "lays {} of its tiles down a column", SHARE, of_plays(_is_upright)),
    Habit("Tiles laid on top", "lays {} of its tiles on top", SHARE, of_plays(lambda deed, _: deed.counts["stacked"])),
)

COACHING = Coaching(
    pace=Pace(10, 10, 24, 1.3),
    habits=_HABITS,
    sort_hand=sort_rack,
    seats_play_alone=_seats_play_alone,
)
