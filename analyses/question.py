"""What a user asks about: a game, its rules, the players, a seed and a size, all checked."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from dominolab.sim.core.game import Changes, Game
from dominolab.sim.core.interventions import Intervention, InterventionKind
from dominolab.sim.errors import InputError, quoted
from dominolab.sim.inputs.custom import CustomRule
from dominolab.sim.inputs.settings import Rules
from dominolab.sim.inputs.values import large_count, whole_number
from dominolab.sim.running.setup import Setup
from dominolab.strategies.names import Players, find_player, find_players
from dominolab.strategies.player import Player

MAX_GAMES = 10**10
MAX_SEED = 2**64 - 1
MAX_JOBS = 1024


def checked(what: str, value: object, low: int, high: int) -> int:
    try:
        number = whole_number(value) if what == "seed" else large_count(value)
    except ValueError as error:
        raise InputError(f"{what} {error}.") from None
    if not low <= number <= high:
        raise InputError(f"{what} must be from {low:,} to {high:,}, not {quoted(value)}.")
    return number


def fresh_seed(seed: int, purpose: str) -> int:
    """A seed whose deals have nothing to do with those of the given one."""
    return int.from_bytes(hashlib.sha256(f"{purpose} {seed}".encode()).digest()[:8])


@dataclass(frozen=True)
class Question:
    game: Game
    rules: Rules
    players: tuple[Player, ...]
    seed: int
    deals: int

    @classmethod
    def of(
        cls,
        game: Game,
        players: Players | None,
        rules: str | Path,
        settings: Changes | None,
        games: int | str | None,
        seed: int | str,
        default_player: str = "greedy",
        custom: Sequence[CustomRule] = (),
    ) -> "Question":
        loaded = game.load_rules(rules, settings, custom)
        deals = checked("games", game.usual_deals if games is None else games, 1, MAX_GAMES)
        seed = checked("seed", seed, 0, MAX_SEED)
        if players is None:
            players = [default_player] * game.seat_counts(loaded)[0]
        return cls(game, loaded, find_players(game, players), seed, deals)

    def setup(self) -> Setup:
        return Setup(self.game, self.rules.at_size(len(self.players)), self.players)

    @property
    def are_alike(self) -> bool:
        """Whether the same player sits in every seat."""
        return len(set(self.players)) == 1

    @property
    def is_match(self) -> bool:
        """Whether a game may take several hands."""
        return self.rules.at_size(len(self.players)).is_match()

    @property
    def fair_share(self) -> float:
        """Of the wins, for one side."""
        return 1 / self.setup().sides

    def seated(self, players: Sequence[Player]) -> "Question":
        return replace(self, players=tuple(players))

    def changed(self, settings: Changes) -> "Question":
        return replace(self, rules=self.rules.changed(settings))

    def sized(self, deals: float) -> "Question":
        return replace(self, deals=max(int(deals), 1))

    def reseeded(self, purpose: str) -> "Question":
        return replace(self, seed=fresh_seed(self.seed, purpose))

    def all_playing(self, player: Player, seats: int | None = None) -> "Question":
        return self.seated([player] * (seats or len(self.players)))

    def intervening(self, kind: InterventionKind, seat: int = 0, turn: int = 0, amount: int = 0) -> Setup:
        return replace(self.setup(), intervention=Intervention(kind, seat, turn, amount))

    def player(self, name: str) -> Player:
        return find_player(self.game, name)

    def challenges(self, challenger: Player, field: Player) -> list[Setup]:
        """One setup for each side: the challenger sits there, with the field in the other seats."""
        seats = range(len(self.players))
        sides = self.setup().sides
        return [
            self.seated([challenger if seat % sides == side else field for seat in seats]).setup()
            for side in range(sides)
        ]

    def identity(self) -> dict[str, object]:
        """What must stay the same for stored games to be of use."""
        return {
            "game": self.game.name,
            "rules_version": self.game.version,
            "rules": self.rules.identity(),
            "strategies": [player.identity() for player in self.players],
            "seed": self.seed,
        }


def about(question: Question) -> dict[str, object]:
    """The keys with which every JSON document starts."""
    game, setup = question.game, question.setup()
    keys: dict[str, object] = {"game": game.name, "rules": setup.resolved.as_json(), "players": setup.names}
    return keys | {"seed": question.seed, "games": question.deals} | ({"caveat": game.caveat} if game.caveat else {})
