"""What the class of a game in one file declares, gathered from it and its parents, and checked."""

import inspect
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from types import FunctionType
from typing import cast

from dominolab.sim.core.game import ONE_FILE_PREFIX
from dominolab.sim.errors import InputError, quoted
from dominolab.sim.one_file.declarations import (
    NOBODY,
    OWNER,
    TILE,
    Grid,
    MoveDeclaration,
    Number,
    Piece,
    Setting,
    SettingValue,
    Tiles,
)
from dominolab.sim.one_file.fields import Field, Placer
from dominolab.sim.one_file.limits import MOST_AREAS, MOST_KINDS_OF_MOVE, MOST_NUMBERS, MOST_REPORTED, MOST_SEATS
from dominolab.sim.one_file.source import GameSource
from dominolab.sim.one_file.tile_game import TileGame

_MAY_BE_REPLACED = (
    *("players", "teams", "lowest_wins", "credit", "set_up", "moves"),
    *("next_seat", "end_turn", "end_game", "tie_break", "has_won", "add_chips"),
)
_RESERVED = {*vars(TileGame), *TileGame.__annotations__, "start_points"} - {*_MAY_BE_REPLACED}
_BUILT_IN_PLAYERS = ("random", "greedy", "search", "expert", "tuned", "crib", "me")


