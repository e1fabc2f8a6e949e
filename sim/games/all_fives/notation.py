"""All Fives in the words of a game record."""

from typing import Any

from dominolab.sim.core.dominoes import halves
from dominolab.sim.games.all_fives.play import DRAW, PASS
from dominolab.sim.games.all_fives.state import State, View

EMPTY_TURN: dict[str, Any] = {}


def is_placement(move: int) -> bool:
    return move < DRAW


def describe_move(view: View, move: int) -> dict[str, Any]:
    if is_placement(move):
        return {"action": "play", "tile": halves(move >> 2), "arm": move & 3}
    return {"action": "pass" if move == PASS else "draw"}


def describe_deal(state: State) -> dict[str, Any]:
    view, tiles = state.seen, range(state.seen.rules.tiles)
    return {
        "hands": [[halves(tile) for tile in tiles if hand >> tile & 1] for hand in state.hands[: view.players]],
        "pile": [halves(tile) for tile in state.deck[len(tiles) - view.boneyard : len(tiles)]],
    }
