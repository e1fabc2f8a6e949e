"""Trominii in the words of a game record."""

from collections.abc import Sequence

from dominolab.sim.core.game import Face
from dominolab.sim.core.words import Deal, MoveWords
from dominolab.sim.games.trominii.board import WILD
from dominolab.sim.games.trominii.pieces import WILD_FACE
from dominolab.sim.games.trominii.play import PASS, unpack
from dominolab.sim.games.trominii.rules import TrominiiRules
from dominolab.sim.games.trominii.state import State, View
from dominolab.sim.native.pointers import in_python


def tile_number(rules: TrominiiRules, faces: Sequence[Face]) -> int:
    return rules.distinct_pieces().index((faces[0], faces[1], faces[2]))


def empty_turn() -> MoveWords:
    return {"piece": None, "cell": None}


def _faces(view: View, kind: int) -> list[Face]:
    return [WILD_FACE if number == WILD else int(number) for number in view.rules.corners[kind][:3]]


def describe_move(view: View, move: int) -> MoveWords:
    if move == PASS:
        return empty_turn()
    kind, cell = in_python(unpack)(move)
    return {"piece": _faces(view, kind), "cell": [(cell >> 2) & 15, cell >> 6, "NESW"[cell & 3]]}


def describe_deal(state: State) -> Deal:
    view = state.seen
    racks = [state.hands[seat][: view.held[seat]] for seat in range(view.players)]
    bag = state.deck[view.rules.pieces - view.bag_size : view.rules.pieces]
    return {
        "hands": [[_faces(view, kind) for kind in rack] for rack in racks],
        "pile": [_faces(view, kind) for kind in bag],
    }
