"""A position as a published problem gives it: the line, one hand and the sizes of the others, with no history."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dominolab.sim.core.dominoes import number_of
from dominolab.sim.core.observations import Faces, Step, TilesMoved
from dominolab.sim.core.spelling import spelled
from dominolab.sim.errors import InputError
from dominolab.sim.games.all_fives.board import place, reset_board
from dominolab.sim.games.all_fives.notation import describe_move
from dominolab.sim.games.all_fives.play import placement
from dominolab.sim.games.all_fives.rules import AllFivesRules
from dominolab.sim.games.all_fives.state import State, View
from dominolab.sim.native.jit import kernel
from dominolab.sim.native.pointers import in_python

NOBODY = -1  # the seat and the turn of a play that was set up


@dataclass(frozen=True)
class Problem:
    line: Sequence[Faces]  # the main line, from left to right
    up: Sequence[Faces]  # the spinner's other two arms, from the spinner outward
    down: Sequence[Faces]
    spinner: Faces | None  # may be left out if the line has only one double
    hand: Sequence[Faces]  # of seat 0, which is to move
    counts: Sequence[int]  # how many tiles each other seat holds


@kernel
def _clear_board(view: View) -> None:
    reset_board(view.board, view.rules.spinner, view.rules.counts_until_covered)


@kernel
def _place(view: View, tile: int, arm: int) -> None:
    place(view.board, tile, arm)


def set_up(state: State, rules: AllFivesRules, problem: Problem) -> tuple[Step, ...]:
    """Turn a newly dealt `state` into the problem's position, and return plays that would build its line.

    The unseen tiles are left in order, so sample the state before anyone moves.
    """
    view = state.seat_view
    laid = [*problem.line, *problem.up, *problem.down]
    unseen = _unseen(rules, [*laid, *problem.hand])
    _check_counts(problem, view.players, len(unseen))
    _clear_board(view)
    steps = []
    for tile, arm in _plays(problem, rules.spinner):
        number = number_of(tile)
        if not (int(view.board.takes[arm]) >> number) & 1:
            raise InputError(f"{spelled(tile)} does not match the tile next to it.")
        move = in_python(placement)(number, arm)
        steps.append(Step(NOBODY, NOBODY, move, describe_move(view, move), "", TilesMoved(played=tile), ()))
        _place(view, number, arm)

    view.seat = view.ruled_out = 0
    view.unplayed = int(view.rules.in_set) & ~_mask(laid)
    view.hand = _mask(problem.hand)
    rest = iter(unseen)
    for seat, hand in enumerate([problem.hand, *([next(rest) for _ in range(count)] for count in problem.counts)]):
        state.hands[seat] = _mask(hand)
        view.held[seat] = view.dealt[seat] = len(hand)
    boneyard = list(map(number_of, rest))
    view.boneyard = len(boneyard)
    state.deck[view.rules.tiles - len(boneyard) : view.rules.tiles] = boneyard
    if not view.unplayed & view.board.open_tiles and len(boneyard) <= view.rules.reserve:
        raise InputError("No tile that is left fits the line, so this hand is already blocked.")
    return tuple(steps)


def _mask(tiles: Sequence[Faces]) -> int:
    return sum(1 << number_of(tile) for tile in tiles)


def _unseen(rules: AllFivesRules, seen: Sequence[Faces]) -> list[Faces]:
    whole_set: Sequence[Faces] = rules.distinct_tiles()
    for tile, copies in Counter(seen).items():
        if tile not in whole_set:
            raise InputError(f"The set has no {spelled(tile)}.")
        if copies > 1:
            raise InputError(f"{spelled(tile)} is given twice.")
    return [tile for tile in whole_set if tile not in seen]


def _check_counts(problem: Problem, seats: int, unseen: int) -> None:
    if not problem.line:
        raise InputError("Give at least one tile in the line.")
    if len(problem.counts) != seats - 1:
        raise InputError(f"Say how many tiles each of the {seats - 1} other players holds.")
    if not problem.hand or min(problem.counts) < 1:
        raise InputError("Every player needs at least one tile, or the hand would be over.")
    if sum(problem.counts) > unseen:
        raise InputError(f"The other players hold {sum(problem.counts)} tiles, but only {unseen} are left.")


def _plays(problem: Problem, has_spinner: bool) -> Iterator[tuple[Faces, int]]:
    """Each tile with its arm, from the lead outward."""
    line = problem.line
    spinner = _spinner(problem) if has_spinner else None
    lead = line.index(spinner) if spinner else len(line) // 2
    left, right = line[:lead][::-1], line[lead + 1 :]
    if (problem.up or problem.down) and not (spinner and left and right):
        raise InputError("Only a spinner with a tile on both sides has arms up and down.")
    yield line[lead], 0
    # Arm 0 starts at the lead's lower number, and is the first to open if the lead is a double.
    low, high = line[lead]
    fits_as_given = all(number in side[0] for number, side in ((low, left), (high, right)) if side)
    main = [left, right] if fits_as_given and (left or low != high) else [right, left]
    across = [problem.up, problem.down] if problem.up else [problem.down]
    for arm, tiles in enumerate([*main, *across]):
        yield from ((tile, arm) for tile in tiles)


def _spinner(problem: Problem) -> Faces | None:
    doubles = [tile for tile in problem.line if tile[0] == tile[1]]
    if problem.spinner and problem.spinner not in doubles:
        raise InputError(f"The spinner must be a double in the main line, and {spelled(problem.spinner)} is not.")
    if not problem.spinner and len(doubles) > 1:
        raise InputError("The line has several doubles. Say which is the spinner: the first that was played.")
    return problem.spinner or next(iter(doubles), None)
