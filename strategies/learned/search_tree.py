"""The tree of `expert`'s look-ahead: its nodes, the choice of the line to extend, and minimax over their values.

A node is a move. Its value is for the side that makes it, and the two sides' values add up to `win_points`.
"""

from math import inf, sqrt

from dominolab.sim.native.bits import select
from dominolab.sim.native.jit import inline
from dominolab.sim.native.record import Record, array

MAX_NODES = 1 << 15
TABLE_SIZE = 1 << 12
NO_NODE = -1
ROOT_MARGINS = 3.0  # a move at the root is searched while so many margins would let it overtake the best
MARGIN_DECAY = 0.25  # how fast visits narrow a node's margin
FIRST_VALUE_WEIGHT = (
    0.15  # in a node's value, beside its best child's: the best of several guesses tends to be too high
)


class Node(Record):
    move: int
    estimate: float  # the network's value
    own_points: float  # the network's forecast of the mover's final score
    their_points: float  # the other side's latest forecast of its own score in this line, or inf
    first_value: float  # the estimate, as far as it is trusted
    value: float  # by the search
    margin: float  # by how much the value may be wrong. It is 0 if searching further could not change it
    key: int  # of the position after the move, once that has children
    parent: int
    first_child: int
    children: int
    visits: int
    is_ours: bool  # whether the side that is searching makes this move
    changes_side: bool  # whether the other side makes the next move


class SearchTree(Record):
    win_points: float
    margin: float  # that of a new node
    trust: int
    correction: float  # under `Trust.OWN_SCORE`: by how much the root's estimates misjudge the other side, or inf
    root: int
    count: int  # of nodes. Those before the root are from earlier decisions, and are kept for `table`
    table: list[int] = array("i4", TABLE_SIZE)  # by key: a node whose position has been valued
    nodes: list[Node] = array(Node, MAX_NODES)


@inline
def new_node(tree: SearchTree, parent: int, move: int, estimate: float, own_points: float) -> None:
    node = tree.nodes[tree.count]
    node.parent = parent
    node.move = move
    node.estimate = estimate
    node.own_points = own_points
    node.margin = tree.margin
    node.children = node.visits = 0
    tree.count += 1


@inline
def children_of(node: Node) -> range:
    return range(node.first_child, node.first_child + node.children)


@inline
def find_position(tree: SearchTree, key: int) -> int:
    """A node that has children and leads to the position with this key, or NO_NODE."""
    at = tree.table[key & (TABLE_SIZE - 1)]
    is_found = key != 0 and at < tree.count and tree.nodes[at].children > 0 and tree.nodes[at].key == key
    return at if is_found else NO_NODE


@inline
def note_position(tree: SearchTree, at: int, key: int) -> None:
    tree.nodes[at].key = key
    tree.table[key & (TABLE_SIZE - 1)] = at


@inline
def best_child(tree: SearchTree, parent: int, margins: float) -> int:
    """The child with the highest value, if each were better by so many times its margin."""
    best = NO_NODE
    highest = -inf
    for at in children_of(tree.nodes[parent]):
        value = tree.nodes[at].value + margins * tree.nodes[at].margin
        best = select(value > highest, at, best)
        highest = max(highest, value)
    return best


@inline
def move_in_doubt(tree: SearchTree, leader: int) -> int:
    """The root's move to search next: the less sure of `leader` and its closest rival. NO_NODE if it has no rival."""
    nodes = tree.nodes
    rival = NO_NODE
    highest = nodes[leader].value - ROOT_MARGINS * nodes[leader].margin
    for at in children_of(nodes[tree.root]):
        value = nodes[at].value + ROOT_MARGINS * nodes[at].margin
        if at != leader and value > highest:
            rival = at
            highest = value
    if rival == NO_NODE or nodes[rival].margin > nodes[leader].margin:
        return rival
    return leader


@inline
def back_up(tree: SearchTree, leaf: int) -> None:
    """Bring the values and margins up to date, from `leaf` to the root."""
    at = leaf
    while at != tree.root:
        node = tree.nodes[at]
        if node.children:
            _take_value_of_children(tree, node)
        at = node.parent


@inline
def _take_value_of_children(tree: SearchTree, node: Node) -> None:
    best = -inf
    best_hope = -inf  # of the children that are still in doubt
    for at in children_of(node):
        child = tree.nodes[at]
        best = max(best, child.value)
        best_hope = max(best_hope, child.value + child.margin if child.margin else -inf)
    node.value = tree.win_points - best if node.changes_side else best
    node.visits += 1
    if best_hope <= best:
        node.margin = 0.0
    else:
        node.margin = tree.margin / sqrt(1 + MARGIN_DECAY * node.visits)
        node.value += FIRST_VALUE_WEIGHT * (node.first_value - node.value)
