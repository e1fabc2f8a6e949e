"""The commands on a game in one file, and what an edit does to stored work."""

import json
import pickle
import sys
from pathlib import Path

import pytest
from own_games import BLOCK, SMALL
from support import finish, invoke, json_of, question, refusal, start, without_time

import dominolab
from dominolab.analyses.lab import Ladder
from dominolab.analyses.stats.estimates import Estimate
from dominolab.reports.words.practice import strength
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.one_file.description import describe
from dominolab.sim.one_file.loading import read_definition

VARIANTS = """

class Doubled(Small):
    \"\"\"Pips count twice.\"\"\"

    def lay(self, tile):
        self.scores[self.seat] += self.count_down(tile.pips)
        super().lay(tile)

    def count_down(self, pips):
        return 0 if pips == 0 else 1 + self.skip(pips, 1)

    def skip(self, pips, step):
        return 0 if pips < step else self.count_down(pips - step)


class Placebo(Small):
    unused = Number(high=1)


class Alone(Small):
    players = 1
    goal = 2

    def has_won(self, seat):
        return self.scores[seat] >= 8
"""


@pytest.fixture(scope="module")
def family(tmp_path_factory):
    path = tmp_path_factory.mktemp("family") / "family.py"
    path.write_text(SMALL + VARIANTS)
    return path


def version_of(text, **settings):
    Path("mine.py").write_text(text)
    game = describe(read_definition("mine.py", "Small"))
    return ConfiguredGame.of(game, game.load_rules(changes=settings), 2).version


def test_only_an_edit_to_the_rules_changes_a_games_version():
    with_helper = (
        SMALL.replace("tile.pips", "worth(tile)") + "\nBONUS = 1\ndef worth(tile):\n    return tile.pips + BONUS\n"
    )
    for harmless in ("# A comment\n" + with_helper, with_helper + VARIANTS, with_helper.replace('"lay {', '"put {')):
        assert version_of(harmless) == version_of(with_helper)
    edits = [
        ("BONUS = 1", "BONUS = 2"),
        ("pips + BONUS", "pips - BONUS"),
        ("dominoes(3)", "dominoes(4)"),
        ("seen_by=OWNER", "seen_by=ALL"),
        ("high=9", "high=8"),
        ("    goal =", "    lowest_wins = True\n    goal ="),
    ]
    versions = [version_of(with_helper), *(version_of(with_helper.replace(*edit)) for edit in edits)]
    assert len(set(versions)) == len(versions)


def test_an_edit_to_tiles_under_other_settings_changes_the_version_only_there():
    text = SMALL.replace(
        "    pile = Tiles(dominoes(3)",
        "    def tiles(self):\n        return dominoes(3 + (self.goal == 5))\n    pile = Tiles(tiles",
    )
    edited = text.replace("3 + (", "3 + 2 * (")
    assert version_of(edited) == version_of(text)
    assert version_of(edited, goal=5) != version_of(text, goal=5)


@pytest.mark.slow
def test_a_stored_run_is_drawn_with_its_file_and_not_extended_after_an_edit(family, without_charts):
    Path("mine.py").write_text(SMALL.replace("tile.pips", "tile.high"))
    assert invoke("simulate", f"{family}:Small", "--games", 50, "--out", "run").exit_code == 0
    assert "run" in refusal("simulate", "mine.py", "--games", 99, "--out", "run")
    assert len(dominolab.load("run")) == 50
    assert "Name that file" in refusal("report", "--from", "run")
    assert json_of("report", f"{family}:Small", "--from", "run")["findings"][0]["games"] == 50


def test_a_variant_is_compared_with_its_parent_on_the_same_deals(family, without_charts):
    assert "holds several games" in refusal("compare", family)
    asked = ["--players", "greedy,greedy", "--games", 200]
    found = json_of("compare", f"{family}:Doubled", *asked)
    assert found["sentences"][0].startswith("With two greedy players: Playing Doubled in place of Small")
    assert found["changes"]["first_seat_win_share"] == {"mean": 0, "low": 0, "high": 0}
    assert found["changes"]["score_spread"]["low"] > 0
    assert json_of("compare", f"{family}:Doubled", "--base", f"{family}:Small", *asked)["changes"] == found["changes"]
    assert "deals differently" in refusal("compare", f"{family}:Doubled", "--base", "trominii")


@pytest.mark.slow
def test_a_variant_that_changes_nothing_keeps_its_parents_expert(family, without_charts):
    found = json_of("compare", f"{family}:Placebo", "--games", 100)
    assert all(change["mean"] in (0, None) for change in found["changes"].values())


@pytest.mark.slow
def test_a_parent_and_a_variant_from_the_cache_each_play_their_own_rules(family):
    names = [f"{family}:Small", f"{family}:Doubled"]
    here = [int(dominolab.simulate(name, games=20).score_0.sum()) for name in names]
    script = f"import dominolab; print([int(dominolab.simulate(name, games=20).score_0.sum()) for name in {names}])"
    output, errors = finish(start(command=[sys.executable, "-c", script]))
    assert json.loads(output) == here == [here[0], 2 * here[0]]
    assert "Compiling" not in errors


