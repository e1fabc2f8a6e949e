"""Search, advice and reviews in a game that has only the core and a `Sampler`."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from rounds_game import BY_POINTS, ROUNDS, Settings
from support import invoke, json_of

import dominolab
from dominolab.analyses.coaching.advice import advise
from dominolab.analyses.coaching.coach import AdviceOptions
from dominolab.analyses.coaching.review import review
from dominolab.analyses.lab import Ladder
from dominolab.analyses.stats.estimates import around
from dominolab.api.played import read_played
from dominolab.reports.coaching import advice as advice_words
from dominolab.reports.coaching import review as review_words
from dominolab.sim.running.engine import Engine
from dominolab.sim.running.setup import Setup
from dominolab.strategies.names import find_player
from dominolab.strategies.parts.player_support import DEFAULT_SEARCH
from dominolab.strategies.search.player import Searching

OPTIONS = AdviceOptions(BY_POINTS, seed=0, effort=0.02, jobs=1)


def played(seats, index=0):
    return read_played(dominolab.replay(ROUNDS, players=["random"] * seats, index=index), game=ROUNDS)


@pytest.mark.parametrize("seats", [1, 2, 6])
def test_search_improves_on_an_adviser_that_knows_only_points(seats):
    def lead(player):
        others = [find_player(ROUNDS, "greedy")] * (seats - 1)
        results = Engine(Setup(ROUNDS, Settings(), (player, *others)), 0).play(0, 300)
        return results["score_0"].mean() - (results["score_1"].mean() if others else 0)

    settings = replace(DEFAULT_SEARCH, prior_playouts=1)
    assert lead(Searching(name="search", game=ROUNDS, adviser=BY_POINTS, budget=60, settings=settings)) >= (
        lead(BY_POINTS) + (0.3 if seats > 1 else 0)  # alone, the highest card first is already best
    )


def test_advice_is_exact_only_after_the_last_deal():
    game = played(1)
    advice = [advise(game, game.at(turn), OPTIONS) for turn in range(4)]
    assert [each.is_exact for each in advice] == [False, False, True, True]
    assert not any(each.has_one_deal for each in advice)
    first, last = (" ".join(advice_words.sentences(each)) for each in advice[::3])
    assert "points on average, if you play on as points would" in first and "With best play, you end with" in last
    assert not re.search(r"\b(wins?|lose|others)\b", first + last)
    assert [column.key for column in advice_words.table(advice[0]).columns] == ["name", "score", "points_behind"]


def test_a_lone_player_loses_exactly_what_best_play_would_have_added():
    game = played(1, index=1)
    graded = review(game, OPTIONS, lambda done, total: None)
    best = advise(game, game.at(2), OPTIONS).moves[0].lead.mean
    lost = sum(decision.loss.points.mean for decision in graded.decisions if decision.turn >= 2)
    assert lost == best - game.at().position.scores()[0] > 0
    assert set(graded.chances()) == {None}
    assert "win" not in " ".join([*review_words.sentences(graded), review_words.method(graded)])


def test_a_review_of_six_seats():
    graded = review(played(6), OPTIONS, lambda done, total: None)
    assert [len(turn) for turn in graded.turns()] == [2] * 24 and graded.mistakes()
    assert all(len(chances) == 6 and sum(chances) == pytest.approx(1) for chances in graded.chances())
    assert {decision.turn for decision in graded.decisions if decision.grade.is_exact} == {23}
    assert len(review_words.document(graded)["seats"]) == 6


@pytest.mark.slow
def test_a_game_in_one_file_is_reviewed_from_its_record_and_its_file():
    invoke("new", "block", "mine.py")
    Path("game.json").write_text(invoke("replay", "mine.py", "--players", "random,greedy", "--json").stdout)
    printed = invoke("review", "game.json", "--game", "mine.py", "--adviser", "heaviest", "--effort", 0.1).stdout
    follow_up = re.search(r"dominolab (advise mine.py .*)", printed)[1]
    assert "Better: lay" in " ".join(printed.split()) and "lay" in json_of(*follow_up.split())["moves"][0]["name"]
    explained = " ".join(invoke("replay", "mine.py", "--players", "greedy,heaviest", "--explain").stdout.split())
    assert "For heaviest, a rating is what the game's heuristic" in explained and "network" not in explained


def test_advice_says_how_strong_a_self_taught_expert_is():
    game = played(2)
    options = replace(OPTIONS, ladders=[Ladder(game.configured, {"random": around(0.7, 0.01)})])
    document = advice_words.document(advise(game, game.at(0), options))
    assert "70 against random" in document["sentences"][-1] and document["ladder"][0]["seats"] == 2
