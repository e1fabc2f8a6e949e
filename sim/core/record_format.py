"""The shape of a game record, as `replay --json` prints it."""

from collections.abc import Mapping, Sequence
from typing import NotRequired, cast

from typing_extensions import TypedDict  # pydantic can check only this kind before Python 3.12

from dominolab.sim.core.faces import Face

RECORD_FORMAT = 1

Tile = list[Face]
# A move as a record writes it. Each game has its own keys, which its notation declares in `move_keys`.
MoveWords = Mapping[str, object]
Turn = Mapping[str, object]  # the words of a turn's moves, with its "seat", "choices" and "scores"


class Deal(TypedDict):
    """The tiles as dealt. Any face-up row of the game's stands between these two, under its own key."""

    hands: list[list[Tile]]
    pile: list[Tile]


def deal_of(hands: list[list[Tile]], rows: Mapping[str, list[Tile]], pile: list[Tile]) -> Deal:
    return cast(Deal, {"hands": hands, **rows, "pile": pile})


def row_in(deal: Deal, key: str) -> list[Tile]:
    return cast(list[Tile], deal.get(key, []))


def joined_words(moves: Sequence[MoveWords]) -> dict[str, object]:
    """The words of a turn, from those of its moves. Lists under one key are joined, and other values replaced."""
    turn: dict[str, object] = {}
    for move in moves:
        for key, value in move.items():
            earlier = turn.get(key)
            turn[key] = earlier + value if isinstance(earlier, list) and isinstance(value, list) else value
    return turn


class Hand(Deal):
    turns: list[Turn]


class GameRecord(Hand):
    format: int
    game: str
    rules: dict[str, object]
    players: list[str]
    seed: int
    index: int
    rounds: NotRequired[list[Hand]]  # the hands of a match
    scores: list[int]
    winners: list[int]
