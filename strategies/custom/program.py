"""A user's function with all that is needed to compile it, here or on a cluster."""

import linecache
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic

from dominolab.strategies.custom.code import with_helpers
from dominolab.strategies.custom.generators import needs_rewriting
from dominolab.strategies.custom.source import Mark, Source


@dataclass(frozen=True)
class Program(Generic[Mark]):
    mark: type[Mark]
    origin: Source | Mark
    texts: Mapping[str, str] = field(compare=False, repr=False)  # by path, for the functions that are rewritten

    @classmethod
    def of(cls, mark: type[Mark], origin: Source | Mark) -> "Program[Mark]":
        function = cls(mark, origin, {}).marked.function
        texts = {module.path: module.text for module in origin.modules} if isinstance(origin, Source) else {}
        for path in {each.__code__.co_filename for each in with_helpers(function) if needs_rewriting(each)} - {*texts}:
            linecache.checkcache(path)
            texts[path] = "".join(linecache.getlines(path))
        return cls(mark, origin, texts)

    @property
    def marked(self) -> Mark:
        return self.origin.marked(self.mark) if isinstance(self.origin, Source) else self.origin

    @property
    def name(self) -> str:
        return self.origin.function if isinstance(self.origin, Source) else self.origin.function.__name__
