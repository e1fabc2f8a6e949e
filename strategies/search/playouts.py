"""The playout engine: deal the tiles that a seat cannot see, make a move, and let players go on from there.

One such deal is a *sample*. The `search` player calls the engine from halving.py, and advice from playout_results.py.
"""

from collections.abc import Callable
from functools import cache

from dominolab.sim.core.compiled_game import Mechanics, Sampler
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.counts import MAX_SEATS
from dominolab.sim.core.loop import MAX_STEPS
from dominolab.sim.core.player_pointers import PlayerPointer, decide
from dominolab.sim.core.referee import make_move
from dominolab.sim.core.state import BaseState, BaseView, are_opponents, margin, share_of_win
from dominolab.sim.core.streams import Stream, chance
from dominolab.sim.native.jit import inline, kernel
from dominolab.sim.native.pointers import WHOLE_NUMBER, call_for_int, entry_point, record_address
from dominolab.sim.native.record import Record, array

FINISHED, ENDLESS = range(2)


class Playout(Record):
    """Who moves in playouts, where they stop, and how the last one ended. A pointer with no code is not used."""

    code: int  # the address of the game's kernel
    state: int  # the address of the state in which the playouts are made
    seat_view: int  # the address of that state's view
    has_clues: bool  # whether that state holds the clues to the hidden tiles. Clear it for each new position

    player: PlayerPointer
    later_player: PlayerPointer  # moves in the later hands of a match
    greedy_player: PlayerPointer  # moves for an opponent, with the chance `greedy_opponent_chance`
    greedy_opponent_chance: float
    observer: PlayerPointer  # a kernel (state, own record, move) -> 0, which is called after each move
    has_one_stream: bool  # whether all seats draw their random numbers from the first of `streams`
    streams: list[Stream] = array(Stream, MAX_SEATS)

    horizon: int  # a playout stops after this many turns for each seat
    stops_on_own_turn: bool  # past the horizon, it goes on until the first mover is to move again
    stops_with_hand: bool  # it does not go on into another hand
    step_limit: int  # another thread may lower it, to stop the playouts

    is_over: bool
    winners: int  # as a mask
    win_share: float  # this and `margin` are the first mover's
    margin: int
    used_chance: bool  # whether the game drew random numbers after the sample was dealt, as for another deal


def prepare(playout: Playout, configured: ConfiguredGame) -> BaseState:
    """Set `playout` to play this game to its end, compiling if need be. Keep the state that it returns alive."""
    game = configured.game.compiled
    state = configured.new_state(is_sampled=True)
    arguments = game.view.dtype, Playout.dtype, game.state.dtype, WHOLE_NUMBER, WHOLE_NUMBER
    playout.code = entry_point(_compile_playout(game.mechanics, configured.game.sampler), *arguments)
    playout.state = record_address(state)
    assert game.state.dtype.fields
    playout.seat_view = playout.state + game.state.dtype.fields["seat_view"][1]
    playout.horizon = playout.step_limit = MAX_STEPS
    return state


@inline
def play_out(playout: Playout, start: BaseView, move: int, deal: int) -> int:
    """Play `move` out from `start`, and return a status. `deal` is the position of the stream that deals the sample."""
    return call_for_int(playout.code, (start, playout, playout.state, move, deal))


@cache
def _compile_playout(game: Mechanics, sampler: Sampler) -> Callable[[BaseView, Playout, BaseState, int, int], int]:
    @kernel
    def play(start: BaseView, playout: Playout, state: BaseState, move: int, deal: int) -> int:
        view = state.seat_view
        if not playout.has_clues:
            sampler.gather_clues(start, state)
            playout.has_clues = True
        state.stream.position = deal
        sampler.deal_again(start, state)
        after_dealing = state.stream.position
        steps = 0
        while True:
            if not make_move(game, state, move):
                raise ValueError("a playout made an illegal move")
            if playout.observer.code:
                call_for_int(playout.observer.code, (state, playout.observer.memory, move))
            if _is_done(playout, start, view):
                break
            steps += 1
            if steps >= playout.step_limit:
                return ENDLESS
            move = _next_move(playout, start, view)
        playout.is_over = view.over
        playout.winners = game.winners(view) if view.over else 0
        playout.win_share = share_of_win(view, start.seat, playout.winners)
        playout.margin = margin(view, start.seat)
        playout.used_chance = state.stream.position != after_dealing
        return FINISHED

    return play


@inline
def _is_done(playout: Playout, start: BaseView, view: BaseView) -> bool:
    if view.over or (playout.stops_with_hand and view.hands_dealt != start.hands_dealt):
        return True
    is_past_horizon = view.turn >= start.turn + playout.horizon * start.players
    return is_past_horizon and (view.seat == start.seat or not playout.stops_on_own_turn)


@inline
def _next_move(playout: Playout, start: BaseView, view: BaseView) -> int:
    stream = playout.streams[0 if playout.has_one_stream else view.seat]
    if playout.later_player.code and view.hands_dealt != start.hands_dealt:
        return decide(playout.later_player, view, stream)
    # A search that was sure how its opponents play would choose moves that work only against that one strategy.
    is_greedy = (
        playout.greedy_opponent_chance > 0
        and are_opponents(start, start.seat, view.seat)
        and chance(stream, playout.greedy_opponent_chance)
    )
    return decide(playout.greedy_player if is_greedy else playout.player, view, stream)
