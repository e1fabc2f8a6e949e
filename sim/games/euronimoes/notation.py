"""Euronimoes in the words of a game record."""

from typing import Any

from dominolab.sim.core.dominoes import halves
from dominolab.sim.games.euronimoes.board import ORIGIN_X, unpack
from dominolab.sim.games.euronimoes.play import PILE
from dominolab.sim.games.euronimoes.rules import MAX_SLOTS
from dominolab.sim.games.euronimoes.state import State, View

EMPTY_TURN = {"take": None}


def is_placement(move: int) -> bool:
    return not 0 <= move <= MAX_SLOTS


def describe_move(view: View, move: int) -> dict[str, Any]:
    if not is_placement(move):
        return {"take": "pile" if move == PILE else move - 1}
    a, b, x, y, vertical = unpack.py_func(move)  # type: ignore[attr-defined]
    x, y = x - ORIGIN_X, y - int(view.layouts[view.seat].origin_y)
    return {"tile": [a, b], "cells": [[x, y], [x + 1 - vertical, y + vertical]]}


def describe_deal(state: State) -> dict[str, Any]:
    view = state.seen
    tiles = view.rules.sets * view.rules.kinds
    return {
        "hands": [[halves(tile) for tile in state.hands[seat][: view.held[seat]]] for seat in range(view.players)],
        "market": [halves(tile) for tile in view.market[: view.market_size]],
        "pile": [halves(tile) for tile in state.deck[tiles - view.pile_size : tiles]],
    }
