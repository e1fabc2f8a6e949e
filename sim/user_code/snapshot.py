"""A user's function with all that it uses, frozen at one moment.

One walk both copies each value and describes it for the hash, and refuses any value that it cannot describe. The
compiler is given only the copies. So nothing can be compiled in that the hash has missed.
"""

import builtins
import math
import sys
import sysconfig
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from functools import cached_property
from types import CodeType, FunctionType, ModuleType
from typing import TypeGuard

import numpy as np

from dominolab.sim.errors import StrategyError
from dominolab.sim.user_code.bytecode import codes_in, forbidden_statements, meaning_of, outer_reads
from dominolab.sim.user_code.reach import ReachableCode

BUILT_IN_FUNCTIONS = (
    *(abs, all, any, bool, chr, dict, divmod, enumerate, filter, float, int, iter, len, list, map, max, min, next),
    *(ord, pow, print, range, round, set, slice, sorted, str, sum, tuple, zip),
)
_ARRAY_TYPES = (np.int64, np.float64, np.bool_)
_RANDOM = (
    "draws random numbers, which would make games unrepeatable. In a game of your own, use self.roll or a zone's "
    "shuffle. To make a strategy err, put :noise=0.1 after it"
)
_HARMLESS_METHODS = ("__repr__", "__str__", "__annotate__", "__annotate_func__")


@dataclass(eq=False)
class FrozenFunction:
    """A user's function. Its values are frozen: numbers, text, tuples, arrays, enums, and this module's classes."""

    code: CodeType
    defaults: tuple[object, ...] = ()  # those of the keyword-only parameters come last
    outer: dict[str, object] = field(default_factory=dict)  # the globals, built-ins and closed-over variables


@dataclass(frozen=True)
class LibraryFunction:
    function: object  # a built-in, or one of `math`


@dataclass(frozen=True)
class OurFunction:
    """A function or a class of Dominolab's own that compiled code can call as it is."""

    function: object


@dataclass(frozen=True)
class FrozenModule:
    attributes: dict[str, object]  # only those that the function reads


@dataclass(frozen=True)
class SortedSet:
    items: tuple[object, ...]


@dataclass(frozen=True)
class Snapshot:
    definitions: tuple[FrozenFunction, ...]  # the function, and then its helpers
    description: str  # text that covers all that decides the function's answers; it is what gets hashed
    classes: tuple[type, ...]  # the enums, named tuples and exceptions that it uses

    @property
    def codes(self) -> list[CodeType]:
        """That of the function and its helpers, and of every function and comprehension nested in them."""
        return [code for each in self.definitions for code in codes_in(each.code)]

    @cached_property
    def all_that_is_compiled(self) -> str:
        """The description, and what only messages show: where each line is, and how the classes put things in words."""
        lines = [(code.co_filename, code.co_firstlineno, *code.co_lines()) for code in self.codes]
        return repr((self.description, lines, ReachableCode(*self.classes).hash))


def take_snapshot(function: FunctionType, defaults_are_settings: bool = False) -> Snapshot:
    """Freeze `function` and all that it uses.

    With `defaults_are_settings`, as for a rule, its own defaults are neither compiled in nor described.
    """
    walk = _Walk()
    if defaults_are_settings:
        walk.define(function)
    else:
        walk.freeze_helper(function)
    return Snapshot(tuple(walk.definitions.values()), "\n".join(walk.description), tuple(walk.classes))


def plain(value: object) -> object:
    """The plain function inside a strategy, a rule or a Numba-compiled function. Any other value is unchanged."""
    return getattr(value, "py_func", value)


class _NotCovered(Exception):
    """A value that cannot be frozen. The error message is the value's name followed by this exception's text."""


def _refusal(code: CodeType, line: int, cause: str) -> StrategyError:
    return StrategyError(f"{code.co_filename}, line {line}: {cause}.")


