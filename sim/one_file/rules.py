"""The `Rules` model of a game in one file, made from the settings that it declares."""

from collections.abc import Callable
from functools import cache
from typing import ClassVar, Self, cast

from pydantic import PrivateAttr, create_model

from dominolab.sim.core.game import Game
from dominolab.sim.errors import InputError
from dominolab.sim.inputs.allowed import SettingType, choice, list_of, switch, whole
from dominolab.sim.inputs.settings import Rules, setting, start_points_setting
from dominolab.sim.one_file.compiler.program import program_of
from dominolab.sim.one_file.compiler.translating import translation_of
from dominolab.sim.one_file.declarations import LONGEST_LIST, Setting
from dominolab.sim.one_file.definition import Definition
from dominolab.sim.one_file.inventory import Inventory, inventory_for


class OneFileRules(Rules):
    last_always_stored = "start_points"  # the last of all, since an edit may change any default
    definition: ClassVar[Definition]
    game: ClassVar[Game]
    _players: int | None = PrivateAttr(None)  # once resolved

    def for_seats(self, players: int) -> Self:
        definition = self.definition
        if players not in definition.seat_counts:
            counts = " or ".join(map(str, definition.seat_counts))
            raise InputError(f"{definition.title} takes {counts} players, not {players}.")
        handicaps = self.by_seat("start_points", players)
        if any(handicaps[seat] != handicaps[seat % self.sides(players)] for seat in range(players)):
            raise InputError("Partners share a score, so they need the same start_points.")
        self.inventory(players)  # refuses settings that put a number out of its range
        resolved = self.model_copy()
        resolved._players = players
        return resolved

    def sides(self, players: int) -> int:
        return self.definition.sides(players)

    def inventory(self, players: int | None = None) -> Inventory:
        """By default, for the number of players that these rules were resolved for, or else for the fewest."""
        settings = {name: getattr(self, name) for name in self.definition.settings}
        return inventory_for(self.definition, settings, players or self._players or self.definition.seats[0])

    def compiled_layout(self, players: int) -> int:
        """The address of a `StorageLayout` that is ready to be played."""
        inventory = self.inventory(players)
        inventory.layout.code = program_of(self.definition).address
        inventory.layout.has_later_chance = translation_of(self.definition).has_later_chance
        return inventory.address

    def __reduce__(self) -> tuple[Callable[[Game], Rules], tuple[Game], object]:
        """Another process cannot import this class, but can make it again from the game."""
        return _blank_rules_of, (self.game,), self.__getstate__()


def _blank_rules_of(game: Game) -> Rules:
    return game.rules.__new__(game.rules)


@cache
def rules_class(definition: Definition) -> type[OneFileRules]:
    for name in definition.settings:
        if hasattr(OneFileRules, name) or name.startswith("model_") or name in ("definition", "game"):
            raise definition.mistake(name, f"Dominolab uses the name '{name}' itself. Give this setting another")
    fields = {
        name: (object, setting(each.default, each.about, _allowed(each))) for name, each in definition.settings.items()
    }
    fields["start_points"] = (object, start_points_setting(definition.seats[-1]))
    make = cast(Callable[..., type[OneFileRules]], create_model)
    model = make(f"{definition.game.__name__}Rules", __base__=OneFileRules, **fields)
    model.definition = definition
    return model


def _allowed(declared: Setting) -> SettingType:
    if isinstance(declared.default, bool):
        return switch()
    if isinstance(declared.default, str):
        return choice(*declared.choices)
    number = whole(cast(int, declared.low), cast(int, declared.high))
    return list_of(number, LONGEST_LIST) if isinstance(declared.default, tuple) else number
