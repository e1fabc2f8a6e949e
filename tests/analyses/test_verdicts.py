"""Verdicts and sentences against known answers: what is said must be true of the numbers beside it."""

import math

import numpy as np
import pytest
from support import covers, question

import dominolab
from dominolab.analyses.lab import Lab
from dominolab.analyses.rule_lab.profiles import Measuring, measure
from dominolab.analyses.stats.estimates import Estimate, Mean
from dominolab.analyses.stats.series import games_to_show
from dominolab.analyses.stats.units import SHARE, rounded, show
from dominolab.analyses.studies import first_player
from dominolab.analyses.studies.plan import StudyPlan
from dominolab.api.catalogue import STUDIES
from dominolab.sim.running.runner import Runner


def said(finding):
    return " ".join(finding.sentences)


def led_by_tuned(name, game, games, **settings):
    """A study with its checks at weaker levels, as for a stored run that names tuned. expert would be slow."""
    asked = question(game, "tuned,tuned", games, **settings)
    return STUDIES[name].run(Lab(Runner(2)), StudyPlan(asked, are_players_named=False))


@pytest.mark.parametrize("noise", [-1e-15, 0, 1e-15])
def test_a_sentence_and_a_table_round_a_half_alike(noise):
    for value, written in ((0.515, "52%"), (0.485, "48%"), (0.545, "54%"), (0.455, "46%")):
        assert rounded(value + noise, SHARE) == show(Estimate(value, 0.4, 0.6), SHARE, interval=False) == written


def test_a_part_of_the_margin_stays_between_none_and_all():
    errors = np.resize([1, -1], 1000) * 0.01 / math.sqrt(1000)
    low, high = (Mean(value, errors).clipped_estimate() for value in (-0.009, 0.998))
    assert (low.mean, low.low, high.mean, high.high) == (0, 0, 0.998, 1) and low.high > 0 and high.low < 0.998


def test_the_verdicts_of_a_table_allow_for_its_rows(lab):
    study = first_player.measure(lab, StudyPlan(question("euronimoes", "greedy,greedy,greedy")))
    for figure in [*study.own.wins, *(gain.wins for gain in study.causes[3].values())]:
        assert figure.joint.high - figure.joint.low > 1.15 * (figure.estimate.high - figure.estimate.low)


def test_a_match_is_not_called_a_game():
    found = dominolab.study("first-player", "all-fives", players="greedy,greedy", games=40, rules="classic")
    assert "of matches" in found.sentences[0] and "of matches" in found.card.caption


@pytest.fixture(scope="module")
def seats():
    return led_by_tuned("first-player", "euronimoes", 4000)


def test_one_number_has_one_verdict_and_the_largest_imbalance_is_named(seats):
    by_seat = seats.tables["seats"].set_index(["players", "seat"])
    lead = seats.tables["by_skill"].query("players == 'tuned'").iloc[0]
    assert lead["value"] == by_seat["win_share"][2, 0] == seats.headline.mean
    assert lead["verdict"] == by_seat["verdict"][2, 0]
    assert lead["verdict"] in seats.sentences[0] and lead["verdict"] in seats.card.verdict.lower()
    assert by_seat["verdict"][3, 2] == "large disadvantage"
    assert f"the third player has a large disadvantage: it wins {by_seat['win_share'][3, 2]:.1%}" in said(seats)


def test_the_ending_is_a_cause_of_its_own_with_three_players(seats):
    causes = seats.tables["causes"].query("players == 3").set_index("cause")["wins"]
    assert causes["the rule that finishes the round"] < -0.09
    assert causes.sum() == pytest.approx(seats.tables["seats"].query("players == 3")["win_share"].iloc[2] - 1 / 3)


def test_a_finding_that_rests_on_a_reading_says_so_wherever_it_appears(seats):
    at_once = dominolab.simulate("euronimoes", players="tuned,tuned,tuned", games=1000, settings={"ending": "at_once"})
    assert f"If the game ends at once, the third of three players wins {at_once['win_share_2'].mean():.1%}" in said(
        seats
    )
    assert "The answer rests on our reading" in said(seats) and seats.details["readings"].startswith("differs")
    assert not seats.card.checks[-1].holds and "the game ends at once" in seats.card.checks[-1].text


def test_readings_are_played_for_every_table_size_and_main_question():
    found = dominolab.study("readings", "euronimoes", players="greedy,greedy", games=6000)
    rows = found.tables["by_reading"].set_index(["measure", "reading"])
    run = dominolab.simulate("euronimoes", players=["greedy"] * 3, games=1500, settings={"ending": "at_once"})
    third = rows.loc["Wins of the third of three players", "the game ends at once"]
    assert (third["value"], third["holds"]) == (pytest.approx(run["win_share_2"].mean()), "no")
    # With two players, the round is always finished when the last tile is taken.
    assert rows.loc["Wins of the first of two players", "the game ends at once"]["holds"] != "no"
    assert (
        "Points that a chip is worth" in rows.index and "Wins of the third of three players" in found.details["changed"]
    )
    assert "another reading changes the answer on the seats" in found.sentences[0]


def test_few_deals_do_not_make_a_verdict_depend_on_skill():
    found = led_by_tuned("first-player", "trominii", 100)
    assert "casual" not in said(found) and found.details["skill"] == "not known yet"


def test_tuned_has_no_part_in_what_the_tiles_are_worth():
    by_default, by_name = (
        dominolab.study("tile-value", "all-fives", games=100, players=it) for it in (None, "expert,expert")
    )
    assert by_default.details["tiles"] == by_name.details["tiles"] and by_default.headline == by_name.headline
    assert "tuned" not in said(by_default) + by_default.method


