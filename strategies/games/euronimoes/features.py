"""What a Euronimoes player weighs. A take and a placement are separate decisions; the other's features are zero."""

from typing import NamedTuple

from dominolab.sim.core.dominoes import HIGH, LOW, SUIT
from dominolab.sim.core.moves import score_in
from dominolab.sim.core.state import next_seat
from dominolab.sim.core.streams import Stream, below
from dominolab.sim.games.euronimoes.board import Layout, masks_at, unpack
from dominolab.sim.games.euronimoes.fits import best_change, fresh_change, list_fits, list_fresh, update_fits
from dominolab.sim.games.euronimoes.play import PILE, chips_kept, is_placement, legal_takes
from dominolab.sim.games.euronimoes.scoring import run_ends
from dominolab.sim.games.euronimoes.state import View
from dominolab.sim.native.bits import count_bits, has_bit, low_bits, lowest_bit, without_lowest
from dominolab.sim.native.jit import inline, step
from dominolab.sim.native.pointers import local_maker
from dominolab.strategies.games.euronimoes import openings
from dominolab.strategies.parts.features import Features, means

FRESH_SAMPLES = 3


class Move(Features):
    chips: float = means("Take: chips gained, less those paid or lost to the cap")
    chips_early: float = means("Take: chips gained, times the share of the game still to play")
    broke: float = means("Take: 1 if it leaves no chips while the Market lasts, 0.25 if it leaves one")
    blind: float = means("Take: 1 for the pile")
    take_change: float = means("Take: the tile's best score change now (for the pile, the mean of the unseen tiles)")
    take_gain: float = means("Take: how much better that is than the best in the hand")
    take_pips: float = means("Take: the tile's pips")
    take_low: float = means("Take: the tile's lower number")
    take_step: float = means("Take: 1 if the tile's numbers are consecutive, so that it can stand upright")
    take_stacks: float = means("Take: 1 if the tile would score 2 or more off now, as it does on top")
    take_partners: float = means("Take: tiles in the hand that would continue both its runs")
    take_shares: float = means("Take: tiles in the hand that share a number with it")
    take_last: float = means("Take: the tile's best score change, on the last two takes")
    leaves: float = means("Take: points that the best tile left in the Market is worth to the next player")
    pips: float = means("Play: pips on the tile, fading to 0 in the last turns")
    pips_early: float = means("Play: pips on the tile, times the share of the game still to play")
    low: float = means("Play: the tile's lower number, fading likewise")
    step: float = means("Play: 1 if the tile's numbers are consecutive, fading likewise")
    level: float = means("Play: levels above the ground")
    best_now: float = means("Play: the tile's best score change now, fading likewise")
    run_length: float = means("Play: cells that were already in the runs that it joins")
    bomb_chance: float = means(
        "Play: points for a bomb, times a rough chance of finishing these runs with the tiles left"
    )
    open_ends: float = means("Play: open run ends at the new cells, times the share of the game still to play")
    open_low: float = means("Play: the new numbers that can still be lowered, times that share")
    stack_next: float = means("Play: points gained by tiles in the hand that could then go on top")
    both_next: float = means("Play: points gained by tiles in the hand that could then continue runs with both halves")
    one_next: float = means("Play: points gained by tiles in the hand that could then continue one run")
    best_next: float = means("Play: the best score change that the rest of the hand then has")
    rivals: float = means("Play: tiles in the hand with a number whose run end it uses up")
    stack_market: float = means("Play: Market tiles that could then go on top")
    both_market: float = means("Play: Market tiles that could then continue runs with both halves")
    stack_unseen: float = means("Play: unseen tiles that could then go on top")
    both_unseen: float = means("Play: unseen tiles that could then continue runs with both halves")


new_move = local_maker(Move)


class Context(NamedTuple):
    hand: int
    market: int
    unseen: int
    best: int  # the best score change in the hand
    changes: int  # a byte for each place in the hand: 128 + its tile's best score change
    theirs: int  # a byte for each Market slot: the same for the next player
    plays_left: int
    time_left: float


@inline
def _byte(packed: int, position: int) -> int:
    return ((packed >> (8 * position)) & 255) - 128


@inline
def _packed(change: int, position: int) -> int:
    return (max(change, -128) + 128) << (8 * position)


