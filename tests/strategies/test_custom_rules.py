"""Custom rules as a designer meets them: in every command, in stored data, and when they go wrong."""

import shutil
from pathlib import Path

import pytest
from support import EXAMPLES, GAME_NAMES, check_fault, invoke, json_of, refusal

import dominolab
from dominolab.strategies.custom import compiling

LONG_RUNS = f"{EXAMPLES}/custom/euronimoes.py:long_runs"
THREES = f"{EXAMPLES}/custom/all_fives.py:threes"
HEAD = "from dominolab import rule\nimport math\n\n"


def write(body, kind="points", game="all-fives", arguments=None):
    """The body starts on line 6."""
    arguments = arguments or ("view" if kind == "final" else "move, view")
    Path("mine.py").write_text(f'{HEAD}@rule("{game}", "{kind}")\ndef mine({arguments}):\n{body}\n')
    return ("simulate", game, "--games", 50, "--with", "mine.py:mine")


def test_a_file_and_a_function_give_the_same_games_and_the_same_hash():
    names = {}
    exec(compile((EXAMPLES / "custom/euronimoes.py").read_text(), EXAMPLES / "custom/euronimoes.py", "exec"), names)
    options = {"games": 200, "settings": {"long_runs.length": 3}, "out": "run"}
    from_file = dominolab.simulate("euronimoes", custom=[LONG_RUNS], **options)
    extended = dominolab.simulate("euronimoes", custom=[names["long_runs"]], **options | {"games": 300})
    assert extended.equals(dominolab.simulate("euronimoes", custom=LONG_RUNS, **options | {"games": 300, "out": None}))
    assert from_file.equals(extended[:200]) and from_file["rule_long_runs_0"].min() < 0


def test_parameters_are_settings_that_compile_nothing(monkeypatch):
    plain = dominolab.simulate("euronimoes", games=300)
    usual = dominolab.simulate("euronimoes", games=300, custom=[LONG_RUNS])
    monkeypatch.setattr(compiling, "WholeProgram", None)
    tripled = dominolab.simulate("euronimoes", games=300, custom=[LONG_RUNS], settings={"Long-Runs.points": "6"})
    assert (usual["score_0"] - plain["score_0"]).equals(usual["rule_long_runs_0"])
    assert tripled["rule_long_runs_1"].equals(3 * usual["rule_long_runs_1"]) and usual["rule_long_runs_1"].any()


def test_parameters_keep_the_types_of_their_defaults():
    run = write(
        "    return (5, 7)[n] + round(10 * share) + 100 * flag",
        "final",
        arguments="view, n=0, share=0.5, *, flag=False",
    )
    changes = ("--set", "mine.n=1", "--set", "mine.share=0.2", "--set", "mine.flag=true")
    gains = [json_of(*each)["seats"][0]["score"]["mean"] for each in (run[:-2], run, run + changes)]
    assert [gain - gains[0] for gain in gains[1:]] == pytest.approx([10, 109])
    assert "whole number" in refusal(*run, "--set", "mine.n=0.5")
    assert "Did you mean 'mine.share'" in refusal(*run, "--set", "mine.shar=1")
    assert "Did you mean 'mine.share'" in refusal(*run, "--set", "share=1")
    assert "--with" in refusal(*run[:-2], "--set", "mine.n=1")
    listed = json_of("rules", "all-fives", *run[-2:])
    assert (listed["rules"]["mine.share"], listed["settings"]["mine.flag"]["allowed"]) == (0.5, "true, false")


@pytest.mark.parametrize("game", GAME_NAMES)
@pytest.mark.parametrize("player", ["random", "greedy", "tuned", "expert"])
def test_rules_that_do_nothing_change_no_game(game, player):
    Path("idle.py").write_text(
        f'{HEAD}@rule("{game}", "points")\ndef free(move, view):\n    return 0\n'
        f'@rule("{game}", "allow")\ndef anything(move, view):\n    return True\n'
    )
    options = {"players": [player] * 2, "games": 40}
    plain = dominolab.simulate(game, **options)
    idle = dominolab.simulate(game, custom=["idle.py:free", "idle.py:anything"], **options)
    assert idle[plain.columns].equals(plain) and not idle.filter(like="rule_").any(axis=None)