def test_unlike_players_get_no_verdict_on_the_seats():
    found = dominolab.study("first-player", "all-fives", players="greedy,random", games=500)
    assert not found.details["is_known"] and found.card is None and "advantage" not in said(found)


def test_every_level_of_skill_judges_a_chip_against_its_face_value():
    settings = {"market_prices": [0, 0, 0], "pile_chips": 0, "max_chips": 20, "chip_points": 2}
    found = led_by_tuned("chip-value", "euronimoes", 200, **settings)
    levels = found.tables["by_skill"].set_index("players")
    assert set(levels["verdict"][["random", "greedy"]]) == {"about its face value"}


def test_partners_are_one_side():
    options = {"players": ["greedy"] * 4, "games": 2000, "settings": {"teams": True}}
    found, run = dominolab.study("first-player", "all-fives", **options), dominolab.simulate("all-fives", **options)
    side = (run["win_share_0"] + run["win_share_2"]).mean()
    assert f"first side has an advantage: it wins {side:.1%} of games, where 50% is fair" in found.sentences[0]
    assert found.headline.mean == pytest.approx(side) == found.tables["causes"]["wins"].sum() + 0.5


def test_comebacks_are_measured_between_equals():
    found = dominolab.study("luck", "euronimoes", players="tuned,greedy", games=2000)
    equals = found.tables["equals"].set_index("players").loc["tuned"]
    run = dominolab.simulate("euronimoes", players="tuned,tuned", games=2000).query("half_time_lead > 0")
    assert equals["overtaken_share"] == pytest.approx((run["comeback"] > 0).mean())
    assert f"goes on to lose {equals['overtaken_share']:.0%}" in said(found)


def test_a_series_must_put_the_best_player_ahead_of_every_rival():
    def leads(games, shares):
        wins = np.random.default_rng(1).multinomial(games, shares, 100_000)
        return (wins[:, 0] > wins[:, 1:].max(axis=1)).mean()

    assert leads(games_to_show(0.5, [0.1, 0.4]), [0.5, 0.1, 0.4]) == pytest.approx(0.95, abs=0.005)
    assert games_to_show(0.4, [0.4, 0.2]) == math.inf
    row = dominolab.study("luck", "all-fives", players="tuned,tuned,tuned", games=2000).tables["ladder"].iloc[0]
    shares = [row["win_share"], *[(1 - row["win_share"]) / 2] * 2]
    assert leads(int(row["games_needed"]), shares) == pytest.approx(0.95, abs=0.007)


def test_tune_measures_the_next_finalist_when_the_first_falls_behind():
    goals = {"space": {"hand_size": [7, 8, 9]}, "goals": {"length": ">= 18.85"}}
    found = dominolab.tune("all-fives", goals, players="greedy,greedy", games=4000, seed=5)
    assert found.details["met"] and found.details["best"] == {"hand_size": 8}
    assert list(found.tables["finalists"]["verdict"]) == ["met", "met", "too close to call"]
    assert "no finalist that clearly meets them is as small a change" in found.sentences[1]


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
    assert said(found).startswith("tuned wins 100.0% against random.") and "too few deals" in said(found)


@pytest.mark.slow
def test_the_interval_of_a_change_in_the_seat_gap_covers_the_truth_near_fairness(lab):
    def gaps(games, seed):
        base = question("euronimoes", games=games, seed=seed, start_chips=[3, 0])
        variant = base.changed({"tie_break": "shared"})
        return [measure(lab, each, Measuring(), with_skill=False).metrics["seat_gap"] for each in (base, variant)]

    before, after = gaps(150_000, 1000)
    intervals = [new.change_from(old) for old, new in (gaps(1000, seed) for seed in range(80))]
    assert sum(low <= after.value - before.value <= high for _, low, high in intervals) >= 73


def test_the_advice_on_blanks_rests_on_two_free_choices():
    found = dominolab.study("blank-opening", "all-fives", players="tuned,tuned", games=20_000)
    gains = found.tables["openings"].set_index("opening")["points"]
    assert gains["its blankest tile"] == pytest.approx(-6.5, abs=1)
    assert gains["its lowest numbered tile"] == pytest.approx(gains["its blankest tile"], abs=1)
    assert gains["a blank of its choice"] == found.details["free_choice"].mean > gains["its blankest tile"]
    assert f"loses {-100 * found.headline.mean:.1f} wins in 100" in found.sentences[0]


def test_a_rough_map_of_the_tiles_gives_no_verdict():
    options = {"players": ["tuned"] * 4, "games": 100, "rules": "classic", "settings": {"teams": True}}
    found = dominolab.study("tile-value", "all-fives", **options)
    assert found.tables["tiles"]["points"].mean() == pytest.approx(0, abs=1e-9)
    assert "not known yet" in found.sentences[0] and "use --games" in found.sentences[-1]


@pytest.mark.parametrize(
    ("game", "settings"),
    [("trominii", {"wilds": 0}), ("all-fives", {"drawing": "until_playable"}), ("euronimoes", {"max_level": 1})],
)
def test_a_mechanism_that_the_rules_forbid_is_not_measured(game, settings):
    found = dominolab.study("restricted-play", game, players="greedy,greedy", games=100, settings=settings)
    forbidden = found.question.game.bans[-1].label
    assert f"These rules never let a player {forbidden}." in found.sentences and said(found).count(forbidden) == 1
