"""Dealing the hidden tiles when the holder of the heaviest tile starts, so no other hand was dealt a heavier one.

The rule is about the tiles as dealt, and a tile played after a blind draw may have been dealt or drawn. So a deal picks
the pips of the starter's heaviest tile, then how many dealt tiles each seat still holds, and then those tiles.
"""

from dominolab.sim.core.dominoes import PIPS
from dominolab.sim.core.hidden import Hidden
from dominolab.sim.core.streams import Stream, below, fraction, shuffle, weighted
from dominolab.sim.games.euronimoes.state import MAX_PIPS, StarterOdds, State, View
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import clear, copy_array


@step
def weigh_starts(view: View, hidden: Hidden, odds: StarterOdds) -> bool:
    """Fill in `odds`, and return whether any deal obeys the starter rule. A record or an intervention may break it."""
    for seat in range(view.players):
        for limit in range(MAX_PIPS + 2):
            _weigh_histories(view, seat, limit, odds.all_lighter[seat][limit])
    total = 0.0
    for heaviest in range(MAX_PIPS + 1):
        _weigh_holdings(view, hidden, odds, heaviest)
        odds.heaviest[heaviest] = odds.from_seat[0][0]
        total += odds.heaviest[heaviest]
    return total > 0


@inline
def _weigh_histories(view: View, seat: int, limit: int, chances: list[float]) -> None:
    """Set `chances[k]` to the chance that `seat` still hides k dealt tiles and showed none of `limit` pips or more.

    Only dealt tiles count as shown here, not those that were drawn.
    """
    clues = view.starter_clues
    hand_size = view.rules.hand_size
    for kept in range(len(chances)):
        chances[kept] = 0
    if seat == view.seat:
        chances[0] = clues.own_heaviest < limit
        return
    chances[hand_size] = 1
    unseen = hand_size
    for turn in range(seat, view.turn, view.players):
        unseen += clues.drew_blind[turn]
        if clues.pips_shown[turn] < 0:
            continue
        is_lighter = clues.pips_shown[turn] < limit
        for kept in range(hand_size + 1):  # the tile is as likely to have been any of the unseen ones
            was_drawn = chances[kept] * (unseen - kept) / unseen
            was_dealt = chances[kept + 1] * (kept + 1) / unseen
            chances[kept] = was_drawn + was_dealt * is_lighter
        unseen -= 1


@step
def _weigh_holdings(view: View, hidden: Hidden, odds: StarterOdds, heaviest: int) -> None:
    """Fill in `odds.from_seat`, from the last seat back, given that the starter's heaviest tile had `heaviest` pips."""
    light = 0
    equal = 0
    for index in range(hidden.tiles):
        light += PIPS[hidden.pool[index]] <= heaviest
        equal += PIPS[hidden.pool[index]] == heaviest
    odds.equal_share = equal / max(light, 1)

    clear(odds.from_seat)
    all_light = odds.from_seat[view.players]
    all_light[0] = 1
    for tiles in range(min(light, view.players * view.rules.hand_size)):
        all_light[tiles + 1] = all_light[tiles] * (light - tiles) / (hidden.tiles - tiles)
    for seat in range(view.players - 1, -1, -1):
        for kept in range(view.rules.hand_size + 1):
            weight = _weight(odds, seat, heaviest, kept)
            for before in range(seat * view.rules.hand_size + 1):
                odds.from_seat[seat][before] += weight * odds.from_seat[seat + 1][before + kept]


@inline
def _weight(odds: StarterOdds, seat: int, heaviest: int, kept: int) -> float:
    """How likely a seat is to hold `kept` dealt tiles and agree with the rule, if none of those is too heavy."""
    if seat > 0:
        return odds.all_lighter[seat][heaviest + 1][kept]
    return _heaviest_was_seen(odds, heaviest, kept) + _heaviest_is_hidden(odds, heaviest, kept)


