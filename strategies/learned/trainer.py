"""Learning a network by self-play, a round at a time.

In each round the threads first share the games, and then the slices of the network. A game depends only on its seed,
and each slice learns the games in one order, so the number of threads cannot change the result.
"""

import math
from collections.abc import Callable
from concurrent.futures import Executor
from itertools import pairwise
from typing import cast

import numpy as np
from numpy.typing import NDArray

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.native.pointers import bytes_of
from dominolab.strategies.learned.actor import Actor
from dominolab.strategies.learned.descent import descend
from dominolab.strategies.learned.files import About, NetworkWeights, playable_layers
from dominolab.strategies.learned.network import Network, fill, fill_heads
from dominolab.strategies.learned.shape import (
    GAIN,
    HEAD_ROWS,
    HEADS,
    HIDDEN,
    HIDDEN_BIAS,
    OWN_GAIN,
    SCALE_BITS,
    UNITS,
    WIN,
)
from dominolab.strategies.learned.slices import SLICES, WIDTH, Slice
from dominolab.strategies.parts.expert_support import ExpertSupport
from dominolab.strategies.parts.inputs import BIAS

WARM_UP_ROUNDS = 10  # the learning rate climbs over these, while the gradient's usual size is being estimated
LAST_RATE = 0.01  # the final learning rate, as a share of the first
REFINING_RATE = 0.3  # scales the learning rate of a network that has learned already
LONG_RUN = 14  # times the usual games; a longer run takes smaller steps
MATCH_HANDS = 4  # a match takes about as long as this many games of one hand
# How far neighbouring inputs are drawn together, over all the games that a network learns; and the most in one round.
SMOOTHING, MOST_SMOOTHING = 10, 0.15
MOST_SMOOTHED_GAMES = 250_000  # a longer run can tell neighbours apart, and smoothing would only blur them

Floats = NDArray[np.float32]


