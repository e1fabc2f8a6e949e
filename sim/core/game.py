"""The description of a game: all that the layers above know of it."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Generic, Protocol, cast

from typing_extensions import TypeVar

from dominolab.sim.core.counts import PLAIN_POINTS
from dominolab.sim.core.faces import Face
from dominolab.sim.core.interventions import InterventionKind
from dominolab.sim.errors import InputError, quoted, unknown
from dominolab.sim.inputs.custom import CustomRule, rules_named_in
from dominolab.sim.inputs.paths import user_path
from dominolab.sim.inputs.settings import Changes, Rules, dotted
from dominolab.sim.inputs.table_sizes import size_and_setting
from dominolab.sim.inputs.textfiles import plain_name, read_game_file

if TYPE_CHECKING:
    from dominolab.sim.core.compiled_game import CompiledGame, Sampler
    from dominolab.sim.core.notation import Notation, RecordNotation
    from dominolab.sim.core.state import BaseState

__all__ = ["Ban", "Changes", "Chips", "Game", "Games", "Reading", "ScorePart", "Usage", "game_named"]

ONE_FILE_PREFIX = "one-file-"  # of the name of a game in one file, so that it is never that of a built-in one

OwnRules = TypeVar("OwnRules", bound=Rules, default=Rules)


@dataclass(frozen=True)
class Usage:
    """How much a mechanism is used: one result column over another, or per game."""

    key: str
    label: str
    count: str
    per: str | None = None
    at_most_once: bool = False  # in a game
    is_a_players_own: bool = True  # it is the doing of the player on whose turn it is counted
    plain_label: str = ""  # if `label` says something that other rules change, such as a price: the same without it
    family: str = ""  # if it is one of a set: what they are called together, such as "Takes from each slot"

    @property
    def is_share(self) -> bool:
        return self.per is not None or self.at_most_once


@dataclass(frozen=True)
class Ban:
    """A mechanism that a player can be denied. The n-th ban of a game is bit n of its view's `banned`."""

    label: str
    usage: str


@dataclass(frozen=True)
class ScorePart:
    key: str
    label: str
    place: int  # of seat 0's in a state's `counts`

    def columns(self, seats: int) -> dict[str, int]:
        return {f"{self.key}_{seat}": self.place + seat for seat in range(seats)}


@dataclass(frozen=True)
class Reading:
    """Another defensible way to read a point that the published rules leave open."""

    label: str  # completes "if ..."
    changes: Changes


@dataclass(frozen=True)
class Chips(Generic[OwnRules]):
    """How a game's chips show in its settings and results."""

    start: str
    cap: str
    points: str
    offers: Callable[[OwnRules], list[Usage]]  # how often each thing on sale is bought when it is affordable


class Capability(Protocol):
    """Something optional that a layer above `sim` knows of a game, such as how to draw it. Each kind is a class."""

    described_as: ClassVar[str]  # completes "Trominii has no ..."


