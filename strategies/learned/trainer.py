"""Learning a network by self-play, a round at a time.

In each round the games are played by the network as it stood before, while one thread learns from the games of the
round before. What each piece of work does is fixed beforehand, so the number of threads cannot change the result.
"""

import math
from collections.abc import Callable
from concurrent.futures import Executor
from queue import Empty, SimpleQueue
from typing import cast

import numpy as np
from numpy.typing import NDArray

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.streams import signed
from dominolab.sim.native.faults import blaming_users_code
from dominolab.sim.native.pointers import bytes_of
from dominolab.strategies.learned.descent import Learner, descend
from dominolab.strategies.learned.files import About, NetworkWeights, playable_layers
from dominolab.strategies.learned.network import Network, fill
from dominolab.strategies.learned.player import new_valuer
from dominolab.strategies.learned.self_play import Practice, compile_practice
from dominolab.strategies.learned.shape import GAIN, HEADS, HIDDEN, HIDDEN_BIAS, OWN_GAIN, SCALE_BITS, UNITS, WIN
from dominolab.strategies.learned.valuing import Sample, use_network
from dominolab.strategies.parts.expert_support import ExpertSupport
from dominolab.strategies.parts.inputs import BIAS

CHUNKS = 16  # a round's games are split into this many tasks for the threads
WARM_UP_ROUNDS = 10  # the learning rate climbs over these, while the gradient's usual size is being estimated
LAST_RATE = 0.01  # the final learning rate, as a share of the first
REFINING_RATE = 0.3  # scales the learning rate of a network that has learned already
LONG_RUN = 7  # times the usual games; a longer run takes smaller steps
MATCH_HANDS = 4  # a match takes about as long as this many games of one hand


class _Actor:
    """Plays games on one thread at a time."""

    def __init__(self, configured: ConfiguredGame, about: About, network: Network, seed: int) -> None:
        settings = configured.game.capability(ExpertSupport).learning
        self._state = configured.new_state(is_sampled=True)
        self._practice = Practice.new()
        self._practice.seed = signed(seed)
        self._practice.noise = settings.noise
        self._practice.td_lambda = settings.td_lambda
        self._valuer, self._memo = new_valuer(configured, network, settings.practice_breadth)
        self._valuer.point_scale = about.point_scale
        self._valuer.win_points = about.win_points
        self._practise = compile_practice(configured.game.compiled.mechanics)

    def play(self, network: Network, games: range) -> bytes:
        use_network(self._valuer, network)
        practice = self._practice
        samples = []
        practice.index, practice.stop = games.start, games.stop
        while practice.index < practice.stop:
            with blaming_users_code(lambda: "in a practice game"):
                self._practise(practice, self._valuer, self._state)
            samples.append(np.asarray(practice.samples)[: practice.count].tobytes())
        return b"".join(samples)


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
        self._inputs = support.encoder.count
        self.games = games
        self.rounds_done = 0
        self._configured = configured
        self._seed = seed
        if round_games is None:
            round_games = settings.round_games // (MATCH_HANDS if configured.rules.is_match() else 1)
        self._round_games = max(round_games // CHUNKS, 1) * CHUNKS
        self.rounds = math.ceil(games / self._round_games) + 1  # the last only learns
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
        self._learner = learner = Learner.new()
        learner.point_scale = settings.point_scale
        learner.win_weight = self._about.win_points / 4 / settings.point_scale
        learner.own_weight = settings.own_weight
        self._rows = np.asarray(learner.rows)[: self._inputs]
        self._heads = np.asarray(learner.heads)
        if start:
            self._rows[: len(start.rows)] = start.rows / 2**SCALE_BITS  # inputs appended since it learned start at 0
            self._heads[:] = start.heads / 2**SCALE_BITS
        else:
            self._start_at_random()
        self._networks = Network.new(), Network.new()  # one plays while the other is being written
        self._publish(self._networks[0])
        self._waiting = b""  # the last round's samples
        self._actors: SimpleQueue[_Actor] = SimpleQueue()

    @property
    def games_played(self) -> int:
        return min(self.rounds_done * self._round_games, self.games)

    @property
    def games_learned(self) -> int:
        return min(max(self.rounds_done - 1, 0) * self._round_games, self.games)

    def _start_at_random(self) -> None:
        """The inputs' own rows start at zero, so one that never occurs has no effect."""
        uniform = np.random.RandomState(self._seed % 2**32).uniform  # NumPy promises never to change this generator
        self._rows[BIAS] = uniform(-0.05, 0.15, UNITS)
        self._heads[:, :UNITS] = uniform(-0.15, 0.15, (UNITS, HIDDEN))
        self._heads[:, HIDDEN_BIAS] = 0.1
        self._heads[:, [GAIN, WIN, OWN_GAIN]] = np.tile(uniform(-0.15, 0.15, HIDDEN), (HEADS, 3, 1))

    def weights(self) -> NetworkWeights:
        return NetworkWeights(_whole_numbers(self._rows), _whole_numbers(self._heads), self._about)

    def _publish(self, network: Network) -> None:
        fill(network, _whole_numbers(self._rows), _whole_numbers(self._heads))

    def play_round(self, threads: Executor) -> None:
        playing, learning = (self._networks[(self.rounds_done + offset) % 2] for offset in (0, 1))
        first = self.games_played
        size = self._round_games // CHUNKS
        stop = min(first + self._round_games, self.games)
        learned = threads.submit(self._learn, learning)
        chunks = [
            threads.submit(self._play, playing, range(at, min(at + size, stop))) for at in range(first, stop, size)
        ]
        samples = b"".join(chunk.result() for chunk in chunks)
        learned.result()
        self._waiting = samples
        self.rounds_done += 1

    def _play(self, network: Network, games: range) -> bytes:
        try:
            actor = self._actors.get_nowait()
        except Empty:
            actor = _Actor(self._configured, self._about, network, self._seed)
        samples = actor.play(network, games)
        self._actors.put(actor)
        return samples

    def _learn(self, network: Network) -> None:
        if self._waiting:
            samples = np.frombuffer(self._waiting, Sample.dtype)
            order = np.random.RandomState(self.rounds_done).permutation(len(samples)).astype(np.int64)
            share_left = 1 - self.rounds_done / self.rounds
            rate = self._first_rate * min(self.rounds_done / WARM_UP_ROUNDS, LAST_RATE + (1 - LAST_RATE) * share_left)
            cast(Callable[..., None], descend)(self._learner, samples, order, rate)
        self._publish(network)

    def snapshot(self) -> list[NDArray[np.uint8]]:
        """The learner's bytes and the samples not yet learned. With `rounds_done`, they let `restore` resume."""
        return [bytes_of(self._learner).copy(), np.frombuffer(self._waiting, np.uint8)]

    def restore(self, rounds_done: int, learner: NDArray[np.generic], waiting: NDArray[np.generic]) -> None:
        bytes_of(self._learner)[:] = learner
        self.rounds_done = rounds_done
        self._waiting = waiting.tobytes()
        self._publish(self._networks[rounds_done % 2])


def _whole_numbers(weights: NDArray[np.float32]) -> NDArray[np.int16]:
    scaled = weights * np.float32(2**SCALE_BITS)
    return np.clip(np.rint(scaled, out=scaled), -32767, 32767, out=scaled).astype(np.int16)
