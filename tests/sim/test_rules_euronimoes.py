"""The compiled Euronimoes against the reference engine, and against examples worked out from the rules."""

from random import Random

import pytest
from drawing import SEEDS, SETTINGS, settings_for
from hypothesis import given, reject
from hypothesis import strategies as st
from reference.euronimoes import Game, placement, tile_of
from rigging import Core, examples

from dominolab.register import GAMES
from dominolab.sim.errors import InputError


def name_move(turn):
    return placement(turn["tile"], turn["cells"]) if "tile" in turn else turn["take"]


def start(players=2, seed=0, **changes):
    return Core("euronimoes", name_move, players, seed, **changes)


def reference_for(core):
    game = Game(core.rules.as_json(), core.describe_deal())
    game.check_deal()
    return game


def check_moves(core, game):
    legal = core.legal()
    assert legal.keys() == set(game.takes() or game.placements())
    return legal


def check_best(core, game, tiles):
    """Gives the best placements of all the tiles together."""
    found = [game.layouts[game.seat].best([tile]) for tile in tiles]
    assert [core.euronimoes_best(tile) for tile in tiles] == found
    lowest = min(change for change, _ in found)
    return sorted({halves for change, placements in found if change == lowest for halves in placements})


def make_in_both(core, game, legal, move):
    assert not core.view.over and core.view.seat == game.seat
    assert core.apply(legal[move])
    if isinstance(move, tuple):
        game.place(move)
    else:
        game.take(move)
    game.check_supply()
    assert (core.scores(), core.view.over, core.view.turn) == (game.scores(), game.over, len(game.movers))


def test_every_setting_is_varied():
    assert SETTINGS["euronimoes"].keys() == GAMES["euronimoes"].rules.model_fields.keys()


@pytest.mark.parametrize("players", [2, 3, 4])
@examples(14)
@given(data=st.data(), seed=SEEDS, care=st.sampled_from([1, 0.7, 0.3]))
def test_every_decision_agrees_with_the_reference(players, data, seed, care):
    try:
        core = start(players, seed, **data.draw(settings_for("euronimoes", players)))
    except InputError:
        reject()
    game, chance = reference_for(core), Random(seed)
    while not game.over:
        legal = check_moves(core, game)
        core.check_refusals(legal, chance)
        options = list(legal)
        # Careful play makes bombs and stacks. Careless turns leave the cache to catch up on several tiles at once.
        if not game.takes() and chance.random() < care:
            options = check_best(core, game, game.hands[game.seat])
        make_in_both(core, game, legal, chance.choice(options))
    assert core.winners() == game.winners()


@pytest.mark.parametrize(
    ("players", "changes"),
    [
        (2, {"max_pip": 7, "sets": 2}),
        (3, {"max_pip": 9}),
        (2, {"max_pip": 3}),
        (2, {"start_chips": 5}),
        (3, {"start_chips": [1, 2]}),
        (5, {}),
        (2, {"bomb_length": 8}),
        (2, {"without": "7-7"}),
        (3, {"start_points": [0, 1]}),
    ],
)
def test_impossible_settings_are_refused(players, changes):
    with pytest.raises(InputError):
        start(players, **changes)


# The start


@pytest.mark.parametrize(("players", "pile"), [(2, 17), (3, 42), (4, 39)])
def test_the_standard_deal(players, pile):
    core = start(players)
    deal = core.describe_deal()
    assert ([len(hand) for hand in deal["hands"]], len(deal["market"]), len(deal["pile"])) == ([3] * players, 5, pile)
    assert core.scores() == [-2] * players


def heaviest_tiles(players, seed, **changes):
    return [max(hand, key=sum) for hand in start(players, seed, **changes).describe_deal()["hands"]]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_heaviest_tile_starts(players):
    for seed in range(100):
        pips = list(map(sum, heaviest_tiles(players, seed)))
        assert pips[0] == max(pips)


