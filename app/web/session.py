"""A game that is open on the page. It is a value: each action gives a new one, so a failed action changes nothing."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from dominolab.reports.boards.turns import called
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.played.game import Moment, PlayedGame
from dominolab.sim.played.to_record import as_played_game


class Awaits(StrEnum):
    """What has to happen next."""

    MOVE = "move"  # a person's
    COMPUTER = "computer"
    HANDOVER = "handover"  # another person takes the screen
    NEXT_HAND = "next-hand"
    TILES_LEFT = "tiles-left"  # the unseen hands are turned up, in a game that is being entered
    DEAL = "deal"  # the next hand's tiles are given, likewise
    NOTHING = "nothing"


@dataclass(frozen=True, kw_only=True)
class Session(ABC):
    moments: Sequence[Moment]  # all so far, with no tile hidden. The page gets only what `seen` leaves of them
    names: Sequence[str]

    @property
    def last(self) -> Moment:
        return self.moments[-1]

    @property
    def configured(self) -> ConfiguredGame:
        return self.last.position.configured

    @property
    def who(self) -> list[str]:
        return called(self.names, self.configured.seats)

    @property
    def viewers(self) -> frozenset[int]:
        """The seats for which the page is drawn. With none, all that is known is face up."""
        return frozenset()

    def seen(self, moment: Moment) -> Moment:
        """One of the moments, as the page may show it. Hands are turned up when they are counted."""
        is_counted = moment.position.is_over and self.configured.game.compiled.notation is not None
        return moment if is_counted else replace(moment, viewers=self.viewers)

    @property
    def present(self) -> Moment:
        """The moment from which a person moves, as the page may show it."""
        return self.seen(self.last)

    def legal_moves(self) -> list[int]:
        return self.present.position.moves() if self.awaits == Awaits.MOVE else []

    @property
    def own_seat(self) -> int | None:
        """The seat whose tiles are drawn large."""
        return None if self.last.position.is_over else self.last.position.seat

    @property
    def people(self) -> list[int]:
        return list(range(self.configured.seats))

    def played(self, source: str) -> PlayedGame:
        return as_played_game(self.moments, self.names, source)

    @property
    @abstractmethod
    def awaits(self) -> Awaits: ...

    @property
    @abstractmethod
    def can_undo(self) -> bool: ...

    @abstractmethod
    def undone(self) -> "Session": ...
