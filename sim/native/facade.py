"""Ordinary Python classes, with properties and methods, for use in compiled code.

A `Facade` is a frozen dataclass of whole numbers and records. Compiled, it is a small struct that holds the records by
reference, and each member is compiled only when a user's function reads it. A NamedTuple can have properties too.
"""

import dataclasses
import inspect
from collections.abc import Callable, Mapping
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar, cast, get_type_hints

import numba
from llvmlite import binding
from numba import types
from numba.core import cgutils
from numba.core.typing.collections import NamedTupleAttribute
from numba.core.typing.templates import AttributeTemplate, infer_getattr, make_overload_method_template
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    models,
    overload,
    overload_attribute,
    overload_method,
    register_model,
    type_callable,
)

from dominolab.sim.native.pointers import address_of

Class = TypeVar("Class", bound=type)
Item = TypeVar("Item")
Arguments = ParamSpec("Arguments")

_OPTIONS = {"forceinline": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_NUMBERS = {int: types.int64, float: types.float64, bool: types.boolean}

EXPOSED: dict[str, type] = {}  # by the name that Numba's messages use
PRECOMPILED: dict[str, tuple[Any, Any]] = {}  # a kernel and its signature, by the symbol by which it is called


def _numba_type(annotation: Any) -> Any:
    if issubclass(annotation, tuple):
        return types.BaseTuple.from_types([*map(_numba_type, get_type_hints(annotation).values())], annotation)
    return _NUMBERS.get(annotation) or numba.from_dtype(annotation.dtype)


class _FacadeType(types.Type):  # type: ignore[misc]
    def __init__(self, kind: type) -> None:
        hints = get_type_hints(kind)
        self.fields = {field.name: _numba_type(hints[field.name]) for field in dataclasses.fields(kind)}
        super().__init__(kind.__name__)


class ContainerType(_FacadeType, types.IterableType):  # type: ignore[misc]
    """The type of a facade that a `for` loop can go through. containers.py gives it its `iterator_type`."""

    iterator_type: Any = None


@register_model(_FacadeType)
class _Model(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        # As a member of a struct, a record would be copied whole, so the struct holds its address instead.
        members = [
            (f"field{name}", types.voidptr if isinstance(field, types.Record) else field)
            for name, field in kind.fields.items()
        ]
        super().__init__(manager, kind, members)


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = _FacadeType

    def generic_resolve(self, kind: Any, name: str) -> Any:
        return kind.fields.get(name)


@lower_getattr_generic(_FacadeType)  # type: ignore[untyped-decorator]
def _read_field(context: Any, builder: Any, kind: Any, struct: Any, name: str) -> Any:
    value = builder.extract_value(struct, list(kind.fields).index(name))
    field = kind.fields[name]
    return builder.bitcast(value, context.get_value_type(field)) if isinstance(field, types.Record) else value


def _construct(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind = signature.return_type
    struct = context.get_constant_undef(kind)
    for position, (field, given, value) in enumerate(zip(kind.fields.values(), signature.args, values, strict=True)):
        if isinstance(field, types.Record):
            assert given == field
            value = builder.bitcast(value, cgutils.voidptr_t)
        else:
            value = context.cast(builder, value, given, field)
        struct = builder.insert_value(struct, value, position)
    return struct


def members(kind: type) -> dict[str, Any]:
    """The properties and methods of a class, with those that it inherits first."""
    names = (name for base in reversed(kind.__mro__) for name in vars(base) if not name.startswith("__"))
    found = {name: inspect.getattr_static(kind, name) for name in names}
    return {name: each for name, each in found.items() if isinstance(each, property) or inspect.isfunction(each)}


@cache
def type_of(kind: type) -> Any:
    """The Numba type of a facade. Each has a class of its own, since Numba finds members by class."""
    family = type(f"{kind.__name__}Type", (ContainerType if hasattr(kind, "__iter__") else _FacadeType,), {})
    register_model(family)(_Model)
    return family(kind)


def _as_overload(function: Any) -> Any:
    """Wrap `function` as a Numba overload, which takes the arguments' types and returns the implementation."""
    return wraps(function)(lambda *kinds, **named: function)


def helper(function: Callable[Arguments, Item]) -> Callable[Arguments, Item]:
    """Compile a function for a facade's members to call. Unlike an `inline` one, it may make lists and raise errors."""
    return cast(Callable[Arguments, Item], numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def facade(kind: Class, options: Mapping[str, object] = _OPTIONS) -> Class:
    """A class decorator: compiled code can then construct the dataclass, by position, and use its members."""
    compiled = type_of(kind)
    EXPOSED[kind.__name__] = kind
    typer: Any = lambda *fields: compiled  # noqa: E731
    typer.__signature__ = inspect.signature(kind)
    type_callable(kind)(lambda context: typer)
    lower_builtin(kind, types.VarArg(types.Any))(_construct)
    for name, member in members(kind).items():
        if isinstance(member, property):
            overload_attribute(type(compiled), name, jit_options=options)(_as_overload(member.fget))
        else:
            overload_method(type(compiled), name, jit_options=options)(_as_overload(member))
    return kind


def with_properties(kind: Class) -> Class:
    """Let compiled code use the properties and methods of a NamedTuple whose fields have just the annotated types."""
    compiled = _numba_type(kind)
    EXPOSED[kind.__name__] = kind
    methods = {}
    for name, member in members(kind).items():
        if isinstance(member, property):
            overload_attribute(compiled, name, jit_options=_OPTIONS)(_as_overload(member.fget))
        elif not name.startswith("_"):
            methods[f"resolve_{name}"] = _method_finder(compiled, name, member)
    # Numba stops looking for the fields of a type once that very type has attributes of its own.
    infer_getattr(type(f"{kind.__name__}Fields", (NamedTupleAttribute,), {"key": compiled, **methods}))
    return kind


def _method_finder(compiled: Any, name: str, method: Any) -> Any:
    """`overload_method` would give the method to every NamedTuple, since it takes only a whole class of types."""
    implementation = _as_overload(method)
    overload(implementation, jit_options=_OPTIONS)(implementation)
    template = make_overload_method_template(type(compiled), name, implementation, inline="never")
    return lambda fields, owner: template(fields.context).resolve(owner, name)


def replace_operator(operator: Any, applies: Callable[[Any, Any], bool], function: Callable[..., bool]) -> None:
    """Make `function` implement the binary `operator`, ahead of Numba's, for the type pairs that `applies` picks."""
    # Numba tries what is declared for the CPU before its generic definitions.
    register = overload(operator, target="cpu", jit_options=_OPTIONS, strict=False)
    register(lambda left, right: function if applies(left, right) else None)


def is_instance(compiled: Any, kind: type) -> bool:
    """Whether the Numba type `compiled` is that of the NamedTuple class `kind`."""
    return getattr(compiled, "instance_class", None) is kind


def is_pair(compiled: Any) -> bool:
    """Whether a Numba type is that of a tuple of two whole numbers."""
    is_two = isinstance(compiled, types.BaseTuple) and len(compiled) == 2
    return is_two and all(isinstance(each, types.Integer) for each in compiled)


def item_type(compiled: Any) -> Any:
    return compiled.dtype if isinstance(compiled, types.Container) else None


def precompiled(function: Callable[Arguments, Item], **records: type) -> Callable[Arguments, Item]:
    """A way to call a `kernel` by name, so that it comes from the cache and is not compiled into each caller.

    A kernel that is written for any game needs that game's `records`, by the names of its arguments.
    """
    written = cast(Any, function).py_func
    hints = get_type_hints(written) | records
    result = _numba_type(hints.pop("return"))
    signature = result(*map(_numba_type, hints.values()))
    symbol = f"{written.__module__}.{written.__qualname__}"
    PRECOMPILED[symbol] = function, signature

    def emit(context: Any, builder: Any, called: Any, values: Any) -> Any:
        convention = context.call_conv
        kinds = signature.args
        bind_kernel(symbol)
        target = cgutils.get_or_insert_function(builder.module, convention.get_function_type(result, kinds), symbol)
        status, value = convention.call_function(builder, target, result, kinds, values)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return value

    def typed(*given: Any) -> Any:
        return signature, emit

    names = ["typing_context", *hints]
    cast(Any, typed).__signature__ = inspect.Signature(
        [inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD) for name in names]
    )
    return cast(Callable[Arguments, Item], intrinsic(typed))


def bind_kernel(symbol: str) -> None:
    """Load a `precompiled` kernel and give the linker its address, before any code that calls it is loaded."""
    binding.add_symbol(symbol, address_of(*PRECOMPILED[symbol]))


def _read_only(typing_context: Any, field: Any) -> Any:
    result = types.Array(field.dtype, 1, "C", readonly=True)
    return result(field), lambda context, builder, signature, values: values[0]


# read_only(record.field) is that array, in a form that cannot be written to.
read_only = cast(Callable[[list[int]], list[int]], intrinsic(_read_only))