def test_if_nothing_is_allowed_then_everything_is():
    run = write("    return False", "allow")
    summary = json_of(*run)
    assert summary["seats"] == json_of(*run[:-2])["seats"] and summary["usage"]["rule_mine"]["mean"] == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        ("simulate",),
        ("compare",),
        ("sweep", "--vary", "bonus.points=5/10"),
        ("tournament", "--players", "greedy,random"),
        ("study", "first-player"),
        ("replay",),
    ],
    ids=lambda command: command[0],
)
def test_commands_take_a_rule_and_name_it(command, without_charts):
    Path("mine.py").write_text(
        f'{HEAD}@rule("all-fives", "points")\ndef bonus(move, view, points=5):\n    return points * move.is_draw\n'
    )
    run = (*command, "all-fives", "--with", "mine.py:bonus", "--games", 40)
    answer = json_of(*run)
    assert (answer[0] if command == ("replay",) else answer)["rules"]["custom"][0].startswith("bonus:points:")
    if command[0] in ("simulate", "compare"):
        assert "bonus took effect" in " ".join(invoke(*run).stdout.split())


def test_a_stored_run_names_its_rule_and_never_runs_it():
    run = (*write('    """Doubles."""\n    return 5 * move.tile.is_double'), "--out", "run")
    before = json_of(*run)
    write('    """Five for a double."""\n    return 5 * move.tile.is_double')
    Path("mine.py").write_text(
        "# A comment, a neighbour and new lines change no game.\nOTHER = 1\n" + Path("mine.py").read_text()
    )
    assert json_of(*run)["seats"] == before["seats"]
    write("    return 10 * move.tile.is_double")
    assert "mine" in (edited := refusal(*run)) and "edited" in edited

    Path("mine.py").write_text("open('ran', 'w')")
    assert (
        "--with" in (missing := refusal("simulate", "all-fives", "--games", 60, "--out", "run")) and "mine" in missing
    )
    assert dominolab.load("run")["rule_mine_0"].sum() > 0
    assert invoke("report", "--from", "run", "--out", "page.html").exit_code == 0
    Path("house.toml").write_text('custom = ["mine.py:mine"]')
    assert "--with" in refusal("simulate", "all-fives", "--rules", "house.toml")
    assert not Path("ran").exists()


@pytest.mark.slow
def test_tune_varies_a_parameter_and_its_rule_file_asks_for_the_rule_again():
    Path("goals.toml").write_text(
        '[space]\n"long_runs.length" = [3, 4]\nlong_runs.points = [0, 9]\n[goals]\nrule_long_runs = ">= 1"\n'
    )
    found = json_of(
        "tune", "euronimoes", "--with", LONG_RUNS, "--goals", "goals.toml", "--games", 200, "--out", "tuned"
    )
    assert found["best"]["long_runs.points"] == 9
    again = ("rules", "euronimoes", "--rules", "tuned/best.toml")
    assert "--with FILE.py:long_runs" in refusal(*again)
    assert json_of(*again, "--with", LONG_RUNS)["rules"]["long_runs.points"] == 9


def test_compare_gives_the_rule_to_the_base_only_if_that_names_it(without_charts):
    Path("house.toml").write_text("long_runs.length = 4")
    compare = ("compare", "euronimoes", "--with", LONG_RUNS, "--games", 50)
    assert "custom" not in json_of(*compare)["base"]
    found = json_of(*compare, "--base", "house.toml", "--set", "long_runs.points=5")
    assert [found[side]["long_runs.points"] for side in ("base", "rules")] == [2, 5]


def test_weights_name_the_rules_that_they_were_fitted_to():
    json_of("train", "all-fives", "--with", THREES, "--games", 2000, "--out", "threes.toml")
    assert "threes" in Path("threes.toml").read_text()


