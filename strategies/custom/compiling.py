"""From a user's function to an entry point, (view, MoveList, Parameters), that asks it about each listed move."""

import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import CellType, FunctionType, ModuleType
from typing import cast

from dominolab.sim.core.custom import Parameters
from dominolab.sim.core.moves import MoveList
from dominolab.sim.core.table import Table
from dominolab.sim.errors import StrategyError
from dominolab.sim.games.register import find_game
from dominolab.sim.native import guarded
from dominolab.sim.native.facade import type_of
from dominolab.sim.native.faults import Fault
from dominolab.sim.native.pointers import local_maker
from dominolab.strategies.custom.code import (
    codes_in,
    definition,
    draws_random_numbers,
    is_helper,
    is_users_module,
    library_functions,
    names_in,
    plain,
    with_helpers,
)
from dominolab.strategies.custom.generators import needs_rewriting, without_generators
from dominolab.strategies.custom.messages import explain
from dominolab.strategies.custom.program import Program
from dominolab.strategies.custom.source import Mark
from dominolab.strategies.views.base import PublicView
from dominolab.strategies.views.catalogue import public_view

MAX_POINTS = 1000
RATING = "rating"  # the kind of a strategy, beside those of the rules

_lock = threading.Lock()
_entries: dict[object, guarded.Entry] = {}


class NotPoints(ValueError):
    def __str__(self) -> str:
        return f"it gave {self.args[0]:,.10g}, but points must be whole and from {-MAX_POINTS:,} to {MAX_POINTS:,}"


def entry_address(program: Program[Mark], kind: str, label: str, code_hash: str, defaults: Sequence[float] = ()) -> int:
    """Compiling freezes the values that a function uses, so it is done once for each hash of them."""
    function = program.marked.function
    lines = (
        (code.co_filename, *code.co_lines()) for each in with_helpers(function) for code in codes_in(each.__code__)
    )
    key = program.marked.game_name, label, code_hash, *library_functions(function), *lines
    with _lock:
        if key not in _entries:
            _entries[key] = _compile(program, kind, label, defaults)
        return _entries[key].address


def _compile(program: Program[Mark], kind: str, label: str, defaults: Sequence[float]) -> guarded.Entry:
    public, function = public_view(find_game(program.marked.game_name)), program.marked.function
    if gambler := next(filter(draws_random_numbers, with_helpers(function)), None):
        hint = " Ties are broken at random already, and :noise=0.1 after the strategy's name makes it err."
        cause = "random numbers of its own would make games unrepeatable."
        raise StrategyError(f"{definition(gambler)}: {cause}{hint * (kind == RATING)}")
    compiled = _Copier(label, program.texts).copy(function)
    subjects = [type_of(public.view)] if kind == "final" else [type_of(public.move), type_of(public.view)]
    try:
        gives_number = guarded.gives_number(compiled, subjects, defaults)
    except Exception as error:
        raise StrategyError(explain(error, function)) from None
    if not gives_number:
        wanted = {RATING: "a strategy must return a number", "allow": "the rule must return True or False"}
        ending = "." if kind == RATING else f". End it with `return {True if kind == 'allow' else 0}`."
        raise StrategyError(
            f"{definition(function)}: {wanted.get(kind, 'the rule must return a number')} on every path{ending}"
        )
    fault = Fault(label, function.__code__.co_filename, function.__code__.co_firstlineno)
    return guarded.Entry(_asker(public, kind, compiled, defaults, fault), public.table, MoveList, Parameters)


def _asker(
    public: PublicView, kind: str, function: Callable[..., float], defaults: Sequence[float], fault: Fault
) -> Callable[[Table, MoveList, Parameters], int]:
    """The loop over the moves is compiled with the function, so that the function can be merged into it."""
    new_view, new_move, new_notes = public.view, public.move, local_maker(public.notes)
    read_arguments, note_fault = guarded.argument_reader(defaults), guarded.fault_noter(fault)
    is_final, is_allow, is_rating = kind == "final", kind == "allow", kind == RATING

    def ask(table: Table, asked: MoveList, parameters: Parameters) -> int:
        notes, arguments = new_notes(), read_arguments(parameters.values)
        view, moves, values = new_view(table, table.seat, notes), asked.moves, asked.values
        for index in range(asked.count):
            notes.is_described = False
            if is_final:
                answer = function(view, *arguments)
            else:
                move = new_move(table, notes, moves[index], int(values[index]) if is_rating else 0)
                answer = function(move, view, *arguments)
            if is_allow:
                values[index] = answer != 0
                continue
            if is_rating:
                if answer != answer:
                    note_fault()
                    raise ValueError("its rating is not a number, so it chooses no legal move")
            elif not (-MAX_POINTS <= answer <= MAX_POINTS and answer == int(answer)):
                note_fault()
                raise NotPoints(float(answer))
            values[index] = answer
        return 0

    return ask


class _Copier:
    """Makes compiled copies of a function and its helpers, which call each other and leave the originals alone."""

    def __init__(self, label: str, texts: Mapping[str, str]) -> None:
        self.label, self.texts = label, texts
        self.copies: dict[FunctionType, Callable[..., float]] = {}

    def copy(self, original: FunctionType) -> Callable[..., float]:
        if original not in self.copies:
            function = original
            if needs_rewriting(function):
                function = without_generators(function, self.texts.get(function.__code__.co_filename, ""))
            code, names, outer = function.__code__, names_in(function), dict(function.__globals__)
            code = code.replace(co_argcount=code.co_argcount + code.co_kwonlyargcount, co_kwonlyargcount=0)
            defaults = (*(original.__defaults__ or ()), *(original.__kwdefaults__ or {}).values())
            cells = tuple(CellType() for _ in code.co_freevars)
            self.copies[original] = guarded.guarded(
                FunctionType(code, outer, function.__name__, defaults or None, cells), self.label
            )
            outer |= {name: self._stand_in(outer[name], names) for name in set(names) & outer.keys()}
            for cell, old in zip(cells, function.__closure__ or (), strict=True):
                cell.cell_contents = self._stand_in(old.cell_contents, names)
        return self.copies[original]

    def _stand_in(self, value: object, names: list[str], within: tuple[object, ...] = ()) -> object:
        if is_helper(function := plain(value)):
            return self.copy(function)
        if type(value) in (list, set, frozenset):  # Numba takes only constants that cannot change
            return tuple(self._stand_in(each, names, within) for each in cast(Iterable[object], value))
        if not is_users_module(value) or value in within:
            return value
        reached = {name: vars(value)[name] for name in names if name in vars(value)}
        copied = {name: self._stand_in(each, names, (*within, value)) for name, each in reached.items()}
        if all(copied[name] is reached[name] for name in reached):
            return value
        module = ModuleType(vars(value)["__name__"])
        vars(module).update(vars(value) | copied)
        return module
