"""The `Inputs` of games in one file, worked out from their declarations and by trying their moves."""

from dominolab.sim.core.moves import MoveList
from dominolab.sim.core.state import are_opponents
from dominolab.sim.core.streams import Stream, branch, fraction
from dominolab.sim.native.bits import count_bits, has_bit
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import clear, scratch_maker
from dominolab.sim.one_file.engine.mechanics import list_moves
from dominolab.sim.one_file.engine.sampling import guess
from dominolab.sim.one_file.engine.trials import POINTS, try_move, value_after
from dominolab.sim.one_file.limits import MOST_ARGUMENTS
from dominolab.sim.one_file.storage.offers import arguments_of, kind_of_move
from dominolab.sim.one_file.storage.state import NO_OWNER, View, layout_of
from dominolab.strategies.one_file import numbering
from dominolab.strategies.one_file.grid_inputs import put_grids
from dominolab.strategies.one_file.memo import Memo
from dominolab.strategies.one_file.numbering import KINDS, LEAD_STEPS, LEVELS, NUMBERS, ZONES
from dominolab.strategies.one_file.prospects import find_opponents_prospects, find_own_prospects
from dominolab.strategies.one_file.slots import level_in_range, level_in_steps, level_of_count, put
from dominolab.strategies.one_file.tile_inputs import put_known_tiles, put_unknown_tiles
from dominolab.strategies.parts.inputs import keep_best

STAGES = 4  # of the network's eight, since each must learn for itself and practice is short
SECOND_OPINIONS = 3  # further guesses, to tell whether a move's outcome is a matter of chance
FIRST_OF_ITS_KIND = (
    1e9  # added to the value of the best move of each kind, so that those are shown to the network first
)

_new_stream = scratch_maker(Stream)


@step
def propose(view: View, memo: Memo, breadth: int, stream: Stream, listed: MoveList) -> None:
    """If there are too many moves, those that score most now. `breadth` adds to the memo's."""
    guess(view, memo.guessed, stream)
    listed.count = list_moves(view, listed.moves)
    if listed.count <= memo.breadth + breadth:
        return
    for index in range(listed.count):
        listed.values[index] = value_after(memo.guessed, memo.after, listed.moves[index], POINTS) + fraction(stream) / 2
    for kind in range(layout_of(view).kinds_of_move):
        best = -1
        for index in range(listed.count):
            if kind_of_move(view, listed.moves[index]) == kind and (
                best < 0 or listed.values[index] > listed.values[best]
            ):
                best = index
        if best >= 0:
            listed.values[best] += FIRST_OF_ITS_KIND
    keep_best(listed, 0, memo.breadth + breadth)


@inline
def is_hopeless(listed: MoveList, kept: int, move: int, breadth: int) -> bool:
    return False


@inline
def are_alike(view: View, move: int, other: int) -> bool:
    return False


@inline
def position_key(view: View) -> int:
    return 0


@inline
def is_small(view: View) -> bool:
    return False


