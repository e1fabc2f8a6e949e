"""Each estimator against a known answer."""

import re
from dataclasses import replace

import pytest
from support import GAME_NAMES, covers, json_of, question, refusal

import dominolab
from dominolab.analyses.studies.branching import branch
from dominolab.analyses.studies.plan import StudyPlan
from dominolab.api.catalogue import STUDIES
from dominolab.register import GAMES
from dominolab.sim.core.interventions import InterventionKind
from dominolab.sim.records import record_games
from dominolab.sim.running.engine import Engine

GREEDY = {"players": "greedy,greedy", "games": 4000}


@pytest.mark.parametrize("game", GAME_NAMES)
def test_an_intervention_that_changes_nothing_measures_exactly_zero(game, lab):
    asked = question(game, "random,tuned", 500, **GAMES[game].free_opening)
    idle = [asked.intervening(InterventionKind.BAN, amount=0), asked.intervening(InterventionKind.DEAL_TILE, amount=-1)]
    for effect in branch(lab, asked, [(setup, asked.setup()) for setup in idle]):
        assert effect.lead().estimate() == effect.wins().estimate() == (0, 0, 0)


@pytest.mark.parametrize(("start", "worth"), [(2, 3), (20, 3), (0, 0)])
def test_a_chip_that_cannot_be_spent_is_worth_exactly_chip_points(start, worth):
    settings = {
        "market_prices": [0, 0, 0],
        "pile_chips": 0,
        "max_chips": 20,
        "start_chips": start,
        "chip_points": worth,
    }
    found = dominolab.study("chip-value", "euronimoes", players="greedy,random,greedy", games=300, settings=settings)
    assert found.headline == (worth, worth, worth)
    assert [part.mean for part in found.details["parts"].values()] == [worth, 0, 0]
    cells = found.tables["chip_map"]
    assert list(cells["points"]) == [0 if held == 20 else worth for held in cells["chips_held"]]
    assert (cells["turn"].min(), cells["turn"].max()) == (1, 18)


def test_a_chip_that_the_cap_will_take_is_worth_nothing():
    settings = {"market_prices": [-4, -4], "pile_chips": 4}
    found = dominolab.study("chip-value", "euronimoes", **GREEDY, settings=settings)
    assert [part.mean for part in found.details["parts"].values()] == [1, -1, 0]


def test_a_chip_that_buys_nothing_has_no_buying_power_whatever_the_cap_takes():
    options = ("--players", "random,random", "--games", 1000, "--set", "market_prices=0,0,0", "--set", "max_chips=5")
    result = json_of("study", "chip-value", "euronimoes", *options)
    parts = result["parts"]
    assert -0.9 < parts["lost_to_cap"]["mean"] < -0.1 and parts["buying_power"] == {"mean": 0, "low": 0, "high": 0}
    assert sum(part["mean"] for part in parts.values()) == pytest.approx(result["headline"]["mean"])


def test_the_chip_headline_equals_a_handicap():
    plain, richer = (dominolab.simulate("euronimoes", **GREEDY, settings={"start_chips": [n, 2]}) for n in (2, 3))
    gain = (richer["score_1"] - richer["score_0"]) - (plain["score_1"] - plain["score_0"])
    assert dominolab.study("chip-value", "euronimoes", **GREEDY).headline.mean == pytest.approx(gain.mean())


def test_a_planted_advantage_is_recovered_and_the_sentence_follows_it():
    fixed = {"market_prices": [0, 0], "pile_chips": 0, "max_chips": 9, "chip_points": 2}
    found = {
        chips: dominolab.study("first-player", "euronimoes", **GREEDY, settings=fixed | {"start_chips": chips})
        for chips in ("0,0", "4,0", "0,4")
    }
    leads = {chips: each.tables["seats"]["lead"][0] for chips, each in found.items()}
    assert (leads["4,0"] - leads["0,0"], leads["0,4"] - leads["0,0"]) == pytest.approx((8, -8))
    assert "the first player has a large advantage" in found["4,0"].sentences[0]
    assert "the first player has a large disadvantage" in found["0,4"].sentences[0]


