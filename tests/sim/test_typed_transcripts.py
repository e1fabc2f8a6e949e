"""Transcripts as people type them: an ordinary form gives the plain one's game, and a refusal gives its cause."""

import cProfile
import pstats
import random

import pytest
from support import ROOT, from_transcript

import dominolab
from dominolab.api.played import read_played
from dominolab.reports.replay import replay_page, replay_text
from dominolab.sim.errors import InputError
from dominolab.sim.games.all_fives.ends import ends_of
from dominolab.sim.played.to_transcript import to_transcript
from dominolab.strategies.custom.rules import find_rules

RULES = "game: all-fives\nrules: classic\nplayers: Ann, Bob\n"
HAND = "Ann holds 5-5 0-5 4-6 1-2 2-6 3-3 0-1\n"
START = RULES + HAND
MARKET = "game: euronimoes\nplayers: Ann, Bob\nAnn holds 2-6 4-4 0-4\nmarket: 1-2 5-5 0-5 2-2 3-3\n"
RACK = "game: trominii\nplayers: Ann, Bob\nAnn holds 0-0-0 0-1-0 www 5-5-5 4-4-4\n"
# Ann goes out with a play that scores 5, and Bob is left with one tile.
SHORT = RULES + "hand_size: 2\nAnn holds 4-6 1-1\n"
ANN_GOES_OUT = RULES + "hand_size: 2\nAnn holds 1-2 2-4\nAnn: 1-2\nBob: 1-1\nAnn: 2-4\n"
LONG_HAND = {"max_pip": 9, "hand_size": 20}
OUT_FOR_5 = RULES + "hand_size: 2\nAnn holds 1-2 2-3\nAnn: 1-2\nBob: 1-1\nAnn: 2-3\n"


def game_in(text):
    """All that a transcript says, without its names and its wording."""
    played = from_transcript(text)
    return [
        (each.position.seat, each.move, each.known_scores(), each.off_board().hands[0]) for each in played.moments()
    ]


def last_arm(text):
    return from_transcript(text).at().position.history[-1].words["arm"]


PLAIN = "Ann: 5-5\nBob: draw\nBob: draw\nBob: 4-5 on arm 0\nAnn: 0-5 on arm 1\n"


@pytest.mark.parametrize(
    "turns",
    [
        "Hand 1\nAnn: double five\nAnn scores 10\nBob: draws twice, 5-4\nAnn: five-blank on the spinner",
        "Ann leads with the double-five for ten\nBob picks up two, then plays five four\nAnn puts down a 5-0",
        "1. Ann 5-5, Bob draws 2, 4-5\n2. Ann 0-5",
        "1.Ann:5-5 Bob: draw x2, 45; Ann - 05",
        "1 Ann 5-5 (10) Bob draws 2 tiles from the boneyard and plays 4-5\n3 Ann 0-5",
        "Ann, 5-5, 10 points\nBob, can't go, 2 draws, 4-5 right\nAnn, 5-0, on the left",
        "Ann: (5,5)\nBob: draws 2, (5, 4) on [5|5]\nAnn: (0,5) on the other side of the spinner",
        "Ann: \U0001f059\nBob: draws 2, \U0001f084\nAnn \U0001f054",
        "Ann: ५-५\nBob: draws २, ४-५\nAnn: 0-५ on ५",
        "- Ann: 5-5 // a good start\n-----\n- Bob: draws 2. Plays 4-5 (L)\nnote: tea\n- Ann: 0-5 R",
        "5-5, draws 2, 4-5, 0-5",
        "Ann: 5-5 10pts\nAnn 10, Bob 0\nBob: draws a domino, draws 1 bone, right 4-5\nAnn: 0-5 on the double",
        "1. Ann 5-5 2. Bob draws 2 dominoes, 4-5 3. Ann 0-5",
        "Ann: 5-5\nBob draws 2 plays 4-5\nthe 0-5",
    ],
)
def test_ordinary_ways_to_write_turns(turns):
    assert game_in(START + turns) == game_in(START + PLAIN)


@pytest.mark.parametrize(
    "start",
    [
        "date: Tuesday\nplayers: Ann & Bob\n" + HAND + "game: all-fives\nrules: classic\n",
        RULES + "Ann holds double five, blank-5, six four, 1-2, 2-6, 3-3 and 0-1\n",
        RULES + "Ann: (5,5) (0,5) (4,6) (1,2) (2,6) (3,3) (0,1)\n",
        RULES + "=== Hand 1 ===\nscores: 0-0\nAnn was dealt [5-5, 0-5, 4-6, 1-2, 2-6, 3-3, 0-1]\nAnn goes first\n",
    ],
)
def test_ordinary_ways_to_start(start):
    assert game_in(start + PLAIN) == game_in(START + PLAIN)


