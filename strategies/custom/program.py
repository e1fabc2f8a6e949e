"""A user's function with all that is needed to compile it, here or on a cluster."""

import ast
import linecache
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import CodeType
from typing import Generic

from dominolab.sim.errors import StrategyError
from dominolab.sim.inputs.custom import HASH_VERSION
from dominolab.sim.user_code.generators import definition_in, needs_rewriting
from dominolab.sim.user_code.snapshot import Snapshot, take_snapshot
from dominolab.strategies.custom.code import file_and_line
from dominolab.strategies.custom.marks import Marked, Rule
from dominolab.strategies.custom.source import Mark, Source
from dominolab.strategies.player import short_hash


def _snapshot_of(marked: Marked) -> Snapshot:
    return take_snapshot(marked.function, defaults_are_settings=isinstance(marked, Rule))


@dataclass(frozen=True)
class Program(Generic[Mark]):
    mark: type[Mark]
    origin: Source | Mark
    description: str = field(repr=False)  # the snapshot's
    texts: Mapping[str, str] = field(compare=False, repr=False)  # by path, for the functions that are rewritten

    @classmethod
    def of(cls, mark: type[Mark], origin: Source | Mark) -> "Program[Mark]":
        """A program with the present values of all that the function uses. Changing them later does not affect it."""
        snapshot = _snapshot_of(origin.marked(mark) if isinstance(origin, Source) else origin)
        texts = {module.path: module.text for module in origin.modules} if isinstance(origin, Source) else {}
        for path in {each.code.co_filename for each in snapshot.definitions if needs_rewriting(each.code)} - {*texts}:
            linecache.checkcache(path)
            texts[path] = "".join(linecache.getlines(path))
        program = cls(mark, origin, snapshot.description, texts)
        vars(program)["snapshot"] = snapshot
        return program

    @cached_property
    def snapshot(self) -> Snapshot:
        """The frozen function. Code cannot be pickled, so another process takes it again, and must get the same."""
        snapshot = _snapshot_of(self.marked)
        if snapshot.description != self.description:
            raise StrategyError(
                f"{file_and_line(self.marked.function)}: this uses other values or helpers here than in the process "
                "that sent it. Write its constants into the file."
            )
        return snapshot

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "snapshot"}

    def definition_of(self, code: CodeType) -> ast.FunctionDef | None:
        return definition_in(self.texts.get(code.co_filename, ""), code)

    def code_hash(self, *shape: str) -> str:
        """A hash of all that is compiled, and of `shape`: for a rule, its game, its kind and its parameters."""
        return HASH_VERSION + short_hash(repr((self.description, shape)).encode())

    @property
    def marked(self) -> Mark:
        return self.origin.marked(self.mark) if isinstance(self.origin, Source) else self.origin

    @property
    def name(self) -> str:
        return self.origin.function if isinstance(self.origin, Source) else self.origin.function.__name__
