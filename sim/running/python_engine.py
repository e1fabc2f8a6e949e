"""An engine for games in which some players are plain Python.

Python takes each game one move at a time. The compiled loop then repeats those moves, so that the results and the table
of turns are written by the same code as any other game's.
"""

import hashlib
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from threading import RLock

from dominolab.sim.core import loop
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.player_pointers import CompiledPlayer
from dominolab.sim.core.results import Results, join
from dominolab.sim.core.streams import signed
from dominolab.sim.errors import DominolabError, InputError
from dominolab.sim.native.faults import blaming_users_code, failure
from dominolab.sim.position import Position
from dominolab.sim.running import stepwise
from dominolab.sim.running.engine import Engine
from dominolab.sim.running.setup import MoveError, PlaysInPython, Setup

MAX_MOVES_IN_A_HAND = 10_000

_one_game_at_a_time = RLock()  # the players of all threads share the global random generators


@dataclass(frozen=True)
class _Scripted:
    """A `Seatable` that repeats the moves of a finished game."""

    name: str
    script: stepwise.Script
    pace: str = "scripted"
    reads_clues: bool = False

    def identity(self) -> dict[str, object]:
        return {"name": self.name}

    def take_seat(self, configured: ConfiguredGame, seat: loop.SeatedPlayer) -> object:
        view = configured.game.compiled.view
        return CompiledPlayer.decider(stepwise.follow_script, view, self.script).link(seat.player)


class PythonEngine(Engine):
    def __init__(self, setup: Setup, seed: int) -> None:
        self._in_python = {seat: each for seat, each in enumerate(setup.players) if isinstance(each, PlaysInPython)}
        if setup.intervention.kind:
            name = next(iter(self._in_python.values())).name
            raise InputError(
                f"'{name}' is plain Python, so it cannot play in a study that changes the deal or the game. "
                "Use it in simulate or tournament, or write it as a compiled @strategy."
            )
        self._script = stepwise.Script.new()
        super().__init__(replace(setup, players=tuple(_Scripted(name, self._script) for name in setup.names)), seed)
        self._choosers = {seat: player.chooser(setup.configured) for seat, player in self._in_python.items()}
        self._seats = loop.Batch.new()  # for the compiled players
        self._seats.seed = signed(seed)
        self._seats.attempt = setup.attempt
        self._compiled = [
            player.take_seat(setup.configured, self._seats.seats[seat])
            for seat, player in enumerate(setup.players)
            if seat not in self._in_python
        ]

    def play(self, start: int, stop: int) -> Results:
        games = [super().play(start, start)]
        for index in range(start, stop):
            self._write_script(index)
            games.append(super().play(index, index + 1))
        return join(games)

    def trace(self, start: int, stop: int, counts: Mapping[str, int]) -> Results:
        games = []
        for index in range(start, stop):
            # A sheet that is too short would make the loop start the game again, but not the script.
            self._turns_per_game = self._write_script(index)
            games.append(super().trace(index, index + 1, counts))
        return join(games)

    def _write_script(self, index: int) -> int:
        """Play game `index`, and return how many moves it had."""
        position = Position.dealt(self.setup.configured, self.seed, index)
        self._seats.index = index
        stepwise.start_streams(self._seats, self.state)
        moves = 0
        with _one_game_at_a_time, ExitStack() as seeded:
            for seat, player in self._in_python.items():
                seeded.enter_context(player.seeded(self._seed_for(index, seat)))
            while not position.is_over:
                if self.batch.step_limit == 0:
                    raise DominolabError("The games were abandoned.")
                if len(position.history) == MAX_MOVES_IN_A_HAND or moves == loop.MAX_STEPS:
                    raise InputError(f"Game {index} had not ended after {moves:,} moves under these rules.")
                self._script.moves[moves] = move = self._move_in(position, index)
                position.push(move)
                moves += 1
        self._script.made = 0
        return moves

    def _seed_for(self, index: int, seat: int) -> int:
        """A hash, from which a player cannot work back to the seed that dealt the tiles."""
        return int.from_bytes(hashlib.sha256(f"{self.seed} {index} {self._seats.attempt} {seat}".encode()).digest()[:4])

    def _move_in(self, position: Position, index: int) -> int:
        seat = position.seat
        culprit = f"Strategy '{self.setup.names[seat]}'"
        when = f"(seat {seat}, game {index}, turn {position.turn + 1})"
        if seat not in self._choosers:
            with blaming_users_code(lambda: when, lambda: culprit):
                return stepwise.next_move(self._seats, position.state)
        try:
            return self._choosers[seat](position)
        except MoveError as error:
            raise failure(culprit, when, str(error)) from error.__cause__


def engine_for(setup: Setup, seed: int) -> Engine:
    return PythonEngine(setup, seed) if setup.python_players else Engine(setup, seed)
