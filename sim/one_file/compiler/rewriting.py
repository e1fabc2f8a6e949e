"""Rewriting one method of a game as a plain function, in which `self` is the view.

`self.hands` becomes a call that makes the list of zones, and `self.lay(tile)` a call of the function that `lay` has
become. Every part keeps its line, and whatever cannot be rewritten is refused with that line.
"""

import ast
import difflib
import inspect
from collections.abc import Callable
from types import FunctionType
from typing import cast

from dominolab.sim.errors import InputError
from dominolab.sim.one_file.declarations import TILE, Number, Setting
from dominolab.sim.one_file.definition import Definition
from dominolab.sim.one_file.fields import ONE_AT, Field
from dominolab.sim.one_file.limits import MOST_ARGUMENTS
from dominolab.sim.one_file.storage import offers, turns
from dominolab.sim.one_file.storage.number_lists import NumberList, Scores, SeatToMove, whole
from dominolab.sim.one_file.tile_game import PROGRESS, TileGame
from dominolab.sim.one_file.tile_sets import tile_classes
from dominolab.sim.user_code.loops import ONLY_IN_PYTHON
from dominolab.sim.user_code.snapshot import OurFunction


class Rewriter(ast.NodeTransformer):
    """`owner` is the class in which the method is written. `translated` gives the function for a class's method."""

    def __init__(
        self, definition: Definition, owner: type, path: str, translated: Callable[[type, str], FunctionType]
    ) -> None:
        self.definition = definition
        self.owner = owner
        self.path = path
        self.translated = translated
        self.links: dict[str, object] = {}  # the global names that the new function needs
        self.self_name = "self"

    def rewrite(self, method: ast.FunctionDef) -> ast.FunctionDef:
        if not method.args.args:
            raise self._mistake(method, "a method takes `self` as its first argument")
        self.self_name = method.args.args[0].arg
        method.decorator_list = []
        self.generic_visit(method)
        return ast.fix_missing_locations(method)

    # Statements

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        match node.value:
            case ast.Call(ast.Name(name)) if name in ONLY_IN_PYTHON:
                return ast.copy_location(ast.Pass(), node)
            case ast.Attribute(ast.Name(self.self_name), name) if self._is_method(name):
                raise self._mistake(node, f"this does nothing without brackets. Write self.{name}()")
            case ast.Yield():
                raise self._mistake(node, "compiled code cannot yield. To offer a move, call self.offer")
        return cast(ast.stmt, self.generic_visit(node))

    def visit_Assign(self, node: ast.Assign) -> ast.stmt:
        for part in (part for target in node.targets for part in ast.walk(target)):
            match part:
                case ast.Subscript(ast.Attribute(ast.Name(self.self_name), "scores"), ctx=ast.Store()):
                    raise self._mistake(node, "change a score with += or -=, so that it keeps any handicap")
        return cast(ast.stmt, self.generic_visit(node))

    # Expressions

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id in (self.self_name, "super"):
            raise self._mistake(node, f"`{node.id}` cannot be passed on or kept. Write a method, and call that")
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        """Compiled code knows a setting's choice by its number."""
        match node:
            case ast.Compare(ast.Attribute(ast.Name(self.self_name), name), [_], [words]) if self._choices_of(name):
                node.left = self._read(node.left, self.definition.fields[name])
                for word in words.elts if isinstance(words, ast.Tuple | ast.List | ast.Set) else [words]:
                    if not isinstance(word, ast.Constant):
                        example = f'self.{name} == "{self._choices_of(name)[0]}"'
                        raise self._mistake(node, f"write out the words that {name} is compared with, as in {example}")
                    if word.value not in self._choices_of(name):
                        raise self._mistake(node, f"{name} is one of: {', '.join(map(repr, self._choices_of(name)))}")
                    word.value = self._choices_of(name).index(word.value)
                return node
        return cast(ast.expr, self.generic_visit(node))

    def visit_Call(self, node: ast.Call) -> ast.expr:
        match node.func:
            case ast.Attribute(ast.Name(self.self_name), "offer"):
                return self._offer(node)
            case ast.Attribute(ast.Name(self.self_name), name) if self._is_method(name):
                return self._method_call(node, name, self.definition.game.__mro__)
            case ast.Attribute(ast.Name(self.self_name), name) if name in (*self.definition.fields, *PROGRESS):
                raise self._mistake(node, f"{name} is no method, so leave out the round brackets")
            case ast.Attribute(ast.Call(ast.Name("super"), []), name):
                order = self.definition.game.__mro__
                return self._method_call(node, name, order[order.index(self.owner) + 1 :])
        return cast(ast.expr, self.generic_visit(node))

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        if not (isinstance(node.value, ast.Name) and node.value.id == self.self_name):
            return cast(ast.expr, self.generic_visit(node))
        return self._reading(node) if isinstance(node.ctx, ast.Load) else self._writing(node)

    def _reading(self, node: ast.Attribute) -> ast.expr:
        name = node.attr
        if name == "_view":
            return node.value
        if name in PROGRESS:
            return self._our_call(node, turns.read_progress, PROGRESS[name])
        if name == "scores":
            return self._our_call(node, Scores)
        if self._choices_of(name):
            raise self._mistake(
                node, f'{name} can only be compared, as in self.{name} == "{self._choices_of(name)[0]}"'
            )
        if name in self.definition.fields:
            return self._read(node, self.definition.fields[name])
        if self._is_method(name):
            raise self._mistake(node, f"{name} is a method, so call it: self.{name}(...)")
        if name not in self.definition.members and name not in ("teams", "lowest_wins"):
            raise self._unknown(node, name)
        value = getattr(self.definition.game, name)
        if isinstance(value, property | staticmethod | classmethod) or callable(value):
            raise self._mistake(node, f"make {name} a plain method, with no decorator")
        return self._linked(node, f"self.{name}", value)

    def _writing(self, node: ast.Attribute) -> ast.expr:
        name = node.attr
        field = self.definition.fields.get(name)
        if name == "seat":
            holder = self._our_call(node, SeatToMove)
        elif field and isinstance(field.item, Number) and field.is_single:
            holder = self._our_call(node, NumberList, field.first, ONE_AT)
        elif field and isinstance(field.item, Setting):
            raise self._mistake(node, f"{name} is a setting, which a game cannot change")
        elif field or name == "scores":
            raise self._mistake(node, f"{name} cannot be replaced as a whole. Change what is in it")
        elif name in PROGRESS:
            raise self._mistake(node, f"self.{name} can be read, but not changed")
        else:
            raise self._unknown(node, name)
        return ast.copy_location(ast.Subscript(holder, ast.Constant(0), node.ctx), node)

    def _method_call(self, node: ast.Call, name: str, classes: tuple[type, ...]) -> ast.expr:
        owner = next((each for each in classes if name in vars(each)), None)
        if owner is None or not isinstance(vars(owner)[name], FunctionType):
            raise self._mistake(node, f"the parent has no plain method '{name}'")
        if not any(isinstance(each, ast.Starred) for each in node.args):
            self._bound(node, name, inspect.signature(vars(owner)[name]), [node, *node.args])
        node.func = self._linked(node, f"{owner.__name__}.{name}", self.translated(owner, name))
        node.args = [self._self(), *map(self.visit, node.args)]
        node.keywords = [self.visit(each) for each in node.keywords]
        return node

    def _offer(self, node: ast.Call) -> ast.expr:
        match node.args:
            case [ast.Attribute(ast.Name(self.self_name), name), *given] if name in self.definition.moves:
                pass
            case [ast.Attribute(ast.Name(self.self_name), name), *_]:
                raise (
                    self._mistake(node, f"{name} needs a @move line")
                    if self._is_method(name)
                    else self._unknown(node, name)
                )
            case _:
                raise self._mistake(node, "give the move's method and then its arguments: self.offer(self.lay, tile)")
        if any(isinstance(each, ast.Starred) for each in given):
            raise self._mistake(node, "write out each argument of an offer")
        bound = self._bound(node, name, inspect.signature(getattr(self.definition.game, name)), [node, *given])
        numbers: list[ast.expr] = []
        for argument, values in self.definition.moves[name].arguments.items():
            if argument not in bound:
                raise self._mistake(node, f"an offer must give every argument of {name}")
            value = self.visit(bound[argument])
            if values is TILE:
                numbers.append(self._our_call(node, tile_classes(self.definition).to_kind, value))
            else:
                numbers.append(ast.Call(self._linked(node, "whole()", OurFunction(whole)), [value], []))
        numbers += [ast.Constant(0) for _ in range(MOST_ARGUMENTS - len(numbers))]
        kind = list(self.definition.moves).index(name)
        return self._our_call(node, offers.offer, kind, ast.Tuple(numbers, ast.Load()))

    def _bound(
        self, node: ast.Call, name: str, signature: inspect.Signature, given: list[ast.expr]
    ) -> dict[str, ast.expr]:
        try:
            return signature.bind(*given, **{each.arg or "": each.value for each in node.keywords}).arguments
        except TypeError:
            wanted = ", ".join(list(signature.parameters)[1:]) or "no arguments"
            raise self._mistake(node, f"{name} takes {wanted}") from None

    # Building blocks

    def _read(self, node: ast.AST, field: Field) -> ast.expr:
        read, arguments = field.reader(tile_classes(self.definition))
        return self._our_call(node, read, *arguments, label=f"self.{field.name}")

    def _our_call(
        self, node: ast.AST, function: Callable[..., object], *arguments: int | ast.expr, label: str = ""
    ) -> ast.expr:
        """A call of one of Dominolab's functions, with the view and then `arguments`."""
        called = self._linked(node, label or f"{function.__name__}()", OurFunction(function))
        given = [ast.Constant(each) if isinstance(each, int) else each for each in arguments]
        return ast.copy_location(ast.Call(called, [self._self(), *given], []), node)

    def _linked(self, node: ast.AST, name: str, value: object) -> ast.expr:
        """`name` has a dot or brackets in it, so that it cannot be one of the author's own."""
        self.links[name] = value
        return ast.copy_location(ast.Name(name, ast.Load()), node)

    def _self(self) -> ast.expr:
        return ast.Name(self.self_name, ast.Load())

    def _is_method(self, name: str) -> bool:
        return isinstance(inspect.getattr_static(self.definition.game, name, None), FunctionType)

    def _choices_of(self, name: str) -> list[str]:
        setting = self.definition.settings.get(name)
        return list(setting.choices) if setting else []

    def _unknown(self, node: ast.AST, name: str) -> InputError:
        known = [*self.definition.members, *(each for each in (*vars(TileGame), *PROGRESS, "scores") if each[0] != "_")]
        if name not in known and (close := difflib.get_close_matches(name, known, n=1, cutoff=0.75)):
            return self._mistake(node, f"the game has no '{name}' (but it has '{close[0]}')")
        ways = f"`{name} = Number(high=9)`, or as Several numbers, Tiles or a Grid"
        return self._mistake(node, f"'{name}' is no part of the game's state. Declare it in the class, as {ways}")

    def _mistake(self, node: ast.AST, cause: str) -> InputError:
        return InputError(f"{self.path}, line {getattr(node, 'lineno', 1)}: {cause}.")
