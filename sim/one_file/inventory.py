"""All that a game has under one set of rules: its tiles, numbers, areas and moves, and their `StorageLayout`."""

from collections.abc import Mapping
from itertools import count
from math import prod

import numpy as np

from dominolab.sim.core.moves import SCORE_SHIFT
from dominolab.sim.native.pointers import in_python, record_address
from dominolab.sim.one_file.declarations import ALL, OWNER, Grid, Number, SeenBy, Setting, SettingValue, Tiles, Values
from dominolab.sim.one_file.definition import Definition, names_a_tile, value_under
from dominolab.sim.one_file.domino import Domino
from dominolab.sim.one_file.engine.counts import REPORTED
from dominolab.sim.one_file.fields import ONE_AT, PLAYERS_AT, Field, FieldPart
from dominolab.sim.one_file.limits import MOST_CELLS, MOST_FACES
from dominolab.sim.one_file.storage.grids import ENTRY_WORDS
from dominolab.sim.one_file.storage.number_lists import RANGE_EXPLAINERS
from dominolab.sim.one_file.storage.state import NO_AREA, NO_OWNER, StorageLayout, View
from dominolab.sim.one_file.storage.tiles import Faces, enter_tile
from dominolab.sim.one_file.storage.zones import cell_of
from dominolab.sim.one_file.tile_sets import Tile, faces_in, spelled, standard_tiles, tile_set

SMALLEST_GRID = 64  # cells of room in a grid with no edge, which may hold numbers as well as tiles

_by_address: dict[int, "Inventory"] = {}  # this also keeps the layouts alive, since views hold only their addresses
_by_rules: dict[object, "Inventory"] = {}


def inventory_for(definition: Definition, settings: Mapping[str, SettingValue], players: int) -> "Inventory":
    key = definition, tuple(settings.values()), players
    if key not in _by_rules:
        _by_rules.setdefault(key, Inventory(definition, settings, players))
    return _by_rules[key]


def inventory_of(view: View) -> "Inventory":
    return _by_address[view.layout]


