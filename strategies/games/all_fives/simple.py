"""The two reference strategies for All Fives."""

from dominolab.sim.core.streams import below
from dominolab.sim.core.table import Mind
from dominolab.sim.games.all_fives.board import ARMS, total_after
from dominolab.sim.games.all_fives.play import DRAW, PASS, may_draw
from dominolab.sim.games.all_fives.state import State, View
from dominolab.sim.native.bits import count_bits, lowest_bit, nth_bit
from dominolab.sim.native.jit import kernel


@kernel
def random(view: View, mind: Mind, spare: State) -> int:
    takes, plays = view.board.takes, 0
    for each in range(ARMS):
        plays += count_bits(view.hand & takes[each])
    can_draw = may_draw(view)
    pick = below(mind.stream, plays + can_draw)
    if pick == plays:
        return DRAW if can_draw else PASS
    arm = counted = before = 0
    for each in range(ARMS - 1):
        counted += count_bits(view.hand & takes[each])
        arm, before = arm + (counted <= pick), counted if counted <= pick else before
    return nth_bit(view.hand & takes[arm], pick - before) << 2 | arm


@kernel
def greedy(view: View, mind: Mind, spare: State) -> int:
    count = best = 0
    for arm in range(ARMS):
        tiles = view.hand & view.board.takes[arm]
        while tiles:
            tile = lowest_bit(tiles)
            tiles &= tiles - 1
            points = view.rules.points[total_after(view.board, tile, arm)]
            count, best = count * (points <= best), max(best, points)
            mind.moves[count] = tile << 2 | arm
            count += points == best
    if count == 0:
        return DRAW if may_draw(view) else PASS
    return mind.moves[below(mind.stream, count)]