@pytest.mark.parametrize("names", [("राम", "सीता"), ("சிவா", "Zoë"), ("East", "West"), ("A", "B"), ("Date", "Target")])
def test_any_names_will_do(names):
    turns = "1. {0} 5-5, {1} draws 2, 4-5\n{0}: 0-5".format(*names)
    text = START.replace("Ann", names[0]).replace("Bob", names[1]) + turns
    assert game_in(text) == game_in(START + PLAIN)
    assert from_transcript(to_transcript(from_transcript(text))).names == list(names)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        (START + "5-5\nBob: draws ten, 1-5", START + "5-5\nBob: draws 9, draw, 1-5"),
        (START + "4-6\nBob: draws 16", START + "4-6\nBob: draw 1-6"),
        (START + "4-6\nBob: draws 14, 14", START + "4-6\nBob: draws 1-4 and plays it"),
        (SHORT + "4-6\nBob: 4-5\nAnn: draws 12", SHORT + "4-6\nBob: 4-5\nAnn: draw 1-2"),
        (
            SHORT + "4-6\n4-5\nAnn: draws 1-2, 2-2 and 2-5, plays 2-5",
            SHORT + "4-6\n4-5\nAnn: draws 1-2 2-2 2-5\nAnn: 2-5",
        ),
        (MARKET + "take the first slot, new tile (6,6), (4,4) across", MARKET + "take 1-2, new 6-6, play 4-4 across"),
        (MARKET + "take 1-2 from slot 1, new 6-6", MARKET + "take slot 0, new 6-6"),
        (MARKET + "take 5-5 from slot 1, new 6-6", MARKET + "take 5-5, new 6-6"),
        (RACK + "Ann: (0,1,0) for 0, draws a one-one-one", RACK + "010, draw 111"),
        (RACK + "W-W-W at 7,7 north", RACK + "Ann: www"),
        (RACK + "Ann: wild-wild-wild", RACK + "www"),
    ],
    ids=lambda text: text[-25:],
)
def test_draws_takes_and_pieces(typed, plain):
    assert game_in(typed) == game_in(plain)


def test_the_lead_lies_as_typed_unless_a_later_play_shows_otherwise():
    assert last_arm(START + "6-4\n4-1\nAnn: 1-2\nBob: 6-1\nAnn: 0-1\nBob: 0-2 left") == 1
    assert last_arm(START + "4-6\n4-1\nAnn: 1-2\nBob: 6-1\nAnn: 0-1\nBob: 0-2 left") == 0
    assert last_arm(START + "4-6\n4-1 right\nAnn: 1-2\nBob: 6-1\nAnn: 0-1\nBob: 0-2 left") == 1


def test_noted_points_say_which_end():
    before = START + "4-6\n4-1\nAnn: 1-2\nBob: 6-3\nAnn: 3-3\nBob: 2-3 "
    assert [last_arm(before + "on 2"), last_arm(before + "on 3")] == [0, 1]
    assert last_arm(before.replace("6-3\nAnn: 3-3\nBob: 2-3", "6-5\nAnn: 5-5\nBob: 2-5") + "for 15") == 0


def as_a_table_would_write(played, chance):
    """Each play names its end by its side, by its number or by the tile there, if that leaves no real choice."""
    lines = [line for line in to_transcript(played).split("\n") if ": play" not in line]
    lines = lines[: next(place for place, line in enumerate(lines) if " holds " in line) + played.configured.seats]
    sides = [*chance.sample(["left", "right"], 2), *chance.sample(["top", "bottom"], 2)]
    is_block, end_tiles = not played.configured.rules.multiple, {}
    for moment in played.moments():
        if moment.move is None:
            break
        position = moment.position
        words, ends = position.describe(moment.move), {end.arm: end for end in ends_of(position.view)}
        if "tile" not in words:
            drawn = position.flow(moment.move).drawn
            lines.append("draw {}-{}".format(*drawn) if drawn else "pass")
            continue
        tile, arm = "{}-{}".format(*words["tile"]), words["arm"]
        if not ends:
            lines.append(tile if sides[0] == "left" else tile[::-1])
            end_tiles = {0: tile, 1: tile}
            continue
        rivals = [end for end in ends.values() if end.is_open and end.number == ends[arm].number]
        ways = [sides[arm]]
        if is_block or all(end.counts == end.number > 0 for end in rivals):
            ways.append(f"on {ends[arm].number}")
        if len(rivals) == 1 and arm in end_tiles and end_tiles[arm] != tile:
            ways.append(f"on {end_tiles[arm]}")
        lines.append(f"{tile} {chance.choice(ways)}")
        end_tiles[arm] = tile
    return "\n".join(lines)