def test_a_lot_ignores_the_tiles():
    deals = [list(map(sum, heaviest_tiles(2, seed, starter="lot"))) for seed in range(400)]
    assert abs(sum(mine > yours for mine, yours in deals) - sum(mine < yours for mine, yours in deals)) < 70


# Takes

MARKET = [(0, 2), (0, 3), (0, 4), (0, 5), (0, 6)]


def at_the_market(**changes):
    return start(**changes).rig([[(6, 6), (5, 5), (4, 4)]], MARKET, [(1, 3), (1, 4)])


def market_of(core):
    return [tuple(tile) for tile in core.describe_deal()["market"]]


def play_on(core, take="pile"):
    """One turn, in which only the take matters."""
    legal = core.legal()
    if any(not isinstance(move, tuple) for move in legal):
        core.make(take if take in legal else 0)
    assert core.apply(core.moves()[0])


@pytest.mark.parametrize(("chips", "slots"), [(0, [0, 1]), (2, [0, 1, 2, 3]), (3, [0, 1, 2, 3, 4])])
def test_only_affordable_slots_are_offered(chips, slots):
    assert at_the_market(start_chips=chips).legal().keys() == {"pile", *slots}


@pytest.mark.parametrize(
    ("take", "tile", "chips", "market"),
    [
        ("pile", [1, 3], 3, [(0, 3), (0, 4), (0, 5), (0, 6), (0, 2)]),
        (0, [0, 2], 3, [(0, 3), (0, 4), (0, 5), (0, 6), (1, 3)]),
        (1, [0, 3], 2, [(0, 2), (0, 4), (0, 5), (0, 6), (1, 3)]),
        (3, [0, 5], 0, [(0, 2), (0, 3), (0, 4), (0, 6), (1, 3)]),
    ],
)
def test_a_take_moves_chips_and_slides_the_market(take, tile, chips, market):
    core = at_the_market()
    core.make(take)
    assert sorted(core.describe_deal()["hands"][0]) == [tile, [4, 4], [5, 5], [6, 6]]
    assert (core.scores(), market_of(core)) == ([-chips, -2], market)


@pytest.mark.parametrize("take", ["pile", 0])
@pytest.mark.parametrize("chips", [3, 4])
def test_chips_stop_at_the_cap(take, chips):
    core = at_the_market(start_chips=chips, pile_chips=3, market_prices=[-2, 0, 1, 2, 3])
    core.make(take)
    assert core.scores()[0] == -4


def test_handicaps_and_the_worth_of_a_chip():
    assert start(3, start_chips=[0, 1, 4], chip_points=2).scores() == [0, -2, -8]


def test_without_a_pile_the_market_shrinks_toward_its_first_slot():
    market = [(0, 1), (0, 2), (0, 3), (1, 2)]
    core = start(max_pip=3, market_prices=[0, 0, 1, 2]).rig([], market)
    play_on(core, 1)
    assert market_of(core) == [(0, 1), (0, 3), (1, 2)]
    assert core.legal().keys() == {0, 1, 2}


def test_with_no_pile_and_too_few_chips_the_first_slot_costs_them_all():
    core = start(max_pip=3, market_prices=[5, 3, 3, 3])
    assert core.legal().keys() == {0}
    core.make(0)
    assert core.scores() == [0, -2]


def test_while_there_is_a_pile_a_poor_player_must_draw():
    assert start(market_prices=[5, 3]).legal().keys() == {"pile"}


def test_with_pile_and_market_empty_there_is_no_take():
    core = start(max_pip=3, hand_size=4, market_prices=[0, 0])
    play_on(core)
    play_on(core)
    assert all(isinstance(move, tuple) for move in core.legal())


# Placements


def across(a, b, x, y):
    return placement([a, b], [(x, y), (x + 1, y)])


def down(a, b, x, y):
    return placement([a, b], [(x, y), (x, y + 1)])


