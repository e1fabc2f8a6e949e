"""A game as plain Python, in which `print` and a debugger work. It is its author's class, reading the same view."""

from collections.abc import Callable
from functools import cache
from typing import cast

from dominolab.sim.one_file.declarations import TILE, Setting
from dominolab.sim.one_file.definition import Definition
from dominolab.sim.one_file.fields import Field
from dominolab.sim.one_file.limits import MOST_ARGUMENTS
from dominolab.sim.one_file.storage import offers, turns
from dominolab.sim.one_file.storage.number_lists import Scores, set_number, whole
from dominolab.sim.one_file.storage.state import View
from dominolab.sim.one_file.tile_game import PROGRESS, TileGame
from dominolab.sim.one_file.tile_sets import tile_classes


def in_plain_python(definition: Definition, view: View) -> TileGame:
    game = _class_for(definition)()
    game._view = view
    return game


@cache
def _class_for(definition: Definition) -> type[TileGame]:
    classes = tile_classes(definition)
    names = list(definition.moves)

    def offer(game: TileGame, move: Callable[..., object], *given: object, **named: object) -> None:
        wanted = definition.moves[move.__name__].arguments
        by_name = dict(zip(wanted, given, strict=False)) | named
        numbers = [
            classes.to_kind(game._view, by_name[name]) if values is TILE else whole(cast(int, by_name[name]))
            for name, values in wanted.items()
        ]
        numbers += [0] * (MOST_ARGUMENTS - len(numbers))
        offers.offer(game._view, names.index(move.__name__), cast(offers.Arguments, tuple(numbers)))

    def make(game: TileGame, move: int) -> None:
        kind = offers.kind_of_move(game._view, move)
        wanted = definition.moves[names[kind]].arguments.values()
        given = zip(wanted, offers.arguments_of(game._view, kind, move), strict=False)
        arguments = [classes.to_tile(game._view, number) if values is TILE else number for values, number in given]
        getattr(game, names[kind])(*arguments)

    def rate(game: TileGame, heuristic: int, seat: int) -> float:
        return float(list(definition.heuristics.values())[heuristic](game, seat))

    members: dict[str, object] = {name: _progress(what) for name, what in PROGRESS.items()}
    members |= {name: _field(definition, field) for name, field in definition.fields.items()}
    members |= {"offer": offer, "_make": make, "_rate": rate, "scores": property(lambda game: Scores(game._view))}
    members["seat"] = _progress(turns.SEAT).setter(lambda game, seat: turns.write_seat(game._view, whole(seat)))
    return cast(type[TileGame], type(definition.game.__name__, (definition.game,), members))


def _progress(what: int) -> property:
    return property(lambda game: turns.read_progress(game._view, what))


def _field(definition: Definition, field: Field) -> property:
    read, arguments = field.reader(tile_classes(definition))
    if isinstance(field.item, Setting) and field.item.choices:
        choices = field.item.choices
        return property(lambda game: choices[cast(int, read(game._view, *arguments))])
    return property(
        lambda game: read(game._view, *arguments),
        lambda game, value: set_number(game._view, field.first, whole(value)),
    )
