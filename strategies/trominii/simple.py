"""The two reference strategies for Trominii."""

import numpy as np

from dominolab.sim import wide
from dominolab.sim.bits import count_bits, has_bit, lowest_bit, nth_bit
from dominolab.sim.jit import inline, kernel
from dominolab.sim.streams import below
from dominolab.sim.table import Mind
from dominolab.sim.trominii.board import MAX_CROWD, ROWS, WILD, Board, legal_cells, points
from dominolab.sim.trominii.play import PASS, POINTS_SHIFT, corners_of, placement
from dominolab.sim.trominii.state import State, View

NEVER = MAX_CROWD + 1
# [n][points]: the crowd that a corner with the number n must meet to score that much alone
CROWD_NEEDED = np.array(
    [
        [min(max(-(-wanted // n) - 1, 1), NEVER) if 0 < n < WILD else NEVER for wanted in range(256)]
        for n in range(WILD + 1)
    ],
    np.int8,
)


@inline
def any_move(view: View, mind: Mind) -> int:
    board, before, total = view.board, mind.scratch, 0
    for slot in range(view.held[view.seat]):
        right, first, second = corners_of(view, view.hand[slot])
        before[slot] = total
        total += wide.count(legal_cells(board, right, first, second)) * has_bit(view.playable, slot)
    if total == 0:
        return PASS
    pick, slot = below(mind.stream, total), -1
    for each in range(view.held[view.seat]):
        slot += before[each] <= pick
    right, first, second = corners_of(view, view.hand[slot])
    wide.store(board.spare, legal_cells(board, right, first, second))
    pick, y, counted = pick - before[slot], -1, 0
    for row in range(ROWS):
        before[row], y = counted, y + (counted <= pick)
        counted += count_bits(board.spare[row])
    return placement(view.hand[slot], y << 6 | nth_bit(board.spare[y], pick - before[y]), 0)


@inline
def _enough(board: Board, role: int, number: int, wanted: int) -> wide.Wide:
    return wide.load(board.crowded[role][CROWD_NEEDED[number, wanted]])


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
        wanted = max(best - slack, 1)
        a, b, c = wide.load(board.meets[0][right]), wide.load(board.meets[1][first]), wide.load(board.meets[2][second])
        alone = _enough(board, 0, right, wanted) | _enough(board, 1, first, wanted) | _enough(board, 2, second, wanted)
        cells = legal_cells(board, right, first, second) & (a & b | (a | b) & c | alone)
        wide.store(rows, cells)
        busy_rows = wide.busy_words(cells)
        while busy_rows:
            y = lowest_bit(busy_rows)
            cell = y << 6 | lowest_bit(rows[y])
            rows[y] &= rows[y] - 1
            busy_rows ^= (rows[y] == 0) << y
            score = points(board, right, first, second, cell)
            moves[count] = placement(view.hand[slot], cell, score)
            best = max(best, score)
            count += score >= best - slack
    kept = 0
    for listed in range(count):
        moves[kept] = moves[listed]
        kept += moves[listed] >> POINTS_SHIFT >= max(best - slack, 1)
    return kept, best


@kernel
def random(view: View, mind: Mind, spare: State) -> int:
    return any_move(view, mind)


@kernel
def greedy(view: View, mind: Mind, spare: State) -> int:
    count, _ = list_best(view, 0, mind.moves, mind.scratch)
    return mind.moves[below(mind.stream, count)] if count else any_move(view, mind)