def dealt_for(plan, players=2, core=None, **changes):
    """A game without chips in which seat 0, by drawing blind, has each tile of a plan in time."""
    plain = {"hand_size": 1, "market_prices": [0], "start_chips": 0, "max_chips": 0, "starter": "lot", "sets": 2}
    first, *later = map(tile_of, plan)
    pile = [each for tile in later for each in (tile, *[None] * (players - 1))][: 1 - players]
    return (core or start(players, **plain | changes)).rig([[first]], pile=pile)


def score_after(*plan, **changes):
    """Seat 0's score after these placements, or None if the last is illegal."""
    core = dealt_for(plan, **changes)
    for halves in plan[:-1]:
        core.make("pile", halves)
        while core.view.seat:
            play_on(core)
    core.make("pile")
    if plan[-1] not in core.legal():
        return None
    core.make(plan[-1])
    return core.scores()[0]


GAP = [across(2, 3, 0, 0), down(4, 5, 1, 1)]  # a 2 at (0, 0), beside a run that reaches two rows further down
SQUARE = [down(1, 2, 0, 0), down(5, 6, 1, 0)]
SECOND_LEVEL = [*SQUARE, across(1, 5, 0, 0), across(2, 6, 0, 1)]
THIRD_LEVEL = [*SECOND_LEVEL, down(1, 2, 0, 0), down(5, 6, 1, 0)]
ALMOST_A_BOMB = [down(0, 1, 0, 0), down(2, 3, 0, 2), down(4, 5, 0, 4)]

PLACEMENTS = {
    "lone cells score their numbers": ([across(6, 4, 0, 0)], 10),
    "a run scores its lowest number": ([down(6, 5, 0, 0)], 5),
    "the first tile covers the origin": ([across(6, 4, -1, 0)], None),
    "a vertical tile needs consecutive pips": ([down(6, 4, 0, 0)], None),
    "a double cannot stand": ([down(3, 3, 0, 0)], None),
    "rows are free": ([across(6, 4, 0, 0), across(1, 1, 2, 0)], 12),
    "a corner is not an edge": ([across(6, 4, 0, 0), across(1, 1, 2, 1)], None),
    "6-5-4": ([down(6, 5, 0, 0), across(4, 1, 0, 2)], 5),
    "6-5-5": ([down(6, 5, 0, 0), across(5, 1, 0, 2)], None),
    "4-5-4": ([down(4, 5, 0, 0), across(4, 1, 0, 2)], None),
    "4-5-6-5": ([down(4, 5, 0, 0), down(6, 5, 0, 2)], None),
    "a run grows upward too": ([down(4, 5, 0, 0), down(2, 3, 0, -2)], 2),
    "one tile continues two runs": ([across(6, 2, 0, 0), across(5, 3, 0, 1)], 7),
    "both halves must fit": ([across(6, 2, 0, 0), across(5, 4, 0, 1)], None),
    "a gap separates two runs": ([*GAP, across(0, 6, -1, 2)], 11),
    "a gap is filled to make one run": ([*GAP, across(6, 4, -1, 2), across(5, 3, -1, 1)], 10),
    "a filled gap cannot turn": ([*GAP, across(6, 2, -1, 2), across(5, 3, -1, 1)], None),
    "a filled gap cannot jump": ([*GAP, across(6, 5, -1, 2), across(5, 3, -1, 1)], None),
    "six cells are no bomb": (ALMOST_A_BOMB, 0),
    "a bomb": ([*ALMOST_A_BOMB, across(6, 1, 0, 6)], -2),
    "a bomb upside down": ([down(6, 5, 0, 0), down(4, 3, 0, 2), down(2, 1, 0, 4), across(0, 0, 0, 6)], -3),
    "level 2": ([*SQUARE, across(1, 5, 0, 0)], 4),
    "a vertical tile on top": ([across(1, 5, 0, 0), across(2, 6, 0, 1), down(1, 2, 0, 0)], 4),
    "on top of two copies": ([down(1, 2, 0, 0), down(1, 2, 1, 0), across(1, 1, 0, 0)], 0),
    "each half must match": ([*SQUARE, across(5, 1, 0, 0)], None),
    "not on one tile": ([*SQUARE, down(1, 2, 0, 0)], None),
    "not across two heights": ([*SQUARE, across(1, 5, 0, 0), down(1, 2, 0, 0)], None),
    "not half on the ground": ([*SQUARE, across(5, 3, 1, 0)], None),
    "level 3, and covered tiles still count": ([*SECOND_LEVEL, down(1, 2, 0, 0)], -1),
    "level 4": ([*THIRD_LEVEL, across(1, 5, 0, 0)], -8),
    "a run goes on beside a stack": ([*SECOND_LEVEL, across(0, 4, 0, -1)], 0),
}


