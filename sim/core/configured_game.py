"""A game under one set of rules, for one number of seats."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING

from dominolab.sim.core.counts import CUSTOM_EFFECTS, CUSTOM_POINTS, MAX_SEATS, START_POINTS
from dominolab.sim.core.game import Game, ScorePart, Usage
from dominolab.sim.inputs.custom import KINDS, RuleInUse
from dominolab.sim.inputs.settings import Rules

if TYPE_CHECKING:
    from dominolab.sim.core.custom import RuleBook
    from dominolab.sim.core.observations import Faces
    from dominolab.sim.core.state import BaseState


@dataclass(frozen=True)
class ConfiguredGame:
    game: Game
    rules: Rules  # resolved for the number of seats
    seats: int

    @classmethod
    def of(cls, game: Game, rules: Rules, seats: int) -> "ConfiguredGame":
        return cls(game, game.resolve(rules, seats), seats)

    @property
    def version(self) -> int:
        """Stored games and networks are of use only while this stays the same."""
        return self.game.version + self.game.tiles_version(self.rules, self.seats)

    @property
    def sides(self) -> int:
        return self.rules.sides(self.seats)

    @cached_property
    def added_score_parts(self) -> list[ScorePart]:
        """The parts of the score that any game can have: a handicap, and custom rules."""
        parts = []
        if any(self.rules.by_seat("start_points", 1)):
            parts.append(ScorePart("start_points", "handicap", START_POINTS))
        return parts + [
            ScorePart(f"rule_{rule.name}", rule.name, CUSTOM_POINTS + number * MAX_SEATS)
            for number, rule in enumerate(self.rules.custom)
            if rule.kind != "allow"
        ]

    @cached_property
    def score_parts(self) -> list[ScorePart]:
        """All the parts that add up to a seat's score: the game's own, then any handicap and custom rules."""
        return [*self.game.score_parts(self.rules), *self.added_score_parts]

    @cached_property
    def counts(self) -> dict[str, int]:
        """The result columns beyond scores and wins, each with its place in a state's `counts`."""
        counts = self.game.counts(self.rules, self.seats)
        for part in self.added_score_parts:
            counts |= part.columns(self.seats)
        return counts | {f"rule_{rule.name}_effects": CUSTOM_EFFECTS + n for n, rule in enumerate(self.rules.custom)}

    @cached_property
    def usages(self) -> list[Usage]:
        return self.game.usages(self.rules) + [
            Usage(
                f"rule_{rule.name}",
                f"Times a game that {rule.name} took effect",
                f"rule_{rule.name}_effects",
                is_a_players_own=rule.kind != "final",
            )
            for rule in self.rules.custom
        ]

    def tile_number(self, faces: "Faces") -> int:
        """The number by which the kernels know a tile. Without a `Notation`, it is its place among the game's tiles."""
        notation = self.game.compiled.notation
        return notation.tile_number(self.rules, faces) if notation else list(self.game.tiles(self.rules)).index(faces)

    def new_state(self, is_sampled: bool = False) -> "BaseState":
        """A state with its rules filled in, ready for a deal or a sample."""
        from dominolab.sim.native.pointers import record_address

        state = self.game.compiled.state.new()
        view = state.seat_view
        view.players = self.seats
        view.sides = self.sides
        view.direction = self.game.direction
        view.custom = record_address(_rule_book(self.game, self.rules.custom)) if self.rules.custom else 0
        state.is_sampled = is_sampled
        state.start_points[: self.seats] = self.rules.by_seat("start_points", self.seats)
        self.game.compiled.mechanics.configure(state, self.rules)
        return state


@cache  # the cache also keeps the book alive, since states hold only its address
def _rule_book(game: Game, rules: tuple[RuleInUse, ...]) -> "RuleBook":
    from dominolab.sim.core.custom import RuleBook
    from dominolab.sim.core.referee import compile_referee
    from dominolab.sim.native.pointers import WHOLE_NUMBER, entry_point

    book = RuleBook.new()
    kinds = [rule.kind for rule in rules]
    book.count = len(rules)
    book.gives_points = "points" in kinds
    book.strikes_out = "allow" in kinds
    for entry, rule in zip(book.entries, rules, strict=False):
        entry.kind = KINDS.index(rule.kind)
        entry.code = rule.source.address()
        entry.parameters.values[: len(rule.values)] = rule.values
    book.referee = entry_point(compile_referee(game.compiled.mechanics), game.compiled.state.dtype, WHOLE_NUMBER)
    return book
