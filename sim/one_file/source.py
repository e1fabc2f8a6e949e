"""The text that a game's class was written in."""

import ast
import linecache
from dataclasses import dataclass
from types import CodeType

from dominolab.sim.errors import InputError
from dominolab.sim.user_code.files import Module
from dominolab.sim.user_code.generators import definition_in


@dataclass(frozen=True)
class GameSource:
    modules: tuple[Module, ...] = ()  # none for a class that was passed from Python

    def text_of(self, path: str) -> str:
        for module in self.modules:
            if module.path == path:
                return module.text
        linecache.checkcache(path)
        return "".join(linecache.getlines(path))

    def definition_of(self, code: CodeType) -> ast.FunctionDef | None:
        return definition_in(self.text_of(code.co_filename), code)

    def mistake(self, game: type, name: str | None, cause: str) -> InputError:
        """An error at the line that declares `name` in the class `game` or a parent; or else at the class itself."""
        owner = next((each for each in game.__mro__[:-2] if name in vars(each)), game)
        path, line = vars(owner)["_written_at"]
        for node in ast.walk(ast.parse(self.text_of(path))):
            if isinstance(node, ast.ClassDef) and node.lineno == line:
                line = next((each.lineno for each in node.body if _declares(each, name)), line)
                break
        return InputError(f"{path}, line {line}: {cause}.")


def _declares(statement: ast.stmt, name: str | None) -> bool:
    match statement:
        case ast.Assign([ast.Name(declared)]) | ast.AnnAssign(ast.Name(declared)) | ast.FunctionDef(declared):
            return declared == name
    return False