AnyCapability = TypeVar("AnyCapability", bound=Capability)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Game(Generic[OwnRules]):
    """A game needs only the fields that have no default."""

    name: str
    title: str
    rules: type[OwnRules]
    load_compiled: "Callable[[], CompiledGame]"  # called late, since Numba is slow to import
    seats: range
    credit: str = ""
    summary: str = ""  # of a game in one file: its class's docstring
    version: int = 1  # goes up whenever the rules or the deals change a seed's games
    # For a game whose version does not cover its tiles: a number for those of some rules and number of players.
    tiles_version: Callable[[OwnRules, int], int] = lambda rules, players: 0
    # Stops a state from noting what the moves reveal of the hands, if that is worth the time saved.
    skip_clues: "Callable[[BaseState], None]" = lambda state: None
    best_score_wins: bool = True
    direction: int = 1  # +1 if the highest score wins, -1 if the lowest
    usual_deals: int = 20_000  # the size of a study unless the user says otherwise
    tiles: Callable[[OwnRules], Sequence[tuple[Face, ...]]] = lambda rules: ()  # the distinct tiles in the set
    copies: Callable[[OwnRules], Sequence[int]] = lambda rules: ()  # how many there are of each of those
    # For each further column of the results, its place in a state's `counts`.
    counts: Callable[[OwnRules, int], dict[str, int]] = lambda rules, players: {}
    usages: Callable[[OwnRules], list[Usage]] = lambda rules: []
    score_parts: Callable[[OwnRules], list[ScorePart]] = lambda rules: [ScorePart("points", "points", PLAIN_POINTS)]
    interventions: frozenset[InterventionKind] = frozenset()  # those that its `intervene` carries out
    presets: Mapping[str, Changes] = field(default_factory=lambda: {"standard": {}})
    caveat: str = ""  # stands beside every result
    tile_noun: str = "tile"  # what its rules call one
    readings: tuple[Reading, ...] = ()
    bans: tuple[Ban, ...] = ()
    chips: Chips[OwnRules] | None = None
    seat_rules: tuple[tuple[str, Changes], ...] = ()  # each rule that treats seats unlike, and what undoes it
    free_opening: Changes = field(default_factory=dict)  # what lets seat 0 choose its first tile
    default_goals: Changes = field(default_factory=dict)  # what `tune` does without a goal file
    # By the name of a `Capability` class: a function that gives this game's instance, and imports it if need be.
    capabilities: Mapping[str, Callable[[], object]] = field(default_factory=dict)
    found_again: "Callable[[], Game] | None" = None  # can be pickled, and gives a cluster's worker this very game
    variant_of: "Callable[[], Game] | None" = None  # gives the game that `compare` measures this one against

    def __repr__(self) -> str:
        return f"<game {self.name}>"

    def __reduce__(self) -> "tuple[Callable[[], Game], tuple[()]]":
        """Pickle as a reference, so that a worker has one `Game` and compiles it once."""
        if not self.found_again or self.found_again() is not self:
            raise InputError(
                f"{self.title} cannot be sent to a cluster or another process. Pass it by its file's name."
            )
        return self.found_again, ()

    def lacks(self, *kinds: type[Capability]) -> str | None:
        """A clause that names the first of `kinds` that this game has not got, or None if it has them all."""
        for kind in kinds:
            if kind.__name__ not in self.capabilities:
                return f"{self.title} has no {kind.described_as}"
        return None

    def capability(self, kind: type[AnyCapability]) -> AnyCapability:
        """This game's instance of `kind`. Raises InputError if it has none."""
        if lack := self.lacks(kind):
            raise InputError(f"{lack}.")
        found = self.capabilities[kind.__name__]()
        assert isinstance(found, kind)
        return found

    @cached_property
    def compiled(self) -> "CompiledGame":
        return self.load_compiled()

    @property
    def sampler(self) -> "Sampler":
        if self.compiled.sampler is None:
            raise InputError(f"{self.title} has no way to guess the hidden tiles, which search and advice need.")
        return self.compiled.sampler

    @property
    def notation(self) -> "Notation":
        if self.compiled.notation is None:
            raise InputError(f"{self.title} has no notation for tiles and moves, which transcripts and advice need.")
        return self.compiled.notation

    @property
    def record_notation(self) -> "RecordNotation":
        from dominolab.sim.core.defaults import notation as default_notation

        return self.compiled.notation or self.compiled.record_notation or default_notation

    def for_any_rules(self) -> "Game":
        """The same game, for code that only ever hands it its own rules."""
        return cast(Game, self)

    def load_rules(
        self, source: str | Path = "standard", changes: Changes | None = None, custom: Sequence[CustomRule] = ()
    ) -> Rules:
        """A preset or a TOML file, with custom rules and changes on top."""
        for rule in custom:
            if self.is_in_one_file:
                raise InputError(f"{self.title} takes no custom rules. Change its file, or extend its class there.")
            if rule.game_name != self.name:
                raise InputError(f"'{rule.name}' is a rule for {rule.game_name}, not for {self.name}.")
        standard = self.rules().with_custom(custom)
        if self._is_preset(source):
            return self._changed(standard.changed(self.presets[plain_name(str(source))]), changes or {})
        path = self._rule_file(source)
        settings = read_game_file(path, self.name)
        try:
            rules = self._changed(standard, settings, path.parent)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        return self._changed(rules, changes or {})

    def _changed(self, rules: Rules, changes: Changes, folder: Path | None = None) -> Rules:
        """Settings for one size of table are checked at once, or a slip in them would only rule that size out."""
        changed = rules.changed(changes, folder)
        for players in changed.table_sizes():
            if changed.only_at(players) != rules.only_at(players):
                self.resolve(changed, players)
        return changed

    def load_base_rules(self, source: str | Path, variant: Rules) -> Rules:
        """A preset or a TOML file to compare a variant with. It gets only those custom rules that it names."""
        stored = {} if self._is_preset(source) else read_game_file(self._rule_file(source), self.name)
        named = rules_named_in({size_and_setting(name)[1]: value for name, value in dotted(stored).items()})
        return self.load_rules(source, custom=[rule.source for rule in variant.custom if rule.name in named])

    def _is_preset(self, source: str | Path) -> bool:
        return isinstance(source, str) and plain_name(source) in self.presets

    def _rule_file(self, source: str | Path) -> Path:
        path = user_path(source)
        if not (path.suffix or len(path.parts) > 1 or os.path.exists(path)):  # noqa: PTH110 (Path.exists can raise)
            raise unknown("preset", str(source), self.presets)
        return path

    @property
    def is_in_one_file(self) -> bool:
        return self.name.startswith(ONE_FILE_PREFIX)

    @property
    def seats_in_words(self) -> str:
        if len(self.seats) > 1:
            return f"{self.seats[0]} to {self.seats[-1]} players"
        return "1 player" if self.seats[0] == 1 else f"{self.seats[0]} players"

    def resolve(self, rules: Rules, players: int) -> Rules:
        if players not in self.seats:
            raise InputError(f"{self.title} takes {self.seats_in_words}, not {players}.")
        rules = rules.at_size(players)
        rules.check_one_for_each_seat("start_points", players)
        return rules.for_seats(players)

    def seat_counts(self, rules: Rules) -> list[int]:
        """The numbers of players that these rules allow. Raises InputError if there is none."""
        allowed, errors = [], []
        for players in self.seats:
            try:
                self.resolve(rules, players)
                allowed.append(players)
            except InputError as error:
                errors.append(error)
        if not allowed:
            raise errors[0]
        return allowed


Games = Mapping[str, Game]  # by name


def game_named(name: str, games: Games) -> Game:
    key = plain_name(name).replace("_", "-")
    if key not in games and key.startswith(ONE_FILE_PREFIX):
        raise InputError(f"It is of the game {quoted(name)}, which is in a file of yours. Name that file as the game.")
    if key not in games:
        raise unknown("game", name, games)
    return games[key]
