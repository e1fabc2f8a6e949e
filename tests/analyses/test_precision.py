"""Verdicts, and the sizing that settles them, on made-up deals."""

import numpy as np
import pytest

from dominolab.analyses.stats.estimates import Estimate, Tally
from dominolab.analyses.stats.precision import deals_for_precision, deals_to_settle, measure_enough
from dominolab.analyses.stats.verdicts import Judged
from dominolab.reports.words.verdicts import HELPS, gains_or_loses, what_would_settle


def change(mean, reach, deals=1000):
    return Judged(Estimate(mean, mean - reach, mean + reach), deals)


@pytest.mark.parametrize(
    ("figure", "words"),
    [
        (change(0.019, 0.014), "hardly matters"),
        (change(0.019, 0.017), "not known yet"),
        (change(0.021, 0.014), "helps a little"),
        (change(0.021, 0.022), "not known yet"),
        (change(-0.03, 0.01), "hurts a little"),
        (change(0.05, 0.01), "helps"),
        (change(-0.07, 0.01), "hurts a lot"),
        (change(0.3, 0.01, deals=29), "not known yet"),
        (Judged(Estimate(0.03, 0.005, 0.055), 1000, joint=Estimate(0.03, -0.001, 0.061)), "not known yet"),
        (Judged(Estimate(0.47, 0.46, 0.48), 1000, neutral=0.5), "hurts a little"),
    ],
)
def test_each_verdict(figure, words):
    assert HELPS(figure.verdict) == words


def test_a_verdict_agrees_with_the_figure_as_printed():
    for mean in np.linspace(0.019, 0.021, 201).tolist():
        assert (float(gains_or_loses(mean).split()[1]) < 2) == (HELPS(change(mean, 0.005).verdict) == "hardly matters")


def paired_deals(generator, truth):
    """Measures a change in wins on the first deals of one long run, in which a third of the winners change."""
    outcomes = generator.choice([1, -1, 0], 12_000, p=[1 / 6 + truth / 2, 1 / 6 - truth / 2, 2 / 3])

    def measure(deals):
        tally = Tally(deals)
        tally.add(0, {"change": outcomes[:deals]})
        return Judged.of_change(tally["change"], deals)

    return measure


@pytest.mark.parametrize("truth", [0, 0.02, 0.05])
def test_settling_leaves_no_verdict_open_and_keeps_the_coverage(truth):
    generator = np.random.default_rng(1)
    figures = [
        measure_enough(paired_deals(generator, truth), lambda figure: deals_to_settle([figure]), 300, 12_000)
        for _ in range(1000)
    ]
    assert all(figure.is_known for figure in figures)
    assert 0.93 < np.mean([figure.estimate.low <= truth <= figure.estimate.high for figure in figures]) < 0.97
    assert np.mean([figure.deals for figure in figures]) < 7000  # 5,700 are needed


def test_a_precision_is_met():
    measure = paired_deals(np.random.default_rng(2), 0.03)
    figure = measure_enough(measure, lambda it: deals_for_precision([it.estimate], it.deals, 0.02), 100, 12_000)
    assert 0.017 < figure.estimate.high - figure.value <= 0.02


def test_a_pilot_without_upsets_is_not_trusted():
    assert deals_for_precision([Estimate(0, 0, 0)], 500, 0.001) == 3000


def test_an_open_verdict_says_how_many_games_would_settle_it():
    assert what_would_settle([change(0.03, 0.01)]) == []
    assert what_would_settle([change(0.01, 0.04)]) == [
        "About 7,900 deals would settle what is not known yet: use --games 7900."
    ]
