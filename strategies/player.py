"""The Player interface, and the two reference strategies. A player is a plain value that can seat itself."""

import hashlib
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.game import Game
from dominolab.strategies.parts.player_support import PlayerSupport

if TYPE_CHECKING:
    from dominolab.sim.core.loop import SeatedPlayer
    from dominolab.sim.core.player_pointers import CompiledPlayer


def short_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def rules_bear_on_moves(configured: ConfiguredGame) -> bool:
    return any(rule.kind != "final" for rule in configured.rules.custom)


@dataclass(frozen=True, kw_only=True)
class Player:
    version: ClassVar[int] = 1  # goes up whenever this kind of player chooses differently

    name: str
    game: Game
    noise: float = 0.0  # the chance that a decision is made at random instead

    @property
    def player_support(self) -> PlayerSupport:
        return self.game.capability(PlayerSupport)

    @property
    def pace(self) -> str:
        """A key that is equal for players that take about as long to move."""
        return self.name

    @property
    def reads_clues(self) -> bool:
        return True

    def identity(self) -> dict[str, object]:
        """Everything that decides how this player plays, as stored with its results.

        Version 1 is left out, because files of format 1 name no version.
        """
        return {"name": self.name, "noise": self.noise, **({"version": self.version} if self.version > 1 else {})}

    def take_seat(self, configured: ConfiguredGame, seat: "SeatedPlayer") -> object:
        seat.noise = self.noise
        blunder = reference("random", configured).link(seat.blunder) if self.noise else None
        return self.decider(configured).link(seat.player), blunder

    def decider(self, configured: ConfiguredGame) -> "CompiledPlayer":
        """Compile if need be, and give the code that chooses a move, with its own parameters and scratch space."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Rater(Player):
    """A player that values moves, and makes the one that it values most."""

    def evaluator(self, configured: ConfiguredGame, slack: int | None = None) -> "CompiledPlayer":
        """The code that values moves. If it has a shortlist, `slack` may widen that."""
        raise NotImplementedError

    def win_bonus(self, configured: ConfiguredGame) -> float | None:
        """The points that a win adds, if this player's values predict the final lead plus such a bonus; else None."""
        return None

    def decider(self, configured: ConfiguredGame) -> "CompiledPlayer":
        from dominolab.strategies.parts.choosing import chooser

        return chooser(self.evaluator(configured), configured.game.compiled.view)


@dataclass(frozen=True, kw_only=True)
class Reference(Player):
    kind: str  # random or greedy

    @property
    def reads_clues(self) -> bool:
        return self.kind != "random"

    def decider(self, configured: ConfiguredGame) -> "CompiledPlayer":
        return reference(self.kind, configured)


def reference(kind: str, configured: ConfiguredGame) -> "CompiledPlayer":
    from dominolab.sim.core.player_pointers import CompiledPlayer
    from dominolab.strategies.parts.under_custom_rules import RuleScratch, compile_random

    if configured.game.lacks(PlayerSupport) and not rules_bear_on_moves(configured):
        return _default_reference(kind, configured.game)
    compiled_features = configured.game.capability(PlayerSupport).compiled_features
    references = compiled_features.references
    is_greedy = kind == "greedy"
    plain = CompiledPlayer.decider(
        references.greedy if is_greedy else references.random, compiled_features.view, compiled_features.scratch.new()
    )
    if not rules_bear_on_moves(configured):
        return plain
    scratch = RuleScratch.new()
    under_custom_rules = (
        references.greedy_under_custom_rules if is_greedy else compile_random(configured.game.compiled.mechanics)
    )
    return CompiledPlayer.decider(under_custom_rules, compiled_features.view, scratch, plain.link(scratch.plain))


def _default_reference(kind: str, game: Game) -> "CompiledPlayer":
    from dominolab.sim.core.moves import MoveList
    from dominolab.sim.core.player_pointers import CompiledPlayer
    from dominolab.strategies.parts.default_references import default_greedy, default_random

    compile_player = default_greedy if kind == "greedy" else default_random
    return CompiledPlayer.decider(compile_player(game.compiled.mechanics), game.compiled.view, MoveList.new())


def amending_code(configured: ConfiguredGame) -> int:
    """The address of the kernel that fits a shortlist to the custom rules, or 0 if there is no need."""
    from dominolab.sim.core.moves import MoveList
    from dominolab.sim.native.pointers import WHOLE_NUMBER, entry_point
    from dominolab.strategies.parts.under_custom_rules import compile_amending

    if not rules_bear_on_moves(configured):
        return 0
    compiled_game = configured.game.compiled
    return entry_point(
        compile_amending(compiled_game.mechanics), compiled_game.view.dtype, MoveList.dtype, WHOLE_NUMBER
    )