def test_a_fair_game_is_called_fair():
    found = dominolab.study("first-player", "trominii", **GREEDY, settings={"pieces": [[0, 0, 0]] * 12})
    assert found.headline == (0.5, 0.5, 0.5)
    assert "the seats are about fair" in found.sentences[0]


def test_the_causes_add_up_and_the_tie_break_costs_half_the_ties():
    found, run = dominolab.study("first-player", "euronimoes", **GREEDY), dominolab.simulate("euronimoes", **GREEDY)
    causes = found.tables["causes"].set_index("cause")
    assert found.headline.mean == pytest.approx(run["win_share_0"].mean())
    assert causes["wins"].sum() == pytest.approx(found.headline.mean - 0.5)
    assert causes["wins"]["the tie-break"] == pytest.approx(-run["tie"][:1000].mean() / 2)
    assert causes["points"]["the tie-break"] == 0


@pytest.mark.parametrize("game", GAME_NAMES)
@pytest.mark.parametrize("strategy", ["random", "greedy", "tuned", "search:budget=10"])
def test_openings_are_forced_as_the_study_says(game, strategy):
    asked, eligible = question(game, [strategy, "random"], **GAMES[game].free_opening), 0
    engines = [
        Engine(asked.intervening(kind), 0) for kind in (InterventionKind.OPEN_BLANK, InterventionKind.OPEN_NUMBERED)
    ]
    cases = engines[0].play(0, 15)["case"]
    for case, *pair in zip(cases, *(record_games(engine, range(15)) for engine in engines), strict=True):
        first, hand = pair[0]["turns"][0], list(pair[0]["hands"][0])
        if "take" in first:
            hand.append(pair[0]["pile"][0] if first["take"] == "pile" else pair[0]["market"][first["take"]])
        blank, numbered = (record["turns"][0].get("tile") or record["turns"][0]["piece"] for record in pair)
        with_blanks = [(-tile.count(0), sum(tile)) for tile in hand if 0 in tile]
        if with_blanks and any(0 not in tile and "W" not in tile for tile in hand):
            assert (-blank.count(0), sum(blank)) == min(with_blanks) and case == blank.count(0)
            assert 0 not in numbered and "W" not in numbered
            eligible += 1
        else:
            assert case == 0 and pair[0] == pair[1]
    assert eligible >= 5


def test_the_free_blank_and_the_placebo_open_as_the_study_says():
    asked, not_the_blankest = question("all-fives", "random,random", opening="any_tile"), 0
    engines = [
        Engine(asked.intervening(kind, amount=1), 0)
        for kind in (InterventionKind.OPEN_BLANK, InterventionKind.OPEN_NUMBERED)
    ]
    for free, placebo in zip(*(record_games(engine, range(40)) for engine in engines), strict=True):
        blanks, others = ([sum(tile) for tile in free["hands"][0] if (0 in tile) == has] for has in (True, False))
        if blanks and others:
            assert 0 in free["turns"][0]["tile"] and 0 not in placebo["turns"][0]["tile"]
            assert sum(placebo["turns"][0]["tile"]) == min(others)
            not_the_blankest += sum(free["turns"][0]["tile"]) > min(blanks)
    assert not_the_blankest >= 5


def test_a_planted_opening_effect_is_recovered():
    # Whoever holds both pieces must play the other one later, and only the second 5-5-5 can score.
    settings = {"pieces": [[0, 0, 0], [0, 0, 0], [5, 5, 5], [5, 5, 5]], "rack_size": 2}
    found = dominolab.study("blank-opening", "trominii", **GREEDY, settings=settings)
    row = found.tables["blanks"].iloc[0]
    assert covers((row["deal_share"], row["deal_share_low"], row["deal_share_high"]), 2 / 3)
    # After 5-5-5 the opponent scores 20 along an edge. After a blank, no 5-5-5 can touch the table.
    assert found.details["free_choice"] == (20, 20, 20)
    assert "helps" in found.sentences[0]


def test_a_choice_that_never_arises_has_no_figure():
    result = json_of(
        "study", "blank-opening", "trominii", "--set", "rack_size=1", "--players", "greedy,greedy", "--games", 50
    )
    assert result["headline"] == {"mean": None, "low": None, "high": None}
    assert "no choice" in result["sentences"][0]


