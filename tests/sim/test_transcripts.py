"""Transcripts: written from records, typed by hand, and wrong."""

import json
import random
import re
from collections import Counter

import pytest
from drawing import SEEDS, settings_for
from hypothesis import assume, given
from hypothesis import strategies as st
from rigging import examples
from support import EXAMPLES, GAME_NAMES, from_record, from_transcript, invoke, refusal
from test_position import TABLES, records, stored

import dominolab
from dominolab.api.played import opening, read_played
from dominolab.sim.errors import InputError
from dominolab.sim.played.to_transcript import to_transcript

HEADING = "game: all-fives\nrules: classic\nplayers: Ann, Bob\nAnn holds 6-4 5-5 0-3 1-2 2-6 3-3 0-1\n"
BLOCK = "game: all-fives\nrules: block\nmax_pip: 3\nhand_size: 2\nplayers: Ann, Bob\nAnn holds 0-0 3-3\n"
MARKET = "game: euronimoes\nplayers: Ann, Bob\nAnn holds 2-6 4-4 0-4\nmarket: 1-2 5-5 0-5 2-2 3-3\n"
RACK = "game: trominii\nplayers: Ann, Bob\nAnn holds 0-0-0 0-1-0 www 5-5-5 4-4-4\n"


def example(game):
    return EXAMPLES / "transcripts" / f"{game}.txt"


def course(played):
    return [(moment.position.seat, moment.move, moment.position.scores()) for moment in played.moments()]


def check_agreement(record, seat, custom=()):
    """Whoever kept the transcript sees every position as in the record, and nobody's tiles are given wrongly."""
    real = read_played(record, custom=custom)
    text = to_transcript(real, seat)
    typed = from_transcript(text, custom=[rule.source for rule in real.configured.rules.custom])
    assert typed.configured.rules == real.configured.rules
    assert course(typed) == course(real)
    assert to_transcript(typed, seat).partition("\n")[2] == text.partition("\n")[2]
    for ours, theirs in zip(typed.moments(), real.moments(), strict=True):
        for hand, real_hand in zip(ours.off_board().hands, theirs.off_board().hands, strict=True):
            assert len(hand) == len(real_hand) and Counter(filter(None, hand)) <= Counter(real_hand)
        if seat in (None, ours.position.seat) and ours.move is not None:
            assert ours.is_known and set(ours.position.moves()) == set(theirs.position.moves())
            assert (
                ours.position.sampled(1).describe_deal()["pile"] == theirs.position.sampled(1).describe_deal()["pile"]
            )


@pytest.mark.parametrize(("game", "seats", "changes"), TABLES)
def test_transcripts_agree_with_the_records(game, seats, changes):
    for seat, record in zip((None, 0, seats - 1), records(game, seats, changes, 3), strict=True):
        check_agreement(record, seat)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAME_NAMES)
@examples(8)
@given(data=st.data(), seats=st.integers(2, 4), seed=SEEDS)
def test_they_agree_under_any_settings(game, data, seats, seed):
    changes = data.draw(settings_for(game, seats))
    try:
        (record,) = dominolab.replay(game, players=["random"] * seats, seed=seed, settings=changes)
    except InputError:
        assume(False)
    assume(len(record["turns"]) < 150)
    check_agreement(record, seed % seats)


@pytest.mark.parametrize("rule", ["caught_with_doubles", "doubles_first", "paid_to_wait"])
def test_transcripts_agree_under_each_kind_of_custom_rule(rule):
    custom = [f"{EXAMPLES.parent}/tests/house_rules.py:{rule}"]
    for record in dominolab.replay("all-fives", players="random,random", count=3, custom=custom):
        check_agreement(record, None, custom)
        check_agreement(record, 1, custom)


def test_a_custom_rule_that_strikes_out_moves_says_something_of_unseen_tiles():
    custom = [f"{EXAMPLES.parent}/tests/house_rules.py:doubles_first"]
    for record in dominolab.replay("all-fives", players="random,random", count=4, custom=custom):
        check_agreement(record, 0, custom)
    with pytest.raises(InputError, match="needs the custom rule 'doubles_first'"):
        from_transcript(dominolab.transcript(record, custom=custom))


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_spoilt_transcript_is_read_or_refused_by_its_line(game):
    chance, text, refused = random.Random(4), example(game).read_text(), 0
    lines = [line for line in text.split("\n") if line and not line.startswith("#")][:14]
    for _ in range(60):
        spoilt, place = list(lines), chance.randrange(len(lines))
        cut, other = chance.randrange(len(spoilt[place])), chance.choice(lines)
        middle = chance.choice(["", "?", "9", "-", ",", " 0", ":", "٣", other[chance.randrange(len(other)) :]])
        spoilt[place] = chance.choice([spoilt[place][:cut] + middle + spoilt[place][cut + 1 :]] * 3 + [other, ""])
        try:
            played = from_transcript("\n".join(spoilt))
        except InputError as error:
            assert re.match(r"the transcript(, line \d+: | has format)", str(error))
            refused += 1
        else:
            assert played.turns == played.at().position.turn or played.at().position.history[-1].words.get("take")
    assert 20 < refused < 60


