"""How many more points reviews charge a player than `expert`, beside how far it really falls short of `expert`."""

import math
import statistics
from collections.abc import Iterator

from measuring import Row

import dominolab
from dominolab.register import GAMES

PLAYERS = ("random", "tuned")
REVIEWS = {"euronimoes": 12, "trominii": 12, "all-fives": 100}  # a hand of All Fives is quick, and varies widely
REAL_GAMES = 500
EFFORT = 0.02  # the sum over many decisions needs fewer playouts than any one of them
ERRORS_ALLOWED = 2.5


def points_lost() -> Iterator[Row]:
    for game in GAMES:
        level = _leads(game, "expert")
        for player in PLAYERS:
            leads = _leads(game, player)
            real = statistics.mean(level) - statistics.mean(leads)
            records = dominolab.replay(game, players=[player, "expert"], count=REVIEWS[game])
            seats = [dominolab.review(record, effort=EFFORT)["seats"] for record in records]
            charged = [own["points_lost"] - experts["points_lost"] for own, experts in seats]
            reach = ERRORS_ALLOWED * math.hypot(*map(_error, (level, leads, charged)))
            excess = statistics.mean(charged)
            total = statistics.mean(own["points_lost"] for own, _ in seats)
            yield Row(
                f"Points lost in a review by {player}, less expert's, {game}",
                f"{excess:.0f}",
                f"{real:.0f} +/- {reach:.0f}",
                abs(excess - real) <= reach,
                f"the target is its real deficit; its own total is {total:.0f}",
            )


def _leads(game: str, player: str) -> list[float]:
    games = dominolab.simulate(game, players=[player, "expert"], games=REAL_GAMES)
    return list(GAMES[game].direction * (games["score_0"] - games["score_1"]))


def _error(values: list[float]) -> float:
    return statistics.stdev(values) / math.sqrt(len(values))
