"""The compiled All Fives against the reference engine, and against examples worked out from the rules."""

from random import Random

import pytest
from drawing import SEEDS, SETTINGS, settings_for
from hypothesis import given, reject
from hypothesis import strategies as st
from reference.all_fives import Game, move_of
from rigging import LONGEST_GAME, Core, examples

from dominolab.register import GAMES
from dominolab.sim.errors import InputError


def start(players=2, seed=0, preset="standard", **changes):
    return Core("all-fives", move_of, players, seed, preset, **changes)


def compare(core, seed):
    game, chance = Game(core.rules.as_json(), core.view.players), Random(seed)
    while not game.over:
        assert not core.view.over
        if game.needs_deal:
            game.deal(core.describe_deal(), int(core.view.seat))
        assert (core.view.seat, core.view.hands_dealt) == (game.seat, game.hands_dealt)
        legal = core.legal()
        assert legal.keys() == game.moves()
        core.check_refusals(legal, chance)
        move = chance.choice(list(legal))
        assert core.apply(legal[move])
        game.apply(move)
        game.check_supply()
        assert core.scores() == game.scores()
    assert core.view.over
    assert core.winners() == game.winners()


def test_every_setting_is_varied():
    assert SETTINGS["all-fives"].keys() == GAMES["all-fives"].rules.model_fields.keys()


@pytest.mark.parametrize("players", [2, 3, 4])
@examples(70)
@given(data=st.data(), seed=SEEDS)
def test_every_decision_agrees_with_the_reference(players, data, seed):
    try:
        core = start(players, seed, **data.draw(settings_for("all-fives", players)))
    except InputError:
        reject()
    compare(core, seed)


@pytest.mark.parametrize("preset", GAMES["all-fives"].presets)
@pytest.mark.parametrize(("players", "teams"), [(2, False), (3, False), (4, False), (4, True)])
@examples(3)
@given(seed=SEEDS)
def test_the_presets_agree_with_the_reference(preset, players, teams, seed):
    compare(start(players, seed, preset, teams=teams), seed)


def test_what_the_presets_change():
    standard = start().rules
    classic = {"opening": "any_tile", "drawing": "until_playable", "target": 250}
    block = {"opening": "any_tile", "spinner": False, "drawing": "none", "multiple": 0, "rounding": 1}
    assert start(preset="classic").rules.differences(standard) == classic
    assert start(preset="muggins").rules.differences(standard) == classic | {"spinner": False, "target": 200}
    assert start(3, preset="block").rules.differences(standard) == block
    assert [start(players).rules.hand_size for players in (2, 3, 4)] == [7, 5, 5]


@pytest.mark.parametrize(
    ("players", "changes"),
    [
        (3, {"teams": True}),
        (2, {"hand_size": 15}),
        (2, {"max_pip": 3}),
        (5, {}),
        (2, {"without": "0-0,1-1,2-2,3-3,4-4,5-5,6-6"}),
        (4, {"teams": True, "start_points": [1, 0, 0, 0]}),
        (2, {"target": 50, "start_points": [0, 50]}),
    ],
)
def test_impossible_settings_are_refused(players, changes):
    with pytest.raises(InputError):
        start(players, **changes)


# The opening


def test_the_highest_double_must_open_and_its_holder_is_seat_0():
    core = start(3, hand_size=2).rig([[(0, 1), (2, 2)], [(0, 2), (5, 6)], [(1, 1), (5, 5)]])
    assert core.describe_deal()["hands"] == [[[1, 1], [5, 5]], [[0, 1], [2, 2]], [[0, 2], [5, 6]]]
    assert core.legal().keys() == {((5, 5), 0)}
    core.make(((5, 5), 0))
    assert core.scores() == [10, 0, 0]