@pytest.mark.parametrize(("rules", "seats"), [("block", 4), ("classic", 2), ("muggins", 3)])
def test_an_end_named_by_side_number_or_tile_is_never_misread(rules, seats):
    def course(played):
        return [
            (each.position.scores(), sorted(end.number for end in ends_of(each.position.view) if end.is_open))
            for each in played.moments()
        ]

    chance, refused = random.Random(1), 0
    players = ["random"] * seats
    for record in dominolab.replay("all-fives", players=players, rules=rules, settings={"target": 0}, count=30):
        real = read_played(record)
        try:
            assert course(from_transcript(as_a_table_would_write(real, chance))) == course(real)
        except InputError as error:
            assert "Say which" in str(error)
            refused += 1
    assert refused <= 5


def test_in_block_two_ends_that_show_one_number_are_alike():
    text = START + "Ann: 0-5\nBob: 0-4\nAnn: 5-5\nBob: 4-5 on 4\nAnn: 1-5"
    text = text.replace("0-1", "1-5")
    assert from_transcript(text.replace("classic", "block")).turns == 5
    with pytest.raises(InputError, match="Say which"):
        from_transcript(text.replace("classic", "muggins"))


def test_a_closing_bonus_that_depends_on_unseen_tiles_is_marked_unknown(tmp_path):
    played = from_transcript(OUT_FOR_5)
    text = replay_text(played)
    assert "ends (2 + 3) +5, closing bonus unknown." in text and "Scores: 5+?, 0" in text and " wins with" not in text
    assert "closing bonus unknown" in replay_page([played])
    assert not from_transcript(to_transcript(played)).at().scores_are_known
    file = tmp_path / "hand.txt"
    file.write_text(OUT_FOR_5)
    assert dominolab.Position.read(file, turn=2).scores == [0, 0]
    with pytest.raises(InputError, match="depend on tiles"):
        dominolab.Position.read(file).score_parts()


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        (ANN_GOES_OUT + "Ann scores 10", [10, 0]),
        (ANN_GOES_OUT + "Ann is out!\nBob has 6-6 left\nAnn wins", [10, 0]),
        (ANN_GOES_OUT + "Final score: Bob: 0, Ann: 5", [5, 0]),
        (ANN_GOES_OUT + "Hand 2\nscores: 10 to 0\nAnn holds 1-1 2-2", [10, 0]),
        (OUT_FOR_5 + "Ann scores 5\nAnn scores 10", [15, 0]),
        (OUT_FOR_5 + "Bob shows 6-6\nAnn scores 15", [15, 0]),
        (RULES + "scores: 230, 120\n" + HAND + "5-5", [240, 120]),
        ("score: Bob 120, Ann 230\n" + START, [230, 120]),
        ("start_points: 230, 120\n" + START + "scores: 230, 120", [230, 120]),
        (RULES.replace("Ann, Bob", "4") + "teams: true\nscores: 100, 45", [100, 45, 100, 45]),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_ways_to_give_the_scores(text, scores):
    end = from_transcript(text).at()
    assert end.scores_are_known and end.position.scores() == scores


def test_a_score_that_needs_the_heaviest_tiles_is_believed():
    heading = "game: all-fives\nrules: block\nmax_pip: 9\nhand_size: 4\nplayers: Ann, Bob\nAnn holds 0-0 0-1 1-1 1-2\n"
    turns = "0-0\npass\n0-1\npass\n1-1\npass\n1-2\nAnn scores 67"  # 9-9, 8-9, 8-8 and 7-9
    assert from_transcript(heading + turns).at().position.scores() == [67, 0]


