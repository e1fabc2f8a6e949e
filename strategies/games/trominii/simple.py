"""The two reference strategies for Trominii."""

import numpy as np

from dominolab.sim.core.streams import below
from dominolab.sim.core.table import Mind
from dominolab.sim.games.trominii.board import MAX_CROWD, ROWS, WILD, Board, legal_cells, points
from dominolab.sim.games.trominii.play import PASS, POINTS_SHIFT, corners_of, placement
from dominolab.sim.games.trominii.rules import MAX_RACK
from dominolab.sim.games.trominii.state import State, View
from dominolab.sim.native import wide
from dominolab.sim.native.bits import count_bits, has_bit, lowest_bit, nth_bit
from dominolab.sim.native.jit import inline, kernel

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
    held, before, moves = view.held[view.seat], mind.moves_before, 0
    for slot in range(held):
        right, first, second = corners_of(view, view.hand[slot])
        cells = legal_cells(view.board, right, first, second)
        wide.store(mind.boards[slot], cells)
        before[slot] = moves
        moves += wide.count(cells) * has_bit(view.playable, slot)
    if moves == 0:
        return PASS
    pick, slot = below(mind.stream, moves), 0
    for later in range(1, MAX_RACK):
        slot += (before[later] <= pick) & (later < held)
    return placement(view.hand[slot], _nth_cell(mind.boards[slot], pick - before[slot]), 0)


@inline
def _nth_cell(rows: list[int], n: int) -> int:
    y = passed = counted = 0
    for row in range(ROWS - 1):
        counted += count_bits(rows[row])
        y, passed = y + (counted <= n), counted if counted <= n else passed
    return y << 6 | nth_bit(rows[y], n - passed)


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
    count, _ = list_best(view, 0, mind.moves, mind.boards[0])
    return mind.moves[below(mind.stream, count)] if count else any_move(view, mind)
