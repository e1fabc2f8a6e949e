"""The commands, flags and JSON keys that scripts rely on."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from support import COMMAND, EXAMPLES, GAME_NAMES, finish, invoke, json_of, refusal, start

import dominolab
from dominolab.analyses import runs


@pytest.mark.parametrize("game", GAME_NAMES)
def test_simulate_prints_the_documented_keys_and_the_means_of_its_games(game):
    result = json_of("simulate", game, "--players", "greedy,random,greedy", "--games", "2k", "--seed", 1)
    run = dominolab.simulate(game, players=result["players"], games=2000, seed=1)
    assert (result["game"], result["seed"], result["games"]) == (game, 1, 2000) and result["seconds"] > 0
    assert result["rules"] == json_of("rules", game, "--players", "random,random,random")["rules"]
    for seat, figures in enumerate(result["seats"]):
        score = run[f"score_{seat}"]
        assert figures["win_share"]["mean"] == pytest.approx(run[f"win_share_{seat}"].mean())
        expected = {
            "mean": score.mean(),
            "low": score.mean() - 1.961 * score.sem(),
            "high": score.mean() + 1.961 * score.sem(),
        }
        assert figures["score"] == pytest.approx(expected, abs=1e-3)
    assert result["metrics"]["turns"]["mean"] == pytest.approx(run["turns"].mean())


@pytest.mark.slow
@pytest.mark.parametrize("game", GAME_NAMES)
@pytest.mark.parametrize(
    "command",
    [
        "simulate --games 1",
        "replay",
        "rules",
        "tournament --games 20",
        "compare --games 20",
        "tune --games 2",
        "train --games 500",
    ],
)
def test_every_command_prints_for_every_game(game, command):
    name, *options = command.split()
    if name == "tune":
        Path("goals.toml").write_text(
            '[goals]\nties = "<= 5%"\n[space]\n' + ("table" if game == "trominii" else "hand_size") + " = [3, 4]"
        )
        options += ["--goals", "goals.toml"]
    result = invoke(name, game, *options)
    assert result.exit_code == 0, result.stderr
    assert re.search(game.replace("-", " "), result.stdout, re.IGNORECASE)
    assert ("reconstruction" in result.stdout) == (game == "trominii")


@pytest.mark.parametrize("game", GAME_NAMES)
def test_strategies_lists_the_ladder_and_the_features(game):
    listed = json_of("strategies", game)
    assert list(listed["strategies"])[:2] == ["random", "greedy"] and len(listed["strategies"]) >= 7
    assert set(listed["weights"]) == set(listed["move"])
    assert (
        "search" in invoke("strategies", game).stdout and "in_hand" in invoke("strategies", game, "--features").stdout
    )


def test_replay_gives_a_range_of_games_and_a_page():
    records = json_of("replay", "trominii", "--index", 17, "--count", 3, "--html", "pages/games.html")
    assert [record["index"] for record in records] == [17, 18, 19]
    assert records[1:2] == json_of("replay", "trominii", "--index", 18)
    assert "<svg" in Path("pages/games.html").read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("simulate euronimos", "Did you mean 'euronimoes'"),
        ("simulate euronimoes --players greedy", "2 to 4 players, not 1"),
        ("simulate euronimoes --seed -1", "seed must be from 0"),
        ("simulate euronimoes --seed 18446744073709551616", "seed must be from 0"),
        ("simulate euronimoes --jobs 0", "jobs must be from 1"),
        ("simulate euronimoes --set hand_size", "KEY=VALUE"),
        ("simulate euronimoes --set hand_size=2 --set Hand-Size=3", "twice"),
        ("simulate euronimoes --set start_chips=1,2,3 --players greedy,greedy", "3 seats"),
        ("simulate all-fives --rules clasic", "Did you mean 'classic'"),
        ("simulate all-fives --set teams=true --players greedy,greedy", "four players"),
        ("simulate all-fives --set max_pip=3", "need 14"),
        ("replay all-fives --count 0", "count must be"),
        ("report --set hand_size=3", "one game"),
        ("train all-fives --out weights.txt", "TOML"),
        ("simulate all-fives --out run.html", "in a folder"),
        ("report --from run --seed 3", "leave out the seed"),
        ("simulate all-fives --rules block --rules classic", "--rules is given 2 times"),
        ("tournament all-fives --seats 2 --seats=3", "--seats is given 2 times"),
        ("sweep all-fives --vary hand_size=5/6 --games 1e10", "estimated time"),
    ],
)
def test_mistakes_exit_with_2_and_name_the_cause(arguments, cause):
    assert cause in refusal(*arguments.split())
    assert not list(Path().iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("separator", ["/", "\\"])
def test_every_path_takes_a_tilde_and_either_separator(separator, tmp_path, monkeypatch):
    home = tmp_path / "home"
    (home / "in").mkdir(parents=True)
    monkeypatch.setenv("HOME", str(home))
    (home / "in/rules.toml").write_text("hand_size = 6")
    (home / "in/goals.toml").write_text('[space]\nhand_size = [5, 6]\n[goals]\nties = "<= 5%"')
    shutil.copytree(EXAMPLES, home / "in", dirs_exist_ok=True)
    for command in (
        "rules euronimoes --players ~/in/strategies/thrifty.toml,~/in/strategies/spoiler.py:spoiler",
        "rules euronimoes --players greedy,search:weights=~/in/strategies/thrifty.toml",
        "rules all-fives --with=~/in/custom/all_fives.py:threes",
        "rules trominii --set pieces=~/in/rules/small-box.csv",
        "simulate all-fives --games 9 --rules ~/in/rules.toml --out=~/made/run",
        "report --from ~/made/run --out ~/made/run.html",
        "compare all-fives --games 9 --base ~/in/rules.toml --set hand_size=5 --out ~/made/compare",
        "tune all-fives --games 2 --goals ~/in/goals.toml --out ~/made/tune",
        "train all-fives --games 1 --out ~/made/w.toml",
        "replay all-fives --html ~/made/replay.html",
    ):
        json_of(*command.replace("/", separator).split())
    assert dominolab.load(separator.join(["~", "made", "run"])).attrs["rules"]["hand_size"] == 6
    made = {path.name for path in (home / "made").iterdir()}
    assert made == {"run", "run.html", "run-files", "compare", "tune", "w.toml", "replay.html"}
    assert list(Path().iterdir()) == [Path("home")]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no device that acts as a full disk")
@pytest.mark.parametrize("command", ["rules all-fives", "rules all-fives --json", "--version"])
def test_standard_output_on_a_full_disk_is_one_line(command):
    with Path("/dev/full").open("w") as full:
        ended = subprocess.run([*COMMAND, *command.split()], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (ended.returncode, ended.stderr) == (1, "Error: Cannot use standard output: No space left on device.\n")


LONG_MATCHES = ("replay", "all-fives", "--set", "target=1000", "--set", "multiple=0", "--count", 10_000)


@pytest.mark.slow
@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_replay_prints_each_game_as_it_comes(flags):
    process = start(*LONG_MATCHES, *flags)
    try:
        assert "greedy" in process.stdout.read(2000) and process.poll() is None
    finally:
        process.kill()
        process.communicate()


def test_too_many_turns_to_hold_are_refused_from_the_first_games(monkeypatch):
    monkeypatch.setattr(runs, "TURNS_FOR_AN_ESTIMATE", 2000)
    assert "a page holds up to" in refusal(*LONG_MATCHES, "--html", "games.html")
    with pytest.raises(dominolab.InputError, match="a list of records holds up to"):
        dominolab.replay("all-fives", settings={"target": 1000, "multiple": 0}, count=10_000)


def test_help_loads_no_heavy_library():
    output, errors = finish(start("--help", PYTHONPROFILEIMPORTTIME=1))
    assert "simulate" in output and "typer" in errors
    assert not re.search(r"\| +(numpy|numba|pandas|pydantic|matplotlib)$", errors, re.MULTILINE)


@pytest.mark.parametrize(
    "arguments",
    ["simulate all-fives --games 10", "advise all-fives --rules classic --hand 6-4,5-5,0-3,1-2,2-6,3-3,0-1 --effort 0"],
    ids=["simulate", "advise"],
)
def test_a_quick_command_loads_neither_the_studies_nor_the_pages(arguments):
    """The advice is refused for its effort, which spares the playouts but none of the imports."""
    _, errors = start(*arguments.split(), PYTHONPROFILEIMPORTTIME=1).communicate(timeout=400)
    loaded = set(re.findall(r"\| +([\w.]+)$", errors, re.MULTILINE))
    assert "numba" in loaded
    assert not loaded & {"pandas", "matplotlib", "jinja2", "dominolab.analyses.studies", "dominolab.analyses.rule_lab"}


def test_the_public_api_is_what_the_package_lists():
    assert all(callable(getattr(dominolab, name)) for name in dominolab.__all__)
    with pytest.raises(dominolab.InputError, match="Did you mean 'games'"):
        dominolab.simulate("all-fives", gmes=5)