class Trainer:
    def __init__(
        self,
        configured: ConfiguredGame,
        start: NetworkWeights | None,
        games: int,
        seed: int,
        round_games: int | None = None,
        rate_share: float = REFINING_RATE,
    ) -> None:
        """`rate_share` scales the learning rate, unless there is no `start` and the network learns from scratch."""
        support = configured.game.capability(ExpertSupport)
        settings = support.learning
        self.games = games
        self.rounds_done = 0
        self._configured = configured
        self._seed = seed
        self._inputs = support.encoder.numbering.count
        self._neighbours = support.encoder.numbering.neighbours()
        if round_games is None:
            round_games = settings.round_games // (MATCH_HANDS if configured.rules.is_match() else 1)
        self._round_games = max(round_games, 1)
        self._rounds = math.ceil(games / self._round_games)
        self._first_rate = settings.rate * (rate_share if start else 1)
        self._first_rate *= min(math.sqrt(LONG_RUN * settings.usual_games / games), 1)
        self._about = About(
            game=configured.game.name,
            inputs_version=support.encoder.version,
            layers=playable_layers(),
            point_scale=settings.point_scale,
            win_points=settings.match_win_points if configured.rules.is_match() else settings.win_points,
            seats=configured.seats,
            rules=configured.rules.as_json(),
            games=games + (start.about.games if start else 0),
        )
        self._first_smoothing = min(SMOOTHING * self._round_games / self._about.games, MOST_SMOOTHING)
        self._first_smoothing *= min(MOST_SMOOTHED_GAMES / games, 1) ** 2

        rows, heads = _as_floats(start, self._inputs) if start else _random_weights(self._inputs, seed)
        self._slices = [Slice.new() for _ in range(SLICES)]
        for number, own in enumerate(self._slices):
            own.first_unit = first = number * WIDTH
            own.win_weight = self._about.win_points / 4 / settings.point_scale
            own.own_weight = settings.own_weight
            np.asarray(own.rows)[: self._inputs] = rows[:, first : first + WIDTH]
            np.asarray(own.heads)[:] = np.concatenate([heads[:, first : first + WIDTH], heads[:, UNITS:]], axis=1)
        self._network = Network.new()
        self._fill_network()
        self._actors: list[Actor] = []

    @property
    def games_played(self) -> int:
        return min(self.rounds_done * self._round_games, self.games)

    def weights(self) -> NetworkWeights:
        return NetworkWeights(self._rows(), self._heads(), self._about)

    def _rows(self) -> NDArray[np.int16]:
        return _whole_numbers(np.hstack([np.asarray(own.rows)[: self._inputs] for own in self._slices]))

    def _heads(self) -> NDArray[np.int16]:
        by_unit = [np.asarray(own.heads)[:, :WIDTH] for own in self._slices]
        last_rows = np.asarray(self._slices[0].heads)[:, WIDTH:]
        return _whole_numbers(np.concatenate([*by_unit, last_rows], axis=1))

    def _fill_network(self) -> None:
        fill(self._network, self._rows(), self._heads())

    def play_round(self, threads: Executor, jobs: int) -> None:
        games = range(self.games_played, min(self.games_played + self._round_games, self.games))
        ends = [len(games) * job // jobs for job in range(jobs + 1)]
        while len(self._actors) < jobs:
            self._actors.append(Actor(self._configured, self._about, self._network, self._seed))
        shares = (games[start:stop] for start, stop in pairwise(ends))
        lessons = np.concatenate(list(threads.map(Actor.play, self._actors, shares)))
        uses = sum(actor.uses for actor in self._actors[:jobs])

        share_left = 1 - self.rounds_done / self._rounds
        self.rounds_done += 1
        pace = min(self.rounds_done / WARM_UP_ROUNDS, LAST_RATE + (1 - LAST_RATE) * share_left)
        arguments = (
            self._network,
            lessons,
            uses,
            self._neighbours,
            self._first_rate * pace,
            self._first_smoothing * pace,
        )
        list(threads.map(lambda own: cast(Callable[..., None], descend)(own, *arguments), self._slices))
        self._average_last_rows()
        fill_heads(self._network, self._heads())

    def _average_last_rows(self) -> None:
        copies = [np.asarray(own.heads)[:, WIDTH:] for own in self._slices]
        mean = sum(copies) / np.float32(SLICES)
        for copy in copies:
            copy[:] = mean

    def snapshot(self) -> NDArray[np.uint8]:
        """With `rounds_done`, this lets `restore` resume."""
        return np.stack([bytes_of(own) for own in self._slices])

    def restore(self, rounds_done: int, snapshot: NDArray[np.generic]) -> None:
        for own, stored in zip(self._slices, snapshot, strict=True):
            bytes_of(own)[:] = stored
        self.rounds_done = rounds_done
        self._fill_network()


def _as_floats(start: NetworkWeights, inputs: int) -> tuple[Floats, Floats]:
    rows = np.zeros((inputs, UNITS), np.float32)
    rows[: len(start.rows)] = start.rows / 2**SCALE_BITS  # inputs appended since it learned start at 0
    return rows, (start.heads / 2**SCALE_BITS).astype(np.float32)


def _random_weights(inputs: int, seed: int) -> tuple[Floats, Floats]:
    """The inputs' own rows start at zero, so one that never occurs adds no noise."""
    uniform = np.random.RandomState(seed % 2**32).uniform  # NumPy promises never to change this generator
    rows = np.zeros((inputs, UNITS), np.float32)
    heads = np.zeros((HEADS, HEAD_ROWS, HIDDEN), np.float32)
    rows[BIAS] = uniform(-0.05, 0.15, UNITS)
    heads[:, :UNITS] = uniform(-0.15, 0.15, (UNITS, HIDDEN))
    heads[:, HIDDEN_BIAS] = 0.1
    heads[:, [GAIN, WIN, OWN_GAIN]] = np.tile(uniform(-0.15, 0.15, HIDDEN), (HEADS, 3, 1))
    return rows, heads


def _whole_numbers(weights: Floats) -> NDArray[np.int16]:
    scaled: Floats = np.rint(weights * np.float32(2**SCALE_BITS))
    return scaled.clip(-32767, 32767).astype(np.int16)
