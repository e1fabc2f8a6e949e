"""Everything but the seed that decides how a deal is played."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.game import Game, Usage
from dominolab.sim.core.interventions import Intervention
from dominolab.sim.core.results import CASE_COLUMN, COMMON_COLUMNS
from dominolab.sim.errors import InputError
from dominolab.sim.inputs.settings import Rules

if TYPE_CHECKING:
    from dominolab.sim.core.loop import SeatedPlayer
    from dominolab.sim.position import Position


class Seatable(Protocol):
    """What an engine needs of a player. It can be pickled, to be sent to a cluster."""

    @property
    def name(self) -> str: ...

    @property
    def pace(self) -> str:
        """A key that is equal for players that take about as long to move, so that they share one timing."""

    @property
    def reads_clues(self) -> bool:
        """Whether it may use what the moves so far reveal of the other hands."""

    def identity(self) -> dict[str, object]:
        """Everything that decides how the player plays, for telling whether stored games are its own."""

    def take_seat(self, configured: ConfiguredGame, seat: "SeatedPlayer") -> object:
        """Compile the player if need be, and fill in `seat`. Keep the result alive while `seat` is in use."""


class MoveError(Exception):
    """Why a player in plain Python gave no move. The engine adds where in the run that was."""


@runtime_checkable
class PlaysInPython(Seatable, Protocol):
    """A player that cannot take a seat in the compiled loop, so that its games go through python_engine.py."""

    def chooser(self, configured: ConfiguredGame) -> "Callable[[Position], int]":
        """A function that gives a legal move or raises MoveError. It gets the true position, and must hide the rest."""

    def seeded(self, seed: int) -> AbstractContextManager[None]:
        """Within this block, all its random numbers follow from `seed`."""

    def can_be_sent(self) -> bool:
        """Whether it can be pickled for another process."""


@dataclass(frozen=True)
class Setup:
    game: Game
    rules: Rules  # as given: `resolved` has the defaults for this number of players
    players: tuple[Seatable, ...]
    intervention: Intervention = field(default_factory=Intervention)
    attempt: int = 0  # another attempt keeps the deal and gives the strategies other random numbers

    def __post_init__(self) -> None:
        self.resolved  # noqa: B018 (refuses contradictory settings at once)
        if self.intervention.kind and self.intervention.kind not in self.game.interventions:
            raise InputError(f"{self.game.title} has no intervention '{self.intervention.kind.name.lower()}'.")

    @property
    def seats(self) -> int:
        return len(self.players)

    @property
    def sides(self) -> int:
        return self.resolved.sides(self.seats)

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def python_players(self) -> list[PlaysInPython]:
        return [player for player in self.players if isinstance(player, PlaysInPython)]

    @cached_property
    def resolved(self) -> Rules:
        return self.game.resolve(self.rules, self.seats)

    @cached_property
    def configured(self) -> ConfiguredGame:
        return ConfiguredGame(self.game, self.resolved, self.seats)

    @property
    def counts(self) -> dict[str, int]:
        return self.configured.counts

    @property
    def usages(self) -> list[Usage]:
        return self.configured.usages

    @property
    def score_parts(self) -> list[str]:
        """The per-seat columns that add up to the score, if the results have them all."""
        keys = [part.key for part in self.configured.score_parts]
        return keys if all(f"{key}_0" in self.counts for key in keys) else []

    @cached_property
    def columns(self) -> tuple[str, ...]:
        by_seat = [f"{name}_{seat}" for name in ("score", "win_share") for seat in range(self.seats)]
        case = [CASE_COLUMN] if self.intervention.kind else []
        return (*COMMON_COLUMNS, *by_seat, *self.counts, *case)

    def identity(self) -> dict[str, object]:
        """A description that is equal for two setups only if they play the same games."""
        return {
            "game": self.game.name,
            "rules_version": self.configured.version,
            "rules": self.resolved.identity(),
            "strategies": [player.identity() for player in self.players],
            "intervention": asdict(self.intervention) | {"kind": self.intervention.kind.name.lower()},
            "attempt": self.attempt,
        }
