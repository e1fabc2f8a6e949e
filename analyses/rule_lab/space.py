"""The settings that `tune` may change, and the variants that they make."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, product
from typing import TypeVar

from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab.axes import Variant
from dominolab.analyses.rule_lab.handicaps import HandicapRange
from dominolab.sim.errors import InputError
from dominolab.sim.inputs.table_sizes import size_and_setting

Item = TypeVar("Item")


@dataclass(frozen=True)
class Lists:
    """All the lists of a length whose items lie in a range, counted without making them."""

    items: range
    length: int
    rising: bool

    def size(self) -> int:
        choices = len(self.items)
        return math.comb(choices + self.length - 1, self.length) if self.rising else int(choices**self.length)

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        if self.rising:
            return combinations_with_replacement(self.items, self.length)
        return product(self.items, repeat=self.length)


Values = list[object] | Lists


@dataclass(frozen=True)
class Space:
    """A setting for one size of table does not bear on another size, so such settings are searched side by side."""

    axes: Mapping[str, Values]  # the values that are played
    handicaps: Mapping[int, tuple[str, HandicapRange]]  # by size: the setting to find from the scores, and its range
    equivalent: int = 0  # handicaps that were left out, since they only add the same points for everyone to another

    def size(self) -> int:
        """The number of variants, with any that contradict themselves."""
        sizes = {size_and_setting(name)[0] for name in self.axes} - {None}
        return _count(settings_at(self.axes, None)) * max([1, *(_count(settings_at(self.axes, n)) for n in sizes)])

    def variants(self, questions: Sequence[Question]) -> list[Variant]:
        """Those that can be played at every size. Each value for one size is in at least one of them."""
        variants: list[Variant] = []
        refusals: list[InputError] = []
        for shared in every_combination(settings_at(self.axes, None)):
            by_size = [list(self._playable(question, shared, refusals)) for question in questions]
            if all(by_size):
                variants += [shared | {name: own[name] for own in row for name in own} for row in side_by_side(by_size)]
        if not variants:
            raise InputError(f"No settings in the space can be played. {refusals[0]}")
        return variants

    def _playable(self, question: Question, shared: Variant, refusals: list[InputError]) -> Iterator[Variant]:
        for own in every_combination(settings_at(self.axes, len(question.players))):
            try:
                question.changed(shared | own).setup()
                yield own
            except InputError as error:
                refusals.append(error)


def settings_at(named: Mapping[str, Item], seats: int | None) -> dict[str, Item]:
    """The entries for only one size of table; or, with None, those for every size."""
    return {name: value for name, value in named.items() if size_and_setting(name)[0] == seats}


def every_combination(axes: Mapping[str, Values]) -> Iterable[Variant]:
    return (dict(zip(axes, values, strict=True)) for values in product(*axes.values()))


def side_by_side(lists: Sequence[Sequence[Item]]) -> list[list[Item]]:
    """Like `zip`, but each shorter list is stretched evenly, so that the first third of one meets that of another."""
    longest = max(map(len, lists))
    return [[each[place * len(each) // longest] for each in lists] for place in range(longest)]


def _count(axes: Mapping[str, Values]) -> int:
    return math.prod(values.size() if isinstance(values, Lists) else len(values) for values in axes.values())
