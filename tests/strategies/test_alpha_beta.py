"""The alpha-beta kernel equals plain minimax on random trees, in which the seats move in any order."""

from math import inf

import pytest
from tree_game import COMPILED, TREES, TURNS, Settings, View, list_moves

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.native.jit import kernel
from dominolab.sim.position import Position
from dominolab.strategies.parts.alpha_beta import Tree, compile_search, guide_address, set_up_tree
from dominolab.strategies.search.solver import Solver

ESTIMATE = 1000.0


@kernel
def constant_guide(view, memory, ply, cutoff, listed):
    listed.count = list_moves(view, listed.moves)
    for index in range(listed.count):
        listed.values[index] = ESTIMATE
    return listed.count


def start(seats, index, **settings):
    return Position.dealt(ConfiguredGame(TREES, Settings(**settings), seats), 0, index)


def minimax(position, move, seat):
    """The win share and lead of `seat` after `move`, if all the others play against it."""
    after = position.copy()
    after.advance(move)
    if not after.is_over:
        choose = max if after.seat == seat else min
        return choose(minimax(after, reply, seat) for reply in after.moves())
    others = after.scores()
    own = others.pop(seat)
    winners = after.winners()
    return (seat in winners) / len(winners), own - sum(others) / max(len(others), 1)


@pytest.mark.parametrize("seats", [1, 2, 3])
def test_the_solver_agrees_with_plain_minimax(seats):
    solver = Solver(start(seats, 0).configured)
    for index in range(12):
        position = start(seats, index)
        expected = {move: minimax(position, move, position.seat) for move in position.moves()}
        assert solver.solve([position], 10**4) == expected


@pytest.mark.parametrize("dice_turn", range(TURNS))
def test_a_game_with_chance_still_to_come_is_not_solved(dice_turn):
    position = start(2, 0, dice_turn=dice_turn)
    assert Solver(position.configured).solve([position], 10**4) is None


def test_the_solver_gives_up_when_it_runs_out_of_nodes():
    position = start(2, 0)
    assert Solver(position.configured).solve([position], 5) is None


@pytest.mark.parametrize(("dice_turn", "is_estimated"), [(1, True), (TURNS - 1, True), (TURNS, False)])
def test_a_guided_search_keeps_the_estimate_of_a_move_that_depends_on_chance(dice_turn, is_estimated):
    position = start(1, 0, dice_turn=dice_turn)
    tree = Tree.new()
    _memory = set_up_tree(tree, position.configured, TURNS + 1)
    after = position.configured.new_state()
    tree.guide.code = guide_address(constant_guide, View, Tree)
    tree.has_estimates = True
    tree.nodes_left = 10**4
    assert compile_search(COMPILED.mechanics, COMPILED.sampler)(tree, position.state, after, 0, 1, -inf, inf)
    assert tree.value == (ESTIMATE if is_estimated else minimax(position, 0, 0)[1])
