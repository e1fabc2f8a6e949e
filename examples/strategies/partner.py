"""dominolab tournament all-fives --set teams=true --players greedy,examples/strategies/partner.py:loyal"""

from dominolab import AllFivesMove, AllFivesView, strategy


@strategy("all-fives")
def loyal(move: AllFivesMove, view: AllFivesView):
    """Leaves its partner's suit open: the numbers that the partner has played, and has not passed on."""
    partner = view.partner
    liked = sum(end in tile for end in move.ends for tile in partner.played if end not in partner.passed_on)
    return move.points + liked - 10 * move.is_draw
