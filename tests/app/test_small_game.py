"""A game with only the core gets all that it can have, and a reason for the rest."""

import base64
import gzip
import json
import pickle
import re
from dataclasses import replace
from pathlib import Path

import pytest
from support import EXAMPLES, covers, question
from toy_game import CARDS, HAND, HIGHER

import dominolab
from dominolab import InputError, register
from dominolab.analyses.coaching.games.coaching import Coaching
from dominolab.api.played import read_played
from dominolab.reports.boards.scene import BoardRenderer
from dominolab.reports.replay import replay_page, replay_text
from dominolab.strategies.cribs.card import CribCard
from dominolab.strategies.names import built_in
from dominolab.strategies.parts.expert_support import ExpertSupport
from dominolab.strategies.parts.player_support import PlayerSupport
from dominolab.strategies.views.base import PublicView

LEFT_OUT = {
    "blank-opening": "open with a blank",
    "chip-value": "has no chips",
    "tile-value": "put a chosen tile in a hand",
    "luck": "reshuffled",
    "restricted-play": "no mechanism",
    "habits": "no habits to count",
}


def cards_played(record):
    return [card for turn in record["turns"] for card in turn["move_numbers"]]


def test_random_play_scores_what_arithmetic_says():
    """Played at random, the cards come in a random order, so a card n beats the one before it n - 1 times in 11."""
    first_card = sum(range(1, CARDS + 1)) / CARDS
    later_card = sum(card * (card - 1) / (CARDS - 1) for card in range(1, CARDS + 1)) / CARDS
    games = dominolab.simulate(HIGHER, players="random,random", games=20_000)
    for seat, truth in enumerate([first_card + (HAND - 1) * later_card, HAND * later_card]):
        scores = games[f"score_{seat}"]
        assert abs(scores.mean() - truth) < 4 * scores.sem()
    assert ((games["score_0"] > games["score_1"]) == (games["win_share_0"] == 1)).all()


def test_greedy_plays_its_highest_card_if_that_scores():
    for record in dominolab.replay(HIGHER, count=30):
        cards = cards_played(record)
        for turn, to_beat in enumerate([0, *cards[:-1]]):
            highest = max(cards[turn::2])
            assert cards[turn] == highest or highest < to_beat


def test_runs_records_and_turns_agree():
    options = {"players": "random,greedy,random", "seed": 2**63 + 5, "settings": {"bar": 6}}
    games = dominolab.simulate(HIGHER, games=20, **options)
    turns = dominolab.turns(HIGHER, games=20, **options)
    for index, record in enumerate(dominolab.replay(HIGHER, count=20, **options)):
        assert record["scores"] == [games[f"score_{seat}"][index] for seat in range(3)]
        assert cards_played(record) == list(turns[turns["index"] == index]["move"])
        played = read_played(json.loads(json.dumps(record)), game=HIGHER)
        assert played.at().position.scores() == record["scores"]


def test_a_replay_shows_the_view_and_makes_up_no_tiles():
    (record,) = dominolab.replay(HIGHER)
    first = cards_played(record)[0]
    played = read_played(record, game=HIGHER)
    text, page = replay_text(played), replay_page([played])
    frames = gzip.decompress(base64.b64decode(re.search(r'data-frames="(.*?)"', page)[1])).decode()
    for shown in (text, frames):
        assert f"makes move {first}: points +{first}." in shown
        assert re.search(rf"the second player sees: hand \[[\d ]+\]; to_beat {first}\b", shown)
    assert "holds" not in text and " left" not in text
    assert "pile" not in frames and "heavy outline" not in page


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"seed": None}, 'needs the "seed"'),
        ({"turns": [{"move_numbers": [13]}]}, "do not allow move 13"),
        ({"turns": [{}]}, 'needs a list of "move_numbers"'),
    ],
)
def test_a_spoilt_record_is_refused(change, words):
    (record,) = dominolab.replay(HIGHER)
    with pytest.raises(InputError, match=words):
        read_played(record | change, game=HIGHER).at()


