"""The speed of `expert`: beside `tuned`, on a second core, and beside the processor's own limit."""

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import Any

import numpy as np
from joblib import cpu_count
from measuring import Rate, Row, rate_of, side_by_side

from dominolab.analyses.question import Question
from dominolab.register import GAMES
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.player_pointers import CompiledPlayer
from dominolab.sim.native import lanes
from dominolab.sim.native.jit import kernel
from dominolab.sim.position import Position
from dominolab.strategies.learned.network import FirstLayer, Network, fill, forward, reset
from dominolab.strategies.learned.player import new_valuer
from dominolab.strategies.learned.shape import HIDDEN, UNITS
from dominolab.strategies.learned.shipped import shipped_weights_for
from dominolab.strategies.learned.slices import SLICES
from dominolab.strategies.learned.trainer import Trainer
from dominolab.strategies.learned.valuing import Sample, value_moves
from dominolab.strategies.parts.expert_support import ExpertSupport
from dominolab.strategies.parts.inputs import BIAS

SPEED_TARGETS = {"euronimoes": 10, "trominii": 10, "all-fives": 60}  # times tuned's time for a game
SAMPLED_GAMES, PASSES = 40, 20

_weights, _sums = lanes.loader("i2", 2 * HIDDEN), lanes.loader("i4", HIDDEN)


def beside_tuned() -> Iterator[Row]:
    for name, times in SPEED_TARGETS.items():
        games = 1500 if name == "all-fives" else 400
        expert, tuned = rate_of(name, "expert", games), rate_of(name, "tuned", games * times)
        yield side_by_side(f"{name} expert / tuned", expert, tuned, 1 / times, "{:.4f}x")


def second_core() -> Iterator[Row]:
    if cpu_count() < 2:
        yield Row("expert and learn, two cores / one", "skipped", detail="needs two cores")
        return
    two, one = (rate_of("euronimoes", "expert", 800 * jobs, jobs) for jobs in (2, 1))
    yield side_by_side("euronimoes expert, two cores / one", two, one, 1.7)
    yield side_by_side("euronimoes learn, two cores / one", _practice_rate(2), _practice_rate(1), 1.6)


class _TimedTasks(Executor):
    """Runs each task at once, and adds up their time."""

    seconds = 0.0

    def map(self, function: Callable[..., Any], *arguments: Iterable[Any]) -> list[Any]:
        began = time.perf_counter()
        results = [function(*each) for each in zip(*arguments, strict=False)]
        self.seconds += time.perf_counter() - began
        return results


def serial_share() -> Iterator[Row]:
    """The share of practice that is spent outside the tasks that threads share."""
    for name in GAMES:
        configured = _configured(name)
        trainer = Trainer(configured, shipped_weights_for(configured), 10**6, seed=0)
        trainer.play_round(_TimedTasks(), SLICES)
        tasks = _TimedTasks()
        began = time.perf_counter()
        for _ in range(10):
            trainer.play_round(tasks, SLICES)
        yield Row.at_most(
            f"{name} learn: serial share", 1 - tasks.seconds / (time.perf_counter() - began), 0.05, "{:.1%}"
        )


def _configured(name: str) -> ConfiguredGame:
    return Question.of(GAMES[name], "expert,expert", "standard", None, 1, 0).setup().configured


def _practice_rate(jobs: int) -> Rate:
    configured, threads = _configured("euronimoes"), ThreadPoolExecutor(jobs)
    trainer = Trainer(configured, shipped_weights_for(configured), 10**6, seed=0)

    def rate() -> float:
        began, games = time.perf_counter(), trainer.games_played
        for _ in range(4):
            trainer.play_round(threads, jobs)
        return (trainer.games_played - games) / (time.perf_counter() - began)

    return rate


@kernel
def _run_network(network: Network, layer: FirstLayer, samples: list[Sample]) -> float:
    total = 0.0
    for _ in range(PASSES):
        for index in range(len(samples)):
            gain, chance, own_gain = forward(network, layer, samples[index].slots, samples[index].head)
            total += gain + chance + own_gain
    return total


@kernel
def _multiply_and_add(network: Network, layer: FirstLayer, steps: int) -> float:
    """Nothing but the instruction of the second layer, on weights that stay in registers."""
    first = second = _sums(layer.active)
    weights = _weights(network.pair_weights[0][0])
    for step in range(steps // 2):
        first = first + lanes.pair_products(weights, layer.active[step & 31])
        second = second + lanes.pair_products(weights, layer.active[32 + (step & 31)])
    return lanes.total(first + second)


def _positions_shown(name: str, network: Network) -> np.ndarray:
    """The candidates of some real games, in the order in which the network meets them."""
    configured, shown = _configured(name), []
    own, memo = new_valuer(configured, network, configured.game.capability(ExpertSupport).learning.breadth)
    about = shipped_weights_for(configured).about
    own.point_scale, own.win_points = about.point_scale, about.win_points
    valuer = CompiledPlayer.evaluator(value_moves, configured.game.compiled.view, own, memo)
    for index in range(SAMPLED_GAMES):
        position = Position.dealt(configured, 0, index)
        while not position.is_over:
            values = valuer.values(position.view)
            shown.append(np.asarray(own.samples)[: len(values)].tobytes())
            position.advance(max(values, key=values.__getitem__))
    return np.frombuffer(b"".join(shown), Sample.dtype)


def _operations(samples: np.ndarray, rows: np.ndarray) -> int:
    """The 16-bit additions and multiply-adds that are really made: none for an unchanged input or an idle pair."""
    slots = samples["slots"]
    busy_pairs = sum((rows[[BIAS, *each]].sum(axis=0) > 0).reshape(-1, 2).any(axis=1).sum() for each in slots)
    return int((slots[1:] != slots[:-1]).sum() * 2 * UNITS + busy_pairs * 2 * HIDDEN)


def beside_the_limit() -> Iterator[Row]:
    for name in GAMES:
        weights, network, layer = shipped_weights_for(_configured(name)), Network.new(), FirstLayer.new()
        fill(network, weights.rows, weights.heads)
        reset(layer, network)
        samples = _positions_shown(name, network)
        steps = PASSES * _operations(samples, weights.rows) // (2 * HIDDEN)
        ours = [_seconds(_run_network, network, layer, samples) for _ in range(9)]
        limit = [_seconds(_multiply_and_add, network, layer, steps) for _ in range(9)]
        each, peak = min(ours) / PASSES / len(samples), steps * 2 * HIDDEN / min(limit)
        detail = f"{each * 1e9:.0f} ns a position; the limit is {peak / 1e9:.0f} G/s"
        yield Row(f"{name} network / multiply-add limit", f"{min(limit) / min(ours):.0%}", detail=detail)


def _seconds(function: Callable[..., float], *arguments: object) -> float:
    began = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - began
