"""Playing a share of a round's games of practice, for one thread at a time."""

from collections.abc import Callable
from typing import cast

import numpy as np
from numpy.typing import NDArray

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.streams import signed
from dominolab.sim.native.faults import blaming_users_code
from dominolab.strategies.learned.files import About
from dominolab.strategies.learned.lessons import Lesson, prepare_lessons
from dominolab.strategies.learned.network import Network
from dominolab.strategies.learned.player import new_valuer
from dominolab.strategies.learned.self_play import Practice, compile_practice
from dominolab.strategies.learned.valuing import use_network
from dominolab.strategies.parts.expert_support import ExpertSupport


class Actor:
    def __init__(self, configured: ConfiguredGame, about: About, network: Network, seed: int) -> None:
        support = configured.game.capability(ExpertSupport)
        self.uses = np.zeros(support.encoder.numbering.count, np.int64)  # by input: how many of the lessons have it
        self._network = network
        self._state = configured.new_state(is_sampled=True)
        self._practice = Practice.new()
        self._practice.seed = signed(seed)
        self._practice.noise = support.learning.noise
        self._practice.td_lambda = support.learning.td_lambda
        self._samples = np.asarray(self._practice.samples)
        self._lessons = np.zeros(0, Lesson.dtype)
        self._valuer, self._memo = new_valuer(configured, network, support.learning.practice_breadth)
        self._valuer.point_scale = about.point_scale
        self._valuer.win_points = about.win_points
        self._practise = compile_practice(configured.game.compiled.mechanics)

    def play(self, games: range) -> NDArray[np.int64]:
        """The addresses of the games' lessons, which last until the next call."""
        use_network(self._valuer, self._network)
        self.uses[:] = 0
        practice = self._practice
        practice.index, practice.stop = games.start, games.stop
        prepare = cast(Callable[..., None], prepare_lessons)
        count = 0
        while practice.index < practice.stop:
            with blaming_users_code(lambda: "in a practice game"):
                self._practise(practice, self._valuer, self._state)
            samples = self._samples[: practice.count]
            if count + len(samples) > len(self._lessons):
                self._lessons.resize(2 * (count + len(samples)), refcheck=False)
            prepare(self._network, self._valuer, samples, self._lessons[count:], self.uses)
            count += len(samples)
        return self._lessons.ctypes.data + np.arange(count) * Lesson.dtype.itemsize