class Definition:
    def __init__(self, game: type[TileGame], source: GameSource) -> None:
        self.game = game
        self.source = source
        self.members = self._members()
        self.seats = self._seats()
        self.fields = self._fields()
        self.reported = self._reported()
        self.moves = self._moves()
        self.heuristics = self._heuristics()
        self._check_methods()

    @property
    def title(self) -> str:
        start_of_a_word = r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z])"
        return re.sub(start_of_a_word, " ", self.game.__name__).replace("_", " ").strip()

    @property
    def name(self) -> str:
        return ONE_FILE_PREFIX + "-".join(self.title.lower().split())

    @cached_property
    def settings(self) -> dict[str, Setting]:
        return {name: field.item for name, field in self.fields.items() if isinstance(field.item, Setting)}

    @property
    def defaults(self) -> dict[str, SettingValue]:
        return {name: setting.default for name, setting in self.settings.items()}

    @cached_property
    def hands(self) -> Field | None:
        """The first zone that each seat has, and can see, is its hand."""
        owned = (each for each in self.fields.values() if each.is_per_seat)
        return next((each for each in owned if isinstance(each.item, Tiles) and each.item.seen_by is not NOBODY), None)

    @property
    def parent(self) -> type[TileGame] | None:
        """The game that this one is a variant of. A class that only holds shared methods is none."""
        parents = (each for each in self.game.__mro__[1:] if issubclass(each, TileGame))
        return next((each for each in parents if each.moves is not TileGame.moves), None)

    def replaces(self, method: str) -> bool:
        return getattr(self.game, method) is not getattr(TileGame, method)

    def sides(self, players: int) -> int:
        return self.game.teams or players

    def mistake(self, name: str | None, cause: str) -> InputError:
        return self.source.mistake(self.game, name, cause)

    def _members(self) -> dict[str, object]:
        """A variant's members replace its parents'. A plain value gives a setting a new default."""
        members: dict[str, object] = {}
        for owner in reversed(self.game.__mro__):
            for name, value in vars(owner).items() if owner not in (TileGame, object) else ():
                if name in ("__init__", "__getattr__", "__setattr__"):
                    raise self.mistake(name, f"a game has no {name}. Declare its state, and fill that in `set_up`")
                if name.startswith("__") or name == "_written_at":
                    continue
                if name in _RESERVED:
                    raise self.mistake(name, f"every game has its own '{name}' already. Choose another name")
                inherited = members.get(name)
                if isinstance(inherited, Setting) and isinstance(value, int | str | tuple | list):
                    value = self._with_default(name, inherited, value)
                members[name] = value
        return {name: value for name, value in members.items() if value is not None}

    def _with_default(self, name: str, setting: Setting, default: object) -> Setting:
        try:
            changed = replace(setting, default=cast(SettingValue, default))
        except InputError as error:
            raise self.mistake(name, str(error).rstrip(".")) from None
        if type(changed.default) is not type(setting.default):
            raise self.mistake(name, f"{name} is a setting whose values are like {quoted(setting.default)}")
        changed.name = name
        return changed

    def _seats(self) -> range:
        given = cast(object, self.game.players)
        counts = [given] if isinstance(given, int) else list(given) if isinstance(given, range | tuple | list) else []
        if not counts or not all(type(count) is int and 1 <= count <= MOST_SEATS for count in counts):
            raise self.mistake("players", f"players is a number from 1 to {MOST_SEATS}, or several, as in range(2, 5)")
        teams = self.game.teams
        if teams is not None and (type(teams) is not int or teams < 1 or all(count % teams for count in counts)):
            raise self.mistake("teams", "teams is their number, which must divide the number of players")
        self.seat_counts = sorted(count for count in cast(list[int], counts) if count % self.sides(count) == 0)
        return range(self.seat_counts[0], self.seat_counts[-1] + 1)

    def _fields(self) -> dict[str, Field]:
        placer = Placer(self.seats[-1], self._highest)
        fields = {}
        for name, member in self.members.items():
            if isinstance(member, Setting | Piece):
                fields[name] = field = placer.place(name, member)
                self._check_field(field)
            if placer.numbers > MOST_NUMBERS:
                raise self.mistake(name, f"a game has room for {MOST_NUMBERS} numbers. For a board, use a Grid")
            if placer.areas > MOST_AREAS:
                raise self.mistake(name, f"a game has room for {MOST_AREAS} zones and grids")
        self.numbers_used = placer.numbers
        self.areas_used = placer.areas
        return fields

    def _reported(self) -> list[Field]:
        reported = [each for each in self.fields.values() if isinstance(each.item, Number) and each.item.report]
        if len(reported) > MOST_REPORTED:
            raise self.mistake(None, f"a game may report up to {MOST_REPORTED} numbers")
        return reported

    def _highest(self, count: int | Setting) -> int:
        setting = self.members.get(count.name) if isinstance(count, Setting) else None
        return max((setting.high or 0) if isinstance(setting, Setting) else cast(int, count), 0)

    def _check_field(self, field: Field) -> None:
        name = field.name
        item = field.item
        if isinstance(item, Setting):
            if not re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", name) or name in ("seats", "custom", "game", "format"):
                raise self.mistake(name, f"'{name}' cannot name a setting. Use other words, in lower case")
            return
        bounds = [field.count, *(getattr(item, key, None) for key in ("low", "high", "start", "width", "height"))]
        if any(isinstance(each, Setting) and not isinstance(self.members.get(each.name), Setting) for each in bounds):
            raise self.mistake(name, "a Setting needs a line of its own in the class, and a name")
        if not isinstance(item, Grid) and item.seen_by is OWNER and not field.is_per_seat:
            raise self.mistake(name, "only what is in a PerSeat has an owner. Write seen_by=ALL or seen_by=NOBODY")
        if isinstance(item, Number) and item.report and not field.is_single:
            raise self.mistake(name, "only a single Number can be reported, not a list of them")

    def _moves(self) -> dict[str, MoveDeclaration]:
        """A variant's method takes the @move line of the method that it replaces, unless it has its own."""
        moves: dict[str, MoveDeclaration] = {}
        for name, member in self.members.items():
            versions = (vars(owner).get(name) for owner in self.game.__mro__)
            declared = next(filter(None, (getattr(each, "declared_move", None) for each in versions)), None)
            if declared and isinstance(member, FunctionType):
                if list(inspect.signature(member).parameters)[1:] != list(declared.arguments):
                    raise self.mistake(name, f"{name} has other arguments than the move it replaces, so it needs @move")
                if any(declared.words == other.words for other in moves.values()):
                    raise self.mistake(
                        name, "another move is written in the same words. A record could not tell them apart"
                    )
                moves[name] = declared
        if not 1 <= len(moves) <= MOST_KINDS_OF_MOVE:
            raise self.mistake(None, f"a game needs from 1 to {MOST_KINDS_OF_MOVE} methods that are marked with @move")
        return moves

    def _heuristics(self) -> dict[str, FunctionType]:
        marked = {
            name: cast(FunctionType, each) for name, each in self.members.items() if hasattr(each, "is_heuristic")
        }
        for name in marked:
            if name in _BUILT_IN_PLAYERS or name != name.lower():
                raise self.mistake(name, f"'{name}' cannot name a heuristic. Use other words, in lower case")
        return marked

    def _check_methods(self) -> None:
        if not self.replaces("moves"):
            raise self.mistake(None, "a game needs a method `moves`, which calls self.offer for each legal move")
        if any(self.sides(count) == 1 for count in self.seat_counts) and not self.replaces("has_won"):
            raise self.mistake(None, "with no opponent, a game must say when it is won: write `has_won(self, seat)`")
        for name in _MAY_BE_REPLACED:
            ours = getattr(TileGame, name)
            theirs = getattr(self.game, name)
            if isinstance(ours, FunctionType):
                wanted = list(inspect.signature(ours).parameters)
                if not isinstance(theirs, FunctionType) or len(inspect.signature(theirs).parameters) != len(wanted):
                    raise self.mistake(name, f"this must be a method like `def {name}({', '.join(wanted)})`")


def names_a_tile(move: MoveDeclaration) -> bool:
    return TILE in move.arguments.values()


def value_under(settings: Mapping[str, SettingValue], bound: int | Setting) -> int:
    """A number that a declaration gives either outright or as a setting."""
    return cast(int, settings[bound.name]) if isinstance(bound, Setting) else bound
