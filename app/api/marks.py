"""The two decorators, which mark a user's function as a strategy or as a custom rule."""

from collections.abc import Callable

from dominolab.register import find_game
from dominolab.sim.core.game import Game
from dominolab.sim.errors import InputError, unknown
from dominolab.sim.inputs.custom import KINDS
from dominolab.strategies.custom.marks import Rule, Strategy

_WHAT_KINDS_DO = (
    "A 'points' rule takes (move, view) and gives points for the move. A 'final' rule takes (view) and gives points "
    "at the end. An 'allow' rule takes (move, view) and gives False to forbid the move."
)


def strategy(game: str | Game) -> Callable[[Callable[..., float]], Strategy]:
    """Mark a function `(move, view) -> rating` as a strategy. It plays the legal move that it rates highest."""
    if not isinstance(game, str | Game):
        raise InputError('Name the game, as in @strategy("euronimoes").')
    return lambda function: Strategy(find_game(game), function)


def rule(game: str | Game, kind: str = "") -> Callable[[Callable[..., float]], Rule]:
    """Mark a function as a custom rule. Its parameters with defaults become settings, named NAME.PARAMETER.

    "points": `(move, view)` gives whole points that are added to the mover's score.
    "final": `(view)` gives whole points that are added to a seat's score at the end.
    "allow": `(move, view)` gives False to strike out a move.
    """
    if not (isinstance(game, str | Game) and isinstance(kind, str) and kind):
        raise InputError(f'Name the game and the kind ({", ".join(KINDS)}), as in @rule("euronimoes", "final").')
    if kind not in KINDS:
        raise InputError(f"{unknown('kind of rule', kind, KINDS)} {_WHAT_KINDS_DO}")
    return lambda function: Rule(find_game(game), kind, function)
