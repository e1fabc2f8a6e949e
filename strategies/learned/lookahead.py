"""The search that `expert` makes once one or two players have no tile hidden from them.

It is alpha-beta over the few moves that the network values most, with the network's values at the leaves. Near the end
of the hand it follows every move to the end instead, which is exact.
"""

from collections.abc import Callable
from functools import cache
from math import inf

from dominolab.sim.core.compiled_game import Mechanics, Sampler
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.custom import note_gains
from dominolab.sim.core.moves import MoveList, bring_best_to
from dominolab.sim.core.player_pointers import CompiledPlayer, PlayerPointer, evaluate
from dominolab.sim.core.referee import list_allowed
from dominolab.sim.core.state import BaseState, BaseView
from dominolab.sim.core.streams import Stream
from dominolab.sim.native.jit import kernel, step
from dominolab.sim.native.pointers import call_for_int, entry_point, record_address, record_at_address
from dominolab.sim.native.record import Record, array
from dominolab.strategies.learned.valuing import Valuer
from dominolab.strategies.parts.alpha_beta import Tree, ask_guide, guide_address, search_move, set_up_tree
from dominolab.strategies.parts.expert_support import ExpertSupport
from dominolab.strategies.parts.inputs import Inputs, drop_repeats, keep_best

PLIES = 24
NO_NODE_LIMIT = 1 << 62  # the game's `is_small` says when an exact search is affordable
TIE_MARGIN = 1e-6  # keeps the other moves' values strictly below the best move's

_valuer_at = record_at_address(Valuer)


class Lookahead(Record):
    valuer: PlayerPointer
    start: int  # the address of the game's kernel
    by_network: int  # the addresses of the two guides
    by_points: int
    stream: Stream  # the player's own, while it searches
    depth: int  # the moves that are made before the network's value is used
    breadth: int  # replaces the valuer's `breadth` after the first move
    is_decisive: bool  # with no tile hidden, list only the best move
    # Each of these holds a limit for the first move, and one for the later moves. See `BranchLimits`.
    widths: list[int] = array("i8", 2)
    value_windows: list[float] = array("f8", 2)
    tree: Tree


def looking_ahead(
    configured: ConfiguredGame, valuer: CompiledPlayer, win_points: float, is_deep: bool
) -> CompiledPlayer:
    """An evaluator that searches a few moves ahead once nothing is hidden, and asks `valuer` where it stops."""
    support = configured.game.capability(ExpertSupport)
    settings = support.learning.deep_lookahead if is_deep else support.learning.lookahead
    lookahead = Lookahead.new()
    lookahead.depth = settings.depth
    lookahead.breadth = settings.breadth
    lookahead.is_decisive = is_deep
    lookahead.widths[:] = [settings.first.width, settings.later.width]
    lookahead.value_windows[:] = [settings.first.value_window, settings.later.value_window]

    scratch = set_up_tree(lookahead.tree, configured, PLIES)
    lookahead.tree.win_points = win_points
    lookahead.tree.ends_with_hand = True
    lookahead.tree.guide.memory = record_address(lookahead)

    game = configured.game.compiled
    inputs = support.encoder.inputs
    start = _compile_start(configured.game.sampler, inputs)
    lookahead.start = entry_point(start, game.view.dtype, Lookahead.dtype, MoveList.dtype, game.state.dtype)
    lookahead.by_network = guide_address(_by_network, game.view, Lookahead)
    lookahead.by_points = guide_address(_compile_by_points(game.mechanics, inputs), game.view, Lookahead)
    return CompiledPlayer.evaluator(_look_ahead, game.view, lookahead, valuer.link(lookahead.valuer), scratch)


@kernel
def _look_ahead(view: BaseView, lookahead: Lookahead, stream: Stream, listed: MoveList) -> int:
    lookahead.stream.position = stream.position
    call_for_int(lookahead.start, (view, lookahead, listed, lookahead.tree.states[0]))
    stream.position = lookahead.stream.position
    return 0


@cache
def _compile_start(sampler: Sampler, inputs: Inputs) -> Callable[..., int]:
    @kernel
    def start(view: BaseView, lookahead: Lookahead, listed: MoveList, state: BaseState) -> int:
        if view.players > 2 or not sampler.nothing_hidden(view):
            evaluate(lookahead.valuer, view, lookahead.stream, listed)
            return 0
        state.stream.position = 0
        sampler.sample_state(view, state)
        lookahead.tree.seat = view.seat
        lookahead.tree.nodes_left = NO_NODE_LIMIT
        is_solved = inputs.is_small(view) and _search_root(lookahead, state, listed, True)
        if not is_solved:
            _search_root(lookahead, state, listed, False)
        if lookahead.is_decisive:
            keep_best(listed, 0, 1)
        return 0

    return start


@step
def _search_root(lookahead: Lookahead, state: BaseState, listed: MoveList, is_exact: bool) -> bool:
    """List the best move of `state` with its value, and the other moves with less.

    Returns False if an exact search finds that the rest of the hand depends on chance, or is too long.
    """
    tree = lookahead.tree
    tree.guide.code = lookahead.by_points if is_exact else lookahead.by_network
    tree.has_estimates = not is_exact
    followed = ask_guide(tree, state.seat_view, 0, inf, listed)
    if followed <= 1 and not is_exact:
        return True
    best = 0
    highest = -inf
    for index in range(followed):
        bring_best_to(listed, index)
        if not search_move(tree, state, listed, index, 0, highest, inf):
            return False
        if listed.values[index] > highest:
            best = index
            highest = listed.values[index]
    for index in range(listed.count):
        if index != best:
            listed.values[index] = min(listed.values[index], highest - TIE_MARGIN)
    return True


@cache
def _compile_by_points(game: Mechanics, inputs: Inputs) -> Callable[..., int]:
    @kernel
    def by_points(view: BaseView, lookahead: Lookahead, ply: int, cutoff: float, listed: MoveList) -> int:
        """The guide of an exact search. It follows every move but mirror images, in the order of their points."""
        list_allowed(game, view, listed)
        if listed.count == 1:
            return 1
        has_gains = view.custom != 0 and note_gains(view, listed)
        for index in range(listed.count):
            gain = listed.values[index] if has_gains else 0
            listed.values[index] = game.points_of(view, listed.moves[index]) + gain
        drop_repeats(inputs, view, listed, True)
        return listed.count

    return by_points


@kernel
def _by_network(view: BaseView, lookahead: Lookahead, ply: int, cutoff: float, listed: MoveList) -> int:
    """The guide that lists the network's values, and follows the moves that are close to the best."""
    is_leaf = ply == lookahead.depth
    valuer = _valuer_at(lookahead.valuer.memory)
    usual_breadth = valuer.breadth
    valuer.breadth = lookahead.breadth if ply else usual_breadth
    valuer.cutoff = cutoff if is_leaf else inf
    evaluate(lookahead.valuer, view, lookahead.stream, listed)
    valuer.breadth = usual_breadth
    valuer.cutoff = inf

    bring_best_to(listed, 0)
    if is_leaf:
        return 0
    limits = min(ply, 1)
    close = 0
    for index in range(listed.count):
        close += listed.values[index] >= listed.values[0] - lookahead.value_windows[limits]
    return min(close, lookahead.widths[limits])
