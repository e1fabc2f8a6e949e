"""The learned player: its arithmetic, its strength, its file, and how it learns."""

import hashlib
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from support import EXAMPLES, GAME_NAMES, ROOT, finish, json_of, question, refusal, start, without_time

import dominolab
from dominolab.analyses.question import Question
from dominolab.analyses.training import checkpoint, network
from dominolab.analyses.training.duels import duel
from dominolab.analyses.training.experts import has_learned
from dominolab.register import GAMES
from dominolab.sim.position import Position
from dominolab.strategies.custom.rules import find_rules
from dominolab.strategies.learned import shape
from dominolab.strategies.learned.files import packed, read_network, unpacked
from dominolab.strategies.learned.shipped import shipped_networks
from dominolab.strategies.learned.trainer import Trainer
from dominolab.strategies.parts.inputs import BIAS, Levels, Numbering

GOLDEN = json.loads((ROOT / "tests/data/golden-expert.json").read_text())
TABLES = [
    *((game, "standard", seats, False) for game in GAME_NAMES for seats in GAMES[game].seats),
    *(("all-fives", rules, seats, False) for rules in ("classic", "muggins", "block") for seats in (2, 3, 4)),
    *(("all-fives", rules, 4, True) for rules in GAMES["all-fives"].presets),
]
PRACTICE = ("learn", "all-fives", "--from-scratch", "--games", 6000)


@pytest.fixture(autouse=True)
def short_trials(monkeypatch):
    monkeypatch.setattr(network, "CURVE_GAMES", (0, 200, 200))


def shipped(game):
    return next(iter(shipped_networks(GAMES[game])))


@pytest.mark.slow
@pytest.mark.parametrize(("game", "rules", "seats", "teams"), TABLES)
def test_it_beats_a_field_of_tuned(lab, game, rules, seats, teams):
    asked = question(game, ["tuned"] * seats, rules=rules, **({"teams": True} if teams else {}))
    deals = 1200 // seats * (4 if game == "all-fives" and not asked.rules.is_match() else 1)
    share = duel(lab, asked, asked.player("expert"), asked.player("tuned"), "test", deals)
    assert (share - 1 / asked.setup().sides).sign() > 0


@pytest.mark.parametrize("game", GAME_NAMES)
def test_the_vector_code_gives_the_sums_of_plain_arithmetic(game):
    from dominolab.sim.core.player_pointers import CompiledPlayer
    from dominolab.strategies.learned.network import Network, fill
    from dominolab.strategies.learned.player import new_valuer
    from dominolab.strategies.learned.valuing import value_moves

    configured, weights = question(game).setup().configured, read_network(GAMES[game], shipped(game))
    fill(laid_out := Network.new(), weights.rows, weights.heads)
    own, memo = new_valuer(configured, laid_out, breadth=4)
    own.point_scale = 1
    valuer, position = (
        CompiledPlayer.evaluator(value_moves, configured.game.compiled.view, own, memo),
        Position.dealt(configured, 1),
    )
    while not position.is_over:
        values = valuer.values(position.view, 0)
        for sample in own.samples[: len(values)]:
            head = weights.heads[sample.head].astype(np.int64)
            units = weights.rows[[BIAS, *sample.slots]].sum(axis=0, dtype=np.int64).clip(0)
            hidden = (units @ head[: shape.UNITS] >> shape.SCALE_BITS) + head[shape.HIDDEN_BIAS]
            gain = hidden.clip(0) @ head[shape.GAIN] + (head[shape.OUTPUT_BIAS][0] << shape.SCALE_BITS)
            assert sample.final_lead == sample.lead + gain / 4**shape.SCALE_BITS
        position.push(max(values, key=values.get))


@pytest.mark.slow
def test_a_processor_without_vector_instructions_plays_the_same_games():
    command = ("simulate", "all-fives", "--players", "expert,expert", "--games", 300)
    plain, _ = finish(start(*command, "--json", NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES=""))
    assert without_time(plain) == without_time(json_of(*command))


