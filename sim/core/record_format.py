"""The shape of a game record, as `replay --json` prints it."""

from typing import NotRequired

from typing_extensions import TypedDict  # pydantic can check only this kind before Python 3.12

RECORD_FORMAT = 1

Face = int | str  # a number, or "W" for a wild
Tile = list[Face]


class MoveWords(TypedDict, total=False):
    """A move as a game record writes it. Each game uses only a few of these keys."""

    take: int | str | None
    tile: list[int]
    cells: list[list[int]]
    piece: Tile | None
    cell: list[int | str] | None
    action: str
    arm: int
    move_numbers: list[int]  # for a game with no `Notation`


class Turn(MoveWords):
    seat: int
    choices: int
    scores: list[int]


class Deal(TypedDict):
    hands: list[list[Tile]]
    market: NotRequired[list[Tile]]
    pile: list[Tile]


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
