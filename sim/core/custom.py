"""Calling a designer's custom rules from compiled code.

A rule is a compiled function of (view, MoveList, Parameters), which writes its result for each listed move to the
list's `values`. It gets only the view, so it cannot leak a hidden tile.
"""

from dominolab.sim.core.moves import MAX_MOVES, MoveList
from dominolab.sim.core.state import BaseView
from dominolab.sim.inputs.custom import KINDS, MAX_CUSTOM_RULES, MAX_PARAMETERS
from dominolab.sim.native.bits import select
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import call_for_int, record_at_address, scratch_maker
from dominolab.sim.native.record import Record, array

POINTS, FINAL, ALLOW = (KINDS.index(kind) for kind in ("points", "final", "allow"))


class Parameters(Record):
    values: list[float] = array("f8", MAX_PARAMETERS)


class RuleEntry(Record):
    kind: int
    code: int
    parameters: Parameters


class RuleBook(Record):
    """The custom rules of a game, for compiled code. It never changes, so threads and sampled games share one."""

    referee: int  # the address of a kernel (state, move) that makes a move under these rules
    count: int
    gives_points: bool  # whether any rule is of the kind "points"
    strikes_out: bool  # whether any rule is of the kind "allow"
    entries: list[RuleEntry] = array(RuleEntry, MAX_CUSTOM_RULES)


class _MoveScratch(Record):
    allowed: list[int] = array("i1", MAX_MOVES)
    gains: list[float] = array("f8", MAX_MOVES)


_book_at = record_at_address(RuleBook)
_new_scratch = scratch_maker(_MoveScratch)
new_move_list = scratch_maker(MoveList)


@inline
def rule_book(view: BaseView) -> RuleBook:
    return _book_at(view.custom)


@inline
def ask(entry: RuleEntry, view: BaseView, listed: MoveList) -> None:
    call_for_int(entry.code, (view, listed, entry.parameters))


@inline
def count_forbidden(entry: RuleEntry, view: BaseView, listed: MoveList) -> int:
    """How many of the listed moves the "allow" rule `entry` forbids. Their values are left at 0."""
    ask(entry, view, listed)
    struck = 0
    for index in range(listed.count):
        struck += listed.values[index] == 0
    return struck


@step
def keep_allowed(view: BaseView, listed: MoveList) -> int:
    """Remove from `listed` the moves that an "allow" rule forbids, and return a mask of the rules that forbade any.

    If all are forbidden, `listed.count` becomes 0 but the moves are not overwritten, so the caller can restore them.
    """
    book = rule_book(view)
    allowed = _new_scratch().allowed
    striking = 0
    for number in range(book.count):
        if book.entries[number].kind == ALLOW and count_forbidden(book.entries[number], view, listed):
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
def remove_forbidden(view: BaseView, legal: MoveList) -> int:
    """Like `keep_allowed`, for a list of all the legal moves. If every one is forbidden, they all stay allowed."""
    count = legal.count
    striking = keep_allowed(view, legal)
    if legal.count == 0:
        legal.count = count
        striking = 0
    return striking


@step
def note_gains(view: BaseView, listed: MoveList) -> bool:
    """Set each move's value to its custom points, signed so that more is better. Returns whether any is scored."""
    book = rule_book(view)
    gains = _new_scratch().gains
    any_points = False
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
