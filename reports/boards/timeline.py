"""When each thing is in view, so that a page can hold it once instead of once for every turn."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

Item = TypeVar("Item", bound=Hashable)


@dataclass
class Span(Generic[Item]):
    item: Item
    first: int
    last: int


def spans(turns: Iterable[Iterable[Item]], first_turn: int = 0) -> list[Span[Item]]:
    """Each unbroken run of turns for which an item is in view, in order of arrival.

    `turns` gives the items in view on each turn. Each copy of an item gets a span of its own.
    """
    found: list[Span[Item]] = []
    in_view: dict[tuple[Item, int], Span[Item]] = {}
    for turn, items in enumerate(turns, first_turn):
        before = in_view
        in_view = {}
        for item, copies in Counter(items).items():
            for copy in range(copies):
                span = before.get((item, copy))
                if span is None:
                    found.append(span := Span(item, turn, turn))
                span.last = turn
                in_view[item, copy] = span
    return found
