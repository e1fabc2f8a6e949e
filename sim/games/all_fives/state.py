"""The state of a game of All Fives, split into what the seat to move may know and what it may not."""

from functools import cache

from dominolab.sim.core.dominoes import NUMBERS, TILES, set_size
from dominolab.sim.core.hidden import Hidden
from dominolab.sim.core.streams import Stream
from dominolab.sim.core.table import Table
from dominolab.sim.games.all_fives.board import Board
from dominolab.sim.games.all_fives.rules import DRAWING, MAX_PLAYERS, AllFivesRules
from dominolab.sim.native.record import Record, array

OPTIONAL, UNTIL_PLAYABLE, NO_DRAWING = range(len(DRAWING))
MAX_TOTAL = 128
MAX_EVENTS = 512  # a hand has at most 55 plays and draws each, and three passes to a play


class RuleValues(Record):
    hand_size: int
    tiles: int
    drawing: int
    rounding: int
    target: int
    double_opens: bool
    spinner: bool
    points: list[int] = array("i1", MAX_TOTAL)  # by the sum of the ends
    scoring: list[list[int]] = array("i8", NUMBERS, MAX_TOTAL)  # [arm's number][other ends' sum]: the tiles that score


class View(Table):
    board: Board
    hand: int
    unplayed: int
    boneyard: int  # its size
    ruled_out: int  # the doubles that the opening shows to have been dealt to nobody
    events: int
    held: list[int] = array("i8", MAX_PLAYERS)
    shunned: list[int] = array("i8", MAX_PLAYERS)  # the tiles that were open when a seat last drew, or passed since
    dealt: list[int] = array("i8", MAX_PLAYERS)
    rules: RuleValues
    # What everyone saw in this hand:   bits 4+ the tile played, or the tiles that were open | 2-3 action | 0-1 seat
    log: list[int] = array("i8", MAX_EVENTS)


class State(Record):
    stream: Stream
    hands: list[int] = array("i8", MAX_PLAYERS)
    deck: list[int] = array("i1", len(TILES))  # as shuffled: the hands, then the boneyard
    hidden: Hidden
    seen: View


def configure(state: State, rules: AllFivesRules) -> None:
    settings = state.seen.rules
    assert rules.hand_size
    settings.hand_size, settings.tiles = rules.hand_size, set_size(rules.max_pip)
    settings.drawing, settings.rounding, settings.target = DRAWING.index(rules.drawing), rules.rounding, rules.target
    settings.double_opens, settings.spinner = rules.opening == "highest_double", rules.spinner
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
