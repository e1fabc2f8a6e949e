"""Best-first minimax search of a state in which no tile is hidden, with the network's values at the leaves.

Each step follows the most hopeful line, and has the network value the moves at its end. The search stops when no move
could overtake the best one, or when its effort is spent. A position is valued only once in a game, whatever the order
of the moves that lead to it and whichever decision first met it.
"""

from collections.abc import Callable
from functools import cache
from math import inf

from dominolab.sim.core.compiled_game import Mechanics, Sampler
from dominolab.sim.core.moves import MoveList
from dominolab.sim.core.player_pointers import PlayerPointer, evaluate
from dominolab.sim.core.referee import make_move
from dominolab.sim.core.state import BaseState, BaseView, are_opponents, share_of_win
from dominolab.sim.core.streams import Stream
from dominolab.sim.native.jit import inline, kernel, step
from dominolab.sim.native.pointers import record_at_address
from dominolab.sim.native.record import Record
from dominolab.strategies.learned.first_values import set_first_values
from dominolab.strategies.learned.search_tree import (
    MAX_NODES,
    NO_NODE,
    SearchTree,
    back_up,
    best_child,
    children_of,
    find_position,
    move_in_doubt,
    new_node,
    note_position,
)
from dominolab.strategies.learned.valuing import MAX_CANDIDATES, Valuer
from dominolab.strategies.parts.inputs import Inputs
from dominolab.strategies.parts.leads import total_lead

STEP_EFFORT = 0.5  # of following a line, beside that of valuing a position

_valuer_at = record_at_address(Valuer)


class BestFirst(Record):
    """A search's settings and scratch space. `LookaheadSettings` explains the settings."""

    valuer: PlayerPointer
    stream: Stream
    effort: float
    close_effort: float
    close_lead: float
    breadth: int
    spent: float  # the effort of this decision so far
    listed: MoveList
    tree: SearchTree


@cache
def compile_best_first(game: Mechanics, sampler: Sampler, inputs: Inputs) -> Callable[..., int]:
    @kernel
    def best_first(search: BestFirst, root: BaseState, state: BaseState, listed: MoveList) -> int:
        """List the candidate moves of `root` with their values. `state` is scratch space."""
        tree = search.tree
        valuer = _valuer_at(search.valuer.memory)
        usual_breadth = valuer.breadth
        _add_root(search, root.seat_view, listed)
        valuer.breadth = search.breadth
        while _has_room(tree):
            leader = best_child(tree, tree.root, 0.0)
            first = move_in_doubt(tree, leader)
            if first == NO_NODE or search.spent >= _effort_for(search, tree.nodes[leader].value):
                break
            sampler.copy_state(root, state)
            back_up(tree, _extend_line(game, inputs, search, state, first))
        valuer.breadth = usual_breadth
        for index in range(listed.count):
            listed.values[index] = tree.nodes[tree.root + 1 + index].value
        return 0

    return best_first


@inline
def _has_room(tree: SearchTree) -> bool:
    return tree.count + MAX_CANDIDATES < MAX_NODES


@inline
def _effort_for(search: BestFirst, value: float) -> float:
    lead = (value - search.tree.win_points / 2) / search.close_lead
    closeness = 1 / (1 + lead * lead)
    return search.effort + search.close_effort * closeness * closeness


@inline
def _add_root(search: BestFirst, view: BaseView, listed: MoveList) -> None:
    tree = search.tree
    if tree.count > MAX_NODES // 2:
        tree.count = 0
    tree.root = tree.count
    new_node(tree, NO_NODE, 0, 0.0, 0.0)
    root = tree.nodes[tree.root]
    root.key = 0
    root.their_points = inf
    root.changes_side = False
    root.is_ours = True
    tree.correction = inf
    _value_moves(search, view, tree.root, listed)
    set_first_values(tree, tree.root)
    search.spent = 0.0


@inline
def _extend_line(game: Mechanics, inputs: Inputs, search: BestFirst, state: BaseState, first: int) -> int:
    """Play the most hopeful line from the move `first`, and give the node at which it stops."""
    tree = search.tree
    view = state.seat_view
    hand = view.hands_dealt
    at = first
    state.stream.position = 0
    while True:
        node = tree.nodes[at]
        mover = view.seat
        if not make_move(game, state, node.move):
            raise ValueError("a search made an illegal move")
        if not node.children:
            search.spent += STEP_EFFORT
            if view.over or view.hands_dealt != hand:
                share = share_of_win(view, mover, game.winners(view)) if view.over else 1 / view.sides
                node.value = total_lead(view, mover) + share * tree.win_points
                node.margin = 0.0
                return at
            if state.stream.position != 0:  # the move shuffled, and this is only one of the ways in which that can fall
                node.margin = 0.0
                return at
            node.changes_side = are_opponents(view, mover, view.seat)
            _add_children(search, view, at, inputs.position_key(view))
            return at
        at = best_child(tree, at, 1.0)


@step
def _add_children(search: BestFirst, view: BaseView, parent: int, key: int) -> None:
    tree = search.tree
    known = find_position(tree, key)
    if known == NO_NODE:
        _value_moves(search, view, parent, search.listed)
        note_position(tree, parent, key)
    else:
        tree.nodes[parent].first_child = tree.count
        tree.nodes[parent].children = tree.nodes[known].children
        tree.nodes[parent].key = key
        for at in children_of(tree.nodes[known]):
            new_node(tree, parent, tree.nodes[at].move, tree.nodes[at].estimate, tree.nodes[at].own_points)
    set_first_values(tree, parent)


@step
def _value_moves(search: BestFirst, view: BaseView, parent: int, listed: MoveList) -> None:
    tree = search.tree
    samples = _valuer_at(search.valuer.memory).samples
    evaluate(search.valuer, view, search.stream, listed)
    tree.nodes[parent].first_child = tree.count
    tree.nodes[parent].children = listed.count
    for index in range(listed.count):
        new_node(tree, parent, listed.moves[index], listed.values[index], samples[index].final_points)
    search.spent += listed.count + 1
