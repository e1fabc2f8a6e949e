"""Asking a player for one move, from Python."""

import random
from functools import lru_cache
from threading import Lock
from typing import TYPE_CHECKING

from dominolab.api.options import Options, lab_for
from dominolab.api.python_players import PythonPlayer, with_python_players
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.game import Game
from dominolab.sim.native.faults import blaming_users_code, failure
from dominolab.sim.running.background import interruptibly
from dominolab.sim.running.setup import MoveError
from dominolab.strategies.names import GivenPlayer, find_player
from dominolab.strategies.player import Player

if TYPE_CHECKING:
    from dominolab.sim.position import Position


class ReadyPlayer:
    """A player that is ready to move under one set of rules, for any thread. `expert` first practises new rules."""

    def __init__(self, player: Player, configured: ConfiguredGame, options: Options) -> None:
        self._lock = Lock()
        self._player = player
        if isinstance(player, PythonPlayer):
            self._choose_in_python = player.chooser(configured)
        else:
            with lab_for(options, None) as lab:
                prepared = lab.prepared_player(player, configured)
            self._decider = interruptibly(lambda: prepared.decider(configured))

    def choose(self, position: "Position", seed: int) -> int:
        """The player gets only what the seat to move knows."""
        player = self._player
        culprit = f"Strategy '{player.name}'"
        when = f"(seat {position.seat}, turn {position.turn + 1})"
        if isinstance(player, PythonPlayer):
            try:
                with self._lock, player.seeded(seed):
                    return self._choose_in_python(position)
            except MoveError as error:
                raise failure(culprit, when, str(error)) from error.__cause__
        legal = position.moves()
        chance = random.Random(seed)
        if chance.random() < player.noise:
            return chance.choice(legal)
        copied = position.copy()
        with self._lock, blaming_users_code(lambda: when, lambda: culprit):
            move = self._decider.choose(copied.view, chance.getrandbits(64))
        if move not in legal:
            raise failure(culprit, when, "it made an illegal move")
        return move


def any_player(game: Game, given: GivenPlayer) -> Player:
    """A built-in strategy, a user's compiled one, or a plain Python callable."""
    (found,) = with_python_players(game, [given]) or ()
    return find_player(game, found)


def ready_player(given: GivenPlayer, configured: ConfiguredGame) -> ReadyPlayer:
    player = any_player(configured.game, given)
    if isinstance(player, PythonPlayer):  # two callables with the same code can keep different state
        return ReadyPlayer(player, configured, Options())
    return _ready_once(player, configured)


@lru_cache(maxsize=16)
def _ready_once(player: Player, configured: ConfiguredGame) -> ReadyPlayer:
    return ReadyPlayer(player, configured, Options())