class Inventory:
    def __init__(self, definition: Definition, settings: Mapping[str, SettingValue], players: int) -> None:
        self.definition = definition
        self.settings = settings
        self.players = players
        self.tile_set = tile_set(definition, settings, players)
        self.tiles = list(self.tile_set.copies)  # by kind
        self.layout = StorageLayout.new()
        self._labels: dict[int, str] = {}  # of the numbers
        self._ordinals = count()
        self._enter_tiles()
        self._enter_moves()
        self._enter_fields()
        self.address = record_address(self.layout)
        _by_address[self.address] = self
        RANGE_EXPLAINERS[self.address] = self._why_out_of_range

    def parts_of(self, field: Field) -> list[FieldPart]:
        return list(field.parts(self.players, self._length_of(field)))

    def choices_of(self, values: Values) -> int:
        return len(values) if isinstance(values, range | tuple) else max(len(self.tiles), 1)

    def words_for(self, values: Values) -> list[str]:
        """How each value of a move's argument is written."""
        return list(map(str, values)) if isinstance(values, range | tuple) else list(map(spelled, self.tiles))

    def _length_of(self, field: Field) -> int:
        if isinstance(field.item, Setting):
            value = self.settings[field.name]
            return len(value) if isinstance(value, tuple) else 1
        return 1 if field.count is None else max(value_under(self.settings, field.count), 0)

    def _enter_tiles(self) -> None:
        layout = self.layout
        if self.tiles and self.tile_set.shape != standard_tiles(self.definition).shape:
            raise self.definition.mistake(None, "the tiles must be of one type under all settings")
        layout.kinds_of_tile = len(self.tiles)
        layout.faces_used = self.tile_set.shape[1]
        for kind, tile in enumerate(self.tiles):
            np.asarray(layout.faces)[kind] = padded(tile)
            enter_tile(layout, padded(tile), kind)
            if isinstance(tile, Domino):
                enter_tile(layout, padded(tile[::-1]), kind)

    def _enter_moves(self) -> None:
        layout = self.layout
        layout.kinds_of_move = len(self.definition.moves)
        first = 0
        for kind, (name, declared) in enumerate(self.definition.moves.items()):
            rules = layout.moves[kind]
            rules.first = first
            rules.count = len(declared.arguments)
            layout.moves_with_tiles |= names_a_tile(declared) << kind
            for argument, values in zip(rules.arguments, declared.arguments.values(), strict=False):
                argument.low = values.start if isinstance(values, range) else 0
                argument.choices = self.choices_of(values)
                argument.is_tile = not isinstance(values, range | tuple)
            first += prod(map(self.choices_of, declared.arguments.values()))
            if first > 1 << SCORE_SHIFT:
                cause = f"the arguments make more than {1 << SCORE_SHIFT:,} possible moves. Give them smaller ranges"
                raise self.definition.mistake(name, cause)

    def _enter_fields(self) -> None:
        layout = self.layout
        definition = self.definition
        layout.numbers_used = definition.numbers_used
        layout.areas_used = definition.areas_used
        layout.hands = definition.hands.first if definition.hands else NO_AREA
        layout.chips = definition.fields["chips"].first if "chips" in definition.fields else 0
        layout.cells_used = 1  # so that no entry of a grid has the address 0
        for index in range(layout.numbers_used):
            self._fix_number(index, 0)
        self._fix_number(PLAYERS_AT, self.players)
        self._fix_number(ONE_AT, 1)
        for field in definition.fields.values():
            self._fix_number(field.length_at, self._length_of(field))
            for part in self.parts_of(field):
                self._enter_part(field, part)
        for number, field in enumerate(definition.reported):
            layout.numbers[field.first].reported_at = REPORTED + number

    def _enter_part(self, field: Field, part: FieldPart) -> None:
        if not field.is_area:
            self._labels[part.at] = field.label(part)
        match field.item:
            case Setting(choices=choices):
                value = self.settings[field.name]
                value = value[part.place or 0] if isinstance(value, tuple) else value
                self._fix_number(part.at, list(choices).index(value) if isinstance(value, str) else value)
            case Number() as number:
                self._enter_number(field, number, part)
            case Tiles(seen_by=seen_by):
                self._enter_zone(field.name, seen_by, part)
            case Grid(width, height):
                self._enter_grid(
                    field.name, value_under(self.settings, width), value_under(self.settings, height), part
                )

    def _fix_number(self, index: int, value: int) -> None:
        rules = self.layout.numbers[index]
        rules.low = rules.high = self.layout.first_numbers[index] = value
        rules.is_fixed = True

    def _enter_number(self, field: Field, number: Number, part: FieldPart) -> None:
        name = field.name
        low = value_under(self.settings, number.low)
        high = value_under(self.settings, number.high)
        usual_start = 0 if low <= 0 <= high else low
        start = usual_start if number.start is None else value_under(self.settings, number.start)
        if not low <= start <= high:
            raise self.definition.mistake(name, f"{name} would start at {start}, but its range is {low} to {high}")
        rules = self.layout.numbers[part.at]
        rules.low = low
        rules.high = high
        rules.hidden_from = self._hidden_from(number.seen_by, part.owner)
        rules.owner = part.owner
        rules.seat_stride = self._length_of(field)
        rules.ordinal = next(self._ordinals)
        rules.is_fixed = False
        rules.lasts = number.lasts
        self.layout.first_numbers[part.at] = start

    def _enter_zone(self, name: str, seen_by: SeenBy, part: FieldPart) -> None:
        area = self.layout.areas[part.at]
        area.room = max(self.tile_set.total, 1)
        area.hidden_from = self._hidden_from(seen_by, part.owner)
        self._make_room(name, part, area.room)
        # Everybody knows what a zone starts with, until it is shuffled.
        cells = [in_python(cell_of)(self.tile_set.kinds[tile], 0, part.at) for tile in self.tile_set.by_field[name]]
        self.layout.first_cells[area.start : area.start + 1 + len(cells)] = [len(cells), *cells]

    def _enter_grid(self, name: str, width: int, height: int, part: FieldPart) -> None:
        area = self.layout.areas[part.at]
        area.is_grid = True
        area.width = width
        area.height = height
        area.room = width * height or max(self.tile_set.total * self.layout.faces_used, SMALLEST_GRID)
        area.index_size = 1 << (2 * int(area.room) - 1).bit_length()
        self._make_room(name, part, area.index_size + area.room * ENTRY_WORDS)

    def _make_room(self, name: str, part: FieldPart, cells: int) -> None:
        area = self.layout.areas[part.at]
        area.owner = part.owner
        area.start = self.layout.cells_used
        self.layout.cells_used += 1 + cells
        if self.layout.cells_used > MOST_CELLS:
            raise self.definition.mistake(name, "the zones and grids need too much memory. Use fewer, or smaller grids")

    def _hidden_from(self, seen_by: SeenBy, owner: int) -> int:
        everyone = (1 << self.players) - 1
        if seen_by is OWNER and owner != NO_OWNER:
            return everyone & ~(1 << owner)
        return 0 if seen_by is ALL else everyone

    def _why_out_of_range(self, index: int, value: int) -> str:
        rules = self.layout.numbers[index]
        if rules.is_fixed:
            return f"{self._labels[index]} is a setting, which a game cannot change"
        return f"{self._labels[index]} cannot be {value}: its range is {rules.low} to {rules.high}"


def padded(tile: Tile) -> Faces:
    first, second, third, fourth = (*faces_in(tile), *[0] * MOST_FACES)[:MOST_FACES]
    return first, second, third, fourth