def test_without_a_double_the_players_draw_in_turn_until_one_comes():
    core = start(hand_size=1).rig([[(0, 1)], [(0, 2)]], pile=[(0, 3), (0, 4), (4, 4), (6, 6)], first_to_draw=1)
    deal = core.describe_deal()
    assert [sorted(hand) for hand in deal["hands"]] == [[[0, 2], [0, 3], [4, 4]], [[0, 1], [0, 4]]]
    assert (deal["pile"][0], core.legal().keys()) == ([6, 6], {((4, 4), 0)})


def test_a_free_lead_may_be_any_tile_but_not_a_draw():
    core = start(hand_size=2, opening="any_tile").rig([[(0, 1), (2, 2)], [(6, 6)]])
    assert core.legal().keys() == {((0, 1), 0), ((2, 2), 0)}


# Counting the ends


def played(*plays, spare=(), **changes):
    """Two seats make these plays in turn, and keep a tile each. `spare` is what the next mover keeps."""
    hands = [[tile for tile, _ in plays[seat::2]] for seat in range(2)]
    hands[len(plays) % 2] += spare
    core = start(hand_size=max(map(len, hands)) + 1, **{"opening": "any_tile"} | changes).rig(hands)
    points = []
    for play in plays:
        before = sum(core.scores())
        core.make(play)
        points.append(sum(core.scores()) - before)
    return core, points


def ends(*plays, **changes):
    """The sum of the ends after each play."""
    return played(*plays, multiple=1, **changes)[1]


CROSS = [((5, 5), 0), ((1, 5), 0), ((2, 5), 1), ((3, 5), 2), ((4, 5), 3)]


def test_a_spinner_with_zero_to_four_arms():
    assert ends(*CROSS) == [10, 10 + 1, 1 + 2, 1 + 2 + 3, 1 + 2 + 3 + 4]
    assert played(*CROSS)[1] == [10, 0, 0, 0, 10]


@pytest.mark.parametrize(("laid", "arms"), [(1, {0}), (2, {1}), (3, {2}), (4, {3}), (5, set())])
def test_the_arms_of_a_spinner_open_one_by_one(laid, arms):
    core, _ = played(*CROSS[:laid], spare=[(5, 6)])
    assert {arm for arm in range(4) if ((5, 6), arm) in core.legal()} == arms


def test_without_a_spinner_there_are_two_arms():
    core, _ = played(*CROSS[:3], spare=[(5, 6)], spinner=False)
    assert not any(((5, 6), arm) in core.legal() for arm in range(4))


def test_a_double_at_an_end_counts_both_halves_until_it_is_covered():
    assert ends(*CROSS[:3], ((2, 2), 1), ((1, 1), 0), ((2, 6), 1))[2:] == [3, 1 + 4, 2 + 4, 2 + 6]


def test_the_first_double_is_the_spinner_even_in_mid_line_and_the_second_is_not():
    plays = [((2, 3), 0), ((3, 3), 1), ((2, 2), 0), ((2, 6), 0), ((1, 3), 1), ((3, 4), 2)]
    assert ends(*plays) == [5, 2 + 6, 4 + 6, 6 + 6, 6 + 1, 6 + 1 + 4]
    core, _ = played(*plays[:4], spare=[(2, 4)])
    assert not any(((2, 4), arm) in core.legal() for arm in range(4))


def test_other_arms_that_show_the_same_number_are_distinct():
    core, _ = played(((1, 2), 0), ((1, 3), 0), ((2, 3), 1), spare=[(3, 6)])
    assert {((3, 6), 0), ((3, 6), 1)} <= core.legal().keys()


def test_five_tiles_score_as_a_lead():
    leads = {(a, b): played(((a, b), 0))[1][0] for b in range(7) for a in range(b + 1)}
    scoring = {(4, 6): 10, (5, 5): 10, (0, 5): 5, (1, 4): 5, (2, 3): 5}
    assert {tile: points for tile, points in leads.items() if points} == scoring