@pytest.mark.parametrize("game", GAME_NAMES)
def test_its_games_change_only_with_its_version_or_its_networks(game):
    found = {}
    for players in (["expert"] * 2, ["expert"] * 3, ["expert:budget=8", "expert"]):
        scores = dominolab.simulate(game, players=players, games=20, seed=1).filter(like="score_").to_numpy()
        found[",".join(players)] = hashlib.sha256(str(scores.tolist()).encode()).hexdigest()[:12]
    identity = question(game).player("expert").identity()
    key = f"{game}, rules {GAMES[game].version}, player {identity['version']}, networks {identity['network_hash']}"
    remedy = "raise Learned.version, or search's if only the games with a budget differ"
    assert found == GOLDEN.get(key), f"If meant, {remedy}, and add: {json.dumps({key: found})}"


@pytest.mark.slow
def test_it_learns_from_scratch_and_gives_one_file_for_any_jobs():
    found = json_of(*PRACTICE, "--jobs", 1, "--out", "one.npz")
    json_of(*PRACTICE, "--jobs", 3, "--out", "three.npz")
    assert Path("one.npz").read_bytes() == Path("three.npz").read_bytes()
    curve = found["tables"]["curve"]
    assert (curve[0]["games"], curve[-1]["games"]) == (0, 6000)
    assert curve[-1]["win_share_low"] > curve[0]["win_share_high"]
    assert found["against_start"]["high"] < 0.5 and "weaker than the shipped network" in found["sentences"][1]
    assert json_of("simulate", "all-fives", "--players", "one.npz,random")["seats"][0]["win_share"]["low"] > 0.7


def test_it_practises_under_a_custom_rule_and_its_file_says_so(monkeypatch):
    monkeypatch.setattr(network, "CONFIRMING_GAMES", (0, 20, 20))
    threes, practice = f"{EXAMPLES}/custom/all_fives.py:threes", (*PRACTICE[:-1], 50)
    json_of(*practice, "--out", "plain.npz")
    json_of(*practice, "--with", threes, "--out", "threes.npz")
    networks = [read_network(GAMES["all-fives"], Path(name)) for name in ("plain.npz", "threes.npz")]
    assert networks[0].checksum != networks[1].checksum
    for custom, expected in (([], [True, False]), (find_rules([threes]), [False, True])):
        with_a_handicap = Question.of(
            GAMES["all-fives"], None, "standard", {"start_points": [5, 0]}, 1, 0, custom=custom
        )
        assert [has_learned(each, with_a_handicap.setup().configured) for each in networks] == expected


@pytest.mark.slow
def test_a_stopped_run_goes_on_to_the_same_file(monkeypatch):
    whole, rounds, play_round = json_of(*PRACTICE, "--out", "whole.npz"), [], Trainer.play_round

    def stopping_once(trainer, threads, jobs):
        rounds.append(trainer.rounds_done)
        if len(rounds) == 4:
            raise RuntimeError("stopped")
        play_round(trainer, threads, jobs)

    monkeypatch.setattr(checkpoint, "SECONDS_BETWEEN", 0)
    monkeypatch.setattr(Trainer, "play_round", stopping_once)
    with pytest.raises(RuntimeError, match="stopped"):
        json_of(*PRACTICE, "--out", "cut.npz")
    assert "unfinished run with other options" in refusal(*PRACTICE, "--seed", 1, "--out", "cut.npz")
    assert json_of(*PRACTICE, "--out", "cut.npz")["tables"] == whole["tables"]
    assert rounds == [0, 1, 2, 3, *range(3, 12)]
    assert Path("cut.npz").read_bytes() == Path("whole.npz").read_bytes()
    assert not Path("cut.npz.unfinished").exists()


