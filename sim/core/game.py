"""The description of a game: all that the layers above know of it."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any

from dominolab.sim.errors import InputError, unknown
from dominolab.sim.inputs.settings import Rules
from dominolab.sim.inputs.textfiles import plain_name, read_game_file

Face = int | str  # a number, or "W" for a wild
Changes = Mapping[str, Any]


@dataclass(frozen=True)
class Usage:
    """How much a mechanism is used: one result column over another, or per game."""

    key: str
    label: str
    count: str
    per: str | None = None
    at_most_once: bool = False  # in a game

    @property
    def is_share(self) -> bool:
        return self.per is not None or self.at_most_once


@dataclass(frozen=True)
class Ban:
    """A mechanism that a player can be denied. The n-th ban of a game is bit n of its view's `banned`."""

    label: str
    usage: str


@dataclass(frozen=True)
class Chips:
    """How a game's chips show in its settings and results."""

    start: str
    cap: str
    points: str
    lost: str  # the per-seat column of chips lost to the cap
    offers: Callable[[Any], list[Usage]]  # how often each thing on sale is bought when it is affordable


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    title: str
    credit: str
    version: int  # goes up whenever a seed's games change
    rules: type[Rules]
    seats: range
    direction: int  # +1 if the highest score wins, -1 if the lowest
    usual_deals: int  # the size of a study unless the user says otherwise
    tiles: Callable[[Any], Sequence[tuple[Face, ...]]]  # the distinct tiles, by number
    counts: Callable[[Any, int], dict[str, int]]  # result column -> place in the view's `counts`
    usages: Callable[[Any], list[Usage]]
    presets: Mapping[str, Changes] = field(default_factory=lambda: {"standard": {}})
    caveat: str = ""  # stands beside every result
    score_parts: tuple[str, ...] = ()  # per-seat columns that add up to the score
    bans: tuple[Ban, ...] = ()
    chips: Chips | None = None
    seat_rules: tuple[tuple[str, Changes], ...] = ()  # each rule that treats seats unlike, and what undoes it
    free_opening: Changes = field(default_factory=dict)  # what lets seat 0 choose its first tile
    opening_variants: tuple[Changes, ...] = ()  # other rules under which to ask about the opening
    default_goals: Changes = field(default_factory=dict)  # what `tune` does without a goal file

    def module(self, name: str, layer: str = "sim") -> Any:
        """One of this game's modules. They load late, since Numba is slow to import."""
        return import_module(".".join(filter(None, ("dominolab", layer, "games", plain_name(self.name), name))))

    def load_rules(self, source: str | Path = "standard", changes: Changes | None = None) -> Rules:
        """A preset or a TOML file, with changes on top."""
        path = Path(source)
        if isinstance(source, str) and plain_name(source) in self.presets:
            rules = self.rules().changed(self.presets[plain_name(source)])
        elif path.suffix or len(path.parts) > 1 or os.path.exists(path):  # noqa: PTH110 (Path.exists can raise)
            settings = read_game_file(path, self.name)
            try:
                rules = self.rules().changed(settings, path.parent)
            except InputError as error:
                raise InputError(f"{path}: {error}") from None
        else:
            raise unknown("preset", str(source), self.presets)
        return rules.changed(changes or {})

    def resolve(self, rules: Rules, players: int) -> Rules:
        if players not in self.seats:
            raise InputError(f"{self.title} takes {self.seats[0]} to {self.seats[-1]} players, not {players}.")
        return rules.for_seats(players)

    def seat_counts(self, rules: Rules) -> list[int]:
        """The numbers of players that these rules allow. Raises InputError if there is none."""
        allowed, errors = [], []
        for players in self.seats:
            try:
                rules.for_seats(players)
                allowed.append(players)
            except InputError as error:
                errors.append(error)
        if not allowed:
            raise errors[0]
        return allowed
