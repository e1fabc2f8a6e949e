"""A few random games, from which the players of a game in one file learn its size and its scale of points.

They always have the same seed, and nothing is timed, so whatever is sized from them is the same on every machine.
"""

import random
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean, pstdev
from typing import NamedTuple, cast

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.one_file.inventory import Inventory, inventory_of
from dominolab.sim.one_file.notation import offers_in
from dominolab.sim.one_file.rules import OneFileRules
from dominolab.sim.one_file.storage.state import NO_AREA, NO_OWNER, View
from dominolab.sim.one_file.storage.zones import size_of
from dominolab.sim.position import Position

GAMES, FEWEST_GAMES = 40, 6
ENOUGH_MOVES = 3000  # no further game is started after so many


class _Decision(NamedTuple):
    offers: int
    is_same_turn: bool  # as the decision before it
    has_tiles: bool  # whether a move that names a tile is on offer
    held: int
    open_tiles: int
    points: int  # that the move made gave the mover


@dataclass(frozen=True)
class Pilot:
    moves: float  # in a game
    turns: float
    offers: list[int]  # at each decision of all the games
    games: int
    follow_ups: float  # in a game: the pairs of a move on offer and a move that could follow it in the same turn
    offers_per_tile: float  # in hand, when a tile can be played
    tiles_in_reach: float  # in a hand, and face up in the zones that tiles are taken from
    tiles_score: bool  # whether playing a tile often scores at once
    usual_points: float  # of a move that scores
    lead_spread: float  # the standard deviation of seat 0's final lead
    zones_drawn_from: int  # a mask of areas
    hands_vary: bool  # whether the first hands differ from deal to deal


_pilots: dict[Inventory, Pilot] = {}


def pilot_for(configured: ConfiguredGame) -> Pilot:
    rules = cast(OneFileRules, configured.rules)
    inventory = rules.inventory(configured.seats)
    if inventory not in _pilots:
        _pilots[inventory] = _measure(replace(configured, rules=rules.changed({"start_points": 0})))
    return _pilots[inventory]


def _measure(configured: ConfiguredGame) -> Pilot:
    chooser = random.Random(0)
    decisions: list[_Decision] = []
    turns = []
    leads: list[int] = []
    drawn_from = 0
    first_hands = set()
    while len(leads) < FEWEST_GAMES or (len(leads) < GAMES and len(decisions) < ENOUGH_MOVES):
        position = Position.dealt(configured, seed=0, index=len(leads))
        view = cast(View, position.view)
        view.zones_drawn_from = drawn_from  # which forgets the set-up's dealing
        first_hands.add(tuple(sorted(map(repr, position.off_board().hands[0]))))
        decisions += _play_out(position, chooser)
        drawn_from = int(view.zones_drawn_from)
        turns.append(position.turn)
        leads.append(position.scores()[0] - (position.scores()[1] if configured.sides > 1 else 0))

    games = len(leads)
    with_tiles = [each for each in decisions if each.has_tiles]
    following = pairwise(decisions)
    return Pilot(
        moves=len(decisions) / games,
        turns=fmean(turns),
        offers=[each.offers for each in decisions],
        games=games,
        follow_ups=sum(first.offers * second.offers for first, second in following if second.is_same_turn) / games,
        offers_per_tile=_mean([each.offers / max(each.held, 1) for each in with_tiles]),
        tiles_in_reach=_mean([each.held + each.open_tiles for each in with_tiles]),
        tiles_score=_mean([each.points != 0 for each in with_tiles]) > 0.2,
        usual_points=_mean([abs(each.points) for each in decisions if each.points]),
        lead_spread=pstdev(leads),
        zones_drawn_from=drawn_from,
        hands_vary=len(first_hands) > 1,
    )


def random_move(position: Position, chooser: random.Random) -> int:
    offers = offers_in(cast(View, position.view))
    return offers[int(chooser.random() * len(offers))]  # Python promises the same numbers only for `random`


def _play_out(position: Position, chooser: random.Random) -> list[_Decision]:
    view = cast(View, position.view)
    layout = inventory_of(view).layout
    open_zones = [
        zone
        for zone, area in enumerate(layout.areas[:64])
        if area.room and not (area.is_grid or area.hidden_from) and area.owner == NO_OWNER
    ]
    decisions = []
    last_turn = -1
    while not position.is_over:
        seat = position.seat
        offers = int(view.offered)
        is_same_turn = position.turn == last_turn
        has_tiles = bool(view.kinds_offered & layout.moves_with_tiles)
        held = 0 if layout.hands == NO_AREA else size_of(view, int(layout.hands) + seat)
        open_tiles = sum(size_of(view, zone) for zone in open_zones if int(view.zones_drawn_from) >> zone & 1)
        score = position.scores()[seat]
        last_turn = position.turn
        position.advance(random_move(position, chooser))
        points = position.scores()[seat] - score
        decisions.append(_Decision(offers, is_same_turn, has_tiles, held, open_tiles, points))
    return decisions


def _mean(values: list[float]) -> float:
    return fmean(values) if values else 0.0