class _Walk:
    def __init__(self) -> None:
        self.definitions: dict[FunctionType, FrozenFunction] = {}
        self.description: list[str] = []
        self.classes: list[type] = []

    def note(self, *facts: object) -> None:
        self.description.append(repr(facts))

    def define(self, function: FunctionType) -> FrozenFunction:
        code = function.__code__
        self.definitions[function] = definition = FrozenFunction(code)
        self.note("def", meaning_of(code))
        for line, cause in forbidden_statements(code):
            raise _refusal(code, line, cause)
        visible = vars(builtins) | function.__globals__ | _closed_over(function)
        for read in outer_reads(code, frozenset(code.co_freevars)):
            try:
                self.freeze_name(visible, [read.name, *read.attributes], definition.outer)
            except (_NotCovered, RecursionError) as error:
                cause = str(error) if isinstance(error, _NotCovered) else "is nested too deeply to be compiled"
                name = ".".join([read.name, *read.attributes])
                raise _refusal(code, read.line, f"{name} {cause}") from None
        return definition

    def freeze_name(self, visible: Mapping[str, object], path: Sequence[str], into: dict[str, object]) -> None:
        """Freeze the value at a dotted path. Of a module, only the attribute that comes next is taken."""
        name, *attributes = path
        if name not in visible:
            raise _NotCovered("is not defined")
        self.note("name", name)
        value = visible[name]
        if isinstance(value, ModuleType):
            if value.__name__ in ("random", "numpy.random", "secrets"):
                raise _NotCovered(_RANDOM)
            if not attributes:
                raise _NotCovered("is a module, which cannot be passed around. Write MODULE.NAME")
            module = into.setdefault(name, FrozenModule({}))
            assert isinstance(module, FrozenModule)
            found = {attributes[0]: getattr(value, attributes[0])} if hasattr(value, attributes[0]) else {}
            self.freeze_name(found, attributes, module.attributes)
        elif name not in into:
            into[name] = self.freeze(value, name)

    def freeze(self, value: object, name: str) -> object:
        if isinstance(value, OurFunction):  # the name under which it is called has been noted
            return value
        value = plain(value)
        if value is None or type(value) in (bool, int, float, str):
            self.note(value)
            return value
        if isinstance(value, np.ndarray | np.generic):
            return self.freeze_array(value)
        if isinstance(value, Enum):
            self.note("member", value.name)
            self.freeze_class(type(value))
            return value
        if isinstance(value, tuple) and hasattr(value, "_fields"):
            self.freeze_class(type(value))
            return tuple.__new__(type(value), self.freeze_items("fields", value, name))
        if isinstance(value, tuple | list) and type(value) in (tuple, list):
            return self.freeze_items(type(value).__name__, value, name)
        if isinstance(value, set | frozenset) and type(value) in (set, frozenset):
            return SortedSet(self.freeze_items("set", in_order(value), name))
        if _is_library_function(value):
            self.note("library", getattr(value, "__module__", ""), getattr(value, "__name__", ""))
            return LibraryFunction(value)
        if _is_users_function(value):
            return self.freeze_helper(value)
        if isinstance(value, type) and issubclass(value, BaseException | Enum | tuple):
            return self.freeze_class(value)
        raise _NotCovered(_why_not(value, name))

    def freeze_items(self, kind: str, items: Sequence[object], name: str) -> tuple[object, ...]:
        self.note(kind, len(items))
        return tuple(self.freeze(item, name) for item in items)

    def freeze_array(self, value: "np.ndarray[tuple[int, ...], np.dtype[np.generic]] | np.generic") -> object:
        if value.dtype.type not in _ARRAY_TYPES or not value.dtype.isnative or isinstance(value, np.ma.MaskedArray):
            raise _NotCovered(f"has the NumPy type {value.dtype}, with an arithmetic of its own. Use int or float")
        self.note("array", value.dtype.name, value.shape, value.tolist())
        return np.array(value, order="C") if value.shape else value.item()

    def freeze_helper(self, function: FunctionType) -> FrozenFunction:
        definition = self.definitions.get(function) or self.define(function)
        self.note("helper", list(self.definitions).index(function))
        keywords = function.__kwdefaults__ or {}
        self.note("keywords", *keywords)
        defaults = [*(function.__defaults__ or ()), *keywords.values()]
        try:
            definition.defaults = self.freeze_items("defaults", defaults, "it")
        except _NotCovered as error:
            raise _refusal(definition.code, definition.code.co_firstlineno, f"a default here {error}") from None
        return definition

    def freeze_class(self, kind: type) -> type:
        self.note("class", kind.__name__)
        self.classes.append(kind)
        if issubclass(kind, BaseException):
            return kind
        if method := next(iter(_special_methods(kind)), None):
            raise _NotCovered(f"has its own {method}, which compiled code would not call")
        if issubclass(kind, Enum):
            if issubclass(kind, int | float | str) and not issubclass(kind, IntEnum):
                raise _NotCovered("is of a kind of enum that cannot be compiled. Use Enum, IntEnum or plain constants")
            self.note("enum", issubclass(kind, IntEnum), *kind.__members__)
            self.freeze_items("values", [member.value for member in kind.__members__.values()], "it")
        elif issubclass(kind, tuple) and (fields := getattr(kind, "_fields", None)):
            self.note("named tuple", *fields)
            self.freeze_items("defaults", kind.__new__.__defaults__ or (), "it")
        else:
            raise _NotCovered("is a kind of tuple that cannot be compiled. Use a plain or a named one")
        return kind


