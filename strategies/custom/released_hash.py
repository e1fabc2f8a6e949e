"""The hash that Dominolab 0.1 gave to a custom rule, kept so that the records and rule files of that release open.

It misses some of what a rule uses, so nothing new is stored under it. Any change here would stop those files opening.
"""

import marshal
from collections.abc import Sequence
from types import CodeType, FunctionType, ModuleType

from dominolab.sim.user_code.bytecode import codes_in
from dominolab.strategies.custom.code import is_helper, values_used, with_helpers
from dominolab.strategies.player import short_hash


def released_hash(function: FunctionType, shape: Sequence[str]) -> str | None:
    """The hash, or None if 0.1 could not hash this rule. `shape` is the rule's game, kind and parameters."""
    functions = with_helpers(function)
    used = [value for each in functions for value in values_used(each).values()]
    library = [getattr(value, "__name__", "") for value in used if callable(value) and not is_helper(value)]
    parts = []
    for each in functions:
        for code in codes_in(each.__code__):
            constants = tuple(constant for constant in code.co_consts if not isinstance(constant, CodeType))
            if each.__doc__ and code is each.__code__:
                constants = constants[1:]
            try:
                parts += [code.co_code, marshal.dumps((code.co_names, constants), 2)]
            except ValueError:  # a constant slice, from Python 3.14
                return None
        defaults = (*(each.__defaults__ or ()), *(each.__kwdefaults__ or {}).values())
        for value in (*values_used(each).values(), *((*shape, *library) if each is function else defaults)):
            if not callable(value) and not isinstance(value, ModuleType):
                parts.append(repr(value.tolist() if hasattr(value, "tolist") else value).encode())
    return short_hash(b"\0".join(parts))
