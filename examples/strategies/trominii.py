"""dominolab tournament trominii --players greedy,examples/strategies/trominii.py:cautious"""

from dominolab import strategy


@strategy("trominii")
def cautious(move, view):
    """Saves its high pieces, and minds what it leaves, most of all when it is ahead."""
    gift = 4 * move.gift_small + 4 * move.gift_fair + 5 * move.gift_good
    if view.lead > 20:
        gift *= 1.5
    return move.points - 2 * move.top - gift + 0.3 * move.follow_up
