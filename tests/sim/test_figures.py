"""Results from engines written apart from this one, each within four combined standard errors.

All are for the standard rules with one strategy in every seat.

- Euronimoes and Trominii: 1,000,000 games each of C engines hard-wired for two players. Those agreed turn by turn
  with a brute-force engine over 800 and 200 games. benchmarks/baselines holds engines of the same kind.
- All Fives: 200,000 games of a brute-force engine.
- Block: OpenSpiel, as the last test says.
"""

import math

import pytest

import dominolab

# game, strategy, seats, seat 0's win share and its error, mean scores and their error
INDEPENDENT = [
    ("euronimoes", "random", 2, 0.3878, 0.0005, (51.51, 47.87), 0.01),
    ("euronimoes", "greedy", 2, 0.4547, 0.0005, (6.53, 6.06), 0.01),
    ("trominii", "random", 2, 0.4483, 0.0005, (164.52, 169.72), 0.03),
    ("trominii", "greedy", 2, 0.4575, 0.0005, (351.68, 360.09), 0.05),
    ("all-fives", "random", 2, 0.5360, 0.0011, (32.27, 29.48), 0.05),
    ("all-fives", "random", 3, 0.4092, 0.0011, (27.29, 21.57, 21.60), 0.05),
]


def agrees(column, expected, error):
    return abs(column.mean() - expected) <= 4 * math.hypot(error, column.sem())


@pytest.mark.slow
@pytest.mark.parametrize(("game", "strategy", "seats", "share", "share_error", "scores", "score_error"), INDEPENDENT)
def test_independent_engines(game, strategy, seats, share, share_error, scores, score_error):
    run = dominolab.simulate(game, players=[strategy] * seats, games=300_000, seed=1)
    assert agrees(run["win_share_0"], share, share_error)
    for seat, score in enumerate(scores):
        assert agrees(run[f"score_{seat}"], score, score_error)


def test_openspiel_block_dominoes():
    """OpenSpiel 2.0.2, python_block_dominoes, 100,000 random games."""
    run = dominolab.simulate("all-fives", rules="block", players="random,random", games=1_000_000, seed=1)
    assert agrees(run["win_share_0"], 0.5805, 0.0016)
    assert agrees(run["score_0"] - run["score_1"], 3.06, 0.05)
    assert agrees(run["blocked"], 0.7039, 0.0014)
    assert agrees(run["tiles_played"], 10.363, 0.007)