@step
def describe(view: View, memo: Memo, move: int, lead: int, slots: list[int]) -> int:
    """If what the move leads to is a matter of chance, describe the position before it, and the move itself."""
    seat = view.seat
    kind = kind_of_move(view, move)
    is_made = try_move(memo.guessed, memo.after, move)
    is_uncertain = not is_made or (memo.after.has_peeked and _is_uncertain(memo, move))
    position = memo.guessed if is_uncertain else memo.after
    opponent = _next_opponent(position, seat)
    find_own_prospects(position, seat, memo)
    find_opponents_prospects(position, seat, opponent, memo)

    clear(slots)
    filled = put(slots, 0, numbering.MOVE + 2 * kind + is_uncertain)
    if is_uncertain:
        filled = _put_arguments(view, kind, move, slots, filled)
    filled = _put_standing(position, seat, memo, lead, slots, filled)
    filled = _put_numbers(position, seat, slots, filled)
    filled = _put_zone_sizes(position, seat, slots, filled)
    filled = put_known_tiles(position, seat, opponent, memo, slots, filled)
    filled = put_grids(position, seat, False, slots, filled)
    filled = put_unknown_tiles(position, seat, opponent, slots, filled)
    put_grids(position, seat, True, slots, filled)
    return min(view.moves_made * STAGES // memo.usual_moves, STAGES - 1)


@inline
def _is_uncertain(memo: Memo, move: int) -> bool:
    """Whether, on other guesses, the move leaves other numbers that the mover can see, or another seat to move."""
    seat = memo.guessed.seat
    after = memo.after
    other = memo.tried
    stream = _new_stream()
    for number in range(SECOND_OPINIONS):
        stream.position = branch(memo.guessed.stream.position, number)
        guess(memo.guessed, memo.imagined, stream)
        differs = not try_move(memo.imagined, other, move)
        differs |= other.seat != after.seat or other.over != after.over or other.winners != after.winners
        for index in range(layout_of(after).numbers_used):
            differs |= other.numbers[index] != after.numbers[index] and not has_bit(
                after.numbers_unknown_to[index], seat
            )
        for each in range(after.players):
            differs |= other.scores[each] != after.scores[each]
        if differs:
            return True
    return False


@inline
def _next_opponent(view: View, seat: int) -> int:
    """The first to move, as far as the order round the table tells. With no opponent, the seat itself."""
    for later in range(view.players):
        other = (view.seat + later) % view.players
        if are_opponents(view, seat, other):
            return other
    return seat


@inline
def _from_mover(view: View, seat: int, owner: int) -> int:
    return (owner - seat) % view.players


@inline
def _put_arguments(view: View, kind: int, move: int, slots: list[int], filled: int) -> int:
    rules = layout_of(view).moves[kind]
    arguments = arguments_of(view, kind, move)
    for place in range(rules.count):
        argument = rules.arguments[place]
        if argument.is_tile:
            filled = put(slots, filled, numbering.NAMED_TILE + arguments[place] % KINDS)
        else:
            level = level_in_range(arguments[place], argument.low, argument.low + argument.choices - 1)
            filled = put(slots, filled, numbering.ARGUMENT + (kind * MOST_ARGUMENTS + place) * LEVELS + level)
    return filled


@inline
def _put_standing(view: View, seat: int, memo: Memo, lead: int, slots: list[int], filled: int) -> int:
    if view.over:
        result = has_bit(view.winners, seat) * (1 + (count_bits(view.winners) * view.sides == view.players))
        filled = put(slots, filled, numbering.RESULT + result)
    else:
        filled = put(slots, filled, numbering.NEXT_SEAT + _from_mover(view, seat, view.seat))
    filled = put(slots, filled, numbering.SEAT + seat)
    filled = put(slots, filled, numbering.LEAD + level_in_steps(lead, memo.lead_step, LEAD_STEPS))
    for side in range(view.sides):
        level = level_in_steps(view.scores[(seat + side) % view.players], 2 * memo.lead_step, LEAD_STEPS)
        filled = put(slots, filled, numbering.SCORE + side * (2 * LEAD_STEPS + 1) + level)
    return filled


@inline
def _put_numbers(view: View, seat: int, slots: list[int], filled: int) -> int:
    """A seat's numbers are counted from the mover's, so that what is learned in one seat serves in all."""
    layout = layout_of(view)
    for index in range(layout.numbers_used):
        rules = layout.numbers[index]
        if not rules.is_fixed and not has_bit(view.numbers_unknown_to[index], seat):
            shift = 0 if rules.owner == NO_OWNER else _from_mover(view, seat, rules.owner) - rules.owner
            row = (rules.ordinal + shift * rules.seat_stride) % NUMBERS
            level = level_in_range(view.numbers[index], rules.low, rules.high)
            filled = put(slots, filled, numbering.NUMBER + row * LEVELS + level)
    return filled


@inline
def _put_zone_sizes(view: View, seat: int, slots: list[int], filled: int) -> int:
    layout = layout_of(view)
    for zone in range(layout.areas_used):
        area = layout.areas[zone]
        if area.room:
            shift = 0 if area.owner == NO_OWNER else _from_mover(view, seat, area.owner) - area.owner
            level = level_of_count(view.cells[area.start])
            filled = put(slots, filled, numbering.ZONE_SIZE + (zone + shift) % ZONES * LEVELS + level)
    return filled
