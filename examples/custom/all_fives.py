"""dominolab compare all-fives --with examples/custom/all_fives.py:threes"""

from dominolab import AllFivesMove, AllFivesView, rule


@rule("all-fives", "points")
def threes(move: AllFivesMove, view: AllFivesView):
    """Ends that add up to a multiple of 3 also score that many points."""
    return move.ends_sum if move.ends_sum % 3 == 0 else 0
