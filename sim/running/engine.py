"""Python's handle on the compiled loop: fills in its records, runs it, and turns its faults into errors."""

from collections.abc import Mapping

import numpy as np

from dominolab.sim.core import loop, tracing
from dominolab.sim.core.compiled_intervention import CompiledIntervention
from dominolab.sim.core.counts import MAX_SEATS
from dominolab.sim.core.interventions import InterventionKind
from dominolab.sim.core.results import TURN_COLUMNS, Results
from dominolab.sim.core.streams import signed
from dominolab.sim.errors import DominolabError, InputError
from dominolab.sim.native.faults import blaming_users_code, failure
from dominolab.sim.running.setup import Setup

MOST_PIPS = 127  # that an intervention can tell apart; no domino comes near
SPARE_COLUMNS = 16  # padding, so that the rows of results do not all map to one set of the CPU's cache


class Engine:
    """Plays the games of one setup and seed. It is for one thread at a time."""

    def __init__(self, setup: Setup, seed: int) -> None:
        self.setup = setup
        self.seed = seed
        self.state = setup.configured.new_state()
        if not any(player.reads_clues for player in setup.players):
            setup.game.skip_clues(self.state)
        self.batch = batch = loop.Batch.new()
        batch.seed = signed(seed)
        batch.attempt = setup.attempt
        batch.step_limit = loop.MAX_STEPS
        batch.counts_kept = len(setup.counts)
        batch.kept[: len(setup.counts)] = list(setup.counts.values())
        _fill_intervention(batch.intervention, setup)
        self._seated = [
            player.take_seat(setup.configured, seat) for player, seat in zip(setup.players, batch.seats, strict=False)
        ]
        # These are large, but the system allocates only the pages that a game writes to.
        self._moves = np.empty(loop.MAX_STEPS, np.int32)
        self._history = np.empty(loop.MAX_STEPS * MAX_SEATS, np.int32)
        self._loop = loop.compile_loop(setup.game.compiled.mechanics)
        self._turns_per_game = 64.0  # a guess, until some have been traced
        self._loop(batch, self.state, self._moves, self._history, np.empty((0, 0), np.int32), 0)  # compiles it

    def play(self, start: int, stop: int) -> Results:
        games = stop - start
        values = np.empty((len(self.setup.columns), games + SPARE_COLUMNS), np.int32)
        self.batch.index = start
        with blaming_users_code(self._when, self._player_to_move):
            status = self._loop(self.batch, self.state, self._moves, self._history, values, games)
        self._check(status)
        return Results(start, self.setup.columns, values[:, :games])

    def trace(self, start: int, stop: int, counts: Mapping[str, int]) -> Results:
        """Play games `start` to `stop` - 1, and return their turns.

        `counts` names further columns, each with its place in `state.counts`.
        """
        setup = self.setup
        compiled_game = self.setup.game.compiled
        trace = tracing.Trace.new()
        trace.counts_kept = len(counts)
        trace.kept[: len(counts)] = list(counts.values())
        common = (*TURN_COLUMNS, *(f"score_{seat}" for seat in range(setup.seats)), *counts)
        names = (*common, *(detail.name for detail in compiled_game.tracer.details(setup.resolved, setup.seats)))
        trace_games = tracing.compile_tracing(compiled_game.mechanics, compiled_game.tracer)
        sheet = np.empty((len(names), 0), np.int32)
        room = int(1.2 * self._turns_per_game * (stop - start))
        self.batch.index = start
        status = tracing.FULL
        while status == tracing.FULL:
            written = sheet[:, : trace.turns]
            sheet = np.empty((len(names), room | SPARE_COLUMNS), np.int32)
            sheet[:, : trace.turns] = written
            room = 2 * sheet.shape[1]
            with blaming_users_code(self._when, self._player_to_move):
                status = trace_games(self.batch, self.state, trace, sheet[: len(common)], sheet[len(common) :], stop)
        self._check(status)
        self._turns_per_game = trace.turns / (stop - start)
        return Results(start, names, sheet[:, : trace.turns])

    def moves_of(self, index: int) -> list[int]:
        self.play(index, index + 1)
        return [int(move) for move in self._moves[: self.batch.steps]]

    def abandon(self) -> None:
        """From another thread: make `play` give up after the present decision. The engine is of no use afterwards."""
        self.batch.step_limit = 0

    def _check(self, status: int) -> None:
        """Raise the error that a loop's status stands for, if any."""
        if status == loop.ILLEGAL_MOVE:
            raise failure(self._player_to_move(), self._when(), "it made an illegal move")
        if status == loop.ENDLESS and self.batch.step_limit == 0:
            raise DominolabError("The games were abandoned.")
        if status == loop.ENDLESS:
            raise InputError(f"Game {self.batch.index} had not ended after {loop.MAX_STEPS:,} turns under these rules.")

    def _player_to_move(self) -> str:
        return f"Strategy '{self.setup.names[self.state.seat_view.seat]}'"

    def _when(self) -> str:
        view = self.state.seat_view
        return f"(seat {view.seat}, game {self.batch.index}, turn {view.turn + (not view.over)})"


def _fill_intervention(intervention: CompiledIntervention, setup: Setup) -> None:
    asked = setup.intervention
    intervention.kind = asked.kind
    intervention.seat = asked.seat
    intervention.turn = asked.turn
    intervention.amount = asked.amount
    for place, faces in enumerate(setup.game.tiles(setup.resolved) if asked.kind else ()):
        tile = setup.configured.tile_number(faces)
        numbers = [face for face in faces if isinstance(face, int)]
        intervention.blanks[tile] = numbers.count(0)
        intervention.totals[tile] = min(max(sum(numbers), 0), MOST_PIPS)
        intervention.numbered[tile] = len(numbers) == len(faces) and 0 not in numbers
        if asked.kind == InterventionKind.DEAL_TILE and asked.amount == place:
            intervention.amount = tile