def test_a_rules_file_is_never_written_over():
    run = write("    return 0")
    assert "mine.py" in refusal("replay", *run[1:], "--html", "mine.py", "--force")
    assert "def mine" in Path("mine.py").read_text()


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("    x = 1\n    return x +", ["line 7", "SyntaxError"]),
        ("    x = 1\n    return move.tile.is_duble", ["line 7", "Did you mean 'is_double'"]),
        ("    x = 1\n    return view.tile.pips", ["line 7", "Did you mean move.tile"]),
        ("    x = 1\n    return view.next.hand[0].pips", ["line 7", "only what everyone can see"]),
        ("    x = 1\n    return view._table.hand", ["line 7", "private"]),
        ("    x = 1\n    view.score = 9\n    return 0", ["line 7", "not changed"]),
        ("    x = 1\n    view.scores[0] += 9\n    return 0", ["line 7", "not changed"]),
        ("    x = 1\n    view.hand.pop()\n    return 0", ["line 7", "not changed"]),
        ("    x = 1\n    return len(view.hand())", ["line 7", "brackets"]),
        ("    return part(view)\n\ndef part(view):\n    return view.helt", ["line 9", "Did you mean 'held'"]),
        ("    return BONUS[0]\nBONUS = {0: 2}", ["line 6", "make BONUS a tuple"]),
        ("    if move.is_draw:\n        return 1", ["line 4", "return 0"]),
        ("    return random.randint(0, 1)\nimport random", ["line 6", "unrepeatable"]),
    ],
)
def test_a_fault_gives_a_short_message_with_the_file_and_line(body, words):
    check_fault(refusal(*write(body)), words)


def test_so_does_a_fault_in_play():
    """A parameter picks the fault, so that one compiled rule serves for many."""
    whole = {
        "view.seats[2].score": ["line 7", "IndexError", "Rule 'mine' failed (seat 0, game 0, turn 1)"],
        "view.partner.held": ["line 9", "teams=true"],
        "1001": ["line 4", "it gave 1,001"],
        "part(view.held)": ["line 21", "ZeroDivisionError"],
        "sum(\n            5 // tile.low for tile in view.hand\n        )": ["line 16", "ZeroDivisionError"],
    }
    fractional = {"move.tile.pips / 4": ["line 4", "must be whole"], "math.nan": ["line 4", "it gave nan"]}
    for faults in (whole, fractional):
        choices = "".join(f"    if which == {number}:\n        return {each}\n" for number, each in enumerate(faults))
        body = f"{choices}    return 0\n\ndef part(held):\n    return 10 // (held - 5)"
        run = write(body, arguments="move, view, which=0")
        for number, words in enumerate(faults.values()):
            check_fault(refusal(*run, "--set", f"mine.which={number}"), words)
    with pytest.raises(dominolab.InputError, match=r"failed \(seat 0, turn 1\): mine.py, line 4: .* gave nan"):
        position = dominolab.Position.deal("all-fives", custom=run[-1], settings={"mine.which": 1})
        position.push(position.moves()[0])


def test_a_library_function_under_another_name_counts_in_the_hash():
    hashes = set()
    for name in ("floor", "ceil"):
        run = write(f"    return ROUND(view.score / 2)\nROUND = math.{name}")
        hashes.add(json_of("rules", "all-fives", *run[-2:])["rules"]["custom"][0])
    assert len(hashes) == 2


@pytest.mark.parametrize(
    ("kind", "arguments", "words"),
    [
        ("points", "view, move", "takes (move, view)"),
        ("final", "move, view", "takes (view)"),
        ("allow", "move, view, size", "each with a default"),
        ("points", "move, view, name='six'", "default of name"),
        ("points", "move, view, *more", "takes (move, view)"),
        ("point", "move, view", "Did you mean 'points'"),
    ],
)
def test_a_rule_of_the_wrong_shape_is_refused(kind, arguments, words):
    assert (
        words in (message := refusal(*write("    return 0", kind, arguments=arguments)))
        and "mine.py, line 4" in message
    )


def test_mistakes_in_naming_a_rule():
    run = write("    return 0\n\ndef bare(move, view):\n    return 0")[:-1]
    for name, words in {
        "mine.py:mien": "Did you mean 'mine'",
        "mine.py:bare": "@rule",
        "mine.py": "--with mine.py:",
        "yours.py:mine": "No such file",
        LONG_RUNS: "not for all-fives",
        f"{EXAMPLES}/strategies/all_fives.py:cautious": "is a strategy",
    }.items():
        assert words in refusal(*run, name)
    assert "twice" in refusal(*run, "mine.py:mine", "--with", "mine.py:mine")
    assert "is a rule" in refusal(*run[:-1], "--players", "greedy,mine.py:mine")
    assert "name it" in refusal("report", "--with", "mine.py:mine")
    with pytest.raises(dominolab.InputError, match="marked with @rule"):
        dominolab.simulate("all-fives", custom=[len])


def test_a_feature_that_only_looks_like_what_a_rule_wants_is_pointed_out(caplog):
    dominolab.simulate("all-fives", games=1, custom=[write("    return move.total")[-1]])
    assert "mine.py, line 6: move.total" in caplog.text and "move.ends_sum" in caplog.text


