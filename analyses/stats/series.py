"""How many games it takes for the best player to come out ahead."""

import math
from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

CONFIDENCE = 0.95
MAX_SERIES = 100_000
SIMULATED_SERIES = 20_000


def games_to_show(share: float, rivals: Sequence[float]) -> float:
    """The fewest games from which on a player wins more of them than every rival, 95 times in 100.

    The player wins `share` of all games. `rivals` gives the proportions in which the others divide the rest.
    """
    from scipy.special import bdtrc

    if len(rivals) == 1:
        lengths = np.arange(1, MAX_SERIES + 1)
        too_short = lengths[bdtrc(lengths // 2, lengths, share) < CONFIDENCE]
        return 1 if len(too_short) == 0 else math.inf if too_short[-1] == MAX_SERIES else int(too_short[-1]) + 1
    weights = np.array(rivals) + 1e-12
    chances = [share, *(weights / weights.sum() * (1 - share))]

    def is_enough(length: int) -> bool:
        """Whether series of `length` and `length` + 1 games both suffice: the longer can end level more often."""
        generator = np.random.default_rng(0)
        wins = (generator.multinomial(games, chances, SIMULATED_SERIES) for games in (length, length + 1))
        return all((each[:, 0] > each[:, 1:].max(axis=1)).mean() >= CONFIDENCE for each in wins)

    longest = next((4**power for power in range(10) if is_enough(4**power)), None)
    shortest = math.inf if longest is None else 1 + bisect_left(range(1, longest), True, key=is_enough)
    return shortest if shortest <= MAX_SERIES else math.inf
