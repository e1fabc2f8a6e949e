"""A strategy or a custom rule, named by its file and its function."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from dominolab.sim.errors import InputError, unknown
from dominolab.sim.user_code.files import Module, read_modules, run_modules
from dominolab.strategies.custom.marks import Marked

Mark = TypeVar("Mark", bound=Marked)


@dataclass(frozen=True)
class Source:
    modules: tuple[Module, ...] = field(repr=False)  # the named file comes first
    function: str

    @classmethod
    def read(cls, path: Path, function: str) -> "Source":
        return cls(read_modules(path), function)

    @property
    def path(self) -> str:
        return self.modules[0].path

    def marked(self, mark: type[Mark]) -> Mark:
        """Run the file, unless that was done already, and give the function."""
        names = vars(run_modules(self.modules))
        noun = mark.__name__.lower()
        marked = {name: value for name, value in names.items() if isinstance(value, mark)}
        if self.function in marked:
            return marked[self.function]
        if isinstance(other := names.get(self.function), Marked):
            raise InputError(
                f"{self.path}: {self.function} is a {type(other).__name__.lower()}, not a {noun}. "
                "A rule goes after --with, and a strategy after --players."
            )
        if self.function in names:
            raise InputError(f"{self.path}: put {mark.usage} on the line above `def {self.function}`.")
        if not marked:
            raise InputError(f"{self.path} has no {noun}. Put {mark.usage} on the line above the function.")
        raise unknown(f"{noun} in {self.path}:", self.function, marked)
