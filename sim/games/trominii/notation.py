"""Trominii in the words of a game record."""

from typing import Any

from dominolab.sim.core.game import Face
from dominolab.sim.games.trominii.board import WILD
from dominolab.sim.games.trominii.pieces import WILD_FACE
from dominolab.sim.games.trominii.play import PASS, unpack
from dominolab.sim.games.trominii.state import State, View

EMPTY_TURN = {"piece": None, "cell": None}


def is_placement(move: int) -> bool:
    return move != PASS


def _faces(view: View, kind: int) -> list[Face]:
    return [WILD_FACE if number == WILD else int(number) for number in view.rules.corners[kind][:3]]


def describe_move(view: View, move: int) -> dict[str, Any]:
    if move == PASS:
        return dict(EMPTY_TURN)
    kind, cell = unpack.py_func(move)  # type: ignore[attr-defined]
    return {"piece": _faces(view, kind), "cell": [cell >> 2 & 15, cell >> 6, "NESW"[cell & 3]]}


def describe_deal(state: State) -> dict[str, Any]:
    view = state.seen
    racks = [state.hands[seat][: view.held[seat]] for seat in range(view.players)]
    bag = state.deck[view.rules.pieces - view.bag_size : view.rules.pieces]
    return {
        "hands": [[_faces(view, kind) for kind in rack] for rack in racks],
        "pile": [_faces(view, kind) for kind in bag],
    }