def test_the_best_plays_score_35_with_a_spinner_and_20_without():
    arms = [((0, 0), 0), ((0, 6), 0), ((0, 5), 1), ((0, 4), 2), ((0, 1), 3), ((1, 5), 3)]
    assert played(*arms, ((6, 6), 0), ((5, 5), 1), ((4, 4), 2))[1][-1] == 35
    assert played(((4, 6), 0), ((4, 4), 0), ((6, 6), 1), spinner=False)[1] == [10, 0, 20]


@pytest.mark.parametrize(("multiple", "points"), [(3, [0, 0, 3, 6, 0]), (0, [0] * 5)])
def test_other_multiples(multiple, points):
    assert played(*CROSS, multiple=multiple)[1] == points


# Drawing and passing


def after_the_lead(second_hand, **changes):
    core = start(hand_size=2, **changes).rig([[(6, 6), (4, 6)], second_hand], pile=[(1, 3), (2, 6)])
    core.make(((6, 6), 0))
    return core


def test_an_optional_draw_ends_the_turn():
    core = after_the_lead([(0, 1), (1, 6)])
    assert core.legal().keys() == {((1, 6), 0), "draw"}
    core.make("draw")
    assert (core.view.seat, sorted(core.describe_deal()["hands"][1])) == (0, [[0, 1], [1, 3], [1, 6]])


def test_drawing_until_playable_keeps_the_turn():
    core = after_the_lead([(0, 1), (0, 2)], drawing="until_playable")
    core.make("draw", "draw")
    assert (core.view.seat, core.legal().keys()) == (1, {((2, 6), 0)})


@pytest.mark.parametrize(("drawing", "move"), [("optional", "draw"), ("until_playable", "draw"), ("none", "pass")])
def test_a_player_who_cannot_play_has_one_move(drawing, move):
    assert after_the_lead([(0, 1), (0, 2)], drawing=drawing).legal().keys() == {move}


def test_with_the_boneyard_empty_a_player_must_play_or_else_pass():
    core = start(max_pip=3, hand_size=5).rig([[(3, 3), (2, 3), (1, 3), (0, 3)]])
    core.make(((3, 3), 0))
    assert core.legal().keys() == {"pass"}
    core.make("pass")
    assert core.legal().keys() == {((0, 3), 0), ((1, 3), 0), ((2, 3), 0)}


# The end of a hand


def after_one_play(hands, **changes):
    """Seat 0 leads its first tile, and there is no drawing."""
    core = start(len(hands), hand_size=len(hands[0]), opening="any_tile", drawing="none", **changes).rig(hands)
    core.make((hands[0][0], 0))
    return core


@pytest.mark.parametrize(
    ("others", "rounding", "bonus"),
    [
        ([(6, 6), (2, 3)], 5, 15),
        ([(6, 6), (2, 4)], 5, 20),
        ([(0, 2), (1, 1)], 5, 5),  # summed first: 2 and 2 would each round to 0
        ([(6, 6), (2, 3)], 1, 17),
        ([(6, 6), (1, 2)], 10, 20),
        ([(6, 6), (0, 2)], 10, 10),
    ],
)
def test_going_out_scores_the_other_hands_rounded(others, rounding, bonus):
    core = after_one_play([[(0, 1)], *[[tile] for tile in others]], rounding=rounding)
    assert (core.view.over, core.scores(), core.winners()) == (True, [bonus, 0, 0], [0])


def test_the_highest_total_wins_whoever_went_out():
    core = start(hand_size=2, drawing="none").rig([[(5, 5), (0, 0)], [(1, 5), (1, 2)]])
    core.make(((5, 5), 0), ((1, 5), 0), "pass", ((1, 2), 0))
    assert (core.view.over, core.scores(), core.winners()) == (True, [10, 0], [0])


