"""`expert` learns rules that are new to it before it plays them."""

import shutil
from pathlib import Path

import pytest
from support import EXAMPLES, invoke, json_of, question, refusal

import dominolab
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.training import experts, practice
from dominolab.analyses.training.duels import duel
from dominolab.analyses.training.network import learned
from dominolab.register import GAMES
from dominolab.sim.running.runner import Runner
from dominolab.strategies.custom.rules import find_rules
from dominolab.strategies.learned.shipped import general_networks, shipped_weights_for

EXPERTS = "expert,expert"
NEW_RULES = ("all-fives", "--set", "multiple=3")
SHORT = practice.Schedule(first_stage=0.1, stages=2, trial=0.05, screening=0.02)


@pytest.fixture
def practices(tmp_path, monkeypatch):
    """The tables at which `expert` has practised in this test, which starts with an empty cache."""
    tables, practise = [], experts.practise

    def noting(lab, configured, starts):
        tables.append(configured)
        return practise(lab, configured, starts)

    monkeypatch.setattr(experts, "practise", noting)
    monkeypatch.setattr(experts, "cache_root", lambda: tmp_path / "cache")
    return tables


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        ("simulate", *NEW_RULES, "--players", "expert,greedy", "--games", 40),
        ("replay", *NEW_RULES, "--players", "expert,greedy"),
        ("compare", *NEW_RULES, "--games", 40),
        ("study", "first-player", *NEW_RULES, "--players", EXPERTS, "--games", 40),
        ("tournament", *NEW_RULES, "--players", "expert,greedy", "--games", 40),
    ],
    ids=lambda command: command[0],
)
def test_a_command_practises_once_unless_told_not_to_and_then_says_so(command, practices, caplog):
    def is_labelled(*flags):
        caplog.clear()
        return "not practised" in " ".join(invoke(*command, *flags).output.split()) + caplog.text

    assert is_labelled("--no-retrain") and not practices
    assert not is_labelled() and practices
    practices.clear()
    assert not is_labelled() and not practices


def test_a_handicap_needs_no_practice(practices):
    found = dominolab.compare("euronimoes", settings={"start_points": [3, 0]}, games=30)
    assert not practices and not found.details["adapted"]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_preset_at_every_table_is_learned_already(game, practices):
    source = experts.Experts(may_practise=True, jobs=1, progress=lambda *_: None)
    for preset in game.presets:
        for seats in game.seat_counts(game.load_rules(preset, None)):
            source.practice_for(question(game.name, ["expert"] * seats, rules=preset).setup().configured)
    assert not practices


def test_partnership_block_has_a_network_of_its_own(lab):
    asked = question("all-fives", ["expert"] * 4, rules="block", teams=True)
    configured = asked.setup().configured
    own = experts.best_shipped_network(configured)
    assert experts.has_learned(own, configured)
    share = duel(lab, asked, learned(asked, own), learned(asked, shipped_weights_for(configured)), "test", 5000)
    assert share.value > 0.5 + 2 * share.standard_error


def test_the_result_depends_on_neither_the_seed_nor_the_workers(monkeypatch):
    monkeypatch.setattr(practice, "SCHEDULE", practice.Schedule(0.01, 1, 0, 0, fewest_deals=20))
    monkeypatch.setattr(practice, "CLEAR_GAIN", -99)  # so that the trained network is kept
    configured = question("all-fives", EXPERTS, multiple=3).setup().configured
    first, second = (
        experts.practise(Lab(Runner(jobs)), configured, general_networks(configured.game)[:1]) for jobs in (1, 2)
    )
    assert first.games > 0 and first == second


def test_a_stored_run_keeps_its_network_when_the_cache_and_the_method_change(practices, monkeypatch):
    monkeypatch.setattr(practice, "CLEAR_GAIN", -99)
    run = ("simulate", *NEW_RULES, "--players", EXPERTS, "--games")
    json_of(*run, 40, "--out", "kept")
    whole = json_of(*run, 80, "--out", "whole")
    shutil.rmtree("cache")
    monkeypatch.setattr(practice, "SCHEDULE", SHORT)
    assert json_of(*run, 80, "--out", "kept")["seats"] == whole["seats"] and len(practices) == 1
    assert "Choose another folder" in refusal(*run, 90, "--out", "kept", "--no-retrain").replace("choose", "Choose")


def test_a_damaged_cache_entry_is_made_again(practices):
    run = ("simulate", *NEW_RULES, "--players", EXPERTS, "--games", 40)
    first = json_of(*run)["seats"]
    (entry,) = Path("cache").rglob("*.json")
    entry.write_text("{")
    assert json_of(*run)["seats"] == first and len(practices) == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("all-fives", {"multiple": 0}),
        ("all-fives", {"multiple": 3, "target": 60}),
        ("euronimoes", {"bomb_points": 10, "hand_points": 1}),
    ],
)
def test_after_practice_it_beats_greedy_and_tuned(game, settings, practices, lab, monkeypatch):
    monkeypatch.setattr(practice, "SCHEDULE", SHORT)
    lab.experts = experts.Experts(may_practise=True, jobs=2, progress=lab.progress)
    asked = question(game, EXPERTS, **settings)
    for rival in ("greedy", "tuned"):
        assert duel(lab, asked, asked.players[0], asked.player(rival), rival, 300).value > 0.55


@pytest.mark.slow
def test_practised_under_a_bonus_for_long_runs_it_builds_more_of_them(practices, lab, monkeypatch):
    monkeypatch.setattr(practice, "SCHEDULE", practice.Schedule(first_stage=1, stages=1, trial=0.3, screening=0))
    custom = find_rules([f"{EXAMPLES / 'custom/euronimoes.py'}:long_runs"])
    asked = Question.of(GAMES["euronimoes"], EXPERTS, "standard", {"long_runs.points": 6}, 1, 0, custom=custom)
    (old,) = lab.per_game([asked.setup()], seed=5, stop=1000)
    lab = Lab(Runner(2))  # the first would answer from its cache
    lab.experts = experts.Experts(may_practise=True, jobs=2, progress=lab.progress)
    (new,) = lab.per_game([asked.setup()], seed=5, stop=1000)
    gain = (old["rule_long_runs_0"] - new["rule_long_runs_0"]) / 6
    assert gain.mean() > 3 * gain.std() / len(gain) ** 0.5


def test_the_label_reaches_the_card_and_a_stored_run_that_is_drawn_again(practices):
    options = {"settings": {"multiple": 3}, "players": EXPERTS, "games": 40}
    card = dominolab.study("first-player", "all-fives", retrain=False, **options).card
    assert "Expert has not practised these rules" in card.remarks()
    for folder, retrain in (("skipped", False), ("practised", None)):
        dominolab.simulate("all-fives", retrain=retrain, out=folder, **options)
    dominolab.simulate("all-fives", players=EXPERTS, games=40, retrain=False, out="standard")
    labelled = [
        name
        for name in ("skipped", "practised", "standard")
        if "unpractised" in dominolab.report(source=name)[0].details
    ]
    assert labelled == ["skipped"]


def test_a_stored_tournament_does_not_explain_a_practised_expert_by_an_unpractised_one(practices, monkeypatch):
    monkeypatch.setattr(practice, "CLEAR_GAIN", -99)
    command = ("tournament", *NEW_RULES, "--players", "expert,greedy", "--games", 40)
    json_of(*command, "--no-retrain", "--out", "kept")
    assert json_of(*command, "--out", "kept")["tables"] == json_of(*command, "--out", "fresh")["tables"]