def test_planted_tile_values_are_recovered():
    # Each player holds one tile. The first goes out at once and scores the other's pips, so only those count.
    settings = {"hand_size": 1, "opening": "any_tile", "multiple": 0, "rounding": 1}
    found = dominolab.study("tile-value", "all-fives", players="greedy,greedy", games=50_000, settings=settings)
    for row in found.details["tiles"]:
        pips = sum(map(int, row["tile"].split("-")))
        # Half the time it is the loser's tile. Otherwise it only keeps itself out of the loser's hand.
        assert covers(row["points"], (-pips + (168 - pips) / 27) / 2)
    assert (found.details["best_tile"], found.details["worst_tile"]) == ("0-0", "6-6")


def test_the_hands_decide_all_of_a_game_without_choices():
    settings = {"hand_size": 1, "opening": "any_tile", "multiple": 0, "rounding": 1}
    found = dominolab.study("luck", "all-fives", **GREEDY, settings=settings)
    assert found.tables["equals"]["margin_share"][0] == pytest.approx(1)
    assert found.headline.mean == 0.5 and found.details["verdict"] == "skill hardly matters"


@pytest.mark.parametrize("game", ["trominii", "all-fives"])
def test_a_reshuffle_keeps_the_hands_and_changes_the_rest(game):
    asked = question(game, "random,random", **GAMES[game].free_opening)
    engines = Engine(asked.setup(), 0), Engine(asked.intervening(InterventionKind.RESHUFFLE), 0)
    for index in range(10):
        first, again = (list(engine.moves_of(index)) for engine in engines)
        assert first[0] == again[0] and first != again


def test_in_block_the_ladder_keeps_its_order_and_a_repeated_game_is_not_called_luck():
    options = {"players": ["tuned"] * 4, "games": 2000, "rules": "block", "settings": {"teams": True}}
    sentences = dominolab.study("luck", "all-fives", **options).sentences
    assert sentences[0].startswith("Between tuned and greedy"), "though greedy is no better than random here"
    assert any("the same hands give much the same game" in sentence for sentence in sentences)


def test_the_ladder_has_every_pair_with_the_stronger_first():
    found = dominolab.study("luck", "euronimoes", players="tuned,tuned", games=500)
    ladder = found.tables["ladder"]
    assert list(ladder["matchup"]) == ["tuned against greedy", "tuned against random", "greedy against random"]
    (matchup,) = dominolab.tournament("euronimoes", players="tuned,greedy", games=500).details["matchups"]
    assert found.headline == matchup["win_share"]


def test_the_handicap_undoes_a_planted_one():
    settings = {"pieces": [[0, 0, 0]] * 12, "start_points": [7, 0]}  # nobody can score
    found = dominolab.study("handicap", "trominii", **GREEDY, settings=settings)
    assert found.details["start_points"] == [0, 0] and found.details["verdict"] == "evens the seats"


def test_the_handicap_is_tested_on_fresh_deals():
    options = {"players": "greedy,greedy,greedy", "games": 5000}
    found = dominolab.study("handicap", "euronimoes", **options)
    run = dominolab.simulate("euronimoes", **options, settings={"start_points": found.details["start_points"]})
    assert found.tables["handicap"]["before"][2] < 0.25 and found.headline.mean == pytest.approx(1 / 3, abs=0.035)
    assert covers(found.headline, run["win_share_2"].mean(), 3) and found.headline.mean != run["win_share_2"].mean()


def test_a_study_plays_until_its_verdict_is_known_unless_it_is_given_a_size(lab):
    plan = StudyPlan(question("all-fives", games=200))
    fixed, grown = (STUDIES["first-player"].run(lab, replace(plan, may_grow=it)) for it in (False, True))
    assert (fixed.question.deals, fixed.details["is_known"]) == (200, False) and grown.details["is_known"]
    advised = re.search(r"--games (\d+)", " ".join(fixed.sentences))[1]
    assert STUDIES["first-player"].run(lab, plan.asking(plan.question.sized(int(advised)))).details["is_known"]


