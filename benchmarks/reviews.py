"""The points that reviews find each player losing."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from measuring import Row

import dominolab
from dominolab.sim.games.register import GAMES

PAIRS = (("random", "greedy"), ("tuned", "expert"))
GAMES_OF_A_PAIR = 10
EFFORT = 0.05  # the sum over many decisions needs fewer playouts than any one of them


def points_lost() -> Iterator[Row]:
    for game in GAMES:
        lost = Counter[str]()
        for players in PAIRS:
            for record in dominolab.replay(game, players=players, count=GAMES_OF_A_PAIR):
                for name, seat in zip(players, dominolab.review(record, effort=EFFORT)["seats"], strict=True):
                    lost[name] += seat["points_lost"] / GAMES_OF_A_PAIR
        in_order = all(more > less for more, less in pairwise(lost.values()))
        figures = ", ".join(f"{points:.1f}" for points in lost.values())
        yield Row(f"Points lost in a review, {game}", figures, "falling", in_order, ", ".join(lost))
