"""Verdicts and sentences against known answers: what is said must be true of the numbers beside it."""

import math
from dataclasses import replace

import numpy as np
import pytest
from support import covers, question

import dominolab
from dominolab.analyses.cast import Cast
from dominolab.analyses.findings import SHARE, Holds, rounded, show
from dominolab.analyses.lab import Lab
from dominolab.analyses.rule_lab.profiles import measure
from dominolab.analyses.stats.estimates import Estimate, Mean
from dominolab.analyses.stats.series import games_to_show
from dominolab.analyses.stats.verdicts import WINS, Measurement
from dominolab.analyses.studies import blank_opening, first_player, restricted_play
from dominolab.analyses.studies.catalogue import run_study
from dominolab.analyses.studies.first_player import FAIRNESS
from dominolab.analyses.studies.headlines import holds
from dominolab.sim.running.engine import Engine
from dominolab.sim.running.runner import Runner

ONE_TILE = {"hand_size": 1, "opening": "any_tile", "multiple": 0, "rounding": 1}  # the first player goes out at once


def share(value, error, seed=0):
    errors = np.random.default_rng(seed).choice([-1.0, 1.0], 1000) * error / math.sqrt(1000)
    return Measurement(Mean(value, errors), 1000, WINS, 0.5)


def said(finding):
    return " ".join(finding.sentences)


def led_by_tuned(name, game, games, **settings):
    """A study with its checks at weaker levels, as for a stored run that names tuned. expert would be slow."""
    asked = question(game, "tuned,tuned", games, **settings)
    return run_study(Lab(Runner(2)), name, Cast.of(asked, named=False))


@pytest.mark.parametrize(
    ("value", "error", "verdict"),
    [
        (0.5052, 0.001, "about fair"),
        (0.5052, 0.004, "about fair"),
        (0.5052, 0.03, "not known at this size"),
        (0.53, 0.003, "slight advantage"),
        (0.42, 0.003, "large disadvantage"),
        (0.56, 0.025, "advantage"),
        (0.56, 0.018, "advantage"),
        (0.545, 0.005, "advantage"),
    ],
)
def test_a_verdict_has_a_size(value, error, verdict):
    assert FAIRNESS(share(value, error).verdict) == verdict


@pytest.mark.parametrize(
    ("value", "error", "expected"),
    [
        (0.575, 0.003, Holds.YES),
        (0.55, 0.05, Holds.UNKNOWN),
        (0.53, 0.003, Holds.IN_DIRECTION),
        (0.5, 0.003, Holds.NO),
        (0.45, 0.003, Holds.NO),
        (0.52, 0.015, Holds.IN_DIRECTION),
        (0.48, 0.015, Holds.NO),
    ],
)
def test_two_results_disagree_only_if_their_difference_is_clear(value, error, expected):
    assert holds(share(0.58, 0.003), share(value, error, seed=1), 3) == expected


@pytest.mark.parametrize("noise", [-1e-15, 0, 1e-15])
def test_a_sentence_and_a_table_round_a_half_alike(noise):
    for value, written in ((0.515, "52%"), (0.485, "48%"), (0.545, "54%"), (0.455, "46%")):
        assert rounded(value + noise, SHARE) == show(Estimate(value, 0.4, 0.6), SHARE, interval=False) == written


def test_a_part_of_the_margin_stays_between_none_and_all():
    low, high = (replace(share(value, 0.01), is_part=True).estimate for value in (-0.009, 0.998))
    assert (low.mean, low.low, high.mean, high.high) == (0, 0, 0.998, 1) and low.high > 0 and high.low < 0.998


@pytest.mark.parametrize(
    ("study", "table"), [(first_player, "causes"), (blank_opening, "openings"), (restricted_play, "restrictions")]
)
def test_the_verdicts_of_a_table_allow_for_its_rows(study, table, lab, monkeypatch):
    allowed_for, verdict = [], Measurement.verdict.fget
    monkeypatch.setattr(Measurement, "verdict", property(lambda it: allowed_for.append(it) or verdict(it)))
    rows = study.study(lab, Cast.of(question("euronimoes"), named=True)).finding.tables[table]
    figures = rows["lead_change" if study is blank_opening else "side_share_change"]
    judged = [it.comparisons for it in allowed_for if it.estimate.mean in set(figures)]
    assert len(judged) >= len(rows) > 1 and min(judged) >= len(rows)


