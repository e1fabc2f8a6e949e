"""A game that is a random tree: each move scores some points, and any seat may move next."""

import sys

from dominolab.sim.core.compiled_game import CompiledGame
from dominolab.sim.core.counts import PLAIN_POINTS
from dominolab.sim.core.defaults.mechanics import with_defaults
from dominolab.sim.core.game import Game
from dominolab.sim.core.state import BaseState, BaseView, add_points, start_game
from dominolab.sim.core.streams import below, branch
from dominolab.sim.inputs.allowed import whole
from dominolab.sim.inputs.settings import Rules, setting, start_points_setting
from dominolab.sim.native.jit import step
from dominolab.sim.native.pointers import copy_record

TURNS = 4
MOVES = 3


class Settings(Rules):
    dice_turn: int = setting(TURNS, "The turn on which a move scores a throw of dice", whole(0, TURNS))
    start_points: int | tuple[int, ...] = start_points_setting(3)


class View(BaseView):
    node: int  # a random number, which decides the points of each move and who moves next
    dice_turn: int


class State(BaseState):
    seat_view: View


def configure(state, rules):
    state.seat_view.dice_turn = rules.dice_turn


@step
def deal(state):
    start_game(state)
    state.seat_view.node = state.stream.position


@step
def list_moves(view, moves):
    for move in range(MOVES):
        moves[move] = move
    return MOVES


@step
def points_of(view, move):
    return branch(view.node, move) % 7


@step
def apply(state, move):
    view = state.seat_view
    points = below(state.stream, 6) if view.turn == view.dice_turn else points_of(view, move)
    add_points(state, view.seat, PLAIN_POINTS, points)
    view.node = branch(view.node, MOVES + move)
    view.seat = view.node % view.players
    view.turn += 1
    view.over = view.turn == TURNS
    return True


@step
def copy_state(source, target):
    copy_record(target, source)


THIS_MODULE = sys.modules[__name__]
COMPILED = CompiledGame(Settings, State, View, with_defaults(THIS_MODULE), sampler=THIS_MODULE)
TREES = Game(name="trees", title="Trees", rules=Settings, seats=range(1, 4), load_compiled=lambda: COMPILED)
