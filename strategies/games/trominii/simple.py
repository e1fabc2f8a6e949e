"""The two reference strategies for Trominii."""

import numpy as np

from dominolab.sim.core.moves import MAX_MOVES, score_in, with_score
from dominolab.sim.core.streams import Stream, below
from dominolab.sim.games.trominii import play
from dominolab.sim.games.trominii.board import MAX_CROWD, ROWS, WILD, Board, cell_at, legal_cells, new_cells, points
from dominolab.sim.games.trominii.play import PASS, corners_of, placement
from dominolab.sim.games.trominii.rules import MAX_RACK
from dominolab.sim.games.trominii.state import View
from dominolab.sim.native import wide
from dominolab.sim.native.bits import count_bits, has_bit, lowest_bit, nth_bit, without_lowest
from dominolab.sim.native.jit import inline, kernel
from dominolab.sim.native.pointers import scratch_maker
from dominolab.sim.native.record import Record, array
from dominolab.strategies.parts.under_custom_rules import RuleScratch, greedy_placement

NEVER = MAX_CROWD + 1
# [n][points]: the crowd that a corner with the number n must meet to score that much alone
CROWD_NEEDED = np.array(
    [
        [min(max(-(-wanted // n) - 1, 1), NEVER) if 0 < n < WILD else NEVER for wanted in range(256)]
        for n in range(WILD + 1)
    ],
    np.int8,
)


class Scratch(Record):
    moves: list[int] = array("i8", MAX_MOVES)


class Options(Record):
    """The legal cells of each piece in the rack, and how many moves the pieces before it have."""

    cells: list[list[int]] = array("i8", MAX_RACK, ROWS)
    moves_before: list[int] = array("i8", MAX_RACK)
    moves: int


new_options = scratch_maker(Options)


@inline
def any_move(view: View, stream: Stream) -> int:
    options = new_options()
    find_options(view, options)
    return any_option(view, options, stream)


@inline
def find_options(view: View, options: Options) -> None:
    moves = 0
    for slot in range(view.held[view.seat]):
        right, first, second = corners_of(view, view.hand[slot])
        cells = legal_cells(view.board, right, first, second)
        wide.store(options.cells[slot], cells)
        options.moves_before[slot] = moves
        moves += wide.count(cells) * has_bit(view.playable, slot)
    options.moves = moves


@inline
def any_option(view: View, options: Options, stream: Stream) -> int:
    if options.moves == 0:
        return PASS
    held = view.held[view.seat]
    before = options.moves_before
    pick = below(stream, options.moves)
    slot = 0
    for later in range(1, MAX_RACK):
        slot += (before[later] <= pick) & (later < held)
    return placement(view.hand[slot], _nth_cell(options.cells[slot], pick - before[slot]))


@inline
def _nth_cell(rows: list[int], n: int) -> int:
    y = passed = counted = 0
    for row in range(ROWS - 1):
        counted += count_bits(rows[row])
        y += counted <= n
        passed = counted if counted <= n else passed
    return cell_at(y, nth_bit(rows[y], n - passed))


@inline
def _enough(board: Board, role: int, number: int, wanted: int) -> wide.Wide:
    return wide.load(board.crowded[role][CROWD_NEEDED[number, wanted]])


@inline
def list_best(view: View, slack: int, moves: list[int]) -> tuple[int, int]:
    """List the scoring moves within `slack` points of the best. Gives their number, and the best score.

    A cell is rated only if two corners would score there, or one would meet a large enough crowd.
    """
    board = view.board
    rows = new_cells().rows
    count = 0
    best = 0
    for slot in range(view.held[view.seat]):
        if not has_bit(view.playable, slot):
            continue
        right, first, second = corners_of(view, view.hand[slot])
        wanted = max(best - slack, 1)
        a = wide.load(board.meets[0][right])
        b = wide.load(board.meets[1][first])
        c = wide.load(board.meets[2][second])
        alone = _enough(board, 0, right, wanted) | _enough(board, 1, first, wanted) | _enough(board, 2, second, wanted)
        cells = legal_cells(board, right, first, second) & ((a & b) | ((a | b) & c) | alone)
        wide.store(rows, cells)
        busy_rows = wide.nonzero_words(cells)
        while busy_rows:
            y = lowest_bit(busy_rows)
            cell = cell_at(y, lowest_bit(rows[y]))
            rows[y] = without_lowest(rows[y])
            busy_rows ^= (rows[y] == 0) << y
            score = points(board, right, first, second, cell)
            moves[count] = with_score(placement(view.hand[slot], cell), score)
            best = max(best, score)
            count += score >= best - slack
    kept = 0
    for listed in range(count):
        moves[kept] = moves[listed]
        kept += score_in(moves[listed]) >= max(best - slack, 1)
    return kept, best


@kernel
def random(view: View, scratch: Scratch, stream: Stream) -> int:
    return any_move(view, stream)


@kernel
def greedy(view: View, scratch: Scratch, stream: Stream) -> int:
    count, _ = list_best(view, 0, scratch.moves)
    return scratch.moves[below(stream, count)] if count else any_move(view, stream)


@kernel
def greedy_under_custom_rules(view: View, scratch: RuleScratch, stream: Stream) -> int:
    return greedy_placement(play, view, scratch, stream)