def test_ordinary_spellings_are_the_same_game():
    plain = from_transcript(HEADING + "Ann: play 4-6\nBob: draw\nBob: play 1-4 on arm 0\nAnn: play 1-2 on arm 0")
    typed = (
        "Game = All Fives\nRULES: Classic\nPlayers: Ann and Bob\n\nAnn's hand: 64, 5|5, [0-3] 2/1 62 3:3 1\u20130\n"
        "1. Ann leads 6|4  # scores 10\n2. second: draws, then plays 41 on the 4.\n3) 21\nScores: 10 0"
    )
    assert course(from_transcript(typed)) == course(plain)


def test_jottings_from_the_table_are_the_same_game():
    plain = from_transcript(HEADING + "5-5\nBob: draw, draw, 5-0\nAnn: 0-3\nBob: 3-2\nAnn: 2-6")
    typed = HEADING.replace("Ann, Bob", "Me, Dad").replace("Ann holds", "I have") + (
        "1. Me: double 5 (10)\n2. dad draws 2, 5-0 +10\n3. me 0 3\n4. Dad - 3-2 for 0\n5. 2-6 scores 0\n"
        "Score: Dad 10, Me 10"
    )
    played = from_transcript(typed)
    assert course(played) == course(plain)
    assert [played.line_of(turn) for turn in range(8)] == [5, 6, 6, 6, 7, 8, 9, None]
    assert "its 3 (line 7) is turn 5" in played.numbering_note() and not plain.numbering_note()


def test_drew_is_a_move_even_if_someone_is_called_that():
    played = from_transcript(HEADING.replace("Ann", "Drew") + "6-4\nBob: 6-1\n1-2\nBob: 2-4 on 2\ndrew 4-5")
    assert played.at().position.history[-1].flow.drawn == (4, 5)


def test_a_heavy_tile_may_have_been_drawn():
    assert from_transcript(MARKET + "draw 1-1, play 1-1 across\nBob: draw, play 6-6 across").turns == 2
    assert from_transcript("starter: lot\n" + MARKET + "Bob holds 6-6 0-0 0-1").turns == 0


def test_stand_ins_keep_to_what_a_draw_showed():
    moment = from_transcript(HEADING + "Ann: 6-4\nBob: draw, draw, 4-1").at()
    assert moment.known_seats == [0] and moment.off_board().hands[1] == [None] * 8
    for position in (moment.position, *map(moment.position.sampled, range(20))):
        assert not any({4, 6} & set(tile) for tile in position.off_board().hands[1])


@pytest.mark.parametrize("ending", ["Bob: pass\nAnn: pass\n", "blocked\n", ""])
def test_a_block_is_scored_from_the_tiles_shown(ending):
    played = from_transcript(BLOCK + "Ann: 0-0\n" + ending + "Bob shows 1-3 2-3")
    assert (played.turns, played.at().position.is_over, played.at().position.scores()) == (1, True, [9, 0])


