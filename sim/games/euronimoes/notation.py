"""Euronimoes in the words of a game record."""

from collections.abc import Sequence

from dominolab.sim.core.dominoes import halves, number_of
from dominolab.sim.core.game import Face
from dominolab.sim.core.words import Deal, MoveWords
from dominolab.sim.games.euronimoes.board import ORIGIN_X, unpack
from dominolab.sim.games.euronimoes.play import PILE
from dominolab.sim.games.euronimoes.rules import MAX_SLOTS, EuronimoesRules
from dominolab.sim.games.euronimoes.state import State, View
from dominolab.sim.native.pointers import in_python


def tile_number(rules: EuronimoesRules, faces: Sequence[Face]) -> int:
    return number_of(faces)


def empty_turn() -> MoveWords:
    return {"take": None}


def describe_move(view: View, move: int) -> MoveWords:
    if move <= MAX_SLOTS:
        return {"take": "pile" if move == PILE else move - 1}
    a, b, x, y, vertical = in_python(unpack)(move)
    x, y = x - ORIGIN_X, y - int(view.layouts[view.seat].origin_y)
    return {"tile": [a, b], "cells": [[x, y], [x + 1 - vertical, y + vertical]]}


def describe_deal(state: State) -> Deal:
    view, tiles = state.seen, state.seen.rules.tiles
    return {
        "hands": [[halves(tile) for tile in state.hands[seat][: view.held[seat]]] for seat in range(view.players)],
        "market": [halves(tile) for tile in view.market[: view.market_size]],
        "pile": [halves(tile) for tile in state.deck[tiles - view.pile_size : tiles]],
    }