def test_a_position_takes_the_moves_that_it_lists():
    position = dominolab.Position.deal(HIGHER)
    with pytest.raises(InputError, match="The legal moves are: make move"):
        position.push("make move 13")
    while not position.is_over:
        position.push(position.moves()[0])
    assert position.turn == 2 * HAND and position.winners


def test_a_tournament_has_the_players_that_the_game_has():
    found = dominolab.tournament(HIGHER, games=2000)
    assert list(built_in(HIGHER)) == ["random", "greedy"]
    assert found.details["players"] == ["random", "greedy"]
    assert found.sentences[0].startswith("greedy is the strongest")


def test_compare_finds_what_a_setting_costs():
    """With the bar at the top, a random first card no longer scores its mean number."""
    found = dominolab.compare(HIGHER, settings={"bar": CARDS}, players="random,random", games=4000)
    first, second = found.tables["seats"].to_dict("records")
    assert covers([first[f"score_change{end}"] for end in ("", "_low", "_high")], -(CARDS + 1) / 2)
    assert second["score_change"] == 0


def test_a_report_says_what_it_left_out():
    findings = dominolab.report(HIGHER, games=500, out="higher.html")
    assert [finding.name for finding in findings] == ["first-player", "handicap", "tournament", "overview"]
    assert findings[0].question.setup().names == ["greedy", "greedy"]
    page = Path("higher.html").read_text(encoding="utf-8")
    for name, reason in LEFT_OUT.items():
        assert f"Left out: <code>{name}</code>. Higher" in page and reason in page
    assert "<b>expert</b>" not in page and "Watch a game" in page


@pytest.mark.parametrize(("name", "reason"), [*LEFT_OUT.items(), ("readings", "no other readings")])
def test_a_study_that_the_game_lacks_is_refused(name, reason):
    with pytest.raises(InputError, match=f"Higher .*{reason}"):
        dominolab.study(name, HIGHER)


@pytest.mark.parametrize("player", ["tuned", "search", "expert:budget=5", "crib", "mine.py:cautious", "mine.npz"])
def test_a_player_that_the_game_lacks_is_refused(player):
    Path("mine.py").write_text((EXAMPLES / "strategies/euronimoes.py").read_text())
    with pytest.raises(InputError, match=r"Higher has no .* cannot play it\. Choose from: random, greedy\."):
        dominolab.simulate(HIGHER, players=[player, "greedy"])


@pytest.mark.parametrize(
    "call",
    [
        lambda: dominolab.train(HIGHER),
        lambda: dominolab.learn(HIGHER),
        lambda: dominolab.advise(HIGHER, hand="1 2 3"),
        lambda: dominolab.advise(HIGHER, record=dominolab.replay(HIGHER)[0], turn=0),
        lambda: dominolab.Position.deal(HIGHER).sampled(),
        lambda: dominolab.simulate(HIGHER, custom=dominolab.rule(HIGHER, "final")(bonus)),
    ],
)
def test_whatever_else_the_game_lacks_is_refused(call):
    with pytest.raises(InputError, match="Higher has no "):
        call()


def bonus(view):
    return 1


@pytest.mark.parametrize("game", register.GAMES.values(), ids=register.GAMES)
def test_a_registered_game_has_every_capability_and_travels_by_reference(game):
    for kind in (PlayerSupport, ExpertSupport, PublicView, CribCard, Coaching, BoardRenderer):
        assert isinstance(game.capability(kind), kind)
    setup = question(game, "tuned,greedy").setup()
    assert pickle.loads(pickle.dumps(setup)) == setup


def test_a_game_that_a_worker_would_not_find_is_not_sent():
    for game in (HIGHER, replace(register.ALL_FIVES, direction=-1)):
        with pytest.raises(InputError, match="cannot be sent to a cluster"):
            pickle.dumps(question(game).setup())
