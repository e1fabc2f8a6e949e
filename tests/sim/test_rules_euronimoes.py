"""The compiled Euronimoes against the reference engine, and against examples worked out from the rules."""

from random import Random

import pytest
from drawing import SEEDS, SETTINGS, settings_for
from euronimoes_rig import across, check_best, check_moves, make_in_both, play_on, reference_for, start
from hypothesis import given, reject
from hypothesis import strategies as st
from rigging import examples

from dominolab.register import GAMES
from dominolab.sim.errors import InputError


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