@inline
def context_of(view: View) -> Context:
    layout, following = view.layouts[view.seat], view.layouts[next_seat(view, view.seat)]
    update_fits(layout)
    hand = market = changes = theirs = 0
    best = 99
    for slot in range(view.held[view.seat]):
        change = best_change(layout, view.hand[slot])
        hand |= 1 << view.hand[slot]
        changes |= _packed(change, slot)
        best = min(best, change)
    for slot in range(view.market_size):
        market |= 1 << view.market[slot]
    if view.taking:
        update_fits(following)
        for slot in range(view.market_size):
            theirs |= _packed(best_change(following, view.market[slot]), slot)
    supply = view.pile_size + view.market_size - view.taking
    plays_left = max(supply // view.players + view.held[view.seat] + view.taking - 2, 0)
    unseen = low_bits(view.rules.kinds) & ~view.all_shown & ~hand
    return Context(hand, market, unseen, best, changes, theirs, plays_left, plays_left / (plays_left + layout.laid + 1))


@inline
def shortlist(view: View, context: Context, slack: int, stream: Stream, moves: list[int]) -> int:
    """Every take; or each tile's fits that are near its best, with a few of its fresh placements."""
    layout = view.layouts[view.seat]
    count = 0
    if view.taking:
        takes = legal_takes(view)
        while takes:
            moves[count] = lowest_bit(takes)
            takes = without_lowest(takes)
            count += 1
        return count
    for slot in range(view.held[view.seat]):
        if not has_bit(view.playable, slot):
            continue
        tile = view.hand[slot]
        worst = _byte(context.changes, slot) + slack
        count = list_fits(layout, tile, worst, moves, count)
        if fresh_change(tile) <= worst:
            stop = list_fresh(layout, tile, moves, count)
            for _ in range(min(FRESH_SAMPLES * slack, stop - count)):
                other = count + below(stream, stop - count)
                moves[count], moves[other] = moves[other], moves[count]
                count += 1
    return count


@inline
def describe(view: View, context: Context, move: int, features: Move) -> None:
    if is_placement(move):
        describe_play(view, context, move, features)
    else:
        _describe_take(view, context, move, features)


@inline
def _describe_take(view: View, context: Context, take: int, features: Move) -> None:
    layout = view.layouts[view.seat]
    rules = view.rules
    chips = chips_kept(view, take)
    features.points = chips * rules.chip_points
    features.chips = chips
    features.chips_early = chips * context.time_left
    chips_left = view.chips[view.seat] + chips
    market_lasts = view.pile_size + view.market_size > view.players
    features.broke = ((chips_left == 0) + 0.25 * (chips_left == 1)) * market_lasts
    features.blind = take == PILE

    tiles = context.unseen or context.hand if take == PILE else 1 << view.market[take - 1]
    share = 1 / count_bits(tiles)
    changes = gains = pips = lows = steps = stacks = partners = shares = 0
    while tiles:
        tile = lowest_bit(tiles)
        tiles = without_lowest(tiles)
        change = best_change(layout, tile)
        low = LOW[tile]
        high = HIGH[tile]
        changes += change
        gains += max(context.best - change, 0)
        stacks += change <= -2
        pips = pips + low + high
        lows += low
        steps += high == low + 1
        partners += count_bits(openings.PARTNERS[tile] & context.hand)
        shares += count_bits((SUIT[low] | SUIT[high]) & context.hand)
    features.take_change = changes * share
    features.take_gain = gains * share
    features.take_stacks = stacks * share
    features.take_pips = pips * share
    features.take_low = lows * share
    features.take_step = steps * share
    features.take_partners, features.take_shares = partners * share, shares * share
    features.take_last = changes * share * (view.pile_size + view.market_size <= 2 * view.players)

    gone = max(take - 1, 0)
    their_chips = view.chips[next_seat(view, view.seat)]
    worth = -2.0
    if take == PILE and not rules.market_rotates:
        gone = view.market_size
    for slot in range(view.market_size - 1):
        source = slot + (slot >= gone)
        value = -0.5 * _byte(context.theirs, source) - rules.prices[slot] * rules.chip_points
        worth = max(worth, value if rules.prices[slot] <= their_chips else worth)
    features.leaves = worth


@inline
def describe_play(view: View, context: Context, move: int, features: Move) -> None:
    layout = view.layouts[view.seat]
    fading = min(context.plays_left, 3) / 3
    a, b, x, y, _ = unpack(move)
    level = layout.columns[x].level[y] * has_bit(masks_at(layout, x).occupied, y) + 1
    features.points = -score_in(move)
    features.level = level - 1
    features.pips, features.pips_early = (a + b) * fading, (a + b) * context.time_left
    features.low = min(a, b) * fading
    features.step = (abs(a - b) == 1) * fading

    stacks = openings.stacks_after(layout, move)
    both = 0
    one = 0
    used = 0
    if level == 1:
        both, one, used = _describe_runs(layout, context, move, features)

    played = openings.TILE_BIT[a, b]
    best_next = 9.0
    for slot in range(view.held[view.seat]):
        tile = view.hand[slot]
        now = _byte(context.changes, slot)
        if has_bit(played, tile):
            features.best_now = now * fading
            continue
        on_top = -(level + 1) * layout.scoring.level_points if has_bit(stacks, tile) else now
        with_both = -1 if has_bit(both, tile) else now
        with_one = LOW[tile] if has_bit(one, HIGH[tile]) else HIGH[tile] if has_bit(one, LOW[tile]) else now
        after_top = min(now, on_top)
        after_both = min(after_top, with_both)
        after_one = min(after_both, with_one)
        features.stack_next += now - after_top
        features.both_next += after_top - after_both
        features.one_next += after_both - after_one
        best_next = min(best_next, after_one)
    goes_on = context.plays_left > 0
    buys_again = view.pile_size + view.market_size >= view.players
    features.stack_next *= goes_on
    features.both_next *= goes_on
    features.one_next *= goes_on
    features.best_next = best_next * goes_on
    features.rivals = count_bits(used & context.hand & ~played) * goes_on
    features.stack_market = count_bits(stacks & context.market) * buys_again
    features.both_market = count_bits(both & context.market) * buys_again
    features.stack_unseen = count_bits(stacks & context.unseen) * context.time_left
    features.both_unseen = count_bits(both & context.unseen) * context.time_left


@inline
def _describe_runs(layout: Layout, context: Context, move: int, features: Move) -> tuple[int, int, int]:
    """Fill in the features about runs, for a placement on the ground.

    Gives three masks: the tiles that could then continue runs with both halves, the numbers that could continue one,
    and the tiles that show a number whose run end it uses up.
    """
    a, b, x, y, vertical = unpack(move)
    both = one = used = ends = lowerable = 0
    for outward in (-1, 1):
        if vertical:
            row, number = (y, a) if outward < 0 else (y + 1, b)
            left = right = openings.new_end(layout, x, row, number, outward, (b - a) * outward)
            ends += left != openings.NO_END
            lowerable += number * (left & openings.LOWER)
            used |= SUIT[number] * has_bit(masks_at(layout, x).occupied, row + outward)
        else:
            row = y
            step_a = openings.step_from(layout, x, y - outward, a)
            step_b = openings.step_from(layout, x + 1, y - outward, b)
            left = openings.new_end(layout, x, y, a, outward, step_a)
            right = openings.new_end(layout, x + 1, y, b, outward, step_b)
            both |= openings.between_ends(left, right)
            ends += (left != openings.NO_END) + (right != openings.NO_END)
            lowerable += a * (left & openings.LOWER) + b * (right & openings.LOWER)
            used |= SUIT[a] * (step_a != 0) | SUIT[b] * (step_b != 0)
        both_left, one_left = openings.beside_end(layout, left, x - 1, row + outward)
        both_right, one_right = openings.beside_end(layout, right, x + 2 - vertical, row + outward)
        both |= both_left | both_right | openings.UPRIGHT[left] | openings.UPRIGHT[right]
        one |= one_left | one_right
    features.open_ends = ends * context.time_left
    features.open_low = lowerable * context.time_left
    for half in range(2 - vertical):
        first, last = run_ends(masks_at(layout, x + half), y, y + vertical)
        features.run_length += last - first - vertical
        if 2 * (last - first) >= layout.scoring.bomb_length - 1:
            features.bomb_chance += _bomb_chance(layout, context, x + half, first, last, b if half else a, y)
    return both, one, used


@step
def _bomb_chance(layout: Layout, context: Context, x: int, first: int, last: int, number: int, y: int) -> float:
    """A bomb's points, times a rough chance that the run in rows `first` to `last` of column `x` becomes one.

    Each number that the run lacks must turn up, which is likelier the more tiles still show it.
    """
    column = layout.columns[x]
    max_pip = layout.scoring.max_pip
    other = first if has_bit(column.masks.occupied, first) else last
    slope = 1 if (column.number[other] - number) * (other - y) > 0 else -1
    at_top = number + slope * (first - y)
    low = min(at_top, at_top + slope * (last - first))
    missing = layout.scoring.bomb_length - 1 - (last - first)
    chance = 1.0 * (0 < missing <= context.plays_left)
    lowest_needed = min(max(low - missing, 0), max_pip + 1 - layout.scoring.bomb_length)
    for lacking in range(lowest_needed, lowest_needed + layout.scoring.bomb_length):
        if not low <= lacking <= low + last - first:
            elsewhere = count_bits(SUIT[lacking] & (context.market | context.unseen))
            sources = 3 * count_bits(SUIT[lacking] & context.hand) + elsewhere
            chance *= sources / (sources + 3)
    return chance * layout.scoring.bomb_points
