"""The search that `expert` makes once one or two players have no tile hidden from them.

It is best-first, with the network's values at the leaves. Near the end of the hand it follows every move to the end
instead, which is exact.
"""

from collections.abc import Callable
from functools import cache
from math import inf

from dominolab.sim.core.compiled_game import Mechanics, Sampler
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.moves import MoveList, bring_best_to
from dominolab.sim.core.player_pointers import CompiledPlayer, evaluate
from dominolab.sim.core.referee import list_allowed
from dominolab.sim.core.state import BaseState, BaseView
from dominolab.sim.core.streams import Stream, random_word
from dominolab.sim.native.jit import kernel, step
from dominolab.sim.native.pointers import call_for_int, clear, entry_point
from dominolab.sim.native.record import Record
from dominolab.strategies.learned.best_first import BestFirst, compile_best_first
from dominolab.strategies.parts.alpha_beta import Tree, search_move, set_up_tree
from dominolab.strategies.parts.expert_support import ExpertSupport, LookaheadSettings
from dominolab.strategies.parts.inputs import Inputs, keep_best

PLIES = 24
NO_NODE_LIMIT = 1 << 62  # the game's `is_small` says when an exact search is affordable
TIE_MARGIN = 1e-6  # keeps the other moves' values strictly below the best move's
USUAL_CLOSENESS = 1 / 3  # the mean share of `close_effort` that a game of one hand gets


class Lookahead(Record):
    start: int  # the addresses of the game's two kernels
    best_first: int
    is_decisive: bool  # with no tile hidden, list only the best move
    stream_left_at: int  # the position of the player's stream after the last search
    exact: Tree
    search: BestFirst


def looking_ahead(
    configured: ConfiguredGame, valuer: CompiledPlayer, win_points: float, is_deep: bool
) -> CompiledPlayer:
    """An evaluator that searches ahead once nothing is hidden, and asks `valuer` where it stops."""
    support = configured.game.capability(ExpertSupport)
    settings = support.learning.deep_lookahead if is_deep else support.learning.lookahead
    lookahead = Lookahead.new()
    lookahead.is_decisive = is_deep
    _fill_in(lookahead.search, settings, configured)
    lookahead.search.tree.win_points = win_points

    scratch = set_up_tree(lookahead.exact, configured, PLIES)
    lookahead.exact.win_points = win_points
    lookahead.exact.ends_with_hand = True

    game = configured.game.compiled
    sampler = configured.game.sampler
    inputs = support.encoder.inputs
    state = game.state.dtype
    best_first = compile_best_first(game.mechanics, sampler, inputs)
    lookahead.best_first = entry_point(best_first, BestFirst.dtype, state, state, MoveList.dtype)
    start = _compile_start(game.mechanics, sampler, inputs)
    lookahead.start = entry_point(start, game.view.dtype, Lookahead.dtype, MoveList.dtype, state)
    return CompiledPlayer.evaluator(_look_ahead, game.view, lookahead, valuer.link(lookahead.search.valuer), scratch)


def _fill_in(search: BestFirst, settings: LookaheadSettings, configured: ConfiguredGame) -> None:
    search.effort = settings.effort
    if configured.rules.is_match() or configured.sides == 1:  # every point then counts alike
        search.effort += settings.close_effort * USUAL_CLOSENESS
    else:
        search.close_effort = settings.close_effort
    search.close_lead = settings.close_lead
    search.breadth = settings.breadth
    search.tree.trust = settings.trust
    search.tree.margin = settings.margin


@kernel
def _look_ahead(view: BaseView, lookahead: Lookahead, stream: Stream, listed: MoveList) -> int:
    search = lookahead.search
    # A seat's stream starts afresh in each game. What was valued in another game must not bear on this one.
    if stream.position != lookahead.stream_left_at:
        search.tree.count = 0
    search.stream.position = stream.position
    call_for_int(lookahead.start, (view, lookahead, listed, lookahead.exact.states[0]))
    stream.position = lookahead.stream_left_at = search.stream.position
    return 0


@cache
def _compile_start(game: Mechanics, sampler: Sampler, inputs: Inputs) -> Callable[..., int]:
    @kernel
    def start(view: BaseView, lookahead: Lookahead, listed: MoveList, state: BaseState) -> int:
        search = lookahead.search
        if view.players > 2 or not sampler.nothing_hidden(view):
            search.tree.count = 0
            evaluate(search.valuer, view, search.stream, listed)
            return 0
        state.stream.position = 0
        sampler.sample_state(view, state)
        if not (inputs.is_small(view) and _solve(game, lookahead.exact, state, listed)):
            call_for_int(lookahead.best_first, (search, state, lookahead.exact.states[1], listed))
            random_word(search.stream)  # so that it is never left where a game starts it
        if lookahead.is_decisive:
            keep_best(listed, 0, 1)
        return 0

    return start


@step
def _solve(game: Mechanics, tree: Tree, state: BaseState, listed: MoveList) -> bool:
    """List the best move of `state` with its exact value, and the other moves with less.

    Returns False if the rest of the hand depends on chance, or is too long.
    """
    view = state.seat_view
    tree.seat = view.seat
    tree.nodes_left = NO_NODE_LIMIT
    clear(tree.killer_moves)
    list_allowed(game, view, listed)
    for index in range(listed.count):
        listed.values[index] = game.points_of(view, listed.moves[index])
    best = 0
    highest = -inf
    for index in range(listed.count):
        bring_best_to(listed, index)
        if not search_move(tree, state, listed.moves[index], 0, highest, inf):
            return False
        listed.values[index] = tree.value
        if tree.value > highest:
            best = index
            highest = tree.value
    for index in range(listed.count):
        if index != best:
            listed.values[index] = min(listed.values[index], highest - TIE_MARGIN)
    return True
