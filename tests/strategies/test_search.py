"""The games that search makes up keep all that the seat has seen, and the strong players are strong."""

import random
from collections import Counter
from itertools import combinations

import pytest
from rigging import dealt as start
from scipy.stats import chisquare
from support import GAME_NAMES, question

from dominolab.analyses.training.duels import duel
from dominolab.register import GAMES
from dominolab.strategies.names import find_player


def worlds(real, count):
    return (real.sampled(seed) for seed in range(count))


def position(name, index, until, players=2, preset="standard", **settings):
    """A random game played until a condition holds, with each move's seat, words and alternatives."""
    real, history, chance = start(name, players, 0, index, preset, **settings), [], random.Random(index)
    while not real.view.over and not until(real, history):
        move = chance.choice(real.moves())
        history.append({"seat": int(real.view.seat), **real.describe(move)})
        real.push(move)
    return (None, None) if real.view.over else (real, history)


def tiles(dealt):
    return Counter(map(str, [*(tile for hand in dealt["hands"] for tile in hand), *dealt["pile"]]))


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_made_up_game_differs_only_in_what_is_hidden(name):
    real, _ = position(name, 4, lambda real, history: real.view.turn == 7, players=3)
    truth, seat, seen = real.describe_deal(), real.view.seat, set()
    for world in worlds(real, 20):
        dealt = world.describe_deal()
        assert tiles(dealt) == tiles(truth)
        assert dealt["hands"][seat] == truth["hands"][seat]
        assert list(map(len, dealt["hands"])) == list(map(len, truth["hands"]))
        assert (world.moves(), world.scores(), dealt.get("market")) == (
            real.moves(),
            real.scores(),
            truth.get("market"),
        )
        seen.add(str(dealt))
        while not world.is_over:
            world.push(world.moves()[0])
    assert len(seen) == 20


def test_a_tile_bought_from_the_market_stays_with_its_buyer():
    real = start("euronimoes")
    bought = real.describe_deal()["market"][1]
    real.push(next(move for move in real.moves() if real.describe(move) == {"take": 1}))
    real.push(next(move for move in real.moves() if sorted(real.describe(move)["tile"]) != bought))
    hands = [world.describe_deal()["hands"][0] for world in worlds(real, 50)]
    assert all(bought in hand for hand in hands)
    assert len({str(hand) for hand in hands}) > 20


def test_samples_after_a_pass_match_the_exact_frequencies():
    def just_passed(real, history):
        return bool(history) and history[-1]["action"] == "pass" and real.view.turn <= 3

    for index in range(200):
        real, history = position("all-fives", index, just_passed, preset="block", max_pip=4, hand_size=3)
        if real is not None:
            break
    truth, passer = real.describe_deal(), history[-1]["seat"]
    ends = {int(number) for number in real.view.board.number[:2]}
    unseen = sorted(truth["hands"][passer] + truth["pile"])
    possible = list(combinations([tuple(tile) for tile in unseen if not ends & set(tile)], len(truth["hands"][passer])))
    drawn = Counter(tuple(sorted(map(tuple, w.describe_deal()["hands"][passer]))) for w in worlds(real, 3000))
    assert len(possible) > 1
    assert set(drawn) == set(possible)
    assert chisquare(list(drawn.values())).pvalue > 1e-4


def test_nobody_is_dealt_a_double_above_the_opening_one():
    for index in range(50):
        real, history = position("all-fives", index, lambda real, history: len(history) == 1, players=3, hand_size=3)
        opening = history[0]["tile"][0]
        for world in worlds(real, 5):
            assert all(a != b or a < opening for hand in world.describe_deal()["hands"] for a, b in hand)


def test_a_rack_that_passed_is_given_no_piece_that_fits():
    def just_passed(real, history):
        return bool(history) and history[-1]["piece"] is None and len(real.describe_deal()["pile"]) > 5

    checked = 0
    for index in range(30):
        real, history = position("trominii", index, just_passed, table=3, rack_size=1)
        for world in worlds(real, 10) if real else ():
            passer = history[-1]["seat"]
            world.view.seat, world.view.hand[0], world.view.playable = passer, world.state.hands[passer][0], 1
            assert [world.describe(move)["piece"] for move in world.moves()] == [None]
            checked += 1
    assert checked >= 50


def lowest_win_share(lab, game, challenger, field, deals, seats=2):
    """The low end of the interval of the challenger's share of the wins, from every seat."""
    asked = question(game, [field] * seats, seed=2)
    return duel(lab, asked, asked.player(challenger), asked.player(field), "test", deals).estimate().low


@pytest.mark.parametrize(("game", "floor"), [("euronimoes", 0.80), ("trominii", 0.65), ("all-fives", 0.58)])
def test_tuned_beats_greedy(lab, game, floor):
    assert lowest_win_share(lab, game, "tuned", "greedy", 3000) > floor


@pytest.mark.slow
@pytest.mark.parametrize("game", GAME_NAMES)
def test_search_beats_greedy_even_on_a_small_budget_and_noise_weakens(lab, game):
    assert lowest_win_share(lab, game, "search:budget=20", "greedy", 150) > 0.55
    assert lowest_win_share(lab, game, "tuned", "tuned:noise=0.2", 1000) > 0.55


@pytest.mark.parametrize(("game", "seats"), [(name, seats) for name in GAMES for seats in GAMES[name].seats[1:]])
def test_tuned_beats_greedy_at_every_size_of_table(lab, game, seats):
    assert lowest_win_share(lab, game, "tuned", "greedy", 500, seats) > 1 / seats


def test_a_made_up_hand_of_all_fives_can_be_sampled_from_in_its_turn():
    real, _ = position("all-fives", 2, lambda real, history: real.turn == 6, preset="classic")
    world = real.sampled(0)
    assert list(world.view.log[: real.view.events]) == list(real.view.log[: real.view.events])


@pytest.mark.parametrize("name", GAME_NAMES)
def test_search_gives_its_candidates_best_first_and_keeps_to_its_budget(name):
    real, _ = position(name, 1, lambda real, history: real.turn >= 4 and len(real.moves()) > 2)
    player = find_player(GAMES[name], "search:budget=200")
    best, *others = player.candidates(real)
    assert best.move == player.decider(real.configured).choose(real.view)
    assert others and {each.move for each in others} < set(real.moves())
    assert 100 < sum(each.playouts for each in (best, *others)) <= 200