@pytest.mark.parametrize(("plan", "score"), PLACEMENTS.values(), ids=PLACEMENTS)
def test_placement(plan, score):
    assert score_after(*plan) == score


def test_a_bomb_is_as_long_as_the_set_allows():
    assert score_after(*ALMOST_A_BOMB, max_pip=5, bomb_points=7) == -7
    assert score_after(*ALMOST_A_BOMB, across(6, 1, 0, 6), max_pip=7, sets=1) == 1


def test_level_points_scale_every_level():
    assert score_after(*THIRD_LEVEL, level_points=3) == 6 - 3 * (2 + 2 + 3 + 3)


def test_copies_count_once_and_a_double_has_one_way_round():
    core = start(sets=2).rig([[(1, 2), (1, 2), (3, 3)]], pile=[(0, 5)])
    core.make("pile")
    turned = {across(1, 2, 0, 0), across(2, 1, 0, 0), down(1, 2, 0, 0), down(2, 1, 0, 0)}
    assert core.legal().keys() == turned | {across(3, 3, 0, 0), across(0, 5, 0, 0), across(5, 0, 0, 0)}


# The end


@pytest.mark.parametrize(
    ("ending", "plays"),
    [
        ("finish_round", [13, 13]),
        ("finish_round", [18, 18, 18]),
        ("finish_round", [13, 13, 13, 13]),
        ("at_once", [13, 13]),
        ("at_once", [18, 18, 17]),
        ("at_once", [13, 13, 13, 13]),
        ("play_out", [14, 14]),
        ("play_out", [18, 18, 18]),
        ("play_out", [14, 14, 14, 14]),
    ],
)
def test_plays_per_seat(ending, plays):
    core, movers = start(len(plays), ending=ending), []
    while not core.view.over:
        movers.append(core.view.seat)
        play_on(core)
    assert [movers.count(seat) for seat in range(len(plays))] == plays


@pytest.mark.parametrize(
    ("changes", "winners"), [({}, [1]), ({"tie_break": "shared"}, [0, 1]), ({"start_chips": [3, 2]}, [0])]
)
def test_the_lowest_wins_and_a_tie_goes_to_the_later_mover(changes, winners):
    # Ten tiles: each seat plays four, worth 12, and keeps one, which costs nothing.
    hands = [[(0, 0), (0, 3), (1, 2), (3, 3)], [(0, 1), (0, 2), (1, 3), (2, 3)]]
    core = start(max_pip=3, hand_size=4, market_prices=[0, 0], **changes).rig(hands, [(1, 1), (2, 2)])
    for turn, pair in enumerate(zip(*hands, strict=True)):
        for tile in pair:
            core.make(*[0] * (turn == 0), across(*tile, 2 * turn, 0))
    assert core.view.over
    assert (core.scores(), core.winners()) == ([9 if "start_chips" in changes else 10, 10], winners)


def test_in_an_unfinished_round_the_last_mover_need_not_be_the_last_seat():
    hands = [[(0, 1), (0, 2)], [(1, 3), (2, 3)], [(0, 3), (3, 3)]]
    core = start(3, max_pip=3, sets=1, hand_size=2, market_prices=[0] * 4, ending="at_once")
    core.rig(hands, [(0, 0), (1, 1), (2, 2), (1, 2)])
    core.make(0, across(0, 2, 0, 0), 0, across(1, 3, 0, 0), 0, across(0, 3, 0, 0))
    core.make(0, across(1, 2, 2, 0), across(1, 1, 2, 0), across(2, 2, 2, 0))
    core.make(across(0, 1, 4, 0))
    assert core.view.over
    assert (core.scores(), core.winners()) == ([4, 4, 5], [0])


