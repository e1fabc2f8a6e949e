"""Search, advice and reviews in a game that has only the core and a `Sampler`, with an adviser that knows only points.

From one to six seats are dealt two of the cards 1 to 12, twice over. A turn has two moves: play a card, which scores
its number if it beats the card before; then leave it to be beaten, or turn it down for 1 point.
"""

import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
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
from dominolab.sim.core.compiled_game import CompiledGame
from dominolab.sim.core.counts import PLAIN_POINTS
from dominolab.sim.core.defaults.mechanics import with_defaults
from dominolab.sim.core.game import Game
from dominolab.sim.core.player_pointers import CompiledPlayer
from dominolab.sim.core.state import BaseState, BaseView, add_points, next_seat, start_game
from dominolab.sim.core.streams import Stream, shuffle
from dominolab.sim.inputs.settings import Rules, start_points_setting
from dominolab.sim.native.jit import kernel, step
from dominolab.sim.native.pointers import copy_array, copy_record
from dominolab.sim.native.record import array
from dominolab.sim.running.engine import Engine
from dominolab.sim.running.setup import Setup
from dominolab.strategies.names import find_player
from dominolab.strategies.parts.player_support import DEFAULT_SEARCH
from dominolab.strategies.player import Rater
from dominolab.strategies.search.player import Searching

CARDS, LEAVE, TURN_DOWN = 12, 13, 14


class Settings(Rules):
    start_points: int | tuple[int, ...] = start_points_setting(6)


class View(BaseView):
    hand: int  # this and `played` are masks of cards
    played: int
    to_beat: int
    has_played: bool


class State(BaseState):
    cards: list[int] = array("i8", CARDS)
    hands: list[int] = array("i8", 6)
    seat_view: View


def configure(state, rules):
    pass


@step
def deal_round(state, known):
    """Give each seat as many cards as it should hold. The seat to move keeps those in `known`, if any."""
    view = state.seat_view
    count = 0
    for card in range(1, CARDS + 1):
        if not (view.played | known) >> card & 1:
            state.cards[count] = card
            count += 1
    shuffle(state.stream, state.cards, 0, count)
    turns = view.turn % (2 * view.players)
    for seat in range(view.players):
        if seat == view.seat and (known or view.has_played):
            state.hands[seat] = known
            continue
        state.hands[seat] = 0
        for _ in range(2 - turns // view.players - (seat < turns % view.players)):
            count -= 1
            state.hands[seat] |= 1 << state.cards[count]
    show_hand(state)


@step
def deal(state):
    start_game(state)
    state.seat_view.played = state.seat_view.to_beat = 0
    deal_round(state, 0)


@step
def show_hand(state):
    state.seat_view.hand = state.hands[state.seat_view.seat]


@step
def list_moves(view, moves):
    allowed = (1 << LEAVE | 1 << TURN_DOWN) if view.has_played else view.hand
    count = 0
    for move in range(TURN_DOWN + 1):
        moves[count] = move
        count += allowed >> move & 1
    return count


@step
def points_of(view, move):
    return move if view.to_beat < move <= CARDS else int(move == TURN_DOWN)


@step
def apply(state, move):
    view = state.seat_view
    add_points(state, view.seat, PLAIN_POINTS, points_of(view, move))
    view.has_played = move <= CARDS
    if view.has_played:
        state.hands[view.seat] ^= 1 << move
        view.played |= 1 << move
        view.to_beat = move
    else:
        view.to_beat *= move == LEAVE
        view.turn += 1
        view.seat = next_seat(view, view.seat)
        view.over = view.turn == 4 * view.players
        if view.turn == 2 * view.players:
            view.played = 0
            deal_round(state, 0)
    show_hand(state)
    return True


@step
def gather_clues(view, state):
    pass


@step
def sample_state(view, state):
    copy_record(state.seat_view, view)
    deal_round(state, view.hand)


deal_again = sample_state


@step
def copy_state(source, target):
    copy_record(target.seat_view, source.seat_view)
    copy_array(target.hands, source.hands)


@step
def nothing_hidden(view):
    return view.players == 1 or (view.turn + 1) % (2 * view.players) == 0


THIS = sys.modules[__name__]
ROUNDS = Game(
    name="rounds",
    title="Rounds",
    rules=Settings,
    seats=range(1, 7),
    load_compiled=lambda: CompiledGame(Settings, State, View, with_defaults(THIS), THIS),
)


@kernel
def rate_by_points(view, memory, stream, listed):
    listed.count = list_moves(view, listed.moves)
    for index in range(listed.count):
        listed.values[index] = points_of(view, listed.moves[index])
    return 0


@dataclass(frozen=True, kw_only=True)
class ByPoints(Rater):
    def evaluator(self, configured, slack=None):
        return CompiledPlayer.evaluator(rate_by_points, View, Stream.new())


BY_POINTS = ByPoints(name="points", game=ROUNDS)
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
