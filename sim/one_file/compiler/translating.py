"""A game's class as plain functions that call each other, with a hash of what they do."""

import ast
import copy
import hashlib
import inspect
from functools import cache, cached_property
from types import CodeType, FunctionType, ModuleType

from dominolab.sim.errors import InputError
from dominolab.sim.one_file.compiler.rewriting import Rewriter
from dominolab.sim.one_file.declarations import TILE, Setting, Tiles
from dominolab.sim.one_file.definition import Definition
from dominolab.sim.one_file.storage import offers, turns
from dominolab.sim.one_file.storage.number_lists import whole
from dominolab.sim.one_file.tile_game import TileGame
from dominolab.sim.one_file.tile_sets import tile_classes
from dominolab.sim.user_code.bytecode import codes_in
from dominolab.sim.user_code.linking import OUR_FILE
from dominolab.sim.user_code.snapshot import OurFunction, Snapshot, take_snapshot

_RULES = ("set_up", "moves", "_make", "end_turn", "has_won", "add_chips")  # the methods that `_run` plays a game by


class Translation:
    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        self._functions: dict[tuple[type, str], FunctionType] = {}
        self._trees: dict[tuple[str, CodeType], ast.FunctionDef] = {}
        self.snapshot = self._snapshot_of("_run")

    @cached_property
    def rules_hash(self) -> str:
        """Covers all that decides how the game goes, but for its tiles. Comments and heuristics may change."""
        definition = self.definition
        code = [self._snapshot_of(name).description for name in _RULES]
        state = [(name, field.is_per_seat, field.count, field.item) for name, field in definition.fields.items()]
        moves = [(name, list(declared.arguments.values())) for name, declared in definition.moves.items()]
        return _hash(_described((code, state, moves, definition.game.teams, definition.game.lowest_wins)))

    def heuristic_hash(self, name: str) -> str:
        return _hash(self._snapshot_of(name).description)

    @cached_property
    def has_later_chance(self) -> bool:
        """Whether the game might shuffle or roll after its set-up."""
        reached = (code for name in ("_make", "end_turn") for code in self._snapshot_of(name).codes)
        return any({"shuffle", "roll"} & set(code.co_names) for code in reached)

    def definition_of(self, code: CodeType) -> ast.FunctionDef | None:
        """The `def` of a translated method, or of a helper outside the class."""
        tree = self._trees.get((code.co_filename, code))
        return copy.deepcopy(tree) if tree else self.definition.source.definition_of(code)

    def _snapshot_of(self, method: str) -> Snapshot:
        owner = next(each for each in self.definition.game.__mro__ if method in vars(each))
        return take_snapshot(self._translated(owner, method))

    def _translated(self, owner: type, name: str) -> FunctionType:
        if (owner, name) in self._functions:
            return self._functions[owner, name]
        method: FunctionType = vars(owner)[name]
        is_ours = owner is TileGame
        path = OUR_FILE if is_ours else method.__code__.co_filename
        names = self._our_names() if is_ours else method.__globals__ | {**inspect.getclosurevars(method).nonlocals}

        # The function is recorded before it has its code, since rewriting it may lead back to it.
        function = self._functions[owner, name] = FunctionType(
            _nothing.__code__, dict(names), name, method.__defaults__
        )
        function.__kwdefaults__ = method.__kwdefaults__
        rewriter = Rewriter(self.definition, owner, path, self._translated)
        tree = rewriter.rewrite(self._tree_of(method, is_ours))
        module = compile(ast.Module([tree], []), path, "exec")
        function.__code__ = next(code for code in codes_in(module) if code.co_name == tree.name)
        function.__globals__.update(rewriter.links)
        self._trees[path, function.__code__] = tree
        return function

    def _tree_of(self, method: FunctionType, is_ours: bool) -> ast.FunctionDef:
        writers = {"_make": self._make_text, "_rate": self._rate_text}
        if is_ours and method.__name__ in writers:
            (tree,) = ast.parse(writers[method.__name__]()).body
            assert isinstance(tree, ast.FunctionDef)
            return tree
        code = method.__code__
        if found := self.definition.source.definition_of(code):
            return found
        raise InputError(
            f"{code.co_filename}, line {code.co_firstlineno}: the text of this method cannot be read as it ran. "
            "Write it with `def` in a file, and load the file again after an edit."
        )

    def _make_text(self) -> str:
        lines = [
            "def _make(self, move):",
            "    kind = kind_of_move(self._view, move)",
            "    given = arguments_of(self._view, kind, move)",
        ]
        for kind, (name, declared) in enumerate(self.definition.moves.items()):
            arguments = [
                f"to_tile(self._view, given[{place}])" if values is TILE else f"given[{place}]"
                for place, values in enumerate(declared.arguments.values())
            ]
            lines += [f"    if kind == {kind}:", f"        self.{name}({', '.join(arguments)})"]
        return "\n".join(lines)

    def _rate_text(self) -> str:
        lines = ["def _rate(self, heuristic, seat):"]
        for number, name in enumerate(self.definition.heuristics):
            lines += [f"    if heuristic == {number}:", f"        return self.{name}(seat) * 1.0"]
        return "\n".join([*lines, "    return 0.0"])

    def _our_names(self) -> dict[str, object]:
        """The global names of TileGame's methods."""
        module = ModuleType("turns")
        vars(module).update({name: OurFunction(each) if callable(each) else each for name, each in vars(turns).items()})
        functions = {
            "whole": whole,
            "kind_of_move": offers.kind_of_move,
            "arguments_of": offers.arguments_of,
            "to_tile": tile_classes(self.definition).to_tile,
        }
        return {"turns": module} | {name: OurFunction(function) for name, function in functions.items()}


@cache
def translation_of(definition: Definition) -> Translation:
    return Translation(definition)


def _nothing() -> None:
    pass


def _described(value: object) -> str:
    """Like `repr`, but without a setting's default and words, or a zone's tiles, which a run names for itself."""
    if isinstance(value, Setting):
        return f"Setting({value.name}, {type(value.default).__name__}, {tuple(value.choices)})"
    if isinstance(value, Tiles):
        return f"Tiles({value.seen_by.name})"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_described, value))}]"
    if hasattr(value, "__dataclass_fields__"):
        return type(value).__name__ + _described(list(vars(value).values()))
    return repr(value)


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
