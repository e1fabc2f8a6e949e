"""The values with which new nodes enter the look-ahead's tree: the network's estimates, as far as `Trust` allows."""

from math import inf

from dominolab.sim.native.jit import inline, step
from dominolab.strategies.learned.search_tree import SearchTree, best_child, children_of
from dominolab.strategies.parts.expert_support import Trust

OWN_SCORE = int(Trust.OWN_SCORE)
ORDER = int(Trust.ORDER)


@step
def set_first_values(tree: SearchTree, parent: int) -> None:
    """Value the children of `parent`. Their estimates all move by one amount, so their order stays."""
    node = tree.nodes[parent]
    are_ours = node.is_ours != node.changes_side
    their_points = node.own_points if node.changes_side else node.their_points
    for at in children_of(node):
        child = tree.nodes[at]
        child.value = child.estimate
        child.is_ours = are_ours
        child.their_points = their_points
    best = tree.nodes[best_child(tree, parent, 0.0)]

    shift = 0.0
    if tree.trust == ORDER and not are_ours:
        unchanged = tree.win_points - node.first_value if node.changes_side else node.first_value
        shift = unchanged - best.estimate
    elif tree.trust == OWN_SCORE and their_points != inf:
        lead = best.own_points - their_points
        shift = lead - best.estimate
        if tree.correction == inf:
            _correct_earlier_nodes(tree, node.first_child, -lead - node.value)
    elif tree.trust == OWN_SCORE and tree.correction != inf:
        shift = tree.correction
    for at in children_of(node):
        tree.nodes[at].value += shift
        tree.nodes[at].first_value = tree.nodes[at].value


@inline
def _correct_earlier_nodes(tree: SearchTree, end: int, correction: float) -> None:
    """The other side has made its first forecast. The nodes so far are all our moves, and had only our guess at it."""
    tree.correction = correction
    for at in range(tree.root + 1, end):
        tree.nodes[at].value += correction
        tree.nodes[at].first_value += correction
