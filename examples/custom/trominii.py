"""dominolab sweep trominii --with examples/custom/trominii.py:full_circle --vary full_circle.points=0/20/40"""

from dominolab import TrominiiMove, TrominiiView, rule


@rule("trominii", "points")
def full_circle(move: TrominiiMove, view: TrominiiView, points=20):
    """Points for each junction that the play fills with eight pieces, wild or not."""
    return points * sum(junction.pieces == 8 for junction in move.junctions)
