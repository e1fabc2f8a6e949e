"""A user's Python file, with the modules beside it that it imports.

Their text is read once and travels with the code, so a cluster's workers need no copy of the files. The modules stay
out of `sys.modules`, so two folders may each have a `helpers.py`, and an edit counts at the next reading.
"""

import ast
import builtins
import os
import traceback
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from dominolab.sim.errors import InputError, StrategyError
from dominolab.sim.inputs.textfiles import read_bytes

MAIN = "dominolab_user_code"
_ONE_FILE_NAMES = (
    "ALL NOBODY OWNER TILE Domino Grid Number PerSeat Setting Several TileGame Tiles dominoes heuristic move"
)
_MODULE_OF = {"rule": "dominolab", "strategy": "dominolab"} | dict.fromkeys(
    _ONE_FILE_NAMES.split(), "dominolab.one_file"
)


class Module(NamedTuple):
    name: str
    path: str
    text: str

    @property
    def package(self) -> str:
        return self.name if Path(self.path).name == "__init__.py" else self.name.rpartition(".")[0]


def read_modules(path: Path) -> tuple[Module, ...]:
    """The file at `path`, followed by the modules beside it that it imports."""
    modules = [Module(MAIN, str(path), _read_python(path))]
    for module in modules:
        for name in _imported_by(module):
            if all(name != known.name for known in modules) and (found := _find(name, path.parent)):
                modules.append(found)
    return tuple(modules)


def _read_python(path: Path) -> str:
    """A file's text, decoded as Python would: as UTF-8, unless a `coding` comment names another encoding."""
    content = read_bytes(path)
    try:
        return decode_source(content)
    except (SyntaxError, UnicodeError, LookupError) as error:
        line = content.count(b"\n", 0, error.start) + 1 if isinstance(error, UnicodeDecodeError) else 1
        raise InputError(f"{path}, line {line}: Python cannot read this file's encoding. Save it as UTF-8.") from None


def _absolute(name: str, level: int, package: str) -> str:
    parents = package.split(".")[: package.count(".") + 2 - level] if level else []
    return ".".join(filter(None, [*parents, name]))


def _imported_by(module: Module) -> Iterator[str]:
    """Every name that might be a module that this one imports, with the packages above it."""
    try:
        tree = ast.parse(module.text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return  # running it gives the message
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            base = _absolute(node.module or "", node.level, module.package) if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                parts = f"{base}.{alias.name}".strip(".").split(".")
                yield from (".".join(parts[: depth + 1]) for depth in range(len(parts)))


def _find(name: str, folder: Path) -> Module | None:
    place = folder.joinpath(*name.split("."))
    for path in (place / "__init__.py", place.with_name(f"{place.name}.py")):
        if os.path.isfile(path) and name.partition(".")[0] != "dominolab":  # noqa: PTH113 (Path.is_file can raise)
            return Module(name, str(path), _read_python(path))
    return None


class _Importer:
    """Stands in for `__import__` in a user's modules."""

    def __init__(self, modules: Sequence[Module]) -> None:
        self.known = {module.name: module for module in modules}
        self.loaded: dict[str, ModuleType] = {}

    def is_own(self, name: str) -> bool:
        return any(f"{known}.".startswith(f"{name}.") for known in self.known)

    def load(self, name: str) -> ModuleType:
        parent, _, child = name.rpartition(".")
        package = self.load(parent) if parent else None
        if name not in self.loaded:
            self.loaded[name] = module = ModuleType(name)
            if source := self.known.get(name):  # else it is a folder with no __init__.py
                vars(module).update(
                    __file__=source.path, __package__=source.package, __builtins__=vars(builtins) | {"__import__": self}
                )
                exec(compile(source.text, source.path, "exec"), vars(module))
            if package:
                setattr(package, child, module)
        return self.loaded[name]

    def __call__(
        self,
        name: str,
        globals: Mapping[str, str] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        full_name = _absolute(name, level, (globals or {}).get("__package__") or "")
        if not self.is_own(full_name):
            return builtins.__import__(name, globals, locals, fromlist, level)
        module = self.load(full_name)
        for inner in filter(self.is_own, (f"{full_name}.{each}" for each in fromlist or ())):
            self.load(inner)
        return module if fromlist else self.load(full_name.partition(".")[0])


@cache
def run_modules(modules: tuple[Module, ...]) -> ModuleType:
    """Run the first of `modules`, unless that was done already."""
    try:
        return _Importer(modules).load(MAIN)
    except (Exception, SystemExit) as error:
        raise StrategyError(_located(error, [module.path for module in modules])) from None


def _located(error: BaseException, paths: list[str]) -> str:
    frames = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        frames.append((error.filename or "", error.lineno))
    path, line = next((frame for frame in reversed(frames) if frame[0] in paths), (paths[0], 1))
    if isinstance(error, InputError):
        return f"{path}, line {line}: {error}"
    module = _MODULE_OF.get(error.name or "") if isinstance(error, NameError) else None
    hint = f". Start the file with: from {module} import {getattr(error, 'name', '')}" if module else ""
    return f"{path}, line {line}: {type(error).__name__}: {getattr(error, 'msg', error)}{hint}"
