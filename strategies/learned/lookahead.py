"""The search that `expert` makes once two players have no tile hidden from each other.

It is alpha-beta over the few moves that the network values most, with the network's values at the leaves. Near the end
of the hand it follows every move to the end instead, which is exact.
"""

from collections.abc import Callable
from functools import cache
from math import inf

from dominolab.sim.core.compiled_game import Mechanics, Sampler
from dominolab.sim.core.custom import note_gains
from dominolab.sim.core.moves import MoveList, bring_best_to
from dominolab.sim.core.player_pointers import PlayerPointer, evaluate
from dominolab.sim.core.referee import list_allowed, make_move
from dominolab.sim.core.state import BaseState, BaseView, margin
from dominolab.sim.core.streams import Stream
from dominolab.sim.native.jit import inline, kernel
from dominolab.sim.native.pointers import call_for_int, record_at_address
from dominolab.sim.native.record import Record, array
from dominolab.strategies.learned.valuing import Valuer, share_after_hand
from dominolab.strategies.parts.inputs import Inputs, drop_repeats, keep_best

MAX_PLIES = 20
TIE_MARGIN = 1e-6  # keeps the other moves' values strictly below the best move's

_valuer_at = record_at_address(Valuer)


class Ply(Record):
    world: int  # the address of its state
    depth: int  # the moves still to be made before the network's value is used
    width: int  # the most moves that are followed
    value_window: float  # only moves within this of the best are followed
    alpha: float
    beta: float
    value: float  # the answer, for the seat to move
    listed: MoveList


class Lookahead(Record):
    valuer: PlayerPointer
    start: int  # the addresses of the game's two kernels
    expand: int
    depth: int
    breadth: int  # replaces the valuer's `breadth` after the first ply
    win_points: float
    is_decisive: bool  # with no tile hidden, list only the best move
    is_exact: bool
    plies: list[Ply] = array(Ply, MAX_PLIES + 1)


@kernel
def look_ahead(view: BaseView, lookahead: Lookahead, stream: Stream, listed: MoveList) -> int:
    return call_for_int(lookahead.start, (view, lookahead, stream, listed, lookahead.plies[0].world))


@cache
def compile_start(sampler: Sampler, inputs: Inputs) -> Callable[..., int]:
    @kernel
    def start(view: BaseView, lookahead: Lookahead, stream: Stream, listed: MoveList, state: BaseState) -> int:
        if view.players > 2 or not sampler.nothing_hidden(view):
            evaluate(lookahead.valuer, view, stream, listed)
            return 0
        root = lookahead.plies[0]
        lookahead.is_exact = inputs.is_small(view)
        state.stream.position = 0
        sampler.sample_state(view, state)
        root.depth = MAX_PLIES if lookahead.is_exact else lookahead.depth
        root.alpha = -inf
        root.beta = inf
        call_for_int(lookahead.expand, (lookahead, 0, stream, state, lookahead.plies[1].world))
        listed.count = root.listed.count
        for index in range(listed.count):
            listed.moves[index], listed.values[index] = root.listed.moves[index], root.listed.values[index]
        if lookahead.is_decisive:
            keep_best(listed, 0, 1)
        return 0

    return start


@cache
def compile_expand(game: Mechanics, sampler: Sampler, inputs: Inputs) -> Callable[..., int]:
    @kernel
    def expand(lookahead: Lookahead, number: int, stream: Stream, state: BaseState, after: BaseState) -> int:
        """Search the ply at depth `number`, and store its value.

        At the root, the best move is listed with that value and every other move with less.
        """
        ply = lookahead.plies[number]
        view = state.seat_view
        listed = ply.listed
        if lookahead.is_exact:
            _list_by_points(game, inputs, view, listed)
            followed = listed.count
        else:
            _list_by_network(lookahead, number, view, stream)
            followed = min(_count_close(listed, ply.value_window), ply.width)
            if ply.depth == 0 or (number == 0 and followed == 1):
                ply.value = listed.values[0]
                return 0
        best = 0
        ply.value = -inf
        for index in range(followed):
            bring_best_to(listed, index)
            sampler.copy_state(state, after)
            make_move(game, after, listed.moves[index])
            if after.seat_view.over or after.seat_view.hands_dealt != view.hands_dealt:
                share = share_after_hand(after.seat_view, view.seat, game.winners(after.seat_view))
                listed.values[index] = margin(after.seat_view, view.seat) + share * lookahead.win_points
            elif ply.depth > 0:  # even an exact search stops at MAX_PLIES
                listed.values[index] = _value_of_next(lookahead, number, stream, after.seat_view.seat == view.seat)
            if listed.values[index] > ply.value:
                best = index
                ply.value = listed.values[index]
            if ply.value >= ply.beta:
                break
        for index in range(listed.count if number == 0 else 0):
            listed.values[index] = ply.value if index == best else min(listed.values[index], ply.value - TIE_MARGIN)
        return 0

    return expand


@inline
def _list_by_points(game: Mechanics, inputs: Inputs, view: BaseView, listed: MoveList) -> None:
    list_allowed(game, view, listed)
    has_gains = view.custom != 0 and note_gains(view, listed)
    for index in range(listed.count):
        listed.values[index] = game.points_of(view, listed.moves[index]) + (listed.values[index] if has_gains else 0)
    drop_repeats(inputs, view, listed, True)


@inline
def _list_by_network(lookahead: Lookahead, number: int, view: BaseView, stream: Stream) -> None:
    ply = lookahead.plies[number]
    valuer = _valuer_at(lookahead.valuer.memory)
    usual_breadth = valuer.breadth
    valuer.breadth = lookahead.breadth if number else usual_breadth
    valuer.cutoff = ply.beta if ply.depth == 0 else inf
    evaluate(lookahead.valuer, view, stream, ply.listed)
    valuer.breadth = usual_breadth
    valuer.cutoff = inf


@inline
def _count_close(listed: MoveList, value_window: float) -> int:
    """Put the best move first, and count the moves whose values are within `value_window` of it."""
    bring_best_to(listed, 0)
    close = 0
    for index in range(listed.count):
        close += listed.values[index] >= listed.values[0] - value_window
    return close


@inline
def _value_of_next(lookahead: Lookahead, number: int, stream: Stream, same_seat: bool) -> float:
    """Search the next ply, and give its value for the seat that moves at this one.

    The two seats' values add up to `win_points`, which is how one is turned into the other.
    """
    ply, following = lookahead.plies[number], lookahead.plies[number + 1]
    alpha = max(ply.alpha, ply.value)
    beta = ply.beta
    following.depth = ply.depth - 1
    following.alpha, following.beta = (
        (alpha, beta) if same_seat else (lookahead.win_points - beta, lookahead.win_points - alpha)
    )
    call_for_int(
        lookahead.expand,
        (lookahead, number + 1, stream, following.world, lookahead.plies[min(number + 2, MAX_PLIES)].world),
    )
    return following.value if same_seat else lookahead.win_points - following.value