def test_a_match_is_not_called_a_game():
    found = dominolab.study("first-player", "all-fives", players="greedy,greedy", games=40, rules="classic")
    assert "of matches" in found.sentences[0] and "of matches" in found.cards[0].caption


def test_results_on_either_side_of_a_threshold_do_not_disagree():
    assert holds(share(0.519, 0.003), share(0.521, 0.003, seed=1), 3) == Holds.YES


@pytest.fixture(scope="module")
def seats():
    return led_by_tuned("first-player", "euronimoes", 4000)


def test_one_number_has_one_verdict_and_the_largest_imbalance_is_named(seats):
    by_seat = seats.tables["seats"].set_index(["players", "seat"])
    lead = seats.tables["by_skill"].iloc[-1]
    assert lead["value"] == by_seat["win_share"][2, 0] == seats.headline.mean
    assert lead["verdict"] == by_seat["verdict"][2, 0]
    assert lead["verdict"] in seats.sentences[0] and lead["verdict"] in seats.cards[0].verdict.lower()
    assert by_seat["verdict"][3, 2] == "large disadvantage"
    assert f"the third player has a large disadvantage: it wins {by_seat['win_share'][3, 2]:.0%}" in said(seats)


def test_the_ending_is_a_cause_of_its_own_with_three_players(seats):
    causes = seats.tables["causes"].query("players == 3").set_index("cause")["share_change"]
    assert causes["moving first"] == pytest.approx(0.04, abs=0.02)
    assert causes["the rule that finishes the round"] == pytest.approx(0.08, abs=0.02)
    assert "going first" not in said(seats).lower() + seats.title.lower()


def test_a_finding_that_rests_on_a_reading_says_so_wherever_it_appears(seats):
    at_once = dominolab.simulate("euronimoes", players="tuned,tuned,tuned", games=3000, settings={"ending": "at_once"})
    options = {"players": "tuned,tuned,tuned", "games": 3000}
    found = dominolab.study("first-player", "euronimoes", **options)
    flipped = f"If the game ends at once, the third of three players wins {at_once['win_share_2'].mean():.0%}"
    assert flipped in said(found) and "The verdict rests on our reading" in said(found)
    assert [check.holds for check in found.cards[0].checks] == [Holds.NO]
    assert any("the game ends at once" in check.text for check in seats.cards[1].checks)


def test_a_card_says_when_only_some_of_its_figures_differ():
    found = led_by_tuned("restricted-play", "euronimoes", 300)
    levels = found.tables["others_by_skill"].set_index(["measure", "players"])["holds"]
    assert levels["Wins from being free to stack", "random"] != "no"
    assert found.cards[0].checks[0].text.startswith("In part, the verdict differs for random")


def test_readings_are_played_for_every_table_size_and_study():
    found = dominolab.study("readings", "euronimoes", players="greedy,greedy", games=1000)
    rows = found.tables["readings"].set_index(["measure", "reading"])
    run = dominolab.simulate("euronimoes", players=["greedy"] * 3, games=1000, settings={"ending": "at_once"})
    third = rows.loc["Wins of the third of three players", "the game ends at once"]
    assert (third["value"], third["holds"]) == (pytest.approx(run["win_share_2"].mean()), "no")
    # With two players, the round is always finished when the last tile is taken.
    assert rows.loc["Wins of the first of two players", "the game ends at once"]["holds"] != "no"
    assert "Points that a chip is worth, with four players" in rows.index
    assert found.sentences[0].startswith("Another reading changes the verdict on the seats")


def test_few_deals_at_one_level_do_not_make_a_verdict_depend_on_skill():
    found = led_by_tuned("first-player", "trominii", 200)
    assert "depends on skill" not in said(found) and "too few deals" in found.details["skill"]


