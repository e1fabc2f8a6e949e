"""dominolab tournament euronimoes --players greedy,examples/strategies/spoiler.py:spoiler"""

from dominolab import EuronimoesMove, EuronimoesView, strategy


@strategy("euronimoes")
def spoiler(move: EuronimoesMove, view: EuronimoesView):
    """Takes the tile that the next player needs, if it can use that tile itself."""
    if move.is_buy:
        need = max(-view.next.best_change(move.taken), 0)
        return move.points - view.best_change(move.taken) + need
    return move.points - 3 * move.is_draw
