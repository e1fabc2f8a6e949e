"""Seats and tiles as Dominolab writes them."""

from collections.abc import Iterable, Sequence

from dominolab.sim.core.faces import Face
from dominolab.sim.core.observations import Faces

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
SHORT_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")


def seat_name(seat: int) -> str:
    return f"the {ORDINALS[seat]} player"


def spelled(faces: Sequence[Face] | None) -> str:
    return "?" if faces is None else "-".join(map(str, faces))


def all_spelled(tiles: Iterable[Sequence[Face] | None]) -> str:
    return " ".join(map(spelled, tiles))


def low_first(faces: Sequence[Face]) -> Faces:
    return tuple(sorted(faces, key=str))