def in_order(items: Iterable[object]) -> list[object]:
    """A set's items in an order that is the same in every process: numbers by size, and then the rest by their text."""
    return sorted(items, key=lambda item: (0, item, "") if isinstance(item, int | float) else (1, 0, repr(item)))


def _closed_over(function: FunctionType) -> dict[str, object]:
    values = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        try:
            values[name] = cell.cell_contents
        except ValueError:
            code = function.__code__
            raise _refusal(code, code.co_firstlineno, f"this function uses {name}, which has no value yet") from None
    return values


def _is_library_function(value: object) -> bool:
    return callable(value) and any(value is each for each in (*BUILT_IN_FUNCTIONS, *vars(math).values()))


def _is_users_function(value: object) -> TypeGuard[FunctionType]:
    if not isinstance(value, FunctionType):
        return False
    package = (value.__module__ or "").partition(".")[0]
    is_standard = value.__code__.co_filename.startswith((sysconfig.get_path("stdlib"), "<frozen"))
    return package not in ("numpy", "numba") and not (package in sys.stdlib_module_names and is_standard)


def _special_methods(kind: type) -> list[str]:
    """The special methods, such as `__eq__`, that a user has written for an enum or a named tuple."""
    bases = (base for base in kind.__mro__ if base.__module__ not in ("builtins", "enum", "typing"))
    return [
        name
        for base in bases
        for name, member in vars(base).items()
        if name.startswith("__") and name not in _HARMLESS_METHODS and isinstance(member, FunctionType | staticmethod)
        if getattr(base, name).__module__ == base.__module__
    ]


def _why_not(value: object, name: str) -> str:
    # The functions of both `random` modules are methods of a hidden generator.
    owner = getattr(value, "__self__", value)
    if type(owner).__name__ in ("Random", "SystemRandom", "RandomState", "Generator"):
        return _RANDOM
    if isinstance(value, dict):
        return f"is a dictionary from outside, so make {name} a tuple or a list, or move it into the function"
    if isinstance(value, type) and value.__module__ not in ("builtins", "numpy"):
        return "cannot be compiled. Of classes, only enums and named tuples can"
    if callable(value):
        return "cannot be compiled. Use `math`, the usual built-ins, or a plain function of your own with no decorator"
    return f"cannot be compiled, as it holds a value of the type {type(value).__name__}. Use numbers, text or tuples"
