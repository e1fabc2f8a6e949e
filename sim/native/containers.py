"""Facades that compiled code can index, measure, search and loop over, as Python can."""

import operator
from collections.abc import Callable, Iterator
from typing import Any, ClassVar, Generic, TypeVar, cast

import numba
from numba import types
from numba.core import cgutils, imputils
from numba.extending import lower_builtin, models, overload, register_jitable, register_model

from dominolab.sim.native.facade import facade, type_of
from dominolab.sim.native.faults import CodeFault
from dominolab.sim.native.pipeline import Compiler

Class = TypeVar("Class", bound=type)
Function = TypeVar("Function", bound=Callable[..., Any])
Item = TypeVar("Item")

_OPTIONS = {"forceinline": True, "error_model": "numpy", "pipeline_class": Compiler}
_OPERATORS = {"__len__": len, "__getitem__": operator.getitem, "__setitem__": operator.setitem}


def jitable(function: Function) -> Function:
    """Leave `function` as plain Python, and let compiled code call it too."""
    return cast(Function, register_jitable(**_OPTIONS)(function))


class Container(Generic[Item]):
    """The base of such a facade."""

    # What a loop over it gives: a facade's class, or else an example of the values.
    item_type: ClassVar[object] = 0

    def __len__(self) -> int:
        raise NotImplementedError

    def _item(self, place: int) -> Item:
        """The item at `place`, which is from 0 to below the length."""
        raise NotImplementedError

    def _item_in_loop(self, place: int, first_length: int) -> Item:
        if len(self) != first_length:
            raise CodeFault("this loop adds to or takes from what it is going through. Put list(...) round that")
        return self._item(place)

    def __iter__(self) -> Iterator[Item]:
        length = len(self)
        return (self._item_in_loop(place, length) for place in range(length))

    def __contains__(self, wanted: Any) -> bool:
        for item in self:  # noqa: SIM110 (Numba cannot compile a generator)
            if item == wanted:
                return True
        return False


def container(kind: Class) -> Class:
    """A class decorator, like `facade`, for a dataclass that extends `Container`."""
    facade(kind, _OPTIONS)
    compiled = type_of(kind)
    item = cast(Any, kind).item_type
    compiled.iterator_type = _IteratorType(compiled, type_of(item) if isinstance(item, type) else numba.typeof(item))
    implementations: dict[object, object] = {
        action: getattr(kind, name) for name, action in _OPERATORS.items() if hasattr(kind, name)
    }
    implementations[operator.contains] = cast(Any, kind).__contains__
    implementations[bool] = lambda self: len(self) > 0
    implementations[operator.not_] = lambda self: len(self) == 0
    for action, function in implementations.items():
        _implement(action, compiled, function)
    lower_builtin("getiter", type(compiled))(_start_loop)
    return kind


def _implement(action: Any, compiled: Any, function: Any) -> None:
    def choose(*arguments: Any) -> Any:
        return function if arguments[0] == compiled else None

    overload(action, jit_options=_OPTIONS, strict=False)(choose)


class _IteratorType(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self, looped_over: Any, item: Any) -> None:
        self.looped_over = looped_over
        super().__init__(f"iter({looped_over})", item)

    @property
    def key(self) -> Any:
        return self.looped_over


@register_model(_IteratorType)
class _IteratorModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        members = [("items", kind.looped_over), ("length", types.int64), ("place", types.EphemeralPointer(types.int64))]
        super().__init__(manager, kind, members)


def _call(context: Any, builder: Any, function: Any, kinds: Any, values: Any) -> Any:
    """Emit a call. `kinds` are the types of the arguments, without a method's `self`."""
    signature = context.typing_context.resolve_function_type(function, tuple(kinds), {})
    return context.get_function(function, signature)(builder, values)


def _start_loop(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    iterator = context.make_helper(builder, signature.return_type)
    iterator.items = values[0]
    iterator.length = _call(context, builder, context.typing_context.resolve_value_type(len), signature.args, values)
    iterator.place = cgutils.alloca_once_value(builder, context.get_constant(types.int64, 0))
    return iterator._getvalue()


@lower_builtin("iternext", _IteratorType)  # type: ignore[untyped-decorator]
@imputils.iternext_impl(imputils.RefType.UNTRACKED)  # type: ignore[untyped-decorator]
def _go_on(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    kind = signature.args[0]
    iterator = context.make_helper(builder, kind, values[0])
    place = builder.load(iterator.place)
    has_more = builder.icmp_signed("<", place, iterator.length)
    result.set_valid(has_more)
    with builder.if_then(has_more):
        method = context.typing_context.resolve_getattr(kind.looped_over, "_item_in_loop")
        result.yield_(_call(context, builder, method, [types.int64] * 2, [iterator.items, place, iterator.length]))
        builder.store(builder.add(place, place.type(1)), iterator.place)
