"""The statistics, against known numbers."""

import math

import numpy as np
import pytest
from scipy import stats

from dominolab.analyses.stats.estimates import Estimate, Mean, Tally, proportion
from dominolab.analyses.stats.ratings import dominance_order, elo_ratings, equilibrium
from dominolab.analyses.stats.series import games_to_show
from dominolab.analyses.stats.units import CHANGE, SHARE, SHARE_CHANGE, rounded, show


def tally_of(**columns):
    tally = Tally(len(next(iter(columns.values()))))
    tally.add(0, {name: np.asarray(values) for name, values in columns.items()})
    return tally


def test_a_small_sample_gets_students_interval():
    values = [3, 1, 4, 1, 5, 9, 2, 6]
    assert tally_of(x=values)["x"].estimate() == pytest.approx(
        (3.875, *stats.ttest_1samp(values, 0).confidence_interval())
    )


def test_a_large_sample_gets_nearly_the_per_deal_error():
    values = np.random.default_rng(0).integers(0, 100, 300_001)
    mean = tally_of(x=values)["x"]
    assert mean.value == values.mean()
    assert mean.standard_error == pytest.approx(stats.sem(values), rel=0.04)


def test_the_order_and_size_of_pieces_do_not_matter():
    values, pieces = np.random.default_rng(1).integers(-50, 50, 30_000), Tally(30_000)
    for start, stop in ((9000, 30_000), (0, 1), (4095, 9000), (1, 4095)):
        pieces.add(start, {"x": values[start:stop]})
    assert pieces["x"].estimate() == tally_of(x=values)["x"].estimate()


def test_a_difference_is_paired():
    noise = np.random.default_rng(2).integers(0, 1000, 10_000)
    assert (tally_of(x=noise + 2)["x"] - tally_of(x=noise)["x"]).estimate() == (2, 2, 2)


def test_a_shorter_run_of_the_same_deals_is_paired_with_the_longer():
    values = np.random.default_rng(2).normal(0, 100, 2000).round().astype(int)
    difference = tally_of(x=values[:500])["x"] - tally_of(x=values)["x"]
    assert difference.standard_error == pytest.approx(100 * math.sqrt(1 / 500 - 1 / 2000), rel=0.06)


def test_wilsons_interval():
    assert proportion(81, 263) == pytest.approx((0.3080, 0.2553, 0.3662), abs=5e-5)  # Newcombe's worked example
    certain = tally_of(x=[1] * 1000)["x"].share(1000)
    assert certain == pytest.approx((1, 0.9962, 1), abs=1e-4)


def test_one_deal_gives_no_interval():
    mean, low, high = tally_of(x=[7])["x"].estimate()
    assert mean == 7 and math.isnan(low) and math.isnan(high)


def test_intervals_of_ratios_and_spreads_cover_about_95_times_in_100():
    generator, covered = np.random.default_rng(3), np.zeros(2)
    for _ in range(1000):
        tries = generator.integers(1, 10, 400)
        tally = tally_of(hits=generator.binomial(tries, 0.3), tries=tries, squares=tries**2)
        spread = (tally["squares"] - tally["tries"] * tally["tries"]) ** 0.5
        for n, (mean, truth) in enumerate(((tally["hits"] / tally["tries"], 0.3), (spread, math.sqrt(80 / 12)))):
            covered[n] += mean.estimate().low <= truth <= mean.estimate().high
    assert ((covered >= 925) & (covered <= 975)).all()


def test_many_comparisons_need_more_evidence():
    mean = Mean(2.5, np.tile([1.0, -1.0], 500) / math.sqrt(1000))
    assert (mean.sign(), (-mean).sign(), mean.sign(comparisons=20)) == (1, -1, 0)


def shares_of(matrix):
    errors = np.tile([1e-4, -1e-4], 50)
    return {(a, b): Mean(matrix[a][b], errors * (1 if a < b else -1)) for a in range(3) for b in range(3) if a != b}


def test_planted_ratings_are_recovered():
    planted = [200, -50, -150]
    shares = shares_of([[1 / (1 + 10 ** ((b - a) / 400)) for b in planted] for a in planted])
    assert [rating.mean for rating in elo_ratings(shares, 3, 2, 10**9).estimates] == pytest.approx(planted, abs=0.01)
    assert [weight.mean for weight in equilibrium(shares, 3)] == [1, 0, 0]
    assert dominance_order(shares, 3) == [0, 1]


def test_a_cycle_has_a_mixed_equilibrium_and_no_dominant_strategy():
    shares = shares_of([[0.5, 0.6, 0.3], [0.4, 0.5, 0.6], [0.7, 0.4, 0.5]])
    assert [weight.mean for weight in equilibrium(shares, 3)] == pytest.approx([0.25, 0.5, 0.25])
    assert dominance_order(shares, 3) == []


def test_the_length_of_a_telling_series():
    assert games_to_show(0.99, [1]) == 1
    assert games_to_show(0.9, [1]) == 5  # four games are too few: 3 or 4 wins come 94.8 times in 100
    assert games_to_show(0.55, [1]) == pytest.approx(1.645**2 * 0.55 * 0.45 / 0.05**2, rel=0.1)
    assert games_to_show(0.5, [1]) == math.inf


def test_figures_are_shown_to_the_digits_that_their_interval_supports():
    assert show(Estimate(0.45512, 0.4523, 0.4579), SHARE) == "45.5% (45.2 to 45.8)"
    assert show(Estimate(0.45512, 0.4523, 0.4579), SHARE, significant=4) == "45.51% (45.23 to 45.79)"
    assert show(Estimate(3, 1, 3)) == "3 (1 to 3)"
    assert show(Estimate(60.001, 59.994, 60.008)) == "60.0"
    assert show(Estimate(-0.012, -0.031, 0.007), SHARE_CHANGE) == "−1.2 pp (−3.1 to +0.7)"
    assert show(Estimate(12.3, -3.2, 27.8), CHANGE) == "+12 (−3 to +28)"


def test_rounding_never_turns_rare_into_never():
    shares = [rounded(share, SHARE) for share in (0, 0.0001, 0.004, 0.5052, 0.996, 0.9999, 1)]
    assert shares == ["0%", "under 0.1%", "0.4%", "51%", "99.6%", "over 99.9%", "100%"]
