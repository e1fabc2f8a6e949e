"""What every game and every strategy must do."""

import random
from dataclasses import dataclass, replace
from importlib import import_module

import numpy as np
import pytest
from drawing import RULES
from rigging import dealt, lay_out_again, tried
from support import GAME_NAMES, example_strategy, question

import dominolab
from dominolab.analyses.runs import records
from dominolab.register import GAMES
from dominolab.sim.core.interventions import InterventionKind
from dominolab.sim.core.player_pointers import CompiledPlayer
from dominolab.sim.core.streams import Stream
from dominolab.sim.native.jit import kernel
from dominolab.sim.running import runner
from dominolab.sim.running.engine import Engine
from dominolab.strategies.custom.rules import find_rules
from dominolab.strategies.names import built_in, find_player
from dominolab.strategies.player import Player


def strategies(game):
    names = [name for name in built_in(GAMES[game]) if name != "search"]
    return [*names, "search:budget=12", "tuned:noise=0.3", "example"]


EVERY_PAIR = [(game, name) for game in GAME_NAMES for name in strategies(game)]
UNUSUAL_RULES = {
    "euronimoes": [
        (3, {"market_prices": [2, 9, -9], "start_chips": [0, 1, 2], "ending": "at_once", "hand_size": 1}),
        (4, {"max_pip": 9, "hand_size": 6, "ending": "play_out", "market_prices": [0] * 8, "level_points": 5}),
        (2, {"max_pip": 3, "sets": 2, "max_chips": 0, "start_chips": 0, "bomb_points": 20}),
    ],
    "trominii": [
        (6, {"table": 3, "rack_size": 2}),
        (3, {"max_number": 7, "wilds": 12, "rack_size": 8}),
        (2, {"pieces": [[9, "W", 0], [9, 9, 9], [0, 9, 9]] * 8, "table": 4}),
    ],
    "all-fives": [
        (4, {"teams": True, "target": 60, "drawing": "until_playable"}),
        (3, {"max_pip": 9, "opening": "any_tile", "drawing": "none", "hand_size": 12, "multiple": 3}),
        (2, {"hand_size": 1, "spinner": False, "max_pip": 3}),
    ],
}


def named(game, name):
    return example_strategy(game) if name == "example" else name


@pytest.mark.parametrize(("game", "name"), EVERY_PAIR)
def test_games_follow_the_rules_and_replays_equal_the_run(game, name):
    reference = import_module(f"reference.{game.replace('-', '_')}")
    for seats, settings in [(2, {}), *UNUSUAL_RULES[game]]:
        players = ([named(game, name), "greedy"] * 3)[:seats]
        options = {"players": players, "seed": 5, "settings": settings}
        run = dominolab.simulate(game, games=7, jobs=2, **options)
        assert np.allclose(run.filter(like="win_share_").sum(axis=1), 1)
        # Replayed alone, these games meet a fresh state where the run had a used one.
        for record in dominolab.replay(game, index=5, count=2, **options):
            reference.check_record(record, [seat for seat in range(seats) if players[seat] == "greedy"])
            row = run.iloc[record["index"]]
            assert record["scores"] == [row[f"score_{seat}"] for seat in range(seats)]
            assert record["winners"] == [seat for seat in range(seats) if row[f"win_share_{seat}"]]
            assert len(record["turns"]) == row["turns"]


@pytest.mark.parametrize(("game", "name"), EVERY_PAIR)
def test_results_do_not_depend_on_workers_or_chunks(game, name, monkeypatch):
    options = {"players": [named(game, name)] * 2, "games": 24, "seed": 9}
    whole = dominolab.simulate(game, jobs=1, **options)
    monkeypatch.setattr(runner, "MAX_CHUNK_VALUES", 1)
    assert dominolab.simulate(game, jobs=3, **options).equals(whole)
    assert not dominolab.simulate(game, **options | {"seed": 10}).equals(whole)


def twins(name, index, players=2, custom=()):
    """Two games in which seat 0 is to move and has seen the same, though the tiles hidden from it lie differently."""
    chance, free = random.Random(index), GAMES[name].free_opening
    real, twin = (dealt(name, players, 3, index, custom=custom, **free) for _ in range(2))
    moves, seen, turns = [], set(), index % 7 * players
    while not real.is_over:
        deal = real.describe_deal()
        seen |= set(map(tuple, deal["hands"][0] + deal.get("market", [])))
        if real.turn >= turns and real.seat == 0:
            break
        moves.append(chance.choice(real.moves()[-3:]))  # the last of All Fives' is the draw
        words = real.describe(moves[-1])
        seen |= {tuple(sorted(words.get("tile", []))), tuple(words.get("piece") or [])}
        real.push(moves[-1])
    notation, rules = GAMES[name].notation, real.configured.rules
    hidden = [notation.tile_number(rules, tile) for tile in GAMES[name].tiles(rules) if tile not in seen]
    places = np.flatnonzero(np.isin(twin.state.deck[: sum(GAMES[name].copies(rules))], hidden))
    twin.state.deck[places] = twin.state.deck[chance.sample(list(places), len(places))]
    lay_out_again(name, twin)
    follows = all(tried(twin, move) for move in moves)  # else an opponent could no longer have passed
    differs = follows and twin.describe_deal()["hands"] != real.describe_deal()["hands"]
    return [(real, twin)] if differs and not real.is_over and not twin.is_over else []


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("name", GAME_NAMES)
def test_shuffling_the_hidden_tiles_changes_nothing_in_the_view(name, players):
    pairs = [pair for index in range(60) for pair in twins(name, index, players)]
    assert len(pairs) >= 20
    for real, twin in pairs:
        assert real.view.tobytes() == twin.view.tobytes()
    if name == "all-fives":  # this statistic would tell whether an opponent who drew could have played
        place = pairs[0][0].configured.counts["chosen_draws"]
        assert any(real.state.counts[place] != twin.state.counts[place] for real, twin in pairs)