# The largest layouts. The tall ones reach past the first or last row of a bitboard, so the core must shift them.

LONGEST = {"players": 3, "max_pip": 8, "ending": "play_out"}  # 30 plays each
TALLEST = {"players": 4, "max_pip": 9, "ending": "play_out"}  # the most tiles that can stand
EVERY_TILE = [(a, b) for b in range(10) for a in range(b + 1)]


def build(plan, core):
    """Play a whole game, comparing each of seat 0's decisions. Gives its layout."""
    game, chance, plan = reference_for(core), Random(0), list(plan)
    layout, tiles = game.layouts[0], [tile for tile in EVERY_TILE if tile[1] <= game.rules["max_pip"]]
    while not game.over:
        if game.takes():
            make_in_both(core, game, check_moves(core, game), "pile" if game.pile else 0)
        if game.seat:
            legal = core.named(core.moves()[:1])
            make_in_both(core, game, legal, *legal)
            continue
        legal = check_moves(core, game)
        core.check_refusals(legal, chance)
        best = check_best(core, game, game.hands[0])
        if len(plan) == 1 or len(game.hands[0]) == 1:
            check_best(core, game, tiles)  # the Market could offer any of them
        make_in_both(core, game, legal, plan.pop(0) if plan else chance.choice(best))
    assert not plan
    assert core.winners() == game.winners()
    return layout


def span(layout, axis):
    places = [cell[axis] for cell in layout.stacks]
    return min(places), max(places)


def staircase(way):
    """Four runs, each starting beside the end of the last, with a tile on top of each joint."""
    plan, y, last = [], 0 if way > 0 else 1, None
    for x, run in enumerate([range(10), range(10), range(1, 9), range(1, 9)]):
        for number in run[::2]:
            plan.append(placement([number, number + 1], [(x, y), (x, y + way)]))
            if x and number == run[0]:
                plan.append(across(last, number, x - 1, y))
            y += 2 * way
        y, last = y - way, run[-1]
    return plan


@pytest.mark.parametrize(("way", "columns"), [(1, (0, 59)), (-1, (-58, 1))])
def test_the_widest_layout(way, columns):
    plan = [across(*tile, 2 * way * turn, 0) for turn, tile in enumerate(EVERY_TILE[:30])]
    assert span(build(plan, dealt_for(plan, **LONGEST)), axis=0) == columns


@pytest.mark.parametrize("way", [1, -1])
def test_the_tallest_layout(way):
    plan = staircase(way)
    top, bottom = span(build(plan, dealt_for(plan, **TALLEST)), axis=1)
    assert bottom >= 32 if way > 0 else top <= -31


def tower():
    """Six levels on a base of two rows, from two copies of each tile."""
    top = [0, 2, 5, 1, 6, 3, 7, 4]
    standing = [down(number, number + 1, x, 0) for x, number in enumerate(top)]
    second = [across(top[x] + y, top[x + 1] + y, x, y) for x in (0, 2, 4, 6) for y in (0, 1)]
    return standing + second + standing[1:7] + [across(top[x], top[x + 1], x, 0) for x in (1, 3, 5, 2, 4, 3)]


def test_the_highest_layout():
    assert max(build(tower(), dealt_for(tower(), **LONGEST)).levels) == 6
    assert score_after(*tower(), **LONGEST) == 28 - 8 * 2 - 6 * 3 - 3 * 4 - 2 * 5 - 6


def test_a_game_leaves_nothing_behind_for_the_next():
    # A run plays all its games in one state, and clears only part of it between them.
    core = dealt_for(staircase(-1), **TALLEST)
    build(staircase(-1), core)
    assert max(build(tower()[:16], dealt_for(tower()[:16], 4, core)).levels) >= 2
