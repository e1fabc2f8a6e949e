"""The alpha-beta kernel equals plain minimax on random trees, in which the seats move in any order."""

import pytest
from tree_game import TREES, TURNS, Settings

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.position import Position
from dominolab.strategies.search.solver import Solver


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