@pytest.mark.parametrize(("name", "strategy"), EVERY_PAIR)
def test_shuffling_the_hidden_tiles_changes_no_decision(name, strategy):
    pairs = [pair for index in range(14) for pair in twins(name, index)]
    decider = find_player(GAMES[name], named(name, strategy)).decider(pairs[0][0].configured)
    assert len(pairs) >= 6
    for real, twin in pairs:
        assert decider.choose(real.view) == decider.choose(twin.view)


@pytest.mark.parametrize("name", GAME_NAMES)
def test_custom_rules_show_no_hidden_tile_to_a_player(name):
    """Looking ahead asks the rules about other seats' moves and hands, which must be the made-up ones."""
    pairs = [pair for index in range(30) for pair in twins(name, index, custom=find_rules(list(RULES[name])))]
    assert len(pairs) >= 6
    for strategy in ("greedy", "search:budget=12", "expert"):
        decider = find_player(GAMES[name], strategy).decider(pairs[0][0].configured)
        for real, twin in pairs:
            assert real.view.tobytes() == twin.view.tobytes()
            assert decider.choose(real.view) == decider.choose(twin.view)


def test_an_intervention_that_a_game_does_not_declare_is_refused():
    with pytest.raises(dominolab.InputError, match="Trominii has no intervention 'give_chips'"):
        question("trominii").intervening(InterventionKind.GIVE_CHIPS, amount=1)


@dataclass(frozen=True, kw_only=True)
class Cheat(Player):
    def decider(self, configured):
        return CompiledPlayer.decider(make_illegal_move, configured.game.compiled.view, Stream.new())


@kernel
def make_illegal_move(view, own, stream):
    return 255


@pytest.mark.parametrize("game", GAME_NAMES)
def test_an_illegal_move_is_an_error_that_names_the_strategy(game):
    setup = question(game).setup()
    with pytest.raises(dominolab.InputError, match=r"'rogue' failed \(seat 1, game 0, turn 2\).*illegal move"):
        Engine(replace(setup, players=(setup.players[0], Cheat(name="rogue", game=GAMES[game]))), 0).play(0, 1)


def deal_of(record):
    return str([[each["hands"], each["pile"], each.get("market")] for each in record.get("rounds", [record])[:2]])


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_strategy_that_wastes_random_numbers_changes_no_deal(game):
    settings = {"target": 200} if game == "all-fives" else {}
    thrifty, wasteful = (
        records(question(game, players, **settings), range(5))
        for players in ("greedy,greedy", "search:budget=9,random:noise=0.5")
    )
    assert list(map(deal_of, thrifty)) == list(map(deal_of, wasteful))
    assert [record["turns"] for record in thrifty] != [record["turns"] for record in wasteful]


@pytest.mark.parametrize("name", GAME_NAMES)
def test_no_deal_repeats_across_indices_or_neighbouring_seeds(name):
    seeds = [0, 1, 2, 2**32, 2**53, 2**53 + 1, 2**63, 2**64 - 2, 2**64 - 1]
    indices = [*range(40), 4096, 2**16, 2**32, 2**32 + 1]
    decks = {dealt(name, 2, seed, index).state.deck.tobytes() for seed in seeds for index in indices}
    assert len(decks) == len(seeds) * len(indices)


@pytest.mark.parametrize("seed", [0, 2**53 + 1, 2**64 - 1])
def test_extreme_seeds_are_kept_whole(seed):
    run = dominolab.simulate("euronimoes", games=20, seed=str(seed))
    assert run.attrs["seed"] == seed
    assert not run.equals(dominolab.simulate("euronimoes", games=20, seed=seed ^ 1))


def test_every_tile_is_as_likely_in_every_place():
    decks = np.array([dealt("all-fives", index=index, max_pip=3, hand_size=2).state.deck[:10] for index in range(3000)])
    counts = np.array([(decks == tile).sum(axis=0) for tile in range(10)])
    assert ((counts - 300) ** 2 / 300).sum() < 150  # chi-squared with 81 degrees of freedom, well past its 99.99%


def test_chips_are_conserved_and_the_parts_add_up_to_the_score():
    prices, cap = [-2, 0, 1, 2], 3
    settings = {"market_prices": prices, "max_chips": cap, "chip_points": 2}
    run = dominolab.simulate("euronimoes", players="random,tuned,greedy", games=500, settings=settings)
    income = 3 * 2 + run["blind_draws"] - sum(price * run[f"slot_{slot}_taken"] for slot, price in enumerate(prices))
    held = -sum(run[f"chips_{seat}"] for seat in range(3)) / 2
    assert (income == held + run.filter(like="chips_lost_").sum(axis=1)).all()
    for seat in range(3):
        assert (
            sum(run[f"{part}_{seat}"] for part in ("runs", "bombs", "levels", "chips")) == run[f"score_{seat}"]
        ).all()


@pytest.mark.parametrize("game", GAME_NAMES)
def test_half_time_figures_agree_with_the_records(game):
    run, direction = dominolab.simulate(game, games=30, players="random,greedy,random"), GAMES[game].direction
    for record in dominolab.replay(game, count=30, players="random,greedy,random"):
        played = len(record["turns"]) // 6 * 3
        standings = [direction * score for score in record["turns"][played - 1]["scores"]]
        row, (second, first) = run.iloc[record["index"]], sorted(standings)[-2:]
        assert row["half_time_lead"] == first - second
        assert row["comeback"] == first - max(standings[seat] for seat in record["winners"])
        assert row["tie"] == (record["scores"].count(direction * max(direction * s for s in record["scores"])) > 1)
