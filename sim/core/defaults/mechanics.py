"""Whole `Mechanics` from a game's `CoreMechanics`."""

from types import ModuleType
from typing import cast

from dominolab.sim.core.compiled_game import CoreMechanics, Mechanics, OwnRules, OwnState, OwnView
from dominolab.sim.core.compiled_intervention import CompiledIntervention
from dominolab.sim.core.interventions import NOT_YET
from dominolab.sim.core.state import BaseState, BaseView, best_seats
from dominolab.sim.native.jit import inline


@inline
def _every_move(move: int) -> bool:
    return True


@inline
def _unscored(view: BaseView, move: int) -> int:
    return move


@inline
def _do_nothing(state: BaseState) -> None:
    pass


@inline
def _never_due(state: BaseState, intervention: CompiledIntervention) -> int:
    return NOT_YET


_DEFAULTS = {
    "winners": best_seats,
    "is_placement": _every_move,
    "scored": _unscored,
    "next_hand": _do_nothing,
    "intervene": _never_due,
}


def with_defaults(core: CoreMechanics[OwnRules, OwnState, OwnView]) -> Mechanics[OwnRules, OwnState, OwnView]:
    """The functions of the module `core`, and a default for each that it leaves out.

    `lay_out` has no default. It is called only for a game that has a `Notation`.
    """
    given = vars(core)
    mechanics = ModuleType("mechanics")  # compiled code can look up functions only in a module
    vars(mechanics).update(_DEFAULTS | given, __name__=f"mechanics_of_{given['__name__']}", __spec__=None)
    return cast(Mechanics[OwnRules, OwnState, OwnView], mechanics)