def test_a_hand_ends_only_when_it_must():
    assert not from_transcript(BLOCK + "Ann: 0-0").at().position.is_over
    assert from_transcript(BLOCK + "Ann: 0-0\nblocked\nscores: 9, 0").at().position.scores() == [9, 0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADING + "Ann: 6-6", r"line 5: Ann holds 4-6 5-5 .*, not 6-6\. The legal moves are: play 0-1; "),
        (HEADING + "Bob: 6-6", "line 5: It is the turn of Ann. List the players"),
        (HEADING + "Anne: 6-4", "line 5: Unknown player 'Anne'. Did you mean 'Ann'"),
        (HEADING + "6-4\nBob: 2-6", "line 6: 2-6 has been seen elsewhere, and the set has only one"),
        (HEADING + "6-4\nBob: 1-1", "line 6: The tile does not fit there. Of the open arms, arm 0 shows 4"),
        (HEADING + "6-4\nBob: draw, 4-1\nAnn: 2-6\nBob: 1-6", "line 8: Bob cannot hold 1-6"),
        (HEADING + "6-4\nBob: 4-1\nAnn: draw 2-2", "line 7: A player who can play may not draw. The legal moves"),
        (HEADING + "6-4\nBob: pass", "line 6: Nobody passes while there are tiles to draw"),
        (HEADING + "6-4\nscores: 5, 0", "line 6: The scores are given as 5, 0, but .* 10, 0"),
        (HEADING + "6-4\nnext hand", "line 6: The hand is not over: it is the turn of Bob"),
        (MARKET + "take 1-2, play 1-2 across", "line 5: Say which tile then came into the Market"),
        (MARKET + "take 3-3, new 6-6", "line 5: The price is 3, .* The legal moves are: draw; take 1-2 for -1"),
        (MARKET + "draw 1-1, play 2-6 down", "line 5: A tile down a column needs consecutive numbers"),
        (HEADING + "6-4 for 5", "line 5: Under these rules 'play 4-6' scores 10, not 5"),
        (HEADING + "6-4 domino!", "line 5: Ann has 6 in hand, not 0"),
        (HEADING + "6-4\nscore: Bob 10, Ann 0", "line 6: The scores are given as 0, 10"),
        (HEADING.replace("Ann holds", "I have"), "line 4: Say who, as in 'Ann holds"),
        (HEADING.replace("classic", "standard") + "6-4", "line 5: The highest double opens.*'rules: classic'"),
        (MARKET + "Bob holds 6-6 0-0 0-1", "line 5: .* heaviest tile starts, and that cannot be Ann.*'starter: lot'"),
        (MARKET + "draw 1-1, play 1-1 across\ntake 5-5, new 0-0, play 6-6 across", "line 6: .* cannot be Ann"),
        (RACK + "000, draw 111\nBob: 2-2-2 at 7,7 east", "line 5: Its 2 would meet a 0"),
        ("format: 2\n" + HEADING, "has format '2'"),
        ("hand size: 70\n" + HEADING, "line 1: hand_size must be from 1 to 27"),
        (HEADING + "pass\n" * 5000, "limit of 5,000 lines"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_wrong_line_is_named(text, message):
    with pytest.raises(InputError, match=message):
        from_transcript(text)


def test_an_opening_needs_only_the_hand():
    moment = opening("all-fives", "0-0,1-2,2-3,3-4,4-5", seats=4).at()
    assert list(map(moment.position.name, moment.position.moves())) == ["play 0-0"]
    assert not any(low == high for hand in moment.position.off_board().hands[1:] for low, high in hand)
    listed = [(6, 4), "55", "03", "12", "26", "33", "01"]
    assert len(opening("all-fives", listed, rules="classic").at().position.moves()) == 7
    assert opening("trominii", "000 010 wild 555 444").at().known_seats == [0]
    assert len(opening("euronimoes", "26 44 04", market="12 55 05 22 33").at().position.moves()) == 5
    for hand, message in (
        ("12 23 34 45 56 01 02", "highest double opens"),
        ("12 12", "dealt 7 tiles"),
        ("1-x", "not a tile"),
    ):
        with pytest.raises(InputError, match=message):
            opening("all-fives", hand)


def test_a_file_is_read_by_what_it_holds(tmp_path):
    file, listed = tmp_path / "games.txt", [stored("all-fives"), stored("trominii")]
    file.write_text(f"```json\n{json.dumps(listed)}\n```", encoding="utf-16")
    assert read_played(file, index=1).turns == len(listed[1]["turns"])
    for options, message in (({"index": 2}, "from 0 to 1"), ({"game": "trominii"}, "All Fives, not of Trominii")):
        with pytest.raises(InputError, match=message):
            read_played(file, **options)


def test_replay_writes_a_transcript_and_spares_an_edited_one(tmp_path):
    file = tmp_path / "game.txt"
    command = ("replay", "all-fives", "--seed", 5, "--transcript", file, "--seat", 1)
    assert invoke(*command).exit_code == invoke(*command).exit_code == 0
    assert course(read_played(file)) == course(from_record(dominolab.replay("all-fives", seed=5)[0]))
    assert "greedy A holds" not in file.read_text()
    file.write_text("# mine\n" + file.read_text())
    assert "in the way" in refusal(*command)
    assert "reads" in refusal("replay", "all-fives", "--record", file, "--transcript", file, "--force")
