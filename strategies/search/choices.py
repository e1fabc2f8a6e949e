"""Following a game of a run move by move, to see how each player rated its moves."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from dominolab.sim.core import loop
from dominolab.sim.core.compiled_game import Mechanics
from dominolab.sim.core.custom import note_gains
from dominolab.sim.core.moves import MoveList
from dominolab.sim.core.referee import list_allowed
from dominolab.sim.core.state import BaseView
from dominolab.sim.core.streams import Stream, chance
from dominolab.sim.native.jit import kernel
from dominolab.sim.position import Position
from dominolab.sim.running.engine import Engine
from dominolab.sim.running.stepwise import next_move, start_streams
from dominolab.strategies.parts.compiled_features import Describer
from dominolab.strategies.parts.features import Features
from dominolab.strategies.parts.player_support import PlayerSupport


@dataclass(frozen=True)
class Choice:
    position: Position  # a copy, as the player met it
    seed: int  # makes a player's code draw the random numbers that it drew here
    move: int
    is_by_noise: bool  # the player's `noise` replaced its choice with a random move


def choices(engine: Engine, index: int) -> Iterator[Choice]:
    """Every decision of one game of a run."""
    position = Position.dealt(engine.setup.configured, engine.seed, index)
    batch = engine.batch
    stream = Stream.new()
    batch.index = index
    start_streams(batch, position.configured.new_state())
    while not position.is_over:
        before = position.copy()
        is_by_noise = _will_move_by_noise(batch.seats[position.seat], stream)
        move = next_move(batch, position.state)
        yield Choice(before, int(stream.position) % 2**64, move, is_by_noise)
        position.advance(move)
        position.next_hand()


def features_of(position: Position, move: int) -> dict[str, float]:
    """What `tuned` could weigh about a legal move. Its points leave out those of custom rules."""
    game = position.configured.game
    compiled_features = game.capability(PlayerSupport).compiled_features
    features = compiled_features.features.new()
    _compile_describing(game.compiled.mechanics, compiled_features.describer)(position.view, move, features)
    return {name: float(getattr(features, name)) for name in compiled_features.features.dtype.names or ()}


def points_by_move(position: Position) -> dict[int, float]:
    """What each legal move earns at once, with the points of custom rules."""
    listed = MoveList.new()
    _compile_scoring(position.configured.game.compiled.mechanics)(position.view, listed)
    return {int(listed.moves[index]): float(listed.values[index]) for index in range(listed.count)}


@cache
def _compile_scoring(game: Mechanics) -> Callable[[BaseView, MoveList], None]:
    @kernel
    def score(view: BaseView, listed: MoveList) -> None:
        list_allowed(game, view, listed)
        if view.custom:
            note_gains(view, listed)
        for index in range(listed.count):
            gain = listed.values[index] if view.custom else 0
            listed.values[index] = game.points_of(view, listed.moves[index]) + gain

    return score


@kernel
def _will_move_by_noise(seat: loop.SeatedPlayer, stream: Stream) -> bool:
    """Whether `noise` is about to make the seat move at random.

    The seat's own stream is untouched. `stream` is left in the state from which its player will then draw.
    """
    stream.position = seat.stream.position
    return seat.noise > 0 and chance(stream, seat.noise)


@cache
def _compile_describing(game: Mechanics, describer: Describer) -> Callable[[BaseView, int, Features], None]:
    @kernel
    def describe(view: BaseView, move: int, features: Features) -> None:
        describer.describe(view, describer.context_of(view), game.scored(view, move), features)

    return describe