@pytest.mark.parametrize(
    ("hands", "scores", "winners"),
    [
        ([[(6, 6), (4, 5)], [(0, 1), (0, 2)], [(4, 4), (0, 0)]], [0, 15, 0], [1]),
        ([[(6, 6), (1, 2)], [(0, 1), (0, 2)], [(4, 4), (0, 0)]], [0, 0, 0], [0, 1, 2]),
        ([[(6, 6), (4, 4)], [(0, 3), (0, 5)], [(1, 1), (0, 0)]], [0, 0, 15], [2]),
    ],
    ids=["the lightest scores", "two are lightest", "two are heaviest"],
)
def test_a_block(hands, scores, winners):
    core = after_one_play(hands)
    assert (core.view.over, core.scores(), core.winners()) == (True, scores, winners)


@pytest.mark.parametrize(
    ("changes", "scores"),
    [
        ({}, [0, 0, 0]),
        ({"block_tie": "split"}, [0, 10, 10]),
        ({"block_tie": "split", "rounding_way": "up"}, [0, 15, 15]),
        ({"block_tie": "split", "closing": "difference", "rounding": 1}, [0, 1, 1]),
    ],
)
def test_a_block_at_22_20_and_20_pips(changes, scores):
    hands = [[(0, 0), (6, 6), (5, 5)], [(5, 6), (1, 2), (2, 4)], [(4, 6), (1, 3), (3, 3)]]
    core = start(3, hand_size=3, opening="any_tile", drawing="none", **changes).rig(hands)
    core.make(((0, 0), 0))
    assert (core.view.over, core.scores()) == (True, scores)


def test_partners_share_a_score_and_only_opponents_pips_count():
    core = after_one_play([[(2, 3)], [(4, 4)], [(6, 6)], [(0, 2)]], teams=True)
    assert (core.scores(), core.winners()) == ([15, 0, 15, 0], [0, 2])


def test_a_block_goes_to_the_lighter_team_not_the_lightest_hand():
    hands = [[(6, 6), (0, 0)], [(0, 1), (0, 2)], [(5, 5), (4, 5)], [(1, 1), (1, 2)]]
    core = after_one_play(hands, teams=True)
    assert (core.scores(), core.winners()) == ([0, 20, 0, 20], [1, 3])


# Matches


def test_a_play_that_reaches_the_target_earns_no_closing_bonus():
    core = after_one_play([[(4, 6)], [(6, 6)]], target=10)
    assert (core.view.over, core.scores()) == (True, [10, 0])


def test_whoever_went_out_leads_the_next_hand():
    core = start(hand_size=2, opening="any_tile", drawing="none", target=100).rig([[(1, 2), (6, 6)], [(1, 3), (3, 4)]])
    core.make(((1, 2), 0), ((1, 3), 0), "pass", ((3, 4), 0))
    assert (core.view.over, core.view.hands_dealt, core.view.seat, core.scores()) == (False, 2, 1, [0, 5 + 10])


def test_after_a_block_the_lead_goes_by_lot():
    hands = [[(6, 6), (4, 5)], [(0, 1), (0, 2)], [(4, 4), (0, 0)]]
    leaders = [after_one_play(hands, target=100, seed=seed).view.seat for seed in range(300)]
    assert all(70 < leaders.count(seat) < 130 for seat in range(3))


@pytest.mark.parametrize("opening", ["highest_double", "any_tile"])
@pytest.mark.parametrize(("players", "hand_size", "drawing"), [(2, 1, "none"), (2, 5, "optional"), (4, 1, "optional")])
def test_matches_end_even_when_points_are_scarcest(opening, players, hand_size, drawing):
    scarce = {"max_pip": 3, "multiple": 0, "rounding": 10, "target": 1000}
    core, chance = start(players, opening=opening, hand_size=hand_size, drawing=drawing, **scarce), Random(0)
    while not core.view.over:
        assert core.view.turn < LONGEST_GAME
        assert core.apply(chance.choice(core.moves()))
    assert max(core.scores()) >= 1000
