"""A position's words and explanations, and games replayed from their records."""

import json
import random
from collections import Counter

import pytest
from rigging import dealt
from support import ROOT, from_record, question

import dominolab
from dominolab.sim.errors import InputError
from dominolab.sim.position import Position
from dominolab.sim.records import record_games
from dominolab.sim.running.engine import Engine

TABLES = [
    ("euronimoes", 2, {}),
    ("euronimoes", 3, {"bomb_length": 3, "hand_points": 1, "start_points": [1, 2, 3], "market_prices": [1, 1, 9]}),
    ("euronimoes", 4, {"max_pip": 4, "market_rotates": False, "ending": "play_out", "without": "1-1"}),
    ("trominii", 2, {}),
    ("trominii", 5, {"table": 3, "start_points": 4}),
    ("all-fives", 2, {}),
    ("all-fives", 2, {"hand_size": 2, "target": 60, "reserve": 2, "spinner_counts": "until_covered"}),
    ("all-fives", 4, {"teams": True, "target": 100, "opening": "first_double", "drawing": "until_playable"}),
    ("all-fives", 3, {"opening": "any_tile", "drawing": "none", "target": 80, "block_tie": "split", "hand_size": 4}),
    ("all-fives", 3, {"drawing": "until_playable", "reserve": 2, "max_pip": 4, "hand_size": 3, "target": 70}),
]


def records(game, seats, settings, count=4, player="random"):
    asked = question(game, ",".join([player] * seats), **settings)
    return list(record_games(Engine(asked.setup(), 3), range(count)))


def stored(name):
    return json.loads((ROOT / "tests" / "data" / "records" / f"{name}.json").read_text())


@pytest.mark.parametrize(("game", "seats", "settings"), TABLES)
def test_names_read_back_and_parts_add_up(game, seats, settings):
    chance = random.Random(1)
    for seed in range(3):
        position = dealt(game, seats, seed, **settings)
        coarse = {
            part.label
            for part in position.configured.score_parts
            if part.key in ("runs", "bombs", "levels", "plays", "ends")
        }
        while not position.is_over:
            move, before = chance.choice(position.moves()), position.scores()
            assert position.parse(position.name(move)) == position.move_for(position.describe(move)) == move
            scored = position.push(move)
            change = [sum(each.points for each in scored if each.seat == seat) for seat in range(seats)]
            assert [then + more for then, more in zip(before, change, strict=True)] == position.scores()
            assert not coarse & {each.label for each in scored}, "the finer reasons left something over"


@pytest.mark.parametrize(("game", "seats", "settings"), TABLES)
def test_a_record_leads_through_the_positions_of_its_game(game, seats, settings):
    for record in records(game, seats, settings):
        played = from_record(json.loads(json.dumps(record | {"seed": 99})))
        real = Position.dealt(played.configured, 3, record["index"])
        for moment in played.moments():
            if moment.move is not None:
                assert moment.position.sampled(5).describe_deal() == real.sampled(5).describe_deal()
                assert moment.position.off_board() == real.off_board()
                real.push(moment.move)
        assert moment.position.is_finished()
        assert (moment.position.scores(), moment.position.winners()) == (record["scores"], record["winners"])


def test_a_bomb_is_explained():
    labels = Counter(
        (each.label, each.points)
        for record in records("euronimoes", 2, {}, 12, "greedy")
        for step in from_record(record).at().position.history
        for each in step.scored
    )
    assert labels["bomb", -3] and labels["lone 2", 2] and labels["level 2", -2] and labels["chips", -1]


def test_any_turn_of_a_record():
    played = from_record(stored("euronimoes"))
    before, after = played.at(3), played.at(3, after_take=True)
    assert (before.position.turn, before.position.name(before.move)) == (3, "draw")
    assert (after.position.turn, after.position.name(after.move)) == (3, "play 4-1 at 0,1 across")
    assert before.position.seen_by(0).hands == [[(2, 6), (4, 4), (0, 5)], [(5, 5), None, None]]
    match = from_record(stored("all-fives-match"))
    second_deal = match.at(len(match.hands[0].turns)).position
    assert (second_deal.is_over, second_deal.history, second_deal.seat) == (False, (), 3)
    with pytest.raises(InputError, match="from 0 to 26"):
        played.at(27)


def test_later_turns_cannot_spoil_an_earlier_position():
    record = stored("all-fives")
    record["turns"][2]["tile"] = [0, 0]
    assert from_record(record).at(2).position.turn == 2
    with pytest.raises(InputError, match=r"turns\[2\]: The first player holds .* not 0-0. The legal moves are: play"):
        from_record(record).at(3)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "format 2"),
        ({"pile": []}, "missing: 0-0"),
        ({"pile": [["0", "0"]]}, "given as text"),
        ({"hands": "none"}, "hands cannot be 'none'"),
        ({"rules": {"multiple": 3}}, "scores are given as 10, 0, but under these rules they are 0, 0"),
        ({"rules": {"custom": ["threes:points:abc"]}}, "needs the custom rule 'threes'"),
        ({"turns": [{"seat": 1, "action": "draw"}]}, "turn of the first player"),
        ({"turns": [{"action": "play", "tile": [5, 55], "arm": 0}]}, "A turn needs"),
    ],
)
def test_a_wrong_record_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        from_record(stored("all-fives") | change).at()


def test_the_public_position_plays_a_run_s_game_in_words():
    (record,) = dominolab.replay("all-fives", rules="classic", seed=4, index=2)
    position, start = dominolab.Position.deal("all-fives", rules="classic", seed=4, index=2), None
    for line in dominolab.transcript(record).splitlines():
        if line.startswith("greedy") and ": " in line:
            start = start or position.copy()
            move = line.partition(": ")[2]
            assert move in position.moves() or move.startswith("draw")
            position.push(move)
    assert (position.is_over, position.scores, position.winners) == (True, record["scores"], record["winners"])
    assert (start.turn, start.winners, len(start.moves())) == (0, [], 7)
    assert sum(part.points for part in position.score_parts()) == sum(record["scores"])


def test_the_public_position_keeps_unseen_tiles_unseen():
    seen = dominolab.Position.read(stored("euronimoes"), turn=3).seen_by(0)
    assert seen.hands == [["2-6", "4-4", "0-5"], ["5-5", None, None]]
    assert seen.seen_by(1).hands == [["0-5", None, None], ["5-5", None, None]]
    assert "Second player: 5-5 ? ?" in repr(seen)
    with pytest.raises(InputError, match="not all known"):
        seen.moves()
    opening = dominolab.Position.opening("all-fives", "64 55 03 12 26 33 01", rules="classic")
    with pytest.raises(InputError, match="sampled"):
        opening.push("6-4")
    assert opening.sampled(1).hands[1] != opening.sampled(2).hands[1]
    assert opening.sampled(1).push("6-4") == [(0, "ends (4 + 6)", 10)]
