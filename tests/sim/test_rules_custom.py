"""Custom rules on the compiled core against their plain versions, under settings chosen by Hypothesis."""

from collections import Counter
from importlib import import_module

import pytest
from drawing import RULES, SEEDS, rules_for, settings_for
from hypothesis import given, reject
from hypothesis import strategies as st
from rigging import dealt, examples

import dominolab
from dominolab.register import GAMES
from dominolab.strategies.custom.rules import find_rules
from dominolab.strategies.names import built_in

EVERY_RULE = [pytest.param(game, rule, id=rule.rpartition(":")[2]) for game in RULES for rule in RULES[game]]
EVERY_PLAYER = [(game, player) for game in GAMES for player in built_in(GAMES[game])]
EXAMPLES_OF = {"euronimoes": 3, "trominii": 4, "all-fives": 25}


def check(game, players, **options):
    """Play a game, and have the reference check each move, each score and how often each rule took effect."""
    options["players"] = [f"{name}:budget=6" if name == "search" else name for name in players]
    (record,) = dominolab.replay(game, **options)
    greedy_seats = [seat for seat, name in enumerate(players) if name == "greedy"]
    ended = import_module(f"reference.{game.replace('-', '_')}").check_record(record, greedy_seats)
    (row,) = dominolab.simulate(game, games=1, jobs=1, **options).to_dict("records")
    assert {name: row[f"rule_{name}_effects"] for name in ended.custom.effects} == ended.custom.effects
    return ended.custom.effects


def check_drawn(data, game, player, rule):
    seats = data.draw(st.integers(2, 4))
    settings, (custom, parameters) = data.draw(settings_for(game, seats)), data.draw(rules_for(game, rule))
    others = data.draw(st.lists(st.sampled_from(list(built_in(GAMES[game]))), min_size=seats - 1, max_size=seats - 1))
    try:
        GAMES[game].resolve(GAMES[game].load_rules(changes=settings), seats)
    except dominolab.InputError:
        reject()
    check(game, [player, *others], settings=settings | parameters, custom=custom, seed=data.draw(SEEDS))


@pytest.mark.parametrize(("game", "rule"), EVERY_RULE)
def test_each_rule_takes_effect_as_its_plain_version_does(game, rule):
    eventful = {"trominii": {"table": 3, "max_number": 3, "wilds": 12}, "all-fives": {"target": 100}}
    settings = {"long_runs.length": 3} if "long_runs" in rule else eventful.get(game, {})
    effects = [check(game, ["greedy", "greedy"], custom=[rule], settings=settings, seed=seed) for seed in range(3)]
    assert sum(count for each in effects for count in each.values()) > 0


@pytest.mark.slow
@pytest.mark.parametrize(("game", "rule"), EVERY_RULE)
def test_each_rule_agrees_under_any_settings(game, rule):
    @examples(EXAMPLES_OF[game])
    @given(st.data())
    def agrees(data):
        check_drawn(data, game, "greedy", rule)

    agrees()


@pytest.mark.parametrize(("game", "player"), EVERY_PLAYER)
def test_every_player_keeps_to_all_the_rules_at_once(game, player):
    check(game, [player, f"{player}:noise=0.3"] if player != "search" else [player] * 2, custom=list(RULES[game]))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "name", "sought", "games"),
    [
        ("euronimoes", "run_bonus", 20, 20),
        ("trominii", "full_circle", 200, 150),
        ("all-fives", "paid_to_wait", 50, 20),
    ],
)
@pytest.mark.parametrize("player", ["tuned", "expert", "expert:budget=8"])
def test_players_seek_a_rules_bonus_and_shun_its_penalty(game, name, sought, games, player):
    def times_earned(points):
        custom = [rule for rule in RULES[game] if rule.endswith(name)]
        options = {"players": [player, "greedy"], "custom": custom, "settings": {f"{name}.points": points}}
        return GAMES[game].direction * dominolab.simulate(game, games=games, **options)[f"rule_{name}_0"].sum() / points

    assert times_earned(sought) > 1.3 * times_earned(-sought)


def test_a_move_that_is_struck_out_is_refused_unless_all_are():
    custom, kinds_of_hand = (
        find_rules([rule for rule in RULES["all-fives"] if rule.endswith("doubles_first")]),
        Counter(),
    )
    for index in range(20):
        position = dealt("all-fives", index=index, custom=custom, opening="any_tile", hand_size=3)
        usual = {move: position.describe(move)["tile"] for move in position.moves(under_custom_rules=False)}
        has_double = any(low == high for low, high in usual.values())
        for move, (low, high) in usual.items():
            assert position.copy().advance(move) == (low == high or not has_double)
        kinds_of_hand[has_double] += 1
    assert len(kinds_of_hand) == 2
