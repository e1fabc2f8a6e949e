"""One game played twice, move by move: compiled, and as plain Python."""

import math
import traceback
from typing import cast

from dominolab.sim.core.state import BaseState
from dominolab.sim.errors import InputError
from dominolab.sim.native.faults import CodeFault, blaming_users_code
from dominolab.sim.native.pointers import bytes_of
from dominolab.sim.one_file.contents import contents
from dominolab.sim.one_file.engine.calling import run_from_python
from dominolab.sim.one_file.inventory import inventory_of
from dominolab.sim.one_file.notation import name_move, offers_in
from dominolab.sim.one_file.plain_python import in_plain_python
from dominolab.sim.one_file.storage.state import State, View
from dominolab.sim.one_file.storage.turns import LIST_MOVES, MAKE_MOVE, RATE, SET_UP


class Shadow:
    """The plain Python side. Each of its steps starts from a copy of the compiled side's position."""

    def __init__(self, state: BaseState) -> None:
        self._compiled = cast(State, state)
        self._state = State.new()
        self._view = self._state.seat_view
        self.error: str | None = None  # of its last step

    def set_up(self) -> None:
        """Call it once the compiled side has tried to deal, which has seeded its stream."""
        self._copy()
        view = self._view
        view.stream.position = self._compiled.stream.position
        view.scores[:] = self._compiled.start_points
        view.turn = view.observer = 0
        view.over = False
        self._step(SET_UP, 0)

    def make(self, move: int) -> None:
        """Call it before the compiled side makes `move`."""
        self._copy()
        self._step(MAKE_MOVE, move)

    def difference(self) -> str | None:
        """A clause on the first thing in which the two positions differ."""
        if self.error:
            return f"only plain Python fails: {self.error}"
        compiled = _facts(self._compiled.seat_view)
        for name, value in _facts(self._view).items():
            if value != compiled[name]:
                return f"{name} is {_short(compiled[name])} compiled, but {_short(value)} in plain Python"
        return self._difference_in_ratings() if self._compiled.seat_view.moves_made else None

    def _difference_in_ratings(self) -> str | None:
        view = self._view
        for number, name in enumerate(inventory_of(view).definition.heuristics):
            compiled = _rating_of(self._compiled.seat_view, number)
            view.observer = 0
            try:
                in_plain_python(inventory_of(view).definition, view)._run(RATE, number, 0)
            except Exception as error:
                return f"only plain Python fails: {_located(error, view)}"
            if not math.isclose(view.rating, compiled):
                return f"{name} gives {compiled:g} compiled, but {view.rating:g} in plain Python"
        return None

    def _copy(self) -> None:
        bytes_of(self._state)[:] = bytes_of(self._compiled)

    def _step(self, task: int, move: int) -> None:
        view = self._view
        game = in_plain_python(inventory_of(view).definition, view)
        self.error = None
        try:
            game._run(task, move, 0)
            view.offered = 0
            if not view.over:
                view.observer = 1 << view.seat
                game._run(LIST_MOVES, 0, 0)
        except Exception as error:
            self.error = _located(error, view)


def _rating_of(view: View, heuristic: int) -> float:
    """What a compiled heuristic makes of the position for seat 0."""
    with blaming_users_code(lambda: f"(seat 0, turn {view.turn})"):
        run_from_python(view, RATE, heuristic, 0)
    return float(view.rating)


def _facts(view: View) -> dict[str, object]:
    facts: dict[str, object] = {field.label(part): content for field, part, content in contents(view)}
    return facts | {
        "the list of scores": [int(score) for score in view.scores[: view.players]],
        "whether the game is over": bool(view.over),
        "the list of winners": [seat for seat in range(view.players) if view.winners >> seat & 1],
        "the seat to move": int(view.seat),
        "the number of turns": int(view.turn),
        "the list of moves on offer": sorted(name_move(view, move) for move in offers_in(view)),
    }


def _short(value: object) -> str:
    text = str(value)
    return text if len(text) <= 200 else f"{text[:197]}..."


def _located(error: Exception, view: View) -> str:
    classes = inventory_of(view).definition.game.__mro__
    paths = {vars(each)["_written_at"][0] for each in classes if "_written_at" in vars(each)}
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in paths]
    cause = str(error) if isinstance(error, CodeFault | InputError) else f"{type(error).__name__}: {error}"
    return f"{frames[-1].filename}, line {frames[-1].lineno}: {cause}" if frames else cause
