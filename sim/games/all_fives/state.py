"""The state of a game of All Fives, split into what the seat to move may know and what it may not."""

from functools import cache

from dominolab.sim.core.dominoes import NUMBERS, TILES, number_of, set_size
from dominolab.sim.core.hidden import Hidden
from dominolab.sim.core.state import BaseState, BaseView
from dominolab.sim.games.all_fives.board import Board
from dominolab.sim.games.all_fives.rules import DRAWING, MAX_PLAYERS, OPENINGS, ROUNDING_WAYS, AllFivesRules
from dominolab.sim.native.record import Record, array

OPTIONAL, UNTIL_PLAYABLE, FREE, NO_DRAWING = range(len(DRAWING))
HIGHEST_DOUBLE, ANY_LEAD, FIRST_DOUBLE = range(len(OPENINGS))
NEAREST, UP, DOWN = range(len(ROUNDING_WAYS))
MAX_TOTAL = 128
MAX_EVENTS = 512  # a hand has at most 55 plays and draws each, and three passes to a play


class RuleValues(Record):
    hand_size: int
    kinds: int  # every tile's number is below this
    tiles: int
    in_set: int  # a mask of the tiles
    opening: int
    drawing: int
    reserve: int  # the tiles of the boneyard that may not be drawn; without drawing, the whole set
    rounding: int
    rounding_way: int
    target: int
    draws_by_choice: bool
    draw_keeps_turn: bool
    spinner: bool
    counts_until_covered: bool
    closes_with_difference: bool
    splits_tied_block: bool
    points: list[int] = array("i1", MAX_TOTAL)  # by the sum of the ends
    scoring: list[list[int]] = array("i8", NUMBERS, MAX_TOTAL)  # [arm's number][other ends' sum]: the tiles that score


class View(BaseView):
    board: Board
    hand: int  # a mask of tiles, as is `unplayed`
    unplayed: int
    boneyard: int  # its size
    ruled_out: int  # the doubles that the opening shows to have been dealt to nobody
    next_leader: int  # once the hand is closed: see dealing.py
    events: int  # the entries in `log`
    held: list[int] = array("i8", MAX_PLAYERS)
    shunned: list[int] = array("i8", MAX_PLAYERS)  # by seat: the tiles that fitted at its last draw or a later pass
    dealt: list[int] = array("i8", MAX_PLAYERS)  # by seat: how many tiles it started the hand with
    # For custom rules, and 0 until the hand is closed:
    pips_shown: list[int] = array("i2", MAX_PLAYERS)
    closing_points: list[int] = array("i2", MAX_PLAYERS)
    rules: RuleValues
    # What everyone saw in this hand:   bits 4+ the tile played, or the tiles that were open | 2-3 action | 0-1 seat
    log: list[int] = array("i8", MAX_EVENTS)


class State(BaseState):
    box: list[int] = array("i1", len(TILES))  # every tile, before the shuffle
    hands: list[int] = array("i8", MAX_PLAYERS)
    deck: list[int] = array("i1", len(TILES))  # as shuffled: the hands, then the boneyard
    hidden: Hidden
    seat_view: View


def configure(state: State, rules: AllFivesRules) -> None:
    settings = state.seat_view.rules
    assert rules.hand_size
    box = [number_of(tile) for tile in rules.distinct_tiles()]
    state.box[: len(box)] = box
    settings.tiles = len(box)
    settings.in_set = sum(1 << tile for tile in box)
    settings.hand_size = rules.hand_size
    settings.kinds = set_size(rules.max_pip)
    settings.drawing = DRAWING.index(rules.drawing)
    settings.rounding = rules.rounding
    settings.target = rules.target
    settings.opening = OPENINGS.index(rules.opening)
    settings.spinner = rules.spinner
    settings.reserve = len(box) if settings.drawing == NO_DRAWING else rules.reserve
    settings.draws_by_choice = settings.drawing in (OPTIONAL, FREE)
    settings.draw_keeps_turn = settings.drawing in (UNTIL_PLAYABLE, FREE)
    settings.rounding_way = ROUNDING_WAYS.index(rules.rounding_way)
    settings.counts_until_covered = rules.spinner_counts == "until_covered"
    settings.closes_with_difference = rules.closing == "difference"
    settings.splits_tied_block = rules.block_tie == "split"
    if rules.multiple:
        settings.points[:: rules.multiple] = range(0, MAX_TOTAL, rules.multiple)
        settings.scoring[:] = _scoring_tiles(rules.multiple)


@cache
def _scoring_tiles(multiple: int) -> list[list[int]]:
    table = [[0] * MAX_TOTAL for _ in range(NUMBERS)]
    for tile, (low, high) in enumerate(TILES):
        for inner, outer in ((low, high), (high, low)):
            counted = outer * 2 if low == high else outer
            for others in range(-counted % multiple, MAX_TOTAL, multiple):
                table[inner][others] |= 1 << tile
    return table
