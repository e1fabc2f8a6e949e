"""A game in progress, for Python: its moves, what a seat knows, and why a move scored."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Self

from dominolab.sim.core import streams
from dominolab.sim.core.arena import Arena
from dominolab.sim.core.moves import MoveList
from dominolab.sim.core.parts import Mechanics, Sampler
from dominolab.sim.core.referee import list_allowed, move_in_hand
from dominolab.sim.core.table import Table, World
from dominolab.sim.core.words import Deal, MoveWords
from dominolab.sim.errors import InputError
from dominolab.sim.native.jit import kernel
from dominolab.sim.native.pointers import copy_record


class Scored(NamedTuple):
    """One part of what a move did to one seat's score."""

    seat: int
    part: str
    label: str
    points: int


@dataclass(frozen=True)
class _Kernels:
    deal: Callable[[World, int, int], None]
    list_moves: Callable[[World, MoveList], int]
    move: Callable[[World, int], bool]
    next_hand: Callable[[World], None]
    winners: Callable[[World], int]
    copy: Callable[[World, World], None]
    sample: Callable[[World, World, int], None]
    nothing_hidden: Callable[[World], bool]


@cache
def _kernels(game: Mechanics, sampler: Sampler) -> _Kernels:
    @kernel
    def deal(state: World, seed: int, index: int) -> None:
        streams.start(state.stream, streams.game_key(seed, index), streams.DEAL, 0)
        game.deal(state)

    @kernel
    def list_moves(state: World, listed: MoveList) -> int:
        """Gives the number of placements among them."""
        list_allowed(game, state.seen, listed)
        placements = 0
        for index in range(listed.count):
            placements += game.is_placement(listed.moves[index])
        return placements

    @kernel
    def move(state: World, chosen: int) -> bool:
        return move_in_hand(game, state, chosen)

    @kernel
    def next_hand(state: World) -> None:
        game.next_hand(state)

    @kernel
    def winners(state: World) -> int:
        return game.winners(state.seen)

    @kernel
    def sample(source: World, target: World, seed: int) -> None:
        streams.start(target.stream, seed, streams.DEAL, 0)
        sampler.sample_world(source.seen, target)

    @kernel
    def nothing_hidden(state: World) -> bool:
        return sampler.nothing_hidden(state.seen)

    return _Kernels(deal, list_moves, move, next_hand, winners, _copy, sample, nothing_hidden)


@kernel
def _copy(source: World, target: World) -> None:
    copy_record(target, source)


class Position:
    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self.state = arena.new_state()
        self.view: Table = self.state.seen
        self._notation = arena.game.parts.notation
        self._kernels = _kernels(arena.game.parts.mechanics, arena.game.parts.sampler)
        self._listed = MoveList.new()

    @classmethod
    def dealt(cls, arena: Arena, seed: int, index: int = 0) -> Self:
        """The start of a game of a run."""
        position = cls(arena)
        position._kernels.deal(position.state, streams.signed(seed), index)
        return position

    def copy(self) -> "Position":
        twin = Position(self.arena)
        self._kernels.copy(self.state, twin.state)
        return twin

    def sampled(self, seed: int) -> "Position":
        """A copy in which the tiles that the seat to move cannot see are dealt again, keeping all that it has seen."""
        twin = self.copy()
        self._kernels.sample(self.state, twin.state, streams.signed(seed))
        return twin

    @property
    def seat(self) -> int:
        return int(self.view.seat)

    @property
    def turn(self) -> int:
        """The turns finished."""
        return int(self.view.turn)

    @property
    def is_over(self) -> bool:
        return bool(self.view.over)

    def nothing_hidden(self) -> bool:
        """Whether the seat to move can tell where every tile is."""
        return self._kernels.nothing_hidden(self.state)

    def moves(self) -> list[int]:
        """The distinct legal moves."""
        self._kernels.list_moves(self.state, self._listed)
        return [] if self.is_over else [int(move) for move in self._listed.moves[: self._listed.count]]

    def choices(self) -> int:
        """How many of them place a tile."""
        return self._kernels.list_moves(self.state, self._listed)

    def describe(self, move: int) -> MoveWords:
        """A move of this position, in the words of a game record."""
        return self._notation.describe_move(self.view, move)

    def describe_deal(self) -> Deal:
        """The hands and the pile as they are now, in the words of a game record."""
        return self._notation.describe_deal(self.state)

    def push(self, move: int) -> list[Scored]:
        """Make a move, and say what it scored. In a match, the next hand is then dealt if this one is over."""
        before = self.score_parts()
        if self.is_over or not self._kernels.move(self.state, move):
            raise InputError(f"{self.describe(move)} is not a legal move here.")
        after = self.score_parts()
        if self.is_over:
            self._kernels.next_hand(self.state)
        return [
            now._replace(points=now.points - then.points)
            for then, now in zip(before, after, strict=True)
            if now != then
        ]

    def scores(self) -> list[int]:
        return [int(score) for score in self.view.scores[: self.view.players]]

    def score_parts(self) -> list[Scored]:
        """Every part of every seat's score so far."""
        counts, seats = self.state.counts, range(self.arena.seats)
        return [
            Scored(seat, part.key, part.label, int(counts[part.place + seat]))
            for seat in seats
            for part in self.arena.score_parts
        ]

    def winners(self) -> list[int]:
        mask = self._kernels.winners(self.state)
        return [seat for seat in range(self.view.players) if (mask >> seat) & 1]