def test_everyday_python_gives_what_python_gives():
    expressions = [
        "sum(tile.pips for tile in hand if tile.low > 1 if tile.high < 6)",
        "sum(a * b for tile in hand for a, b in ((1, tile[0]), (2, tile[1])))",
        "sum(any(n in tile for tile in hand) for n in range(size))",
        "all(tile.pips > 1 for tile in hand) + 2 * any([tile.low == 0 for tile in hand])",
        "max((tile.low for tile in hand if tile.low > 3), default=-1) + min([tile.high for tile in hand], default=9)",
        "len({tile.high for tile in hand})",
        "7 if not hand else 0",
        "sum(COSTS[tile.low] for tile in hand)",
        "max(hand, key=lambda tile: 10 * tile.pips + tile.low).high if hand else -1",
        "((5, 6) in hand) + 2 * ((1, 0) in hand) + 4 * sum(tile in ((2, 1), (3, 4)) for tile in hand)",
        "sum(tile == (4, 2) for tile in hand) + 2 * sum((3, 0) != tile for tile in hand)",
    ]
    costs = [1, 1, 2, 3, 5, 8, 13]
    choices = "".join(f"    if which == {number}:\n        return {each}\n" for number, each in enumerate(expressions))
    name = write(
        f"    hand = view.hand\n{choices}    return 0\nCOSTS = {costs}", "final", arguments="view, which=0, size=7"
    )[-1]

    class Tile(tuple):
        low, high, pips = property(min), property(max), property(sum)
        __eq__, __ne__ = lambda tile, other: {*tile} == {*other}, lambda tile, other: {*tile} != {*other}

    options = {"rules": "block", "custom": [name], "players": "random,random"}
    for number, expression in enumerate(expressions):
        settings, expected = {"mine.which": number, "hand_size": 10}, []
        for record in dominolab.replay("all-fives", count=20, settings=settings, **options):
            played = [turn.get("tile") for turn in record["turns"]]
            expected.append(
                eval(
                    expression,
                    {"hand": [Tile(t) for t in record["hands"][1] if t not in played], "size": 7, "COSTS": costs},
                )
            )
        assert list(dominolab.simulate("all-fives", games=20, settings=settings, **options)["rule_mine_1"]) == expected
        assert len(set(expected)) > 1, expression


def test_modules_beside_a_file_are_imported_and_count_in_the_hash():
    for folder, bonus in (("one", 5), ("two", 10)):
        Path(folder, "parts").mkdir(parents=True)
        Path(folder, "helpers.py").write_text(
            "from parts.sizes import BONUS\ndef bonus(tile):\n    return BONUS * tile.is_double\n"
        )
        Path(folder, "parts/sizes.py").write_text(f"BONUS = {bonus}")
        Path(folder, "mine.py").write_text(
            'import dominolab, helpers\n@dominolab.rule("all-fives", "points")\n'
            "def mine(move, view):\n    return helpers.bonus(move.tile)\n"
            '@dominolab.strategy("all-fives")\ndef keen(move, view):\n    return helpers.bonus(move.tile)\n'
        )
    options = {"players": "random,random", "games": 20}
    one, two = (
        dominolab.simulate("all-fives", custom=f"{each}/mine.py:mine", out=f"{each}/run", **options)
        for each in ("one", "two")
    )
    assert two["rule_mine_0"].equals(2 * one["rule_mine_0"]) and one["rule_mine_0"].any()
    playing = ("simulate", "all-fives", "--players", "one/mine.py:keen,random", "--games", 20, "--out", "played")
    json_of(*playing)
    shutil.copy("two/parts/sizes.py", "one/parts")
    assert "code_hash" in refusal(*playing)
    assert "edited" in refusal(
        "simulate", "all-fives", "--with", "one/mine.py:mine", "--players", "random,random", "--out", "one/run"
    )
    Path("one/parts/sizes.py").write_text("\nBONUS = 1 / 0")
    assert "sizes.py, line 2: ZeroDivisionError" in refusal(*playing)


def test_a_strategy_sees_custom_points_in_what_a_move_scores():
    @dominolab.strategy("all-fives")
    def eager(move, view):
        return move.points - 1000 * move.is_draw

    from reference.all_fives import check_record

    for record in dominolab.replay("all-fives", players=[eager, "greedy"], custom=[THREES], count=10):
        check_record(record, greedy_seats=[0, 1])
