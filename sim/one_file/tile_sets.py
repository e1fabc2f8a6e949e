"""The tiles of a game under some settings."""

import traceback
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice
from types import FunctionType
from typing import cast

from dominolab.sim.errors import InputError, quoted
from dominolab.sim.one_file.declarations import SettingValue, Tiles
from dominolab.sim.one_file.definition import Definition
from dominolab.sim.one_file.domino import Domino
from dominolab.sim.one_file.limits import LARGEST_FACE, MOST_FACES, MOST_TILES
from dominolab.sim.one_file.storage.tile_lists import TileClasses, classes_for

Tile = int | tuple[int, ...]


def faces_in(tile: Tile) -> tuple[int, ...]:
    return (tile,) if isinstance(tile, int) else tuple(tile)


def spelled(tile: Tile) -> str:
    return "-".join(map(str, faces_in(tile)))


@dataclass(frozen=True)
class TileSet:
    by_field: Mapping[str, Sequence[Tile]]  # what each zone of a field starts with
    copies: Mapping[Tile, int]  # of each distinct tile, in the order of their kinds

    @cached_property
    def kinds(self) -> dict[Tile, int]:
        return {tile: kind for kind, tile in enumerate(self.copies)}

    @property
    def total(self) -> int:
        return sum(self.copies.values())

    @property
    def shape(self) -> tuple[type, int]:
        """The type of its tiles, and the number of faces on each."""
        example = next(iter(self.copies), 0)
        return type(example), len(faces_in(example))


def tile_set(definition: Definition, settings: Mapping[str, SettingValue], players: int) -> TileSet:
    by_field = {}
    copies: Counter[Tile] = Counter()
    for name, field in definition.fields.items():
        if isinstance(field.item, Tiles):
            by_field[name] = tiles = _contents(definition, name, settings, players)
            if tiles and field.count is not None:
                raise definition.mistake(name, "Several zones must start empty. Deal to them in `set_up`")
            copies.update(tiles * (players if field.is_per_seat else 1))
            if copies.total() > MOST_TILES:
                raise definition.mistake(name, f"a game may have up to {MOST_TILES} tiles")
            if len({(type(tile), len(faces_in(tile))) for tile in copies}) > 1:
                raise definition.mistake(name, "all of a game's tiles must be of one type, with as many numbers each")
    return TileSet(by_field, dict(copies))


@cache
def standard_tiles(definition: Definition) -> TileSet:
    return tile_set(definition, definition.defaults, definition.seats[0])


def tile_classes(definition: Definition) -> TileClasses:
    return classes_for(*standard_tiles(definition).shape)


def _contents(definition: Definition, name: str, settings: Mapping[str, SettingValue], players: int) -> list[Tile]:
    contents = cast(Tiles, definition.fields[name].item).contents
    try:
        given = _called(definition, contents, settings, players) if isinstance(contents, FunctionType) else contents
        tiles = list(islice(cast(Iterable[object], given), MOST_TILES + 1))
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        ours = [each for each in frames if each.filename == cast(FunctionType, contents).__code__.co_filename]
        cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        if not ours:
            raise definition.mistake(name, "its method must take only self, and return a list of tiles") from None
        raise InputError(f"{ours[-1].filename}, line {ours[-1].lineno}: {cause}") from None
    for tile in tiles:
        if not _is_a_tile(tile):
            kinds = f"a whole number, or a tuple of up to {MOST_FACES}, each up to {LARGEST_FACE:,}"
            raise definition.mistake(name, f"{quoted(tile)} is no tile. A tile is {kinds}")
    return [Domino(*sorted(tile)) if isinstance(tile, Domino) else cast(Tile, tile) for tile in tiles]


def _called(
    definition: Definition, method: FunctionType, settings: Mapping[str, SettingValue], players: int
) -> Iterable[object]:
    """Call `method`, or a variant's own of that name, on a game that has only its settings."""
    game = definition.game()
    vars(game).update(settings, players=players)
    return cast(Iterable[object], getattr(definition.game, method.__name__, method)(game))


def _is_a_tile(tile: object) -> bool:
    faces = tile if isinstance(tile, tuple) else (tile,)
    return 1 <= len(faces) <= MOST_FACES and all(type(face) is int and abs(face) <= LARGEST_FACE for face in faces)
