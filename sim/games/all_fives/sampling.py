"""A whole hand of All Fives made up from one seat's view."""

from dominolab.sim.core.hidden import add_hidden, deal_hidden, note_played
from dominolab.sim.games.all_fives.play import DREW, PASSED, PLAYED, logged
from dominolab.sim.games.all_fives.state import UNTIL_PLAYABLE, State, View
from dominolab.sim.native.bits import has_bit
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import copy_array, copy_until


@inline
def _copy_view(view: View, state: State) -> None:
    copy_until(state.seen, view, "rules")
    for event in range(view.events):
        state.seen.log[event] = view.log[event]


@inline
def copy_world(source: State, target: State) -> None:
    _copy_view(source.seen, target)
    copy_array(target.hands, source.hands)
    copy_array(target.deck, source.deck)


@inline
def nothing_hidden(view: View) -> bool:
    """With more than two seats, each of the others holds a tile until the hand is over."""
    return view.boneyard == 0 and view.players == 2


@step
def sample_world(view: View, state: State) -> None:
    """The deal keeps what the opening, the passes and the forced draws showed."""
    _copy_view(view, state)
    hidden, tiles = state.hidden, view.rules.tiles
    hidden.tiles = 0
    for tile in range(view.rules.kinds):
        add_hidden(hidden, tile, has_bit(view.unplayed & ~view.hand, tile))
    for seat in range(view.players):
        hidden.needs[seat] = 0 if seat == view.seat else view.held[seat]
        if seat != view.seat:
            _read_log(view, seat, hidden.barred[seat])
    deal_hidden(hidden, state.stream)

    dealt = 0
    for seat in range(view.players):
        state.hands[seat] = view.hand if seat == view.seat else 0
        for _ in range(hidden.needs[seat]):
            state.hands[seat] |= 1 << hidden.pool[dealt]
            dealt += 1
    for position in range(view.boneyard):
        state.deck[tiles - 1 - position] = hidden.pool[dealt + position]


@inline
def _read_log(view: View, seat: int, barred: list[int]) -> None:
    held, tiles = view.dealt[seat], view.rules.kinds
    for tile in range(tiles):
        barred[tile] = held * has_bit(view.ruled_out, tile)
    for event in range(view.events):
        mover, action, detail = logged(view, event)
        if mover != seat:
            continue
        if action == PLAYED:
            note_played(barred, tiles, detail)
        elif action == PASSED or view.rules.drawing == UNTIL_PLAYABLE:
            for tile in range(tiles):
                barred[tile] = held if has_bit(detail, tile) else barred[tile]
        held += int(action == DREW) - int(action == PLAYED)
