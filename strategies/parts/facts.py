"""The two records that describe a choice: one move's features, and the situation in which it is made."""

from typing import Any

from dominolab.sim.native.jit import inline
from dominolab.sim.native.record import Record, array


def means(text: str) -> Any:
    """Say what a field means, for `dominolab strategies` and the manual."""
    return text


class Features(Record):
    points: float = means("Points that the move earns now; more is better in every game")


class Situation(Record):
    players: int = means("Number of players")
    seat: int = means("Your seat, from 0")
    turn: int = means("Turns finished, by all seats")
    lead: int = means("Points by which you lead your best opponent; negative if behind")
    held: int = means("Tiles in your hand")
    pile: int = means("Tiles in the pile, bag or boneyard")
    in_hand: list[int] = array("i8", 10)
    unseen: list[int] = array("i8", 10)


_ARRAY_MEANINGS = {
    "in_hand": "`in_hand[n]`: your tiles that show the number n",
    "unseen": "`unseen[n]`: the tiles that you cannot see and that show the number n",
}


def meanings(record: type[Record]) -> dict[str, str]:
    return {name: _ARRAY_MEANINGS.get(name) or getattr(record, name) for name in record.dtype.names or ()}


@inline
def chance_of_any(tiles: int, reach: float) -> float:
    """Roughly the chance that a hand holds one of so many tiles, if it holds each with the chance `reach`."""
    expected = min(tiles * reach, 2.0)
    return expected - expected * expected / 4
