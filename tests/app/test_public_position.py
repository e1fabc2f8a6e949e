"""The public `Position`: choosing, recording and copying."""

import copy
import pickle
import random

import pytest
from support import EXAMPLES

import dominolab
from dominolab import InputError, Position
from dominolab.api.played import read_played

TABLES = [
    ("euronimoes", {}),
    ("trominii", {"settings": {"table": 4}}),
    ("all-fives", {"rules": "classic", "settings": {"target": 60}}),
]


def play_on(position, moves, seed=0):
    chance = random.Random(seed)
    for _ in range(moves):
        if not position.is_over:
            position.push(chance.choice(position.moves()))
    return position


@pytest.mark.parametrize(("game", "rules"), TABLES)
def test_the_same_moves_give_the_record_of_the_run(game, rules):
    (record,) = dominolab.replay(game, seed=5, index=2, **rules)
    position = Position.deal(game, seed=5, index=2, **rules)
    for moment in read_played(record).moments():
        if moment.move is not None:
            position.push(moment.position.name(moment.move))
    assert list(position.record().items()) == list((record | {"players": []}).items())
    assert Position.read(record, turn=7).record()["turns"] == record["turns"][:7]


@pytest.mark.parametrize(("game", "rules"), TABLES)
@pytest.mark.parametrize("seed", range(4))
def test_the_record_of_a_sampled_game_leads_to_it(game, rules, seed):
    position = play_on(play_on(Position.deal(game, seed=seed, **rules), 7, seed).sampled(1), 4).sampled(2)
    read = Position.read(play_on(position, 2).record())
    assert list(map(sorted, read.hands)) == list(map(sorted, position.hands))
    assert (read.scores, read.seat, read.market) == (position.scores, position.seat, position.market)
    assert read.record()["pile"] == position.record()["pile"] and "seed" not in position.record()


@pytest.mark.parametrize(("game", "rules"), TABLES)
def test_copies_go_on_alike_and_apart(game, rules):
    position = play_on(play_on(Position.deal(game, **rules), 5).sampled(3), 2)
    before = repr(position)
    ends = [repr(play_on(each, 999)) for each in (copy.deepcopy(position), pickle.loads(pickle.dumps(position)))]
    assert repr(position) == before
    assert ends == [repr(play_on(position, 999))] * 2
    assert pickle.loads(pickle.dumps(position.seen_by(1))).hands == position.seen_by(1).hands


def test_a_record_says_who_leads_a_hand_that_has_only_been_dealt():
    position = Position.deal("all-fives", settings={"target": 500})
    while len((record := position.record())["rounds"]) < 2:
        play_on(position, 1)
    assert repr(Position.read(record)) == repr(position)


def test_a_position_under_a_custom_rule_is_pickled_with_it():
    position = play_on(Position.deal("all-fives", custom=f"{EXAMPLES}/custom/all_fives.py:threes"), 4)
    assert play_on(pickle.loads(pickle.dumps(position)), 99).score_parts() == play_on(position, 99).score_parts()


@pytest.mark.parametrize("player", ["greedy", "expert", "tuned:noise=0.5"])
def test_a_choice_depends_on_no_hidden_tile(player):
    position = Position.deal("all-fives", seed=3)
    while not position.is_over:
        move = position.choose(player, seed=position.turn)
        others = (position.sampled(1), position.seen_by(position.seat))
        assert {each.choose(player, seed=position.turn) for each in others} == {move}
        position.push(move)
    with pytest.raises(InputError, match="Nobody is to move"):
        position.choose(player)


def test_greedy_chooses_the_best_score_and_a_function_sees_only_its_own_tiles():
    position = Position.opening("all-fives", "64 50 03 12 26 33 01", rules="classic")
    assert position.choose("greedy") == "play 4-6"
    assert len({position.choose("random", seed) for seed in range(20)}) > 3
    dealt = Position.deal("all-fives", rules="classic")
    assert dealt.choose(lambda seen: pickle.loads(pickle.dumps(seen)).moves()[0]) == dealt.moves()[0]
    assert dealt.choose(lambda seen: seen.moves()[seen.hands[1].count(None) - 1]) == dealt.moves()[6]


def test_a_position_stands_for_a_record_and_keeps_its_secrets():
    position = play_on(Position.deal("all-fives", seed=3), 6)
    options = {"effort": 0.01, "jobs": 1}
    from_record = dominolab.advise("all-fives", record=position.record(), **options)
    seen = position.seen_by(position.seat)
    for each in (position, seen):
        assert dominolab.advise("all-fives", record=each, **options)["moves"] == from_record["moves"]
    assert [seat["wins_lost"] is None for seat in dominolab.review(seen, **options)["seats"]] == [False, True]
    assert dominolab.transcript(seen).count(" holds ") == 1
    assert dominolab.transcript(position).count(" holds ") == 2
    with pytest.raises(InputError, match="some are not known"):
        seen.record()
