"""A mistake in a game's file is named with its line."""

from pathlib import Path

import pytest
from own_games import SMALL, line_of
from support import invoke, json_of, refusal

import dominolab
from dominolab.sim.one_file.description import describe
from dominolab.sim.one_file.loading import read_definition

# What to replace in SMALL, with what, and words of the message. The message names the last line of the new text.
BEFORE_COMPILING = [
    ("self.laid += 1", "self.laidd += 1", "no 'laidd' (but it has 'laid')"),
    ("self.laid += 1", "self.count = 1", "Declare it in the class"),
    ("self.laid += 1", "self.goal += 1", "goal is a setting"),
    ("self.laid += 1", "self.turn += 1", "can be read, but not changed"),
    ("self.laid += 1", "self.table = []", "cannot be replaced as a whole"),
    ("self.laid += 1", "print(len(self))\n        x = len(self)", "cannot be passed on"),
    ("self.laid += 1", "self.laid += __import__('random').randint(0, 1)", "cannot be compiled"),
    ("self.scores[self.seat] +=", "self.scores[self.seat] =", "keeps any handicap"),
    ("self.end_game()", "self.end_game", "does nothing without brackets"),
    ("self.end_game()", "self.end_game(1)", "end_game takes no arguments"),
    ("self.offer(self.lay, tile)", "self.offer(self.lay(tile))", "self.offer(self.lay, tile)"),
    ("self.offer(self.lay, tile)", "self.offer(self.lay)", "lay takes tile"),
    ("self.offer(self.lay, tile)", "self.offer(self.set_up)", "set_up needs a @move line"),
    ("self.offer(self.lay, tile)", "yield tile", "call self.offer"),
    ('@move("lay {tile}", tile=TILE)', '@move("lay", tile=TILE)', "must show just the arguments"),
    ('@move("lay {tile}", tile=TILE)', '@move("lay {tile}", tile=int)', "must be TILE, a range"),
    ("Setting(3, low=1, high=5)", "Setting(3)", "Give a range"),
    ("Setting(3, low=1, high=5)", "Setting(7, low=1, high=5)", "is not from 1 to 5"),
    ("Setting(3, low=1, high=5)", "Setting(3, low=1, high=5, choices=(1, 3))", "Only words are choices"),
    ("table = Tiles(seen_by=ALL)", "table = Tiles(seen_by=OWNER)", "only what is in a PerSeat has an owner"),
    ("table = Tiles(seen_by=ALL)", "table = Tiles(seen_by='all')", "with no quotes"),
    ("table = Tiles(seen_by=ALL)", "table = Tiles([1, 2], seen_by=ALL)", "of one type"),
    ("Tiles(dominoes(3),", "Tiles(['ace'],", "'ace' is no tile"),
    ("Tiles(dominoes(3),", "Tiles(range(10**9),", "up to 200 tiles"),
    ("Tiles(dominoes(3),", "Tiles(dominoes(goal),", "give Tiles a method"),
    ("laid = Number(high=9)", "laid = Number(high=9)\n    scores = Number(high=1)", "its own 'scores' already"),
    ("laid = Number(high=9)", "laid = Number(high=9)\n    players = 7", "from 1 to 6"),
    ("laid = Number(high=9)", "laid = Number(high=9)\n    teams = 3", "must divide"),
    ("laid = Number(high=9)", "laid = Number(high=9)\n    board = Several(999, laid)", "use a Grid"),
]


def edited(old, new):
    assert SMALL.count(old) == 1
    Path("mine.py").write_text(SMALL.replace(old, new))
    return line_of(SMALL, old) + new.count("\n")


@pytest.mark.parametrize(("old", "new", "words"), BEFORE_COMPILING, ids=lambda each: each[-30:])
def test_a_mistake_that_shows_in_the_text(old, new, words):
    line = edited(old, new)
    with pytest.raises(dominolab.InputError) as raised:
        describe(read_definition("mine.py"))
    assert str(raised.value).startswith(f"mine.py, line {line}: ")
    assert words in str(raised.value)


def test_a_choice_is_compared_only_with_words_that_are_written_out():
    edited("self.end_game()", 'self.laid += self.side in SIDES\n\n    side = Setting("a", choices=("a", "b"))')
    assert 'write out the words that side is compared with, as in self.side == "a"' in refusal("check", "mine.py")


def test_a_game_for_one_must_say_when_it_is_won():
    edited("    goal =", "    players = 1\n    goal =")
    assert "has_won" in refusal("check", "mine.py")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("self.pile.shuffle()", "self.pile.mix()", "a zone has no 'mix'. It has: shuffle, deal"),
        ("self.pile.deal(hand, 3)", "self.pile.deal(self.hands, 3)", "a single zone"),
        ("tile.pips", "tile.pip", "Did you mean 'pips'?"),
    ],
)
def test_a_mistake_that_shows_in_the_types(old, new, words):
    line = edited(old, new)
    message = refusal("check", "mine.py")
    assert f"mine.py, line {line}: " in message and words in message


