"""The two reference strategies for Trominii."""

import numpy as np

from dominolab.sim.bits import count_bits, has_bit, lowest_bit, nth_bit
from dominolab.sim.jit import inline, kernel, step
from dominolab.sim.streams import below
from dominolab.sim.table import Mind
from dominolab.sim.trominii.board import MAX_CROWD, ROWS, WILD, legal_cells, points
from dominolab.sim.trominii.play import PASS, POINTS_SHIFT, corners_of, placement
from dominolab.sim.trominii.rules import MAX_RACK
from dominolab.sim.trominii.state import State, View

TOTALS = MAX_RACK * ROWS  # in the scratch space, running totals follow the legal cells of each piece
NEVER = MAX_CROWD + 1
# [n][points]: the crowd that a corner with the number n must meet to score that much alone
CROWD_NEEDED = np.array(
    [
        [min(max(-(-wanted // n) - 1, 1), NEVER) if 0 < n < WILD else NEVER for wanted in range(256)]
        for n in range(WILD + 1)
    ],
    np.int8,
)


@step
def any_move(view: View, mind: Mind) -> int:
    board, boards, total = view.board, mind.scratch, 0
    for slot in range(view.held[view.seat]):
        right, first, second = corners_of(view, view.hand[slot])
        cells = 0
        for y in range(ROWS):
            boards[slot * ROWS + y] = legal_cells(board, right, first, second, y)
            cells += count_bits(boards[slot * ROWS + y])
        total += cells * has_bit(view.playable, slot)
        boards[TOTALS + slot] = total
    if total == 0:
        return PASS
    pick, slot, before = below(mind.stream, total), 0, 0
    for each in range(view.held[view.seat]):
        passed = boards[TOTALS + each] <= pick
        slot, before = slot + passed, boards[TOTALS + each] if passed else before
    y, counted = 0, before
    for row in range(ROWS):
        counted += count_bits(boards[(slot & MAX_RACK - 1) * ROWS + row])
        y, before = y + (counted <= pick), counted if counted <= pick else before
    return placement(view.hand[slot], y << 6 | nth_bit(boards[slot * ROWS + y], pick - before), 0)


@inline
def list_best(view: View, slack: int, moves: list[int], rows: list[int]) -> tuple[int, int]:
    """List the scoring moves within `slack` points of the best. Gives their number, and the best score.

    A cell is rated only if two corners would score there, or one would meet a large enough crowd.
    """
    board, count, best = view.board, 0, 0
    for slot in range(view.held[view.seat]):
        if not has_bit(view.playable, slot):
            continue
        right, first, second = corners_of(view, view.hand[slot])
        wanted, busy_rows = max(best - slack, 1) & 255, 0
        need_a, need_b, need_c = CROWD_NEEDED[right, wanted], CROWD_NEEDED[first, wanted], CROWD_NEEDED[second, wanted]
        for y in range(ROWS):
            a, b, c = board.meets[0][right][y], board.meets[1][first][y], board.meets[2][second][y]
            alone = board.crowded[0][need_a & 15][y] | board.crowded[1][need_b & 15][y] | board.crowded[2][need_c & 15][y]
            rows[y] = legal_cells(board, right, first, second, y) & (a & b | a & c | b & c | alone)
            busy_rows |= (rows[y] != 0) << y
        while busy_rows:
            y = lowest_bit(busy_rows) & 15
            cell = y << 6 | lowest_bit(rows[y])
            rows[y] &= rows[y] - 1
            busy_rows ^= (rows[y] == 0) << y
            score = points(board, right, first, second, cell)
            moves[count & 8191] = placement(view.hand[slot], cell, score)
            best = max(best, score)
            count += score >= best - slack
    kept = 0
    for listed in range(count):
        moves[kept & 8191] = moves[listed]
        kept += moves[listed] >> POINTS_SHIFT >= max(best - slack, 1)
    return kept, best


@kernel
def random(view: View, mind: Mind, spare: State) -> int:
    return any_move(view, mind)


@kernel
def greedy(view: View, mind: Mind, spare: State) -> int:
    count, _ = list_best(view, 0, mind.moves, mind.scratch)
    return mind.moves[below(mind.stream, count)] if count else any_move(view, mind)