@inline
def _heaviest_was_seen(odds: StarterOdds, heaviest: int, kept: int) -> float:
    return odds.all_lighter[0][heaviest + 1][kept] - odds.all_lighter[0][heaviest][kept]


@inline
def _heaviest_is_hidden(odds: StarterOdds, heaviest: int, kept: int) -> float:
    """The weight of the starter still hiding its heaviest tile among its `kept` dealt tiles.

    This counts a hand once for each of its tiles with `heaviest` pips, which `_try_deal` corrects by rejection.
    """
    return odds.all_lighter[0][heaviest][kept] * kept * odds.equal_share


@step
def deal_after_start(state: State) -> None:
    """Deal the pool as `deal_hidden` does, and also make up each seat's heaviest dealt tile."""
    hidden = state.hidden
    odds = state.starter_odds
    while not _try_deal(state):
        pass
    # The tiles kept from the deal lie together at the front. Move each seat's to the start of its hand, last seat
    # first.
    front = 0
    for seat in range(state.seat_view.players):
        front += odds.kept[seat]
    shuffle(state.stream, hidden.dealt, front, hidden.tiles)
    hand = hidden.in_hands
    for seat in range(state.seat_view.players - 1, -1, -1):
        front -= odds.kept[seat]
        hand -= hidden.held[seat]
        for slot in range(odds.kept[seat] - 1, -1, -1):
            _swap(hidden.dealt, front + slot, hand + slot)


@inline
def _try_deal(state: State) -> bool:
    view = state.seat_view
    hidden = state.hidden
    odds = state.starter_odds
    stream = state.stream
    heaviest = weighted(stream, odds.heaviest, MAX_PIPS + 1)
    _weigh_holdings(view, hidden, odds, heaviest)
    copy_array(hidden.dealt, hidden.pool)
    dealt = 0
    tied = 0
    times_counted = 1
    for seat in range(view.players):
        for kept in range(view.rules.hand_size + 1):
            odds.options[kept] = _weight(odds, seat, heaviest, kept) * odds.from_seat[seat + 1][dealt + kept]
        kept = odds.kept[seat] = weighted(stream, odds.options, view.rules.hand_size + 1)
        hides_heaviest = False
        if seat == 0:
            most = heaviest
            drawn = fraction(stream) * _weight(odds, 0, heaviest, kept)
            hides_heaviest = drawn < _heaviest_is_hidden(odds, heaviest, kept)
        else:
            most = _most_pips_seen(odds, seat, heaviest, kept, stream)
        equals = 0
        for slot in range(kept):
            pips = _deal_one(hidden, dealt, heaviest if hides_heaviest and slot == 0 else 0, heaviest, stream)
            most = max(most, pips)
            equals += pips == heaviest
            dealt += 1
        if hides_heaviest:
            times_counted = equals
        state.heaviest_dealt[seat] = most
        tied += most == heaviest
    # A tie for the start is decided by lot, which the starter must have won.
    return below(stream, tied * times_counted) == 0


@inline
def _most_pips_seen(odds: StarterOdds, seat: int, heaviest: int, kept: int, stream: Stream) -> int:
    """Pick the pips of the heaviest dealt tile that a seat has shown, or -1 for none."""
    drawn = fraction(stream) * odds.all_lighter[seat][heaviest + 1][kept]
    most = -1
    while most < heaviest and odds.all_lighter[seat][most + 1][kept] <= drawn:
        most += 1
    return most


@inline
def _deal_one(hidden: Hidden, position: int, fewest: int, most: int, stream: Stream) -> int:
    """Swap a random remaining tile of `fewest` to `most` pips into `hidden.dealt[position]`, and return its pips."""
    while True:
        source = position + below(stream, hidden.tiles - position)
        pips = int(PIPS[hidden.dealt[source]])
        if fewest <= pips <= most:
            _swap(hidden.dealt, position, source)
            return pips


@inline
def _swap(tiles: list[int], one: int, other: int) -> None:
    tiles[one], tiles[other] = tiles[other], tiles[one]
