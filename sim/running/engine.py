"""Python's handle on the compiled loop: fills in its records, runs it, and turns its faults into errors."""

from typing import Any

import numpy as np

from dominolab.sim.core import loop
from dominolab.sim.core.game import Game
from dominolab.sim.core.plan import Plan
from dominolab.sim.core.results import Results
from dominolab.sim.core.table import MAX_SEATS
from dominolab.sim.errors import InputError, StrategyError
from dominolab.sim.inputs.settings import Rules
from dominolab.sim.running.setup import Setup

SPARE_COLUMNS = 16  # so that the rows of results never compete for one place in the CPU's cache


def signed(seed: int) -> int:
    """A seed as the kernels hold it."""
    return seed - (seed >> 63 << 64)


def new_state(game: Game, resolved: Rules, players: int) -> Any:
    """A game's state with its rules filled in, ready for a deal."""
    play = game.module("play")
    state = play.State.new()
    state.seen.players, state.seen.sides, state.seen.direction = players, resolved.sides(players), game.direction
    play.configure(state, resolved)
    return state


class Engine:
    """Plays the games of one setup and seed. It is for one thread at a time."""

    def __init__(self, setup: Setup, seed: int) -> None:
        self.setup = setup
        self.state = new_state(setup.game, setup.resolved, setup.seats)
        self._spare = new_state(setup.game, setup.resolved, setup.seats)
        self._batch = batch = loop.Batch.new()
        batch.seed, batch.attempt, batch.counts_kept = signed(seed), setup.attempt, len(setup.counts)
        batch.kept[: len(setup.counts)] = list(setup.counts.values())
        _fill_plan(batch.plan, setup)
        for seat, player in enumerate(setup.players):
            player.take_seat(batch.minds[seat], setup.seats)
        # Only the pages that a game reaches take up memory.
        self._moves = np.empty(loop.MAX_STEPS, np.int32)
        self._history = np.empty(loop.MAX_STEPS * MAX_SEATS, np.int32)
        self._loop = loop.compile_loop(setup.game.module("play"))
        self.play(0, 0)

    def play(self, start: int, stop: int) -> Results:
        games, batch, view = stop - start, self._batch, self.state.seen
        values = np.empty((len(self.setup.columns), games + SPARE_COLUMNS), np.int32)
        batch.index = start
        try:
            status = self._loop(batch, self.state, self._spare, self._moves, self._history, values, games)
        except Exception as error:
            if not games:
                raise
            raise self._fault(self.setup.players[view.seat].explain(error, view, batch.minds[view.seat])) from None
        if status == loop.ILLEGAL_MOVE:
            raise self._fault("it made an illegal move")
        if status == loop.ENDLESS:
            raise InputError(f"Game {batch.index} had not ended after {loop.MAX_STEPS:,} turns under these rules.")
        return Results(start, self.setup.columns, values[:, :games])

    def moves_of(self, index: int) -> list[int]:
        self.play(index, index + 1)
        return [int(move) for move in self._moves[: self._batch.steps]]

    def _fault(self, cause: str) -> StrategyError:
        view = self.state.seen
        where = f"seat {view.seat}, game {self._batch.index}, turn {view.turn + 1}"
        return StrategyError(f"Strategy '{self.setup.names[view.seat]}' failed ({where}): {cause}.")


def _fill_plan(plan: Plan, setup: Setup) -> None:
    asked = setup.intervention
    plan.kind, plan.seat, plan.turn, plan.amount = asked.kind, asked.seat, asked.turn, asked.amount
    if asked.kind:
        for tile, faces in enumerate(setup.game.tiles(setup.resolved)):
            numbers = [face for face in faces if isinstance(face, int)]
            plan.blanks[tile], plan.totals[tile] = numbers.count(0), sum(numbers)
            plan.numbered[tile] = len(numbers) == len(faces) and 0 not in numbers
