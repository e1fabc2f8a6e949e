"""All Fives in the words of a game record."""

from collections.abc import Sequence

from dominolab.sim.core.dominoes import TILES, halves, number_of
from dominolab.sim.core.game import Face
from dominolab.sim.core.words import Deal, MoveWords
from dominolab.sim.games.all_fives.play import DRAW, PASS, unpack
from dominolab.sim.games.all_fives.rules import AllFivesRules
from dominolab.sim.games.all_fives.state import State, View
from dominolab.sim.native.pointers import in_python


def tile_number(rules: AllFivesRules, faces: Sequence[Face]) -> int:
    return number_of(faces)


def empty_turn() -> MoveWords:
    return {}


def describe_move(view: View, move: int) -> MoveWords:
    if move in (DRAW, PASS):
        return {"action": "pass" if move == PASS else "draw"}
    tile, arm = in_python(unpack)(move)
    return {"action": "play", "tile": list(TILES[tile]), "arm": arm}


def describe_deal(state: State) -> Deal:
    view, rules = state.seen, state.seen.rules
    hands = state.hands[: view.players]
    return {
        "hands": [[halves(tile) for tile in range(rules.kinds) if (hand >> tile) & 1] for hand in hands],
        "pile": [halves(tile) for tile in state.deck[rules.tiles - view.boneyard : rules.tiles]],
    }
