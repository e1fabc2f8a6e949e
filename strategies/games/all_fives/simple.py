"""The two reference strategies for All Fives."""

from dominolab.sim.core.moves import MAX_MOVES
from dominolab.sim.core.streams import Stream, below
from dominolab.sim.games.all_fives import play
from dominolab.sim.games.all_fives.board import ARMS, total_after
from dominolab.sim.games.all_fives.play import DRAW, PASS, may_draw, placement
from dominolab.sim.games.all_fives.state import View
from dominolab.sim.native.bits import count_bits, lowest_bit, nth_bit, without_lowest
from dominolab.sim.native.jit import kernel
from dominolab.sim.native.record import Record, array
from dominolab.strategies.parts.under_custom_rules import RuleScratch, greedy_placement


class Scratch(Record):
    moves: list[int] = array("i8", MAX_MOVES)


@kernel
def random(view: View, scratch: Scratch, stream: Stream) -> int:
    takes = view.board.takes
    plays = 0
    for each in range(ARMS):
        plays += count_bits(view.hand & takes[each])
    can_draw = may_draw(view)
    pick = below(stream, plays + can_draw)
    if pick == plays:
        return DRAW if can_draw else PASS
    arm = counted = before = 0
    for each in range(ARMS - 1):
        counted += count_bits(view.hand & takes[each])
        arm += counted <= pick
        before = counted if counted <= pick else before
    return placement(nth_bit(view.hand & takes[arm], pick - before), arm)


@kernel
def greedy(view: View, scratch: Scratch, stream: Stream) -> int:
    count = best = 0
    for arm in range(ARMS):
        tiles = view.hand & view.board.takes[arm]
        while tiles:
            tile = lowest_bit(tiles)
            tiles = without_lowest(tiles)
            points = view.rules.points[total_after(view.board, tile, arm)]
            count *= points <= best
            best = max(best, points)
            scratch.moves[count] = placement(tile, arm)
            count += points == best
    if count == 0:
        return DRAW if may_draw(view) else PASS
    return scratch.moves[below(stream, count)]


@kernel
def greedy_under_custom_rules(view: View, scratch: RuleScratch, stream: Stream) -> int:
    return greedy_placement(play, view, scratch, stream)
