"""dominolab tournament euronimoes --players greedy,examples/strategies/euronimoes.py:cautious"""

from dominolab import strategy


@strategy("euronimoes")
def cautious(move, view):
    """Takes light tiles, keeps a chip in hand, and sheds heavy tiles while it can do so cheaply."""
    if view.taking:
        return move.chips - move.take_change - 0.3 * move.take_pips + 2 * move.take_step - 2 * move.broke
    rating = move.points + 0.3 * move.pips
    if view.plays_left > 0:
        rating += move.stack_next + 0.5 * move.both_next
    return rating
