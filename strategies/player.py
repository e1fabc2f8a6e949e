"""The Player interface, and the two reference strategies. A player is a plain value that can seat itself."""

import hashlib
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from dominolab.sim.core.arena import Arena
from dominolab.sim.core.game import Game
from dominolab.sim.games.register import GAMES
from dominolab.strategies.games.register import roster_of
from dominolab.strategies.parts.roster import Roster

if TYPE_CHECKING:
    from dominolab.sim.core.loop import Seat
    from dominolab.sim.core.routines import Compiled


def short_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def rules_bear_on_moves(arena: Arena) -> bool:
    return any(rule.kind != "final" for rule in arena.rules.custom)


@dataclass(frozen=True, kw_only=True)
class Player:
    version: ClassVar[int] = 1  # goes up whenever this kind of player chooses differently

    name: str
    game_name: str
    noise: float = 0.0  # the chance that a decision is made at random instead

    @property
    def game(self) -> Game:
        return GAMES[self.game_name]

    @property
    def roster(self) -> Roster:
        return roster_of(self.game)

    @property
    def pace(self) -> str:
        """Equal for players that take about as long to move."""
        return self.name

    def identity(self) -> dict[str, object]:
        """All that decides how it plays. Format 1 names no version, which stands for the first."""
        return {"name": self.name, "noise": self.noise, **({"version": self.version} if self.version > 1 else {})}

    def take_seat(self, arena: Arena, seat: "Seat") -> object:
        seat.noise = self.noise
        blunder = reference("random", arena).link(seat.blunder) if self.noise else None
        return self.decider(arena).link(seat.player), blunder

    def decider(self, arena: Arena) -> "Compiled":
        """Compile if need be, and give the code that chooses a move, with its own parameters and scratch space."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Rater(Player):
    """A player that values moves, and makes the one that it values most."""

    def evaluator(self, arena: Arena, slack: int | None = None) -> "Compiled":
        """The code that values moves. If it has a shortlist, `slack` may widen that."""
        raise NotImplementedError

    def win_bonus(self, arena: Arena) -> float | None:
        """If its values foretell the final lead plus so many points for a win: those points."""
        return None

    def decider(self, arena: Arena) -> "Compiled":
        from dominolab.strategies.parts.choosing import chooser

        return chooser(self.evaluator(arena), arena.game.parts.view)


@dataclass(frozen=True, kw_only=True)
class Reference(Player):
    kind: str  # random or greedy

    def decider(self, arena: Arena) -> "Compiled":
        return reference(self.kind, arena)


def reference(kind: str, arena: Arena) -> "Compiled":
    from dominolab.sim.core.routines import Compiled
    from dominolab.strategies.parts.obeying import Obeying, compile_random

    kit, is_greedy = roster_of(arena.game).kit, kind == "greedy"
    plain = Compiled.decider(kit.references.greedy if is_greedy else kit.references.random, kit.view, kit.scratch.new())
    if not rules_bear_on_moves(arena):
        return plain
    own = Obeying.new()
    obeying = kit.references.greedy_under_custom_rules if is_greedy else compile_random(arena.game.parts.mechanics)
    return Compiled.decider(obeying, kit.view, own, plain.link(own.plain))


def amending_code(arena: Arena) -> int:
    """The address of the kernel that fits a shortlist to the custom rules, or 0 if there is no need."""
    from dominolab.sim.core.moves import MoveList
    from dominolab.sim.native.pointers import WHOLE_NUMBER, entry_point
    from dominolab.strategies.parts.obeying import compile_amending

    if not rules_bear_on_moves(arena):
        return 0
    parts = arena.game.parts
    return entry_point(compile_amending(parts.mechanics), parts.view.dtype, MoveList.dtype, WHOLE_NUMBER)
