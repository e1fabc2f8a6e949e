"""How a public `Position` came about. It is small, so that pushing a move stays quick."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.errors import InputError

if TYPE_CHECKING:  # these load Numba, so the methods import them late
    from dominolab.sim.played.game import Moment, PlayedGame


class Dealt(NamedTuple):
    configured: ConfiguredGame
    seed: int
    number: int  # the game's index in its run


class ReadGame(NamedTuple):
    played: "PlayedGame"
    turn: int | None = None
    after_take: bool = False


class Sampled(NamedTuple):
    seed: int


@dataclass(frozen=True)
class Past:
    start: Dealt | ReadGame
    events: tuple[int | Sampled, ...] = ()  # a number is a move

    @classmethod
    def dealt(cls, configured: ConfiguredGame, seed: int, index: int) -> "Past":
        return cls(Dealt(configured, seed, index))

    def then(self, *events: int | Sampled) -> "Past":
        return Past(self.start, self.events + events)

    @property
    def dealt_by(self) -> tuple[int, int] | None:
        """The seed and the index that give the game's tiles, if they still do."""
        if any(isinstance(event, Sampled) for event in self.events):
            return None
        return (self.start.seed, self.start.number) if isinstance(self.start, Dealt) else self.start.played.dealt_by

    def first_moment(self) -> "Moment":
        """The one before the `events`."""
        from dominolab.sim.played.game import Moment
        from dominolab.sim.position import Position

        if isinstance(self.start, Dealt):
            return Moment(Position.dealt(*self.start), None)
        return self.start.played.at(self.start.turn, self.start.after_take)

    def moments(self) -> list["Moment"]:
        """Every moment from the first deal on."""
        from dominolab.sim.played.game import Moment
        from dominolab.sim.played.resampling import leading_to
        from dominolab.sim.played.to_record import by_hand

        moments = self._moments_before_the_events()
        for event in self.events:
            position = moments[-1].position.copy()
            if isinstance(event, Sampled):
                game = position.configured.game
                if game.compiled.notation is None:
                    raise InputError(f"A game of {game.title} is recorded by its seed, which a sampled one has lost.")
                hand = by_hand(moments)[-1]
                moments[-len(hand) :] = leading_to(position.sampled(event.seed), hand)
                continue
            position.push_in_hand(event)
            moments.append(Moment(position.copy(), None, unseen_draws=moments[-1].unseen_draws))
            if position.next_hand():
                moments.append(Moment(position, None))
        return moments

    def _moments_before_the_events(self) -> list["Moment"]:
        first = self.first_moment()
        moments = []
        for moment in self.start.played.moments() if isinstance(self.start, ReadGame) else ():
            if _place_of(moment) == _place_of(first):
                break
            moments.append(moment)
        return [*moments, first]


def _place_of(moment: "Moment") -> tuple[int, int]:
    return moment.position.view.hands_dealt, len(moment.position.history)