FAULTY = """\
from dominolab.one_file import *


def ratio(number):
    print("dividing by", number)
    while number < 0:
        pass
    return 10 // number


class Faulty(TileGame):
    fault = Setting("none", choices=("none", "range", "peek", "search", "bid", "stuck", "endless", "loop", "change",
                                     "fraction", "helper", "helper_loop", "iterating", "seat", "differs"))
    pile = Tiles(range(8), seen_by=NOBODY)
    hands = PerSeat(Tiles(seen_by=OWNER))
    bids = PerSeat(Number(high=3, seen_by=OWNER))
    laid = Number(high=4)

    def set_up(self):
        self.pile.shuffle()
        for hand in self.hands:
            self.pile.deal(hand, 3)

    def moves(self):
        other = 1 - self.seat
        if self.fault == "peek" and self.hands[other][0] > 99:
            return
        if self.fault == "search" and 5 in self.pile:
            self.offer(self.rest)
        if self.fault == "bid" and self.bids[other] > 99:
            return
        if self.fault == "change":
            self.laid = 0
        if self.fault != "stuck" or self.turn < 2:
            self.offer(self.rest)

    @move("rest")
    def rest(self):
        print("resting on turn", self.turn)
        self.bids[self.seat] = 1
        if self.fault == "range":
            self.laid += 3
        if self.fault == "fraction":
            self.scores[0] += 1 / 2
        if self.fault == "helper":
            self.laid = ratio(self.laid)
        if self.fault == "helper_loop":
            self.laid = ratio(-1)
        if self.fault == "seat":
            self.seat = 2
        if self.fault == "iterating":
            for tile in self.hands[0]:
                self.hands[0].move(tile, self.pile)
        if self.fault == "differs":
            for number in {8, 1}:
                self.scores[0] += number - self.scores[0]
        while self.fault == "loop":
            pass
        if self.turn == 3 and self.fault != "endless":
            self.end_game()

    @move("never")
    def never(self):
        pass
"""


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    path = tmp_path_factory.mktemp("faulty") / "faulty.py"
    path.write_text(FAULTY)
    return path


@pytest.fixture(autouse=True)
def short_checks(monkeypatch):
    from dominolab.sim.one_file import checking

    monkeypatch.setattr(checking, "THOROUGH", checking.Effort(compiled=200, both_ways=8))


@pytest.mark.parametrize(
    ("fault", "fragment", "words"),
    [
        ("range", "self.laid += 3", "laid cannot be 6: its range is 0 to 4"),
        ("peek", '"peek" and', "cannot see"),
        ("search", '"search" and', "cannot see"),
        ("bid", '"bid" and', "cannot see"),
        ("change", "self.laid = 0", "may only offer moves"),
        ("fraction", "1 / 2", "only whole numbers"),
        ("helper", "10 // number", "ZeroDivisionError"),
        ("seat", "self.seat = 2", "a seat that is not there"),
        ("iterating", "for tile in self.hands[0]", "list(...)"),
        ("loop", "while self.fault", "does not end"),
        ("helper_loop", "while number < 0", "does not end"),
        ("stuck", None, "has no move"),
        ("endless", None, "not ended after 8,000 moves"),
    ],
)
def test_a_fault_in_play_fails_the_check_and_any_run(faulty, fault, fragment, words, monkeypatch):
    if fault == "endless":  # or plain Python would print its way through all those moves
        monkeypatch.setattr("dominolab.sim.one_file.checking.ENDLESS_LOOP", "not ended")
    checked = dominolab.check(faulty, settings={"fault": fault})
    with pytest.raises(dominolab.InputError) as raised:
        dominolab.simulate(faulty, players="random,random", games=5, settings={"fault": fault})
    assert not checked["ok"]
    for message in (checked["verdict"], str(raised.value)):
        assert words in message
        assert (f"line {line_of(FAULTY, fragment)}:" in message) if fragment else "line" not in message


def test_the_check_finds_a_difference_from_plain_python(faulty):
    result = invoke("check", faulty, "--set", "fault=differs")
    assert result.exit_code == 2
    assert "the list of scores is [8, 0] compiled, but [1, 0] in plain Python" in result.stderr


def test_a_game_that_differs_gets_no_verdict_even_at_the_second_asking(faulty):
    Path("mine.py").write_text(
        SMALL.replace(
            "tile.pips", "tile.pips\n        for n in {8, 1}:\n            self.scores[0] += n - self.scores[0]"
        )
    )
    for _ in range(2):
        assert "does not play the same" in refusal("simulate", "mine.py", "--games", 5)


def test_a_method_with_a_comprehension_keeps_its_changes():
    edited("self.laid += 1", "self.laid += len([each for each in self.table if each == tile])")
    assert dominolab.simulate("mine.py", games=5).lay_moves.eq(3).all()


def test_a_game_that_overwrites_its_scores_is_refused():
    edited("+= tile.pips", "+= tile.pips - self.scores[self.seat]")
    assert "would lose any handicap" in refusal("simulate", "mine.py", "--games", 5)


@pytest.mark.slow
def test_only_the_check_prints_and_it_notes_what_is_odd(faulty):
    answer = json_of("check", faulty)
    assert answer["ok"]
    notes = " ".join(answer["warnings"])
    for words in ("`never` was never made", "ever had a choice", "Every game was a draw", "With fault=range: "):
        assert words in notes
    assert "resting on turn 3" in invoke("check", faulty).stdout
    assert "resting" not in invoke("simulate", faulty, "--games", 5).output