def test_learn_replaces_no_file_of_the_users():
    np.savez("data.npz", measurements=[1, 2, 3])
    Path("start.npz").write_bytes(shipped("all-fives").read_bytes())
    Path("other.npz").write_bytes(shipped("trominii").read_bytes())
    Path("new.npz.unfinished").write_text("notes")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    for name in ("data.npz", "other.npz", "new.npz"):
        assert "is in the way" in refusal("learn", "all-fives", "--out", name)
    assert "also write it" in refusal("learn", "all-fives", "--start", "start.npz", "--out", "start.npz", "--force")
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_damaged_or_foreign_file_is_refused():
    def message(content):
        Path("mine.npz").write_bytes(content)
        return refusal("simulate", "all-fives", "--players", "mine.npz,greedy")

    sound = shipped("all-fives").read_bytes()
    about, (rows, heads) = unpacked(sound, "rows", "heads")
    for content in (b"", sound[:-100], sound[:9000] + bytes(64) + sound[9064:]):
        assert "is damaged" in message(content)
    assert "is damaged" in message(packed(about, {"rows": rows + 1, "heads": heads}, compress=False))
    assert "has format 2" in message(packed(about | {"format": 2}, {"rows": rows, "heads": heads}, compress=False))
    assert "for 'trominii', not for all-fives" in message(shipped("trominii").read_bytes())
    wider = about | {"layers": {"units": 256, "hidden": 32, "heads": 8}}
    assert "has 256 units" in message(packed(wider, {"rows": rows, "heads": heads}, compress=False))
    with zipfile.ZipFile(shipped("all-fives")) as archive:
        text = np.load(archive.open("about.npy"))
    np.savez("pickled.npz", about=text, rows=np.array([print], object), heads=heads)
    assert "is damaged" in message(Path("pickled.npz").read_bytes())


def test_a_network_from_before_some_inputs_were_appended_plays_and_learns():
    whole = read_network(GAMES["all-fives"], shipped("all-fives"))
    zeroed = whole.rows.copy()
    zeroed[-50:] = 0
    Path("short.npz").write_bytes(replace(whole, rows=whole.rows[:-50]).as_bytes())
    Path("zeroed.npz").write_bytes(replace(whole, rows=zeroed).as_bytes())
    short, padded = (
        dominolab.simulate("all-fives", players=[name] * 2, games=50) for name in ("short.npz", "zeroed.npz")
    )
    assert short.equals(padded)
    start = read_network(GAMES["all-fives"], Path("short.npz"))
    assert (Trainer(question("all-fives").setup().configured, start, 1, seed=0).weights().rows == zeroed).all()
    assert unpacked(start.as_bytes())[0]["layers"] == {"units": 128, "hidden": 32, "heads": 8}


def test_the_shipped_networks_stay_small():
    assert sum(path.stat().st_size for path in (ROOT / "strategies").rglob("*.npz")) < 12e6


def test_late_in_all_fives_it_makes_a_best_move():
    from dominolab.strategies.search.solver import Solver

    asked = question("all-fives", "expert,expert")
    configured, choices = asked.setup().configured, 0
    expert, solver = asked.players[0].decider(configured), Solver(configured)
    for deal in range(150):
        position = Position.dealt(configured, 3, deal)
        while not position.is_over:
            move = expert.choose(position.view)
            if position.nothing_hidden() and sum(position.view.held) <= 6:
                results = solver.solve([position], 10**7)
                assert results[move] == max(results.values())
                choices += len(set(results.values())) > 1
            position.advance(move)
    assert choices > 200


@pytest.mark.parametrize("bias", [-31, 31])
def test_learning_pulls_a_sum_back_before_it_can_overflow(bias):
    configured = question("all-fives").setup().configured
    weights = read_network(configured.game, shipped("all-fives"))
    weights.rows[:, 0], weights.heads[:, 0] = 0, 0  # the first unit has no say, so no error reaches it
    weights.rows[BIAS, 0] = bias << shape.SCALE_BITS
    trainer = Trainer(configured, weights, 3000, seed=0)
    with ThreadPoolExecutor(1) as threads:
        while trainer.games_played < trainer.games:
            trainer.play_round(threads, 1)
    assert -np.sign(bias) * (trainer.weights().rows[:, 0] - weights.rows[:, 0]).sum() > 5 << shape.SCALE_BITS


def test_only_inputs_one_level_apart_are_neighbours():
    numbering = Numbering()
    numbering.block(2)
    first = numbering.block(2, Levels(3))
    assert (numbering.neighbours() - first).tolist() == [[0, 1], [1, 2], [3, 4], [4, 5]]
