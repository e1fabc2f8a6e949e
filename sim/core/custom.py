"""Asking a designer's custom rules about moves.

A rule is compiled code, (view, MoveList, Parameters), that writes its answer about each listed move to `values`. It
sees only the view, so it has no hidden tile to give away.
"""

from dominolab.sim.core.moves import MAX_MOVES, MoveList
from dominolab.sim.core.state import BaseView
from dominolab.sim.inputs.custom import KINDS, MAX_CUSTOM_RULES, MAX_PARAMETERS
from dominolab.sim.native.bits import select
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import call_for_int, finder, scratch_maker
from dominolab.sim.native.record import Record, array

POINTS, FINAL, ALLOW = (KINDS.index(kind) for kind in ("points", "final", "allow"))


class Parameters(Record):
    values: list[float] = array("f8", MAX_PARAMETERS)


class RuleEntry(Record):
    kind: int
    code: int
    parameters: Parameters


class RuleBook(Record):
    """It never changes, so threads and sampled games share one."""

    referee: int  # the address of a kernel (state, move) that makes a move under these rules
    count: int
    gives_points: bool  # for moves
    strikes_out: bool
    entries: list[RuleEntry] = array(RuleEntry, MAX_CUSTOM_RULES)


class _Marks(Record):
    allowed: list[int] = array("i1", MAX_MOVES)
    gains: list[float] = array("f8", MAX_MOVES)


_book_at, _new_marks = finder(RuleBook), scratch_maker(_Marks)
new_move_list = scratch_maker(MoveList)


@inline
def rule_book(view: BaseView) -> RuleBook:
    return _book_at(view.custom)


@inline
def ask(entry: RuleEntry, view: BaseView, listed: MoveList) -> None:
    call_for_int(entry.code, (view, listed, entry.parameters))


@inline
def count_struck(entry: RuleEntry, view: BaseView, listed: MoveList) -> int:
    ask(entry, view, listed)
    struck = 0
    for index in range(listed.count):
        struck += listed.values[index] == 0
    return struck


@step
def keep_allowed(view: BaseView, listed: MoveList) -> int:
    """Drop the moves that a rule strikes out, and give a mask of the rules that struck any.

    If none is left the count is 0, and the moves are still there.
    """
    book, allowed, striking = rule_book(view), _new_marks().allowed, 0
    for number in range(book.count):
        if book.entries[number].kind == ALLOW and count_struck(book.entries[number], view, listed):
            for index in range(listed.count):
                allowed[index] = (listed.values[index] != 0) & ((striking == 0) | (allowed[index] != 0))
            striking |= 1 << number
    if striking:
        kept = 0
        for index in range(listed.count):
            listed.moves[kept] = listed.moves[select(allowed[index] != 0, index, kept)]
            kept += allowed[index]
        listed.count = kept
    return striking


@inline
def strike_out(view: BaseView, legal: MoveList) -> int:
    """The same for a list of all the legal moves, which all stay allowed if none is left."""
    count = legal.count
    striking = keep_allowed(view, legal)
    if legal.count == 0:
        legal.count, striking = count, 0
    return striking


@step
def note_gains(view: BaseView, listed: MoveList) -> bool:
    """Make each value the custom points of its move, with more being better. Says whether any move has some."""
    book, gains, any_points = rule_book(view), _new_marks().gains, False
    for number in range(book.count):
        if book.entries[number].kind != POINTS:
            continue
        ask(book.entries[number], view, listed)
        scoring = 0
        for index in range(listed.count):
            scoring += listed.values[index] != 0
        if scoring:
            for index in range(listed.count):
                gains[index] = listed.values[index] * view.direction + (gains[index] if any_points else 0.0)
            any_points = True
    for index in range(listed.count):
        listed.values[index] = gains[index] if any_points else 0.0
    return any_points
