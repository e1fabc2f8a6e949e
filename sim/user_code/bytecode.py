"""What a function's bytecode says, apart from its file, its line numbers and its docstring."""

import dis
import inspect
from bisect import bisect_left
from collections.abc import Iterator
from itertools import takewhile
from types import CodeType
from typing import NamedTuple

# These depend on the layout of the text, or on whether the function was typed in a file or in a notebook.
_WITHOUT_MEANING = ("NOP", "EXTENDED_ARG", "PUSH_NULL")
_READS_ATTRIBUTE = ("LOAD_ATTR", "LOAD_METHOD")
_KIND_OF_FUNCTION = inspect.CO_VARARGS | inspect.CO_VARKEYWORDS | inspect.CO_GENERATOR | inspect.CO_COROUTINE


class Read(NamedTuple):
    """A place where code reads a name from outside, with the attributes that follow it, as in `math.floor`."""

    name: str
    attributes: tuple[str, ...]
    line: int


def codes_in(code: CodeType) -> list[CodeType]:
    """`code` itself, followed by the code of every function and comprehension nested in it."""
    return [code, *(inner for each in code.co_consts if isinstance(each, CodeType) for inner in codes_in(each))]


def line_of(instruction: dis.Instruction, code: CodeType) -> int:
    return (instruction.positions and instruction.positions.lineno) or code.co_firstlineno


def _instructions(code: CodeType) -> list[dis.Instruction]:
    return [each for each in dis.get_instructions(code) if each.opname not in _WITHOUT_MEANING]


def meaning_of(code: CodeType) -> str:
    """The signature and the instructions as text, which is the same in every process."""
    instructions = _instructions(code)
    offsets = [each.offset for each in instructions]
    arguments = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    lines = [repr((arguments, code.co_posonlyargcount, code.co_argcount, code.co_flags & _KIND_OF_FUNCTION))]
    for each in instructions:
        operand: object = each.arg
        if each.opcode in dis.hasconst and each.arg is not None:
            operand = _constant_text(code.co_consts[each.arg])
        elif each.opcode in dis.hasjrel:
            operand = bisect_left(offsets, each.argval)
        elif each.opcode in (*dis.hasname, *dis.haslocal, *dis.hasfree):
            operand = each.argval
        lines.append(f"{'LOAD_ATTR' if each.opname in _READS_ATTRIBUTE else each.opname} {operand!r}")
    return "\n".join(lines)


def _constant_text(constant: object) -> str:
    if isinstance(constant, CodeType):
        return meaning_of(constant)
    if isinstance(constant, frozenset):  # the order of a set of strings differs between processes
        return f"set{sorted(map(_constant_text, constant))}"
    return repr(constant)


def outer_reads(code: CodeType, closed_over: frozenset[str]) -> Iterator[Read]:
    """Each read of a global, a built-in, or one of the variables that the outermost function closes over."""
    closed_over &= set(code.co_freevars)
    instructions = _instructions(code)
    for place, each in enumerate(instructions):
        if each.opname == "LOAD_GLOBAL" or (each.opname == "LOAD_DEREF" and each.argval in closed_over):
            following = takewhile(lambda later: later.opname in _READS_ATTRIBUTE, instructions[place + 1 :])
            yield Read(each.argval, tuple(later.argval for later in following), line_of(each, code))
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from outer_reads(inner, closed_over)


def forbidden_statements(code: CodeType) -> Iterator[tuple[int, str]]:
    """The line and the cause for each statement that compiled code could not carry out as Python does."""
    if code.co_flags & inspect.CO_VARARGS and code.co_kwonlyargcount:
        yield code.co_firstlineno, "a parameter after *args cannot be compiled. Put it first"
    for inner in codes_in(code):
        for each in dis.get_instructions(inner):
            line = line_of(each, inner)
            if each.opname == "STORE_GLOBAL" or (each.opname == "STORE_DEREF" and each.argval in code.co_freevars):
                yield line, f"{each.argval} cannot be changed, since nothing is kept from one call to the next"
            elif each.opname == "CHECK_EXC_MATCH" or (each.opname == "POP_EXCEPT" and line != inner.co_firstlineno):
                yield line, "`try` and `with` cannot be compiled. Test for the case with `if`"
            elif each.opname in ("DELETE_FAST", "DELETE_DEREF", "DELETE_GLOBAL"):
                yield line, f"`del {each.argval}` cannot be compiled. Leave it out"
            elif each.opname == "IMPORT_NAME":
                yield line, "move this import to the top of the file"
