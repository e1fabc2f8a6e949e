"""Asking a compiled player for one move, from Python."""

import random
from functools import lru_cache
from threading import Lock
from typing import TYPE_CHECKING

from dominolab.api.options import Options, lab_for
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.native.faults import blaming_users_code, failure
from dominolab.sim.running.background import interruptibly
from dominolab.strategies.player import Player

if TYPE_CHECKING:
    from dominolab.sim.position import Position


class Chooser:
    """A player that is ready to move under one set of rules, for any thread. `expert` first practises new rules."""

    def __init__(self, player: Player, configured: ConfiguredGame, options: Options) -> None:
        with lab_for(options, None) as lab:
            self._player = lab.prepared_player(player, configured)
        self._decider = interruptibly(lambda: self._player.decider(configured))
        self._lock = Lock()

    def choose(self, position: "Position", seed: int) -> int:
        """The player gets only the view of the seat to move."""
        legal = position.moves()
        chance = random.Random(seed)
        if chance.random() < self._player.noise:
            return chance.choice(legal)
        culprit = f"Strategy '{self._player.name}'"
        when = f"(seat {position.seat}, turn {position.turn + 1})"
        copied = position.copy()
        with self._lock, blaming_users_code(lambda: when, lambda: culprit):
            move = self._decider.choose(copied.view, chance.getrandbits(64))
        if move not in legal:
            raise failure(culprit, when, "it made an illegal move")
        return move


@lru_cache(maxsize=16)
def usual_chooser(player: Player, configured: ConfiguredGame) -> Chooser:
    return Chooser(player, configured, Options())
