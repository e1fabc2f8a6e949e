"""From a snapshot to compiled functions that call each other. They can reach no value but the snapshot's."""

import ast
from collections.abc import Callable
from types import CellType, CodeType, FunctionType, ModuleType

from dominolab.sim.native.guarded import functions
from dominolab.sim.native.guarded.compiler import guarded
from dominolab.sim.native.guarded.refusals import constant_set
from dominolab.sim.user_code.generators import MAKE_SET, SUM_STEP, needs_rewriting, without_generators
from dominolab.sim.user_code.loops import COUNT_ROUND, LoopLimiter, count_round
from dominolab.sim.user_code.snapshot import (
    FrozenFunction,
    FrozenModule,
    LibraryFunction,
    OurFunction,
    SortedSet,
    in_order,
)

OUR_FILE = "<dominolab>"  # the file name of any code that Dominolab adds to a user's

_count_round = guarded(count_round, None)


class Linker:
    """`label` names the code in error messages, and `find_definition` gives the `def` of some code, to be rewritten.

    A game's loops are limited, and its many functions are not all inlined, which would take long to compile.
    """

    def __init__(
        self,
        label: str,
        find_definition: Callable[[CodeType], ast.FunctionDef | None],
        is_a_game: bool = False,
    ) -> None:
        self.label = label
        self.find_definition = find_definition
        self.is_a_game = is_a_game
        self.linked: dict[FrozenFunction, Callable[..., float]] = {}

    def link(self, definition: FrozenFunction) -> Callable[..., float]:
        if definition in self.linked:
            return self.linked[definition]
        built_in = {name: each.function for name, each in definition.outer.items() if isinstance(each, LibraryFunction)}
        is_rewritten = self.is_a_game or needs_rewriting(definition.code)
        written = self.find_definition(definition.code) if is_rewritten else None
        if written and self.is_a_game:
            LoopLimiter().visit(written)
        code, loops = without_generators(definition.code, written, built_in)
        # With no `__name__` here, Numba gives a function the same symbol as its recursive calls look for.
        names: dict[str, object] = {SUM_STEP: functions.add_to_sum, MAKE_SET: set, COUNT_ROUND: _count_round}
        cells = {name: CellType() for name in code.co_freevars}

        # The function is recorded before its values are filled in, since they may lead back to it.
        defaults = tuple(map(self._compilable, definition.defaults)) or None
        function = FunctionType(_for_numba(code), names, None, defaults, tuple(cells.values()))
        self.linked[definition] = self._guarded(function)
        names |= {loop.co_name: self._guarded(FunctionType(_for_numba(loop), names)) for loop in loops}
        names |= {name: self._compilable(value) for name, value in definition.outer.items()}
        for name, cell in cells.items():
            cell.cell_contents = names.get(name)
        return self.linked[definition]

    def _guarded(self, function: FunctionType) -> Callable[..., float]:
        """An error in Dominolab's own code is reported at the user's line that called it."""
        is_ours = function.__code__.co_filename == OUR_FILE
        return guarded(function, None if is_ours else self.label, is_inlined=not self.is_a_game)

    def _compilable(self, value: object) -> object:
        match value:
            case FrozenFunction():
                return self.link(value)
            case LibraryFunction(function) if function in functions.WRITTEN_WITH_OPERATORS:
                return guarded(functions.WRITTEN_WITH_OPERATORS[function], None)
            case LibraryFunction(function):
                return functions.as_in_python(function)
            case OurFunction(function):
                return function
            case SortedSet(items):
                return constant_set([*map(self._compilable, items)])
            case FrozenModule(attributes):
                module = ModuleType("module")
                vars(module).update({name: self._compilable(each) for name, each in attributes.items()})
                return module
            case tuple():
                return tuple.__new__(type(value), map(self._compilable, value))
        return value


def _for_numba(code: CodeType) -> CodeType:
    """`code` with ordinary parameters for keyword-only ones, and tuples for constant sets.

    Numba takes no keyword-only parameters, nor the constant set that Python makes of `x in {1, 2}`.
    """

    def constant(value: object) -> object:
        if isinstance(value, CodeType):
            return value.replace(co_consts=tuple(map(constant, value.co_consts)))
        return tuple(in_order(value)) if isinstance(value, frozenset) else value

    return code.replace(
        co_argcount=code.co_argcount + code.co_kwonlyargcount,
        co_kwonlyargcount=0,
        co_consts=tuple(map(constant, code.co_consts)),
    )
