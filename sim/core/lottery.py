"""Finding the n-th set bit of many words by look-up. A loop would be of a length that no processor can predict.

Each word is a *bundle* of tickets, one for each set bit, and the tickets are numbered across the bundles.
"""

from dominolab.sim.native.jit import inline
from dominolab.sim.native.record import Record, array

MAX_BUNDLES = 128
BUNDLE_SIZE = 64


class Lottery(Record):
    first_ticket: list[int] = array("i4", MAX_BUNDLES)
    bundle_of: list[int] = array("i1", MAX_BUNDLES * BUNDLE_SIZE)


@inline
def start_bundle(lottery: Lottery, bundle: int, first_ticket: int) -> None:
    """Bundles must come in order: each claims all the tickets that it might have, and the next takes some back."""
    lottery.first_ticket[bundle] = first_ticket
    for place in range(BUNDLE_SIZE):
        lottery.bundle_of[first_ticket + place] = bundle


@inline
def find_ticket(lottery: Lottery, ticket: int) -> tuple[int, int]:
    """The bundle that holds a ticket, and the ticket's place in it."""
    bundle = lottery.bundle_of[ticket] + 0
    return bundle, ticket - lottery.first_ticket[bundle]