def test_expert_gives_the_headline_and_what_tuned_played_is_labelled():
    found = dominolab.study("tile-value", "all-fives", games=100)
    levels = found.tables["by_skill"].set_index("players")["value"]
    assert list(levels.index) == ["random", "greedy", "tuned", "expert"]
    assert found.headline.mean == levels["expert"] != levels["tuned"]
    assert found.sentences[0].startswith("With two expert players") and "played by tuned" in found.sentences[1]
    assert "ith tuned players" in found.sentences[-1] and set(found.tables["by_reading"]["played_by"]) == {"tuned"}


def test_every_level_of_skill_judges_a_chip_against_its_face_value():
    settings = {"market_prices": [0, 0, 0], "pile_chips": 0, "max_chips": 20, "chip_points": 2}
    found = led_by_tuned("chip-value", "euronimoes", 200, **settings)
    levels = found.tables["by_skill"].set_index("players")
    assert set(levels["neutral"]) == {2}
    assert set(levels["verdict"][["random", "greedy"]]) == {"about its face value"}


def test_partners_are_one_side():
    options = {"players": ["greedy"] * 4, "games": 2000, "settings": {"teams": True}}
    found, run = dominolab.study("first-player", "all-fives", **options), dominolab.simulate("all-fives", **options)
    side = (run["win_share_0"] + run["win_share_2"]).mean()
    assert f"first side has an advantage: it wins {side:.0%} of games, where 50% is fair" in found.sentences[0]
    assert (found.headline.mean, found.details["side_share"].mean) == pytest.approx((side / 2, side))
    assert found.tables["causes"]["side_share_change"].sum() == pytest.approx(side - 0.5)
    tiles = dominolab.study("tile-value", "all-fives", **options).tables["tiles"]
    assert list(tiles["side_share_change"]) == pytest.approx(list(2 * tiles["share_change"]))


def test_luck_and_comebacks_are_measured_between_equals():
    found = dominolab.study("luck", "euronimoes", players="tuned,greedy", games=2000)
    equals = found.tables["equals"].set_index("players").loc["tuned"]
    run = dominolab.simulate("euronimoes", players="tuned,tuned", games=2000).query("half_time_lead > 0")
    assert equals["margin_share"] == pytest.approx(0.72, abs=0.04) and found.headline.mean < 0.1
    assert equals["overtaken_share"] == pytest.approx((run["comeback"] > 0).mean(), abs=0.015)
    assert f"goes on to lose {equals['overtaken_share']:.0%}" in said(found)
    assert f"greedy, the weaker, wins {1 - found.tables['series']['win_share'][0]:.0%} of games" in found.sentences[0]


def test_the_deals_share_comes_from_replaying_it_with_other_random_choices():
    found = dominolab.study("luck", "all-fives", players="random,random", games=20_000)
    asked = question("all-fives", "random,random")
    once, again = (Engine(replace(asked.setup(), attempt=n), 1).play(0, 20_000) for n in (0, 1))
    leads = [run["score_0"] - run["score_1"] for run in (once, again)]
    assert found.headline.mean == pytest.approx(np.corrcoef(leads)[0, 1], abs=0.03)


def test_the_deal_decides_all_of_a_game_without_choices():
    found = led_by_tuned("luck", "all-fives", 4000, **ONE_TILE)
    assert set(found.tables["equals"]["same_winner_share"]) == {1}
    assert found.cards[0].verdict == "Mostly luck"


def test_a_series_must_put_the_best_player_ahead_of_every_rival():
    def leads(games, shares):
        wins = np.random.default_rng(1).multinomial(games, shares, 100_000)
        return (wins[:, 0] > wins[:, 1:].max(axis=1)).mean()

    assert leads(games_to_show(0.5, [0.1, 0.4]), [0.5, 0.1, 0.4]) == pytest.approx(0.95, abs=0.005)
    assert games_to_show(0.4, [0.4, 0.2]) == math.inf
    found = dominolab.study("luck", "all-fives", players="tuned,random,greedy", games=4000)
    assert found.sentences[0].startswith("Between tuned and its nearest rival, greedy, it is mostly luck")
    row, others = found.tables["series"].iloc[0], found.tables["weaker"]["win_share"]
    assert leads(int(row["games_needed"]), [row["win_share"], *others * 0.999999]) == pytest.approx(0.95, abs=0.005)


