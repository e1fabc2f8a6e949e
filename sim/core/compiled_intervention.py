"""An intervention as the kernels see it, and the steps of it that all games share."""

from dominolab.sim.core.interventions import InterventionKind
from dominolab.sim.core.streams import Stream, below, branch, shuffle
from dominolab.sim.native.jit import step
from dominolab.sim.native.record import Record, array

MAX_TILES = 200

NONE, OPEN_BLANK, OPEN_NUMBERED, GIVE_CHIPS, DEAL_TILE, BAN, RESHUFFLE, WATCH_CAP = (
    int(kind) for kind in InterventionKind
)


class CompiledIntervention(Record):
    kind: int
    seat: int
    turn: int
    amount: int
    stream: Stream
    blanks: list[int] = array("i1", MAX_TILES)  # by tile
    totals: list[int] = array("i1", MAX_TILES)
    numbered: list[int] = array("i1", MAX_TILES)  # has neither a blank nor a wild


@step
def opening_slots(plan: CompiledIntervention, hand: list[int], held: int) -> tuple[int, int]:
    """A mask of the places in the hand that may open, and the case."""
    blankest = numbered = blanks = total = 0
    for slot in range(held):
        tile = hand[slot]
        numbered |= plan.numbered[tile] << slot
        if plan.blanks[tile] > blanks or (plan.blanks[tile] == blanks and plan.totals[tile] < total):
            blankest, blanks, total = 0, plan.blanks[tile], plan.totals[tile]
        if plan.blanks[tile] == blanks and plan.totals[tile] == total:
            blankest |= 1 << slot
    if blanks == 0 or numbered == 0:
        return (1 << held) - 1, 0
    if plan.amount:
        return _other_openings(plan, hand, held), blanks
    return (blankest if plan.kind == OPEN_BLANK else numbered), blanks


@step
def _other_openings(plan: CompiledIntervention, hand: list[int], held: int) -> int:
    """The tiles with any blank, or else the numbered tiles of the lowest total."""
    with_a_blank = lightest = 0
    lowest = 1 << 30
    for slot in range(held):
        tile = hand[slot]
        with_a_blank |= (plan.blanks[tile] > 0) << slot
        if plan.numbered[tile] and plan.totals[tile] <= lowest:
            lightest, lowest = (lightest if plan.totals[tile] == lowest else 0) | (1 << slot), plan.totals[tile]
    return with_a_blank if plan.kind == OPEN_BLANK else lightest


@step
def plant_tile(plan: CompiledIntervention, deck: list[int], tiles: int, players: int, hand_size: int) -> int:
    """Swap a random copy of the planned tile into a random place in the hands, which start the deck. Gives the seat."""
    source = target = below(plan.stream, players * hand_size)
    copies = 0
    for position in range(tiles):
        if deck[position] == plan.amount:
            copies += 1
            if below(plan.stream, copies) == 0:
                source = position
    deck[source], deck[target] = deck[target], deck[source]
    return target // hand_size


@step
def reshuffle(plan: CompiledIntervention, deal_stream: Stream, deck: list[int], first: int, stop: int) -> None:
    """Shuffle the deck from `first` to `stop` again. Any later hands of a match change too."""
    deal_stream.position = branch(plan.stream.position, plan.amount)
    shuffle(deal_stream, deck, first, stop)
