"""dominolab tournament all-fives --players greedy,examples/strategies/all_fives.py:cautious"""

from dominolab import strategy


@strategy("all-fives")
def cautious(move, view):
    """Avoids ends on which the next player could score, and draws while they are far from going out."""
    rating = move.points + move.goes_out - move.risk + move.options
    if move.draw:
        rating += 4 if view.next_held > 3 else -10
    return rating
