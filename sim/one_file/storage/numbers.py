"""Reading and writing a game's numbers and scores."""

from dominolab.sim.native.bits import widen
from dominolab.sim.native.faults import CodeFault
from dominolab.sim.one_file.limits import LARGEST_NUMBER
from dominolab.sim.one_file.storage.operations import operation
from dominolab.sim.one_file.storage.state import View, layout_of, note_changing, note_reading


@operation
def read_number(view: View, index: int) -> int:
    note_reading(view, view.numbers_unknown_to[index])
    return widen(view.numbers[index])


@operation
def read_fixed(view: View, index: int) -> int:
    """A setting, or the length of a list. Everybody knows those."""
    return widen(view.numbers[index])


@operation
def write_number(view: View, index: int, value: int) -> bool:
    """Returns False, and writes nothing, if `value` is out of the number's range."""
    note_changing(view)
    rules = layout_of(view).numbers[index]
    if not rules.low <= value <= rules.high:
        return False
    view.numbers[index] = value
    view.numbers_unknown_to[index] = rules.hidden_from
    view.secret_from |= rules.hidden_from
    return True


@operation
def read_score(view: View, seat: int) -> int:
    return widen(view.scores[seat])


@operation
def write_score(view: View, seat: int, score: int) -> None:
    """Partners share a score."""
    note_changing(view)
    if abs(score) > LARGEST_NUMBER:
        raise CodeFault("a score may not go beyond a million")
    view.scores[seat] = score
    if view.sides < view.players:
        for partner in range(seat % view.sides, view.players, view.sides):
            view.scores[partner] = score
