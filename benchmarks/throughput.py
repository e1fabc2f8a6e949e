"""The speed of the stronger players and of a second core, and the time spent outside the kernels."""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from typing import Any
from unittest.mock import patch

from joblib import cpu_count
from measuring import Rate, Row, rate_of, self_play, side_by_side

import dominolab
from dominolab.register import GAMES
from dominolab.sim.running.engine import Engine

SEARCH_GAMES = 12
LONG_RUN_SECONDS = 10


def players() -> Iterator[Row]:
    for name, game in GAMES.items():
        tuned, greedy = rate_of(name, "tuned", game.usual_deals // 4), rate_of(name, "greedy", game.usual_deals)
        yield side_by_side(f"{name} tuned / greedy", tuned, greedy, 0.2, "{:.3f}x")
    for name in GAMES:
        rate = statistics.median(rate_of(name, "search", SEARCH_GAMES, seed=seed)() for seed in range(3))
        yield Row.at_least(f"{name} search in both seats", rate, 5, "{:.1f} games/s")


def second_core() -> Iterator[Row]:
    what = "euronimoes greedy, two cores / one"
    if cpu_count() < 2:
        yield Row(what, "skipped", detail="needs two cores")
    else:
        two, one = (rate_of("euronimoes", "greedy", 60_000 * jobs, jobs) for jobs in (2, 1))
        yield side_by_side(what, two, one, 1.7)


def turns() -> Iterator[Row]:
    for name, game in GAMES.items():
        games = 5 * game.usual_deals
        by_turn, by_game = (_frame_rate(call, name, games) for call in (dominolab.turns, dominolab.simulate))
        yield side_by_side(f"{name} greedy, turns / simulate", by_turn, by_game, 1 / 3)


def _frame_rate(call: Callable[..., object], name: str, games: int) -> Rate:
    """From the call to the finished DataFrame."""

    def rate() -> float:
        began = time.perf_counter()
        call(name, games=games, jobs=1)
        return games / (time.perf_counter() - began)

    return rate


def overhead() -> Iterator[Row]:
    for name in GAMES:
        yield Row.at_most(f"{name} greedy: statistics and storage", _share_outside_kernel(name), 0.1, "{:.1%}")


def _share_outside_kernel(name: str) -> float:
    """On one core and with --out, so that no other work hides behind the games."""
    play, inside = Engine.play, []

    def timed_play(engine: Engine, start: int, stop: int) -> Any:
        began = time.perf_counter()
        results = play(engine, start, stop)
        inside.append(time.perf_counter() - began)
        return results

    with tempfile.TemporaryDirectory() as folder:
        trial = GAMES[name].usual_deals
        games = round(LONG_RUN_SECONDS * trial / self_play(name, "greedy", trial, out=f"{folder}/trial")["seconds"])
        with patch.object(Engine, "play", timed_play):
            began = time.perf_counter()
            self_play(name, "greedy", games, out=f"{folder}/run")
            return 1 - sum(inside) / (time.perf_counter() - began)