def test_tune_measures_the_next_finalist_when_the_first_falls_behind():
    goals = {"space": {"hand_size": [7, 8, 9]}, "goals": {"length": ">= 18.85"}}
    found = dominolab.tune("all-fives", goals, players="greedy,greedy", games=4000, seed=5)
    assert found.details["met"] and found.details["best"] == {"hand_size": 8}
    assert list(found.tables["finalists"]["verdict"]) == ["met", "met", "too close to call"]
    assert "because it is the smallest change" in found.sentences[1]


def test_an_entrant_that_never_wins_moves_no_other_rating():
    def ratings(players, games):
        return dominolab.tournament("euronimoes", players=players, games=games).tables["ratings"].set_index("strategy")

    few, many = (ratings("random,greedy,tuned", games) for games in (100, 3000))
    assert covers(few.loc["tuned"][:3], many["rating"]["tuned"], widths=1.5)
    assert many["rating"]["tuned"] == pytest.approx(ratings("greedy,tuned", 3000)["rating"]["tuned"], abs=2)
    assert few["rating_low"]["random"] == -math.inf and few["rating_high"]["random"] > many["rating"]["random"]


def test_equal_entrants_share_the_equilibrium():
    found = dominolab.tournament("all-fives", players="greedy,greedy,random", games=500)
    assert list(found.tables["ratings"]["equilibrium_share"]) == [0.5, 0.5, 0]


def test_a_sweep_of_too_few_deals_names_that_cause():
    found = dominolab.tournament("euronimoes", players="tuned,random", games=29)
    assert set(found.tables["matchups"]["verdict"]) == {"too few deals"}
    assert found.sentences[0].startswith("tuned wins 100% against random, but there are too few deals")


def test_the_interval_of_a_change_in_the_seat_gap_covers_the_truth_near_fairness(lab):
    def gaps(games, seed):
        base = question("euronimoes", games=games, seed=seed, start_chips=[3, 0])
        variant = base.changed({"tie_break": "shared"})
        return [measure(lab, each, with_skill=False).metrics["seat_gap"] for each in (base, variant)]

    before, after = gaps(150_000, 1000)
    intervals = [new.change_from(old) for old, new in (gaps(1000, seed) for seed in range(80))]
    assert sum(low <= after.value - before.value <= high for _, low, high in intervals) >= 73


def test_the_advice_on_blanks_rests_on_two_free_choices():
    found = dominolab.study("blank-opening", "all-fives", players="tuned,tuned", games=20_000)
    gains = found.tables["openings"].set_index("opening")["lead_change"]
    assert gains["its blankest tile"] == found.headline.mean == pytest.approx(-6.5, abs=1)
    assert gains["its lowest numbered tile"] == pytest.approx(gains["its blankest tile"], abs=1)
    assert gains["a blank of its choice"] == found.details["free_choice"].mean > gains["its blankest tile"]
    assert f"loses {-gains['a blank of its choice']:.1f} points" in found.sentences[0]
    assert "losing the choice of tile has a cost of its own" in said(found)


def test_tile_values_do_not_share_the_noise_of_one_baseline():
    options = {"players": ["tuned"] * 4, "games": 1500, "rules": "classic", "settings": {"teams": True}}
    found = dominolab.study("tile-value", "all-fives", **options)
    tiles = found.tables["tiles"]
    assert tiles["lead_change"].mean() == pytest.approx(0, abs=1e-9)
    assert tiles["verdict"].str.contains("good").sum() <= 2
    assert "not known at this size" in found.sentences[0]


@pytest.mark.parametrize(
    ("game", "settings"),
    [("trominii", {"wilds": 0}), ("all-fives", {"drawing": "until_playable"}), ("euronimoes", {"max_level": 1})],
)
def test_a_mechanism_that_the_rules_forbid_is_not_measured(game, settings):
    found = dominolab.study("restricted-play", game, players="greedy,greedy", games=100, settings=settings)
    row = found.tables["restrictions"].iloc[-1]
    assert row["verdict"] == "not in these rules" and math.isnan(row["lost_share_change"])
    assert f"These rules never let a player {row['may_not']}" in said(found)
