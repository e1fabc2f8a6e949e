"""What the page may send. Nothing in it is ever taken for a path, or for the name of code to load."""

from typing import Annotated, Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field

from dominolab.sim.core.counts import MAX_SEATS

Name = Annotated[str, Field(max_length=200)]
Tiles = Annotated[str, Field(max_length=2000)]  # as people type them
Seat = Annotated[int, Field(ge=0, lt=MAX_SEATS)]


class RequestBody(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class RulesChoice(RequestBody):
    game: Name
    preset: Name = "standard"
    settings: dict[Name, Tiles] = Field({}, max_length=100)
    seats: int = Field(2, ge=1, le=MAX_SEATS)


class SeatChoice(RequestBody):
    player: Name | None = None  # None is a person
    name: Annotated[str, Field(max_length=16)] = ""


# Ways to begin


class NewGame(RequestBody):
    kind: Literal["play"]
    rules: RulesChoice
    seats: list[SeatChoice] = Field(max_length=MAX_SEATS)
    seed: Name = ""  # at random, unless given
    draws_for_seats: bool = False


class ProblemFields(RequestBody):
    line: Tiles
    up: Tiles = ""
    down: Tiles = ""
    spinner: Tiles = ""
    hand: Tiles
    counts: list[int] = Field(max_length=MAX_SEATS)


class NewProblem(RequestBody):
    kind: Literal["set-up"]
    rules: RulesChoice
    seats: list[SeatChoice] = Field(max_length=MAX_SEATS)
    problem: ProblemFields
    scores: list[int] = Field(max_length=MAX_SEATS)


class NewEntry(RequestBody):
    kind: Literal["enter"]
    rules: RulesChoice
    names: list[Name] = Field(max_length=MAX_SEATS)
    hands: list[Tiles] = Field(max_length=MAX_SEATS)  # empty for those that were not seen
    rows: dict[Name, Tiles] = Field({}, max_length=4)


class OpenedFile(RequestBody):
    kind: Literal["open"]
    name: Name
    content: Base64Bytes
    index: int = Field(0, ge=0)


Beginning = Annotated[NewGame | NewProblem | NewEntry | OpenedFile, Field(discriminator="kind")]


# Things to do in a game. Each names the revision of the game that the page was showing.


class AtRevision(RequestBody):
    revision: int


class MoveAction(AtRevision):
    kind: Literal["move"]
    move: int
    drawn: Tiles = ""  # in a game that is being entered: the tile that came from the pile, if it was seen
    asks_tutor: bool = False


class Simple(AtRevision):
    kind: Literal["undo", "continue", "reveal"]


class Hold(AtRevision):
    """In a game that is being entered: the unseen tile that the player to move is about to play."""

    kind: Literal["hold"]
    tile: Tiles


class Show(AtRevision):
    kind: Literal["show"]
    hands: list[Tiles] = Field(max_length=MAX_SEATS)


class NextHand(AtRevision):
    kind: Literal["next-hand"]
    hands: list[Tiles] = Field(max_length=MAX_SEATS)
    leader: Seat


Action = Annotated[MoveAction | Simple | Hold | Show | NextHand, Field(discriminator="kind")]


class Attempt(AtRevision):
    move: int
