"""The class that every game in one file extends. Its methods are compiled together with the game's own."""

import traceback
from collections.abc import Callable
from typing import ClassVar

from dominolab.sim.one_file.storage import turns
from dominolab.sim.one_file.storage.number_lists import whole
from dominolab.sim.one_file.storage.state import View

# The attributes that every game can read, each with what to ask of `turns.read_progress`.
PROGRESS = {
    "seat": turns.SEAT,
    "players": turns.PLAYERS,
    "turn": turns.TURN,
    "round": turns.ROUND,
    "offered": turns.OFFERED,
    "is_over": turns.IS_OVER,
}


class TileGame:
    """Extend this class to write a game. It needs `set_up`, `moves`, and a method for each kind of move."""

    players: int = 2  # declare one number or a range. In a method, it is the number at this table
    teams: ClassVar[int | None] = None  # seats whose numbers differ by a multiple of it are partners
    lowest_wins: ClassVar[bool] = False
    credit: ClassVar[str] = ""  # a sentence that names the game's designer

    seat: int  # whose turn it is. It may be assigned
    turn: int  # the turns that have been finished
    round: int  # from 1
    offered: int  # in `moves`: how many have been offered so far
    scores: list[int]

    _view: View
    is_over: int
    _written_at: ClassVar[tuple[str, int]]  # the file and the line of the class

    def __init_subclass__(cls) -> None:
        caller = traceback.extract_stack(limit=2)[0]
        cls._written_at = caller.filename, caller.lineno or 1

    # A game writes these.

    def set_up(self) -> None:
        """Shuffle and deal. Seat 0 then moves first, unless this assigns `self.seat`."""

    def moves(self) -> None:
        """Call `self.offer` for every legal move of `self.seat`."""

    # A game may replace these.

    def next_seat(self) -> int:
        return (self.seat + 1) % self.players

    def end_turn(self) -> None:
        """Called after each move, unless that kept the turn, ended the game or began a round."""
        if not turns.read_progress(self._view, turns.HAS_CHOSEN_SEAT):
            self.seat = self.next_seat()

    def end_game(self) -> None:
        turns.end_game(self._view)

    def tie_break(self, seat: int) -> int:
        """Of the seats with the best score, those win for which this is highest."""
        return 0

    def has_won(self, seat: int) -> bool:
        own = turns.standing(self._view, seat), self.tie_break(seat)
        for other in range(self.players):  # noqa: SIM110 (this is compiled)
            if (turns.standing(self._view, other), self.tie_break(other)) > own:
                return False
        return True

    def add_chips(self, seat: int, count: int) -> None:
        """A game with chips replaces this to get the study of their worth."""

    # A game calls these.

    def offer(self, move: Callable[..., object], *arguments: object) -> None:
        """Offer the move that calling the method `move` with `arguments` would make."""
        raise NotImplementedError  # plain_python.py and compiler/ each supply it

    def keep_turn(self) -> None:
        """Let the same seat move again in this turn."""
        turns.keep_turn(self._view)

    def next_round(self) -> None:
        """Put back the tiles, and the numbers that do not last, and set up again. The scores stay."""
        turns.begin_round(self._view)
        self.set_up()

    def roll(self, sides: int = 6) -> int:
        """A random number from 1 to `sides`."""
        return turns.roll(self._view, whole(sides))

    # Dominolab calls these.

    def _run(self, task: int, first: int, second: int) -> None:
        turns.begin_task(self._view, task)
        if task == turns.LIST_MOVES:
            self.moves()
        elif task == turns.MAKE_MOVE:
            self._make(first)
            if turns.count_turn(self._view):
                self.end_turn()
        elif task == turns.SET_UP:
            self.set_up()
        elif task == turns.ADD_CHIPS:
            self.add_chips(first, second)
        else:
            turns.give_rating(self._view, self._rate(first, second))
            return
        if self.is_over:
            for seat in range(self.players):
                if self.has_won(seat):
                    turns.add_winner(self._view, seat)
            turns.share_win_if_nobody_has_it(self._view)

    def _make(self, move: int) -> None:
        """Call the method of the move with this number."""
        raise NotImplementedError  # as for `offer`

    def _rate(self, heuristic: int, seat: int) -> float:
        """Call the heuristic with this number."""
        raise NotImplementedError  # as for `offer`
