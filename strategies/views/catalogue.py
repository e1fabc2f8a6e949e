"""Listing all that a game's public view offers."""

import inspect
from collections.abc import Iterable
from typing import NamedTuple, get_args, get_origin, get_type_hints

from dominolab.sim.core.game import Game
from dominolab.sim.native.facade import members
from dominolab.strategies.views.base import PublicView

_OF_SEATS = "What everyone can see of a seat, as in view.next.score. The view has the same for you, as in view.score."
_OF_FEATURES = "The features that tuned weighs, for weights files and strategies. Each is a float, and many are rough."


class Name(NamedTuple):
    name: str
    gives: str
    meaning: str


class Section(NamedTuple):
    key: str
    heading: str
    introduction: str
    names: list[Name]


def public_names(kind: type) -> list[str]:
    return [name for name in (*getattr(kind, "_fields", ()), *members(kind)) if not name.startswith("_")]


def sections(game: Game) -> list[Section]:
    public = game.capability(PublicView)
    of_seat = public_names(public.seat)
    weighed = public.notes.dtype["features"].names or ()
    of_view = [name for name in public_names(public.view) if name not in of_seat]
    of_move = [name for name in public_names(public.move) if name == "points" or name not in weighed]
    return [
        Section("move", "move.", public.move.__doc__ or "", _listed(public.move, of_move)),
        Section("view", "view.", public.view.__doc__ or "", _listed(public.view, of_view)),
        Section("seat", "Seat", _OF_SEATS, _listed(public.seat, of_seat)),
        *(
            Section(kind.__name__.lower(), kind.__name__, kind.__doc__ or "", _listed(kind, public_names(kind)))
            for kind in public.values
        ),
        Section("features", "move.", _OF_FEATURES, _listed(public.move, weighed)),
    ]


def _listed(kind: type, names: Iterable[str]) -> list[Name]:
    return [_field(kind, name) if name in getattr(kind, "_fields", ()) else _member(kind, name) for name in names]


def _field(kind: type, name: str) -> Name:
    gives, meaning = get_args(get_type_hints(kind, include_extras=True)[name])
    return Name(name, _in_words(gives), meaning)


def _member(kind: type, name: str) -> Name:
    """The entry for a property or method. An override with no docstring takes that of its base class."""
    versions = [vars(base)[name] for base in kind.__mro__ if name in vars(base)]
    meaning = next(version.__doc__ for version in versions if version.__doc__)
    function = getattr(versions[0], "fget", versions[0])
    arguments = ", ".join(list(inspect.signature(function).parameters)[1:])
    return Name(f"{name}({arguments})" if arguments else name, _in_words(function.__annotations__["return"]), meaning)


def _in_words(kind: object) -> str:
    if get_origin(kind):
        return f"list of {_in_words(get_args(kind)[0])}"
    name = getattr(kind, "__name__", "")
    return "Seat" if name.endswith("Seat") else name
