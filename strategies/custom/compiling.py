"""From a user's function to an entry point, (view, MoveList, Parameters), that asks it about each listed move."""

import threading
from collections.abc import Callable, Sequence

from dominolab.sim.core.custom import Parameters
from dominolab.sim.core.moves import MoveList
from dominolab.sim.core.state import BaseView
from dominolab.sim.errors import StrategyError
from dominolab.sim.native.facade import type_of
from dominolab.sim.native.faults import CodeFault, Fault
from dominolab.sim.native.fingerprints import is_fingerprinted
from dominolab.sim.native.guarded import compiler
from dominolab.sim.native.guarded.whole_program import WholeProgram
from dominolab.sim.native.pointers import local_maker
from dominolab.sim.user_code.linking import Linker
from dominolab.strategies.custom.code import file_and_line
from dominolab.strategies.custom.messages import explain
from dominolab.strategies.custom.program import Program
from dominolab.strategies.custom.source import Mark
from dominolab.strategies.views.base import PublicView

MAX_POINTS = 1000
RATING = "rating"  # the kind of a strategy, beside those of the rules

_lock = threading.Lock()
_entries: dict[tuple[type, str], WholeProgram] = {}


class NotPoints(CodeFault):
    def __str__(self) -> str:
        return f"it gave {self.args[0]:,.10g}, but points must be whole and from {-MAX_POINTS:,} to {MAX_POINTS:,}"


def entry_address(program: Program[Mark], kind: str, label: str, defaults: Sequence[float] = ()) -> int:
    """The address of the program's compiled entry point. It is compiled once, and then kept on disk."""
    public = program.marked.game.capability(PublicView)
    default_types = [type(each) for each in defaults]
    sources = repr((public.view, kind, label, default_types, program.snapshot.all_that_is_compiled))
    with _lock:
        if (public.view, sources) not in _entries:
            entry = WholeProgram(sources)
            if not entry.was_cached:
                ask = _entry_point(program, public, kind, label, defaults)
                entry.compile(ask, public.table.dtype, MoveList.dtype, Parameters.dtype)
                if is_fingerprinted(public.view.__module__):  # an edit to anyone else's game would go unseen
                    entry.save()
            _entries[public.view, sources] = entry
        return _entries[public.view, sources].address


def _entry_point(
    program: Program[Mark], public: PublicView, kind: str, label: str, defaults: Sequence[float]
) -> Callable[[BaseView, MoveList, Parameters], int]:
    function = program.marked.function
    compiled = Linker(label, program.definition_of).link(program.snapshot.definitions[0])
    subjects = [type_of(public.view)] if kind == "final" else [type_of(public.move), type_of(public.view)]
    try:
        gives_number = compiler.gives_number(compiled, subjects, defaults)
    except Exception as error:
        raise StrategyError(explain(error, program.snapshot)) from None
    if not gives_number:
        wanted = {RATING: "a strategy must return a number", "allow": "the rule must return True or False"}
        ending = "." if kind == RATING else f". End it with `return {True if kind == 'allow' else 0}`."
        raise StrategyError(
            f"{file_and_line(function)}: {wanted.get(kind, 'the rule must return a number')} on every path{ending}"
        )
    fault = Fault(label, function.__code__.co_filename, function.__code__.co_firstlineno)
    return _asker(public, kind, compiled, defaults, fault)


def _asker(
    public: PublicView, kind: str, function: Callable[..., float], defaults: Sequence[float], fault: Fault
) -> Callable[[BaseView, MoveList, Parameters], int]:
    """The function that calls the user's `function` for each listed move, and checks and stores its answers.

    The loop is compiled together with `function`, so that the compiler can inline it.
    """
    new_view = public.view
    new_move = public.move
    new_notes = local_maker(public.notes)
    read_arguments = compiler.argument_reader(defaults)
    note_fault = compiler.fault_noter(fault)
    is_final, is_allow, is_rating = kind == "final", kind == "allow", kind == RATING

    def ask(table: BaseView, asked: MoveList, parameters: Parameters) -> int:
        notes = new_notes()
        arguments = read_arguments(parameters.values)
        view = new_view(table, table.seat, notes)
        moves = asked.moves
        values = asked.values
        for index in range(asked.count):
            notes.is_described = False
            if is_final:
                answer = function(view, *arguments) + 0  # adding 0 makes a number of a bool or an IntEnum
            else:
                move = new_move(table, notes, moves[index], int(values[index]) if is_rating else 0)
                answer = function(move, view, *arguments) + 0
            if is_allow:
                values[index] = answer != 0
                continue
            if is_rating:
                if answer != answer:
                    note_fault()
                    raise CodeFault("its rating is not a number, so it chooses no legal move")
            elif not (-MAX_POINTS <= answer <= MAX_POINTS and answer == int(answer)):
                note_fault()
                raise NotPoints(float(answer))
            values[index] = answer
        return 0

    return ask
