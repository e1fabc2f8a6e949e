"""The record that holds an `Intervention` for compiled code, and the helpers that all games use to carry one out."""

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
    blanks: list[int] = array("i1", MAX_TILES)  # by tile: how many of its faces are blank
    totals: list[int] = array("i1", MAX_TILES)  # by tile: its pips
    numbered: list[int] = array("i1", MAX_TILES)  # by tile: whether it has neither a blank nor a wild


@step
def opening_slots(intervention: CompiledIntervention, hand: list[int], held: int) -> tuple[int, int]:
    """For OPEN_BLANK and OPEN_NUMBERED: a mask of the slots of `hand` that may open, and the intervention's case.

    The case is the number of blanks on the blankest tile. A hand that lacks either kind of tile may open with any, and
    its case is 0.
    """
    blankest = numbered = blanks = total = 0
    for slot in range(held):
        tile = hand[slot]
        numbered |= intervention.numbered[tile] << slot
        if intervention.blanks[tile] > blanks or (
            intervention.blanks[tile] == blanks and intervention.totals[tile] < total
        ):
            blankest = 0
            blanks = intervention.blanks[tile]
            total = intervention.totals[tile]
        if intervention.blanks[tile] == blanks and intervention.totals[tile] == total:
            blankest |= 1 << slot
    if blanks == 0 or numbered == 0:
        return (1 << held) - 1, 0
    if intervention.amount:
        return _other_openings(intervention, hand, held), blanks
    return (blankest if intervention.kind == OPEN_BLANK else numbered), blanks


@step
def _other_openings(intervention: CompiledIntervention, hand: list[int], held: int) -> int:
    """The slots that may open when `amount` is 1: tiles with any blank, or the lightest numbered tiles."""
    with_a_blank = lightest = 0
    lowest = 1 << 30
    for slot in range(held):
        tile = hand[slot]
        with_a_blank |= (intervention.blanks[tile] > 0) << slot
        if intervention.numbered[tile] and intervention.totals[tile] <= lowest:
            lightest = (lightest if intervention.totals[tile] == lowest else 0) | (1 << slot)
            lowest = intervention.totals[tile]
    return with_a_blank if intervention.kind == OPEN_BLANK else lightest


@step
def plant_tile(intervention: CompiledIntervention, deck: list[int], tiles: int, players: int, hand_size: int) -> int:
    """Swap a random copy of tile `intervention.amount` into a random hand, and return that hand's seat.

    The hands are the first `players * hand_size` tiles of `deck`.
    """
    source = target = below(intervention.stream, players * hand_size)
    copies = 0
    for position in range(tiles):
        if deck[position] == intervention.amount:
            copies += 1
            if below(intervention.stream, copies) == 0:
                source = position
    deck[source], deck[target] = deck[target], deck[source]
    return target // hand_size


@step
def reshuffle(plan: CompiledIntervention, deal_stream: Stream, deck: list[int], first: int, stop: int) -> None:
    """Shuffle the deck from `first` to `stop` again. Any later hands of a match change too."""
    deal_stream.position = branch(plan.stream.position, plan.amount)
    shuffle(deal_stream, deck, first, stop)
