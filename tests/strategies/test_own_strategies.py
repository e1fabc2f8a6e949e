from pathlib import Path

import numba
import pytest
from support import EXAMPLES, GAME_NAMES, check_fault, example_strategy, json_of, question, refusal

import dominolab

HEAD = 'from dominolab import strategy\nimport math\n\n@strategy("all-fives")\ndef mine(move, view):\n'
RUN = ("simulate", "all-fives", "--games", 50, "--players", "greedy,mine.py:mine")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "player"),
    [
        *((game, example_strategy(game)) for game in GAME_NAMES),
        ("euronimoes", str(EXAMPLES / "strategies/thrifty.toml")),
        ("euronimoes", str(EXAMPLES / "strategies/spoiler.py:spoiler")),
    ],
)
def test_the_examples_beat_greedy(game, player):
    (matchup,) = dominolab.tournament(game, players=[player, "greedy"], games=600).details["matchups"]
    assert matchup["win_share"].low > 0.5


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("    x = 1\n    return x +", ["line 7", "SyntaxError"]),
        ("    x = 1\n    return move.pionts", ["line 7", "Did you mean 'points'"]),
        ("    x = 1\n    return view.leed", ["line 7", "Did you mean 'lead'"]),
        ("    x = 1\n    return open('notes')", ["line 7", "cannot be compiled"]),
        ("    x = 1\n    return nothing", ["line 7", "nothing"]),
        ("    if move.draw:\n        return 1", ["line 4", "return a number"]),
        ("    return 'best'", ["line 4", "return a number"]),
    ],
)
def test_a_fault_gives_a_short_message_with_the_file_and_line(body, words):
    Path("mine.py").write_text(HEAD + body + "\n")
    check_fault(refusal(*RUN), words)


def test_so_does_a_fault_in_play():
    """The target picks the fault, so that one compiled strategy serves for all."""
    faults = {
        "return 1 / move.draw": ["line 7", "ZeroDivisionError", "seat 1"],
        "return view.in_hand[view.held + 20]": ["line 9", "IndexError"],
        "raise ValueError('lost')": ["line 11", "lost"],
        "return math.nan": ["line 4", "no legal move"],
    }
    choices = "".join(f"    if view.target == {target}:\n        {each}\n" for target, each in enumerate(faults, 50))
    Path("mine.py").write_text(f"{HEAD}{choices}    return 0\n")
    for target, words in enumerate(faults.values(), 50):
        check_fault(refusal(*RUN, "--set", f"target={target}"), words)


def test_mistakes_in_naming_a_function():
    Path("mine.py").write_text(HEAD + "    return 1\n\ndef bare(move, view):\n    return 1\n")
    run = RUN[:-1]
    assert "Did you mean 'mine'" in refusal(*run, "greedy,mine.py:mien")
    assert "@strategy" in refusal(*run, "greedy,mine.py:bare")
    assert "Name the function" in refusal(*run, "greedy,mine.py")
    assert "No such file" in refusal(*run, "greedy,yours.py:mine")
    assert "not for trominii" in refusal("simulate", "trominii", "--players", "greedy,mine.py:mine")


def test_helpers_and_constants_are_compiled_too_and_a_constant_rating_is_random_play():
    Path("mine.py").write_text(
        HEAD + "    return helper(move.pips)\n\nSCALE = 0\n\ndef helper(x):\n    return SCALE * math.sqrt(x)\n"
    )
    options = {"games": 40_000, "seed": 1}
    mine, random = (
        dominolab.simulate("all-fives", players=[name, "greedy"], **options)["score_0"]
        for name in ("mine.py:mine", "random")
    )
    assert mine.mean() == pytest.approx(random.mean(), abs=6 * random.sem())


def test_a_strategy_is_given_its_own_seats_view():
    """test_views.py checks every name of every game, as a rule sees it."""
    game = "all-fives"
    (record,) = dominolab.replay(game, settings={"opening": "any_tile"})
    hand, unseen = record["hands"][0], record["hands"][1] + record["pile"]
    expected = (len(hand), len(record["pile"]), sum(3 in tile for tile in hand), sum(3 in tile for tile in unseen))

    @dominolab.strategy(game)
    def tell(move, view):
        if (view.held, view.pile, view.in_hand[3], view.unseen[3]) == expected:
            raise ValueError("as expected")
        return 0

    with pytest.raises(dominolab.InputError, match=r"turn 1\).*as expected"):
        dominolab.replay(game, players=[tell, "greedy"], settings=record["rules"])


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("search:budget=1,000,greedy", ["search:budget=1000", "greedy"]),
        ("greedy, search:budget=10,000", ["greedy", "search:budget=10000"]),
        ("search:budget=1,000,noise=0,1,greedy", ["search:budget=1000:noise=0.1", "greedy"]),
    ],
)
def test_a_comma_inside_a_number_divides_no_players(typed, names):
    assert [player.name for player in question("all-fives", typed).players] == names


def test_parameters_go_in_the_name():
    players = json_of("simulate", "all-fives", "--games", 3, "--players", "search:budget=5,noise=10%, Heavy-First")[
        "players"
    ]
    assert players == ["search:budget=5:noise=10%", "Heavy-First"]
    for name, cause in (
        ("greddy", "Did you mean 'greedy'"),
        ("tuned:noise=2", "from 0 to 1"),
        ("search:budget=0", "from 1 to"),
        ("search:budget=1,00", "can only mark thousands"),
        ("greedy:budget=5", "Unknown parameter"),
    ):
        assert cause in refusal("simulate", "all-fives", "--players", f"{name},greedy")


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_weights_file_rates_every_move_as_a_function_does(game):
    @dominolab.strategy(game)
    def perverse(move, view):
        return -move.points

    Path("all.toml").write_text("points = -1")
    Path("few.toml").write_text("shortlist = true\npoints = -1")
    by_function, by_file, shortlisted = (
        dominolab.simulate(game, players=[player, "greedy"], games=30) for player in (perverse, "all.toml", "few.toml")
    )
    assert by_file.equals(by_function)
    assert not shortlisted.equals(by_function)


def test_a_function_follows_the_values_and_helpers_that_it_uses_now():
    names = {"SIGN": 1, "helper": numba.njit(lambda points: points), "dominolab": dominolab}
    exec("@dominolab.strategy('all-fives')\ndef mine(move, view):\n    return SIGN * helper(move.points)", names)

    def play(out=None):
        return dominolab.simulate("all-fives", players=[names["mine"], "greedy"], games=300, out=out)["score_0"].mean()

    eager = play("run")
    for change in ({"SIGN": -1}, {"SIGN": 1, "helper": numba.njit(lambda points: -points)}):
        names |= change
        assert play() < eager / 2
        with pytest.raises(dominolab.InputError, match="code_hash"):
            play("run")


@pytest.mark.parametrize(
    "source", ["import random\nluck = lambda: random.random()", "from random import uniform as luck"]
)
def test_random_numbers_of_a_strategys_own_are_refused(source):
    Path("mine.py").write_text(f"{HEAD}    return luck()\n{source}")
    assert "unrepeatable" in refusal(*RUN)


def test_a_strategy_that_failed_leaves_its_folder_free_for_the_mended_one():
    Path("mine.py").write_text(HEAD + "    return move.pionts\n")
    refusal(*RUN, "--out", "run")
    Path("mine.py").write_text(HEAD + "    return move.points\n")
    json_of(*RUN, "--out", "run")
    assert len(dominolab.load("run")) == 50