def test_precision_sizes_a_study_and_a_simulation():
    options = ("all-fives", "--players", "greedy,greedy", "--precision", "0.5%")
    for share in (
        json_of("study", "first-player", *options)["headline"],
        json_of("simulate", *options)["seats"][0]["win_share"],
    ):
        assert 0.004 < (share["high"] - share["low"]) / 2 <= 0.005
    assert "not both" in refusal("simulate", *options, "--games", 5)
    assert "not both" in refusal("study", "luck", *options, "--games", 5)


def test_expert_tries_other_readings_only_under_rules_that_need_no_practice():
    assert StudyPlan(question("trominii", "expert,expert")).tries_readings
    assert StudyPlan(question("trominii", "greedy,greedy", rack_size=4)).tries_readings
    assert not StudyPlan(question("trominii", "expert,expert", rack_size=4)).tries_readings


@pytest.mark.parametrize(("game", "ban", "column"), [("euronimoes", 4, "levels_0"), ("all-fives", 1, "chosen_draws")])
@pytest.mark.parametrize("strategy", ["random", "tuned", "search:budget=10"])
def test_a_banned_mechanism_is_not_used(game, ban, column, strategy):
    asked = question(game, [strategy, "greedy"])
    assert Engine(asked.setup(), 0).play(0, 30)[column].any()
    assert not Engine(asked.intervening(InterventionKind.BAN, amount=ban), 0).play(0, 30)[column].any()


def test_banned_takes_are_made_only_when_there_is_no_other():
    asked = question("euronimoes", "random,random")
    for record in record_games(Engine(asked.intervening(InterventionKind.BAN, amount=1), 0), range(3)):
        assert {turn["take"] for turn in record["turns"][: len(record["pile"]) : 2]} == {"pile"}
    for record in record_games(Engine(asked.intervening(InterventionKind.BAN, amount=2), 0), range(3)):
        assert "pile" not in {turn["take"] for turn in record["turns"][::2]}


def test_a_ban_on_what_a_player_never_does_costs_exactly_nothing():
    assert dominolab.study("restricted-play", "all-fives", **GREEDY).headline == (0, 0, 0)
    assert dominolab.study("restricted-play", "all-fives", players="tuned,tuned", games=4000).headline.low > 0.02


def test_a_barred_player_who_never_wins_leaves_room_for_a_rare_win(made_up, monkeypatch):
    def results(task, usual=made_up.results):
        ban = task.setup.intervention
        made_up.edge = lambda rules, seats: [-999 * (bool(ban.kind) and seat == ban.seat) for seat in range(seats)]
        played = usual(task)
        played["chosen_draws"][:] = played["turns"]
        return played

    monkeypatch.setattr(made_up, "results", results)
    found = dominolab.study("restricted-play", "all-fives", players="greedy,greedy", games=100)
    assert found.headline == pytest.approx((0.5, 0.5 - 0.038, 0.5), abs=0.001)


def test_studies_that_do_not_apply_are_refused():
    assert "no chips" in refusal("study", "chip-value", "trominii")
    assert "Did you mean 'first-player'" in refusal("study", "first-playr", "trominii")
    assert "max_chips=0" in refusal(
        "study", "chip-value", "euronimoes", "--set", "max_chips=0", "--set", "start_chips=0"
    )


@pytest.mark.parametrize("handicap", [{"start_chips": [0, 4]}, {"start_points": [3, 0]}])
def test_a_handicap_is_a_cause_of_its_own(handicap):
    even, uneven = (
        dominolab.study("first-player", "euronimoes", **GREEDY, settings=settings).tables["causes"]
        for settings in ({}, handicap)
    )
    assert uneven.set_index("cause")["wins"]["the handicap"] < -0.02
    assert uneven["wins"][0] == pytest.approx(even["wins"][0], abs=0.03)


def test_a_handicap_beyond_what_the_rules_allow_is_capped_and_tested():
    found = dominolab.study("handicap", "all-fives", players=["greedy"] * 4, settings={"target": 5}, games=2000)
    assert max(found.details["start_points"]) == 4


def test_a_handicap_in_a_match_allows_for_the_race_to_the_target():
    found = dominolab.study("handicap", "all-fives", rules="classic", players="greedy,greedy", games=20_000, seed=9)
    assert found.details["start_points"] == [0, 5] and found.details["verdict"] == "evens the seats"