def test_a_match_joined_late_ends_at_its_target():
    assert from_transcript(START + "scores: 240, 120\nAnn: 5-5").at().position.is_finished()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (START + "4-6\nBob: draws 11, 1-6", "line 6: 'draws 11' could be a number of draws or a tile"),
        (START + "4-6\nBob: draws until 1-6", "line 6: Say how many tiles were drawn"),
        (MARKET + "take slot 1, new 6-6", "line 5: .*'take the 1st slot' for 1-2, or 'take the 2nd slot' for 5-5"),
        (START + "4-6\ntarget: 100", "line 6: 'target: 100' is for the whole game, so it comes before the first turn"),
        (START + "targt: 100", "line 5: Unknown setting 'targt'. Did you mean 'target'"),
        (START + "hand size 7", "line 5: A setting needs a colon, as in 'hand_size: 7'"),
        ("Tuesday's match\n" + START, "line 1: .* is not a move, nor any other line .* A comment starts with #"),
        (START + "12 plays 4-6", "line 5: '12 plays 4-6' is not a move"),
        (START + "4-6, 10", "line 5: '10' could be points or a tile"),
        (START + "4-6\nAnn 15, Bob 0", "line 6: The scores are given as 15, 0"),
        (START + "weather: fine", "line 5: 'Weather' is neither a player nor a setting"),
        (START + "4-6\nCarl 1-6", "line 6: Unknown player 'Carl'"),
        (START + "4-6\nBob:", "line 6: The line has a name, but not what the player did"),
        (START + "4-6\n" + START, "line 6: game is given twice. A file holds one game"),
        (START + "4-6\n1-4 left\nAnn: 1-2 right", "line 7: 1-2 cannot go on the right"),
        (START + "5-5\n4-5\nAnn: 0-5 top", "line 7: 0-5 cannot go at the top"),
        (START + "4-6\n1-4\nAnn: 1-2 on 4-6", "line 7: 1-2 cannot go on 4-6"),
        (START + "4-6\n1-4 on arm 4", "line 6: There is no arm 4"),
        (START + "4-6\nAnn scores 15", "line 6: Under these rules 'play 4-6' scores 10, not 15"),
        (START + "1. Ann 4-6, Ann 2-6", "line 5: It is the turn of Bob"),
        (START + "drawing: optional\n4-6\ndraw, 1-4", "line 7: It is the turn of Ann. .* a draw ends the turn"),
        (START + "target: 0\nscores: 230, 120", "line 6: .* To join a match, give its target"),
        (START + "scores: 260, 120", "line 5: .*must be below the target"),
        (RULES.replace("Ann, Bob", "Ann and Cy vs Bob and Di"), "line 3: List the four players in turn order"),
        (ANN_GOES_OUT + "next hand\nAnn: 1-1", "line 10: This hand starts from the scores .* 'Bob shows"),
        (ANN_GOES_OUT + "Ann: 1-1", "line 9: The hand is over. Start the next one with a line 'next hand'"),
        (ANN_GOES_OUT + "Bob has 12 left", "line 9: Give the tiles that are left"),
        (ANN_GOES_OUT + "Ann scores 40", "line 9: No unseen tiles were found that give the scores Ann 40"),
        (ANN_GOES_OUT + "Bob shows 6-6\nBob wins", "line 10: Under these rules Bob has not won"),
        ("Hand 1\n" + ANN_GOES_OUT + "Hand 3", "line 10: Hand 3 follows hand 1"),
        (OUT_FOR_5 + "Ann scores 15", "line 9: Do these 15 points include the 5 for the last play"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_refusal_gives_the_real_cause(text, message):
    with pytest.raises(InputError, match=message):
        from_transcript(text)


def calls_to_read(lines, custom=()):
    """The function calls that reading takes, which unlike its time are the same on every run."""
    text = "\n".join(lines)
    from_transcript(text, custom=custom)  # fills the caches
    profile = cProfile.Profile()
    profile.runcall(from_transcript, text, custom=custom)
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize(
    ("game", "settings", "rule", "seat"),
    [
        ("trominii", {}, None, 0),
        ("euronimoes", {"sets": 2}, None, 0),
        ("all-fives", LONG_HAND, None, 0),
        ("all-fives", LONG_HAND, "caught_with_doubles", 0),
        ("all-fives", LONG_HAND, "doubles_first", None),
    ],
)
def test_late_turns_take_no_more_work_than_early_ones(game, settings, rule, seat):
    given = [f"{ROOT}/tests/house_rules.py:{rule}"] if rule else []
    (record,) = dominolab.replay(game, players="random,random", settings=settings, custom=given)
    lines = dominolab.transcript(record, seat=seat, custom=given).split("\n")
    first = next(place for place, line in enumerate(lines) if line.startswith("random A:"))
    third = (len(record["turns"]) - 4) // 3
    ends = [first + 1 + thirds * third for thirds in range(4)]
    at_start, early, middle, late = (calls_to_read(lines[:end], find_rules(given)) for end in ends)
    assert third >= 10 and late - middle < 1.3 * (early - at_start)


@pytest.mark.parametrize("line", ["scores: 10, 0", "Bob shows 6-6", "blocked", "Ann scores 10", "Ann wins", "pass"])
def test_repeated_lines_take_the_same_work_each(line):
    few, more, most = (calls_to_read([ANN_GOES_OUT, *[line] * count]) for count in (10, 40, 70))
    assert most - more < 1.3 * (more - few)
