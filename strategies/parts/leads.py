"""A seat's lead over all its opponents together. A seat that plays alone leads by its own score."""

from dominolab.sim.core.state import BaseView, are_opponents
from dominolab.sim.native.jit import inline


@inline
def total_lead(view: BaseView, seat: int) -> int:
    """The sum of the leads of `seat` over each of its opponents."""
    total = view.scores[seat] if view.sides == 1 else 0
    for other in range(view.players):
        total += (view.scores[seat] - view.scores[other]) * are_opponents(view, seat, other)
    return total * view.direction


@inline
def mean_lead(view: BaseView, seat: int) -> float:
    return total_lead(view, seat) / max(view.players - view.players // view.sides, 1)
