"""The interventions of games in one file. They come after the set-up, so whoever it made the starter stays so."""

from dominolab.sim.core.compiled_intervention import (
    BAN,
    DEAL_TILE,
    GIVE_CHIPS,
    RESHUFFLE,
    WATCH_CAP,
    CompiledIntervention,
    opening_slots,
)
from dominolab.sim.core.interventions import NOT_YET
from dominolab.sim.core.streams import below, branch
from dominolab.sim.native.bits import has_bit, lowest_bit, widen
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import scratch_maker
from dominolab.sim.native.record import Record, array
from dominolab.sim.one_file.engine.calling import run
from dominolab.sim.one_file.engine.offering import list_offers
from dominolab.sim.one_file.engine.sampling import deal_unknown
from dominolab.sim.one_file.limits import MOST_TILES
from dominolab.sim.one_file.storage.offers import tile_of_move
from dominolab.sim.one_file.storage.state import State, View, layout_of
from dominolab.sim.one_file.storage.turns import ADD_CHIPS
from dominolab.sim.one_file.storage.zones import cells_of, kind_in, with_kind

MOST_OPENINGS = 62  # tiles, so that one word has a bit for each


class _Tiles(Record):
    kinds: list[int] = array("i8", MOST_TILES)


_new_tiles = scratch_maker(_Tiles)


@step
def intervene(state: State, intervention: CompiledIntervention) -> int:
    view = state.seat_view
    case = 0
    if intervention.kind == DEAL_TILE:
        case = _plant_tile(view, intervention)
    elif intervention.kind == RESHUFFLE:
        _reshuffle(view, intervention)
    elif intervention.kind == BAN:
        # A view has only a byte for each seat's bans, so it holds the kind of move, counted from 1.
        view.banned[intervention.seat] = 1 + lowest_bit(intervention.amount)
    elif intervention.kind == WATCH_CAP:
        if view.moves_made == 0:
            _give_chips(view, intervention)
        chips = layout_of(view).chips + intervention.seat
        case = 0 if view.numbers[chips] == layout_of(view).numbers[chips].high else NOT_YET
    elif intervention.kind == GIVE_CHIPS:
        if view.turn < intervention.turn * view.players or view.seat != intervention.seat:
            return NOT_YET
        case = _give_chips(view, intervention)
    else:
        return _limit_opening(view, intervention)
    list_offers(view)
    return case


@inline
def _give_chips(view: View, intervention: CompiledIntervention) -> int:
    """Returns how many the seat held before."""
    held = widen(view.numbers[layout_of(view).chips + intervention.seat])
    run(view, ADD_CHIPS, intervention.seat, max(intervention.amount, -held))
    return held


@inline
def _plant_tile(view: View, intervention: CompiledIntervention) -> int:
    """Swap a random copy of the tile into a random hand, and return that hand's seat."""
    layout = layout_of(view)
    seat = below(intervention.stream, view.players)
    hand = layout.areas[layout.hands + seat].start
    source = target = hand + 1 + below(intervention.stream, view.cells[hand])
    copies = 0
    for zone in range(layout.areas_used if view.cells[hand] else 0):
        for cell in cells_of(view, zone):
            if kind_in(view.cells[cell]) == intervention.amount:
                copies += 1
                source = cell if below(intervention.stream, copies) == 0 else source
    if copies:
        view.cells[source] = with_kind(view.cells[source], kind_in(view.cells[target]))
        view.cells[target] = with_kind(view.cells[target], intervention.amount)
    return seat


@inline
def _reshuffle(view: View, intervention: CompiledIntervention) -> None:
    """Deal again the tiles that nobody knows. The set-up may have used the others, so they stay."""
    view.stream.position = branch(intervention.stream.position, intervention.amount)
    deal_unknown(view, (1 << view.players) - 1, view.stream)


@inline
def _limit_opening(view: View, intervention: CompiledIntervention) -> int:
    """At seat 0's first chance to play a tile, leave only the moves with the tiles that the intervention allows."""
    if view.seat != 0 or view.kinds_offered & layout_of(view).moves_with_tiles == 0:
        return NOT_YET
    tiles = _new_tiles().kinds
    count = 0
    for index in range(view.offered):
        tiles[count] = tile_of_move(view, view.offers[index])
        count += tiles[count] >= 0 and _place_among(tiles, tiles[count]) == count and count < MOST_OPENINGS
    allowed, case = opening_slots(intervention, tiles, count)
    if case:
        kept = 0
        for index in range(view.offered):
            view.offers[kept] = view.offers[index]
            tiles[count] = tile_of_move(view, view.offers[index])
            kept += has_bit(allowed, _place_among(tiles, tiles[count]))
        view.offered = kept
    return case


@inline
def _place_among(tiles: list[int], tile: int) -> int:
    """The first place of `tile`, which must be there."""
    place = 0
    while tiles[place] != tile:
        place += 1
    return place
