"""Everything but the seed that decides how a deal is played."""

from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any, Protocol

from dominolab.sim.core.game import Game
from dominolab.sim.core.interventions import Intervention
from dominolab.sim.core.results import CASE_COLUMN, COMMON_COLUMNS
from dominolab.sim.games.register import GAMES
from dominolab.sim.inputs.settings import Rules


class Player(Protocol):
    """A strategy with its parameters. It can be pickled, to be sent to a cluster."""

    @property
    def name(self) -> str: ...

    @property
    def pace(self) -> str:
        """Equal for players that take about as long to move."""

    def identity(self) -> dict[str, Any]:
        """All that decides how it plays."""

    def take_seat(self, mind: Any, seats: int) -> None:
        """Compile if need be, and fill in a `Mind`."""

    def explain(self, error: Exception, view: Any, mind: Any) -> str:
        """Say where and why its compiled code raised an exception."""


@dataclass(frozen=True)
class Setup:
    game_name: str
    rules: Rules  # as given: `resolved` has the defaults for this number of players
    players: tuple[Player, ...]
    intervention: Intervention = field(default_factory=Intervention)
    attempt: int = 0  # another attempt keeps the deal and gives the strategies other random numbers

    def __post_init__(self) -> None:
        self.resolved  # noqa: B018 (refuses contradictory settings at once)

    @property
    def game(self) -> Game:
        return GAMES[self.game_name]

    @property
    def seats(self) -> int:
        return len(self.players)

    @property
    def sides(self) -> int:
        return self.resolved.sides(self.seats)

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @cached_property
    def resolved(self) -> Rules:
        return self.game.resolve(self.rules, self.seats)

    @cached_property
    def counts(self) -> dict[str, int]:
        return self.game.counts(self.resolved, self.seats)

    @cached_property
    def columns(self) -> tuple[str, ...]:
        by_seat = [f"{name}_{seat}" for name in ("score", "win_share") for seat in range(self.seats)]
        return (*COMMON_COLUMNS, *by_seat, *self.counts, *[CASE_COLUMN] * bool(self.intervention.kind))

    def identity(self) -> dict[str, Any]:
        """Equal for two setups only if they play the same games."""
        return {
            "game": self.game_name,
            "rules_version": self.game.version,
            "rules": self.resolved.as_json(),
            "strategies": [player.identity() for player in self.players],
            "intervention": asdict(self.intervention) | {"kind": self.intervention.kind.name.lower()},
            "attempt": self.attempt,
        }
