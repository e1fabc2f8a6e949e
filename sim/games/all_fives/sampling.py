"""The `Sampler` of All Fives: random whole states that agree with one seat's view."""

from dominolab.sim.core.hidden import Clues, add_hidden, deal_hidden, note_lacking, note_played, plan_deal
from dominolab.sim.games.all_fives.dealing import all_hands
from dominolab.sim.games.all_fives.play import DREW, PASSED, PLAYED, has_boneyard, logged
from dominolab.sim.games.all_fives.state import State, View
from dominolab.sim.native.bits import has_bit, lowest_bit, without_lowest
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import clear, copy_array, copy_until


@inline
def _copy_view(view: View, state: State) -> None:
    copy_until(state.seat_view, view, "rules")
    for event in range(view.events):
        state.seat_view.log[event] = view.log[event]


@inline
def copy_state(source: State, target: State) -> None:
    _copy_view(source.seat_view, target)
    copy_array(target.hands, source.hands)
    copy_array(target.deck, source.deck)


@inline
def nothing_hidden(view: View) -> bool:
    """Whether the seat can tell where every tile is. With over two seats, it never knows who holds which."""
    return view.boneyard == 0 and view.players == 2


@inline
def sample_state(view: View, state: State) -> None:
    gather_clues(view, state)
    deal_again(view, state)


@step
def gather_clues(view: View, state: State) -> None:
    """Write the unseen tiles to `state.hidden`, with what the opening, passes and forced draws show a hand to lack."""
    hidden = state.hidden
    hidden.tiles = 0
    hidden.drawable = max(view.boneyard - view.rules.reserve, 0)
    for tile in range(view.rules.kinds):
        add_hidden(hidden, tile, has_bit(view.unplayed & ~view.hand, tile))
    for seat in range(view.players):
        hidden.held[seat] = 0 if seat == view.seat else view.held[seat]
        if seat != view.seat:
            _read_log(view, seat, hidden.clues[seat])
    plan_deal(hidden, view.players)


@inline
def _read_log(view: View, seat: int, clues: Clues) -> None:
    clear(clues)
    held = view.dealt[seat]
    draws_are_forced = not view.rules.draws_by_choice or view.banned[seat] != 0
    _note_all_lacking(clues, view.ruled_out, held)
    for event in range(view.events):
        mover, action, detail = logged(view, event)
        if mover != seat:
            continue
        if action == PLAYED:
            note_played(clues, detail, held)
        elif action == PASSED or draws_are_forced:
            _note_all_lacking(clues, detail & view.rules.in_set, held)
        held += int(action == DREW) - int(action == PLAYED)


@inline
def _note_all_lacking(clues: Clues, tiles: int, held: int) -> None:
    while tiles:
        note_lacking(clues, lowest_bit(tiles), held)
        tiles = without_lowest(tiles)


@step
def deal_again(view: View, state: State) -> None:
    """Deal the unseen tiles. A deal in which nobody can move is rejected, since the hand would have ended."""
    _copy_view(view, state)
    while True:
        deal_hidden(state.hidden, state.stream)
        place_hidden(state)
        if view.over or has_boneyard(view) or all_hands(state) & view.board.open_tiles:
            return


@inline
def place_hidden(state: State) -> None:
    view = state.seat_view
    hidden = state.hidden
    dealt = 0
    for seat in range(view.players):
        state.hands[seat] = view.hand if seat == view.seat else 0
        for _ in range(hidden.held[seat]):
            state.hands[seat] |= 1 << hidden.dealt[dealt]
            dealt += 1
    for position in range(view.boneyard):
        state.deck[view.rules.tiles - 1 - position] = hidden.dealt[dealt + position]
