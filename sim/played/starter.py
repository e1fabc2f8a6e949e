"""What it shows of the unseen tiles that, in Euronimoes, the holder of the heaviest tile starts.

The rule is about the tiles as dealt. A tile played after a blind draw may have been dealt or drawn, so each seat has
several possible pasts. A case is one past for every seat, with the pips of the starter's heaviest tile.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, islice, product
from math import perm, prod
from random import Random
from typing import NamedTuple, cast

from dominolab.sim.core.arena import Arena
from dominolab.sim.core.dominoes import number_of
from dominolab.sim.core.sights import Faces, Flow
from dominolab.sim.core.table import World
from dominolab.sim.games.euronimoes.rules import EuronimoesRules
from dominolab.sim.games.euronimoes.state import State
from dominolab.sim.position import Position

Row = Sequence[Faces | None]  # None is a tile that was not seen
Pasts = dict[tuple[int, int], float]  # chances, by the dealt tiles still unseen and the most pips on a seen one


class Seat(NamedTuple):
    dealt: Row
    moves: Sequence[Flow]  # an empty one is a draw that was not seen
    held: Row


class _Case(NamedTuple):
    heaviest: int  # pips
    left: tuple[int, ...]  # by seat: the dealt tiles that it holds unseen
    has_shown: tuple[bool, ...]  # by seat: whether a dealt tile that was seen has so many pips


def heaviest_starts(arena: Arena) -> bool:
    return isinstance(arena.rules, EuronimoesRules) and arena.rules.starter == "heaviest_tile"


def _pips(tile: Faces) -> int:
    return sum(map(int, tile))


def _pasts(seat: Seat) -> Pasts:
    known, unseen = Counter(filter(None, seat.dealt)), seat.dealt.count(None)
    pasts = {(unseen, max(map(_pips, known), default=-1)): 1.0}
    for played, bought, drawn in (*seat.moves, *(Flow(played=tile) for tile in seat.held if tile)):
        if taken := bought or drawn:
            known[taken] += 1
        elif not played:
            unseen += 1
        elif known[played]:
            known[played] -= 1
        else:
            pasts, unseen = _after_showing(pasts, _pips(played), unseen), unseen - 1
    return pasts


def _after_showing(pasts: Pasts, pips: int, unseen: int) -> Pasts:
    """The tile is as likely to have been any of the unseen ones in the hand."""
    after: Pasts = defaultdict(float)
    for (left, most), chance in pasts.items():
        if left:
            after[left - 1, max(most, pips)] += chance * left / unseen
        if left < unseen:
            after[left, most] += chance * (unseen - left) / unseen
    return after


def _no_heavier(pasts: Pasts, heaviest: int) -> list[tuple[int, bool, float]]:
    merged: dict[tuple[int, bool], float] = defaultdict(float)
    for (left, most), chance in pasts.items():
        if most <= heaviest:
            merged[left, most == heaviest] += chance
    return [(*past, chance) for past, chance in merged.items()]


class Deals:
    """The ways in which the unseen tiles can lie, given that the first seat was dealt the heaviest tile."""

    def __init__(self, seats: Sequence[Seat], unseen: Sequence[Faces]) -> None:
        self._pasts, self._needs = list(map(_pasts, seats)), [seat.held.count(None) for seat in seats]
        self._pips = {number_of(tile): _pips(tile) for tile in unseen}
        self._pool = sorted(map(number_of, unseen))

    def exist(self) -> bool:
        return any(self._cases())

    def _cases(self) -> Iterator[tuple[_Case, float]]:
        """With their weights, before the lot that settles a tie."""
        pips = [self._pips[tile] for tile in self._pool]
        for heaviest in sorted({*pips, *(most for _, most in self._pasts[0])}):
            light, equal = sum(each <= heaviest for each in pips), pips.count(heaviest)
            for pasts in product(*(_no_heavier(each, heaviest) for each in self._pasts)):
                left, has_shown, chances = zip(*pasts, strict=True)
                if has_shown[0]:
                    ways = perm(light, sum(left))
                else:  # one of the starter's unseen tiles is the heaviest
                    ways = left[0] * equal and left[0] * equal * perm(light - 1, sum(left) - 1)
                if ways:
                    yield _Case(heaviest, left, has_shown), prod(chances) * ways / perm(len(pips), sum(left))

    @cached_property
    def _lottery(self) -> tuple[Sequence[_Case], list[float]]:
        cases, weights = zip(*self._cases(), strict=True)
        return cases, list(accumulate(weights))

    def pick(self, chance: Random) -> list[list[int]]:
        """The numbers of each seat's unseen tiles, and lastly of the pile's. Each way comes as often as it is dealt."""
        while (hands := self._try_dealt_tiles(chance)) is None:
            pass
        rest = list(self._pool)
        for hand in hands:
            for tile in hand:
                rest.remove(tile)
        chance.shuffle(rest)
        for hand, needs in zip(hands, self._needs, strict=True):
            hand += [rest.pop() for _ in range(needs - len(hand))]
        return [*hands, rest]

    def _try_dealt_tiles(self, chance: Random) -> list[list[int]] | None:
        cases, weights = self._lottery
        ((heaviest, left, has_shown),) = chance.choices(cases, cum_weights=weights)
        light = [tile for tile in self._pool if self._pips[tile] <= heaviest]
        first = [] if has_shown[0] else [chance.choice([tile for tile in light if self._pips[tile] == heaviest])]
        if first:
            light.remove(first[0])
        tiles = iter(first + chance.sample(light, sum(left) - len(first)))
        hands = [list(islice(tiles, count)) for count in left]
        equals = [sum(self._pips[tile] == heaviest for tile in hand) for hand in hands]
        tied = sum(bool(count) or shown for count, shown in zip(equals, has_shown, strict=True))
        # The starter won the lot. And a hand with two such tiles comes up twice as often, with either of them first.
        return hands if chance.random() * tied * (equals[0] if first else 1) < 1 else None


class Dealer:
    """Numbered worlds for the seat to move. The history must name only the draws that this seat saw."""

    def __init__(self, position: Position, seed: int) -> None:
        self._seed, self._worlds = seed, dict[int, list[list[int]]]()
        hands, whole = position.seen_by(position.seat).hands, position.describe_deal()
        dealt = [None] * position.arena.game.parts.notation.deal_sizes(position.arena.rules)[0]
        moves = [[step.flow for step in position.history if step.seat == seat] for seat in range(len(hands))]
        unseen = Counter[Faces](tuple(tile) for row in (*whole["hands"], whole["pile"]) for tile in row)
        unseen.subtract(tile for hand in hands for tile in hand if tile)
        self._seen = [[number_of(tile) for tile in hand if tile] for hand in hands]
        self.deals = Deals([Seat(dealt, *seat) for seat in zip(moves, hands, strict=True)], list(unseen.elements()))

    def __call__(self, world: World, number: int) -> None:
        """Lay out the unseen tiles in a copy of the position."""
        if number not in self._worlds:
            self._worlds[number] = self.deals.pick(Random(f"{self._seed} {number}"))
        state, (*hands, pile) = cast(State, world), self._worlds[number]
        for row, seen, unseen in zip(state.hands, self._seen, hands, strict=False):
            row[: len(seen) + len(unseen)] = seen + unseen
        tiles = state.seen.rules.tiles
        state.deck[tiles - len(pile) : tiles] = pile


def dealer_for(position: Position, seed: int) -> Dealer | None:
    """None if the rule shows nothing, as when a record plainly did not keep to it."""
    if not heaviest_starts(position.arena) or position.nothing_hidden():
        return None
    dealer = Dealer(position, seed)
    return dealer if dealer.deals.exist() else None