def test_a_position_is_played_on_in_another_process(family):
    position = dominolab.Position.deal(f"{family}:Doubled")
    Path("position").write_bytes(pickle.dumps(position))
    script = "import pickle; sent = pickle.load(open('position', 'rb')); sent.push(sent.moves()[0]); print(sent.scores)"
    position.push(position.moves()[0])
    assert json.loads(finish(start(command=[sys.executable, "-c", script]))[0]) == position.scores != [0, 0]


def test_a_game_with_no_opponent_is_judged_by_how_often_it_is_won(family, without_charts):
    alone = f"{family}:Alone"
    games = dominolab.simulate(alone, games=300)
    assert games.win_share_0.eq(games.score_0 >= 8).all() and 0.1 < games.won.mean() < 0.9
    found = json_of("compare", alone, "--games", 300)
    assert "Small cannot be played by 1" in found["sentences"][1]
    wins = {row["strategy"]: row["win_share"] for row in found["tables"]["players"]}
    assert wins["greedy"] == pytest.approx(games.won.mean()) and wins["greedy"] > wins["random"]
    assert "no opponent" in refusal("study", "first-player", alone)
    printed = invoke("simulate", alone, "--games", 300).stdout
    assert "Turns" in printed and "Tied" not in printed
    lost = games[games.win_share_0 == 0].iloc[0]
    told = invoke("replay", alone, "--index", int(lost["index"])).stdout
    assert f"The game is over, with a score of {int(lost.score_0)}, and is not won." in told


@pytest.mark.slow
def test_the_seed_decides_the_games_whatever_the_jobs():
    runs = [
        json_of("simulate", BLOCK, "--players", "expert,search:budget=8", "--games", 60, "--jobs", n) for n in (1, 2)
    ]
    assert without_time(runs[0]) == without_time(runs[1])
    assert set(runs[0]["ladder"][0]["wins"]) == {"random", "greedy", "heaviest"}


def test_a_setup_can_be_sent_to_another_process():
    setup = question(BLOCK, "heaviest,greedy", hand_size=5).setup()
    assert pickle.loads(pickle.dumps(setup)) == setup


def test_a_record_and_the_turns_are_those_of_the_run():
    asked = {"players": "heaviest,random", "seed": 3}
    games = dominolab.simulate(BLOCK, games=4, **asked)
    turns = dominolab.turns(BLOCK, games=4, **asked)
    for index, record in enumerate(dominolab.replay(BLOCK, count=4, **asked)):
        assert record["scores"] == [games.score_0[index], games.score_1[index]]
        rows = turns[turns["index"] == index].itertuples()
        named = [["pass" if row.knock_moves else f"lay {row.lay_tile} on the {row.lay_end}"] for row in rows]
        assert [turn["moves"] for turn in record["turns"]] == named
    Path("game.json").write_text(json.dumps(record))
    assert "heaviest lays" in invoke("replay", BLOCK, "--record", "game.json").stdout
    assert "Name that file" in refusal("review", "game.json")


@pytest.mark.slow
def test_expert_teaches_itself_and_says_how_well(monkeypatch, tmp_path):
    monkeypatch.setattr("dominolab.strategies.one_file.sizing.PRACTICE_WORK", 4_000_000)
    monkeypatch.setattr("dominolab.analyses.training.from_scratch.LADDER_GAMES", (2000, 2000))
    monkeypatch.setattr("dominolab.analyses.training.experts.cache_root", lambda: tmp_path)
    assert "until it has practised" in refusal("study", "first-player", BLOCK, "--no-retrain")
    found = dominolab.study("first-player", BLOCK, players="expert,expert", games=100)
    assert found.details["ladder"][0]["wins"]["greedy"].low > 0.58
    assert found.sentences[-1].startswith("Expert taught itself this game")


@pytest.mark.slow
def test_a_report_has_every_study_that_applies(without_charts):
    findings = dominolab.report(BLOCK, games=200, out="report")
    studies = ["first-player", "blank-opening", "handicap", "tile-value", "luck", "restricted-play", "tournament"]
    assert [finding.name for finding in findings][:-1] == studies
    assert "Block has no chips" in findings[0].page.read_text()


def test_the_strength_of_expert_in_words():
    def ladder(seats, greedy):
        table = question("euronimoes", ["greedy"] * seats).setup().configured
        return Ladder(
            table, {"random": Estimate(0.99, 0.98, 1), "greedy": Estimate(greedy, greedy - 0.03, greedy + 0.03)}
        )

    assert strength([ladder(2, 0.9), ladder(4, 0.6), ladder(2, 0.88)]) == (
        "Expert taught itself this game, so a good human player may be stronger. "
        "With 2 players its wins in 100 are 99 against random and 88 to 90 against greedy, where 50 would be even. "
        "With 4 players its wins in 100 are 99 against random and 60 against greedy, where 25 would be even."
    )
    assert "does not always clearly beat greedy:" in strength([ladder(2, 0.9), ladder(2, 0.52)])
