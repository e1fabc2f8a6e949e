"""A game in progress, for Python: its moves, what a seat knows, and why a move scored."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Self, cast

import numpy as np

from dominolab.sim.core import streams
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.dealing import stack_deck, tile_numbers
from dominolab.sim.core.moves import MoveList
from dominolab.sim.core.observations import Faces, OffBoard, Reason, Scored, Step, TilesMoved
from dominolab.sim.core.phrases import in_digits, tidied
from dominolab.sim.core.record_format import Deal, MoveWords
from dominolab.sim.core.spelling import all_spelled, seat_name, spelled
from dominolab.sim.core.state import BaseState, BaseView
from dominolab.sim.core.stepping import kernels_for, sampling_kernels_for
from dominolab.sim.errors import InputError, quoted
from dominolab.sim.native.faults import blaming_users_code

MOVES_IN_A_MESSAGE = 12
_ADDRESSES = {"custom", "layout"}  # the fields of a view that hold only in one process


class Position:
    """A game in progress. A move is a number: `name` and `describe` write it, and `parse` and `move_for` read it."""

    def __init__(self, configured: ConfiguredGame, state: BaseState | None = None) -> None:
        self.configured = configured
        self.state = configured.new_state() if state is None else state
        self.view: BaseView = self.state.seat_view
        self.history: tuple[Step, ...] = ()  # the moves pushed in the present hand
        self._notation = configured.game.record_notation
        self._kernels = kernels_for(configured.game.compiled.mechanics)

    @classmethod
    def dealt(cls, configured: ConfiguredGame, seed: int, index: int = 0) -> Self:
        """The starting position of game number `index` of a run with this `seed`."""
        position = cls(configured)
        with blaming_users_code(lambda: "in the set-up"):
            position._kernels.deal(position.state, streams.signed(seed), index)
        return position

    def redeal(self, deal: Deal, leader: int = 0, *, checked: bool = True) -> None:
        """Restart the present hand from `deal`. Call it only before the hand's first move."""
        stack_deck(self.configured, self.state, deal)
        self._kernels.lay_out(self.state)
        self.configured.game.notation.start_from(self.state, self.configured.rules, deal, leader)
        if checked:
            self.configured.game.notation.check_start(self.state)

    def replace_hidden(self, deal: Deal, hands: Sequence[Sequence[Faces]]) -> None:
        """Go on as if the hand had been dealt from `deal`, which must agree with the play and leave these `hands`."""
        stack_deck(self.configured, self.state, deal)
        self._set_hands(hands)

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (self.configured, np.asarray(self.state).tobytes(), self.history)

    def with_hand(self, seat: int, tiles: Sequence[Faces]) -> "Position":
        """A copy in which `seat` holds `tiles` in place of as many others. It is only for listing and naming moves."""
        copied = self.copy()
        hands = [list(filter(None, hand)) for hand in self.off_board().hands]
        hands[seat] = list(tiles)
        copied._set_hands(hands)
        return copied

    def _set_hands(self, hands: Sequence[Sequence[Faces]]) -> None:
        numbers = tile_numbers(self.configured)
        self.configured.game.notation.set_hands(self.state, [[numbers[tile] for tile in hand] for hand in hands])
        self._kernels.show_hand(self.state)

    def copy(self) -> "Position":
        copied = Position(self.configured, self.configured.game.compiled.state.new())
        self._kernels.copy(self.state, copied.state)
        copied.history = self.history
        return copied

    def sampled(self, seed: int) -> "Position":
        """A copy in which the tiles that the seat to move cannot see are dealt again, keeping all that it has seen."""
        copied = self.copy()
        sampling_kernels_for(self.configured.game.sampler).sample(self.state, copied.state, streams.signed(seed))
        return copied

    @property
    def seat(self) -> int:
        return int(self.view.seat)

    @property
    def turn(self) -> int:
        """How many turns have been finished."""
        return int(self.view.turn)

    @property
    def is_over(self) -> bool:
        """Whether the hand has ended. After `push` that is so only at the end of the game."""
        return bool(self.view.over)

    def is_finished(self) -> bool:
        """Whether the hand is over, and no other follows."""
        return self.is_over and not self.copy().next_hand()

    def scores(self) -> list[int]:
        return [int(score) for score in self.view.scores[: self.view.players]]

    def score_parts(self) -> list[Scored]:
        """Every part of every seat's score so far."""
        counts = self._all_counts()
        seats = range(self.configured.seats)
        return [
            Scored(seat, part.key, part.label, counts[part.place + seat])
            for seat in seats
            for part in self.configured.score_parts
        ]

    def _all_counts(self) -> list[int]:
        return cast(list[int], np.asarray(self.state.counts).tolist())

    def counts(self) -> dict[str, int]:
        """What has happened so far, by the names of a run's result columns."""
        counts = self._all_counts()
        return {name: counts[place] for name, place in self.configured.counts.items()}

    def winners(self) -> list[int]:
        mask = self._kernels.winners(self.state)
        return [seat for seat in range(self.view.players) if (mask >> seat) & 1]

    def off_board(self) -> OffBoard:
        """The tiles and counters off the board, with every hand face up."""
        return self._notation.off_board(self.state)

    def seen_by(self, seat: int) -> OffBoard:
        """The same, with None for each tile that `seat` cannot see. Whatever hides tiles from a seat asks this."""
        whole = self.off_board()
        hands = list(whole.hands)
        for other in set(range(self.configured.seats)) - {seat}:
            exposed = self._notation.exposed(self.view, other)
            hands[other] = [*exposed, *[None] * (len(hands[other]) - len(exposed))]
        return replace(whole, hands=hands)

    def nothing_hidden(self) -> bool:
        """Whether the seat to move can tell where every tile is."""
        return sampling_kernels_for(self.configured.game.sampler).nothing_hidden(self.state)

    def describe_deal(self) -> Deal:
        """The hands and the pile as they are now, in the words of a game record."""
        return self._notation.describe_deal(self.state)

    def moves(self, *, under_custom_rules: bool = True) -> list[int]:
        """The distinct legal moves."""
        if self.is_over:
            return []
        listed = MoveList.new()
        with blaming_users_code(self._when):
            self._kernels.list_moves(self.state, listed, under_custom_rules)
        return cast(list[int], np.asarray(listed.moves[: listed.count]).tolist())

    def is_taking(self) -> bool:
        """Whether the seat has yet to take a tile, in a game that has a row to take from."""
        return bool(self.off_board().rows) and any(not self.flow(move).played for move in self.moves()[:1])

    def choices(self) -> int:
        """How many of the legal moves place a tile."""
        with blaming_users_code(self._when):
            return self._kernels.list_moves(self.state, MoveList.new(), True)

    def describe(self, move: int) -> MoveWords:
        """A move of this position, in the words of a game record."""
        return self._notation.describe_move(self.view, move)

    def name(self, move: int) -> str:
        """A move of this position as people write it: "play 4-6 on arm 1"."""
        return self._notation.name_move(self.view, move)

    def flow(self, move: int) -> TilesMoved:
        """The tiles that `move` would play, take and draw, hidden ones included."""
        return self._notation.flow(self.state, move)

    def move_for(self, words: MoveWords) -> int:
        """The legal move that `words`, from a game record, describe. Raises InputError if there is none."""
        return self._legal(lambda: self._notation.move_number(self.view, words))

    def parse(self, text: str) -> int:
        """The legal move that a person wrote as `text`. Raises InputError if there is none."""
        if self.configured.game.compiled.notation is None:
            return self._move_named(text)
        read_move = self.configured.game.notation.move_reader()
        return self._legal(lambda: read_move(self.view, in_digits(tidied(text)), None).move)

    def _move_named(self, text: str) -> int:
        legal = {self.name(move): move for move in self.moves()}
        if text not in legal:
            raise refusal(f"{quoted(text)} is not a legal move here.", legal)
        return legal[text]

    def _legal(self, read: Callable[[], int]) -> int:
        legal = self.moves()
        try:
            move = read()
        except InputError as error:
            raise refusal(str(error), map(self.name, legal)) from None
        if move not in legal:
            raise refusal(self.why_illegal(move), map(self.name, legal))
        return move

    def why_illegal(self, move: int) -> str:
        if self.is_over:
            return "The hand is over." if self.copy().next_hand() else "The game is over."
        tile = self.flow(move).played
        hand = self.off_board().hands[self.seat]
        if tile and tile not in hand:
            return f"{seat_name(self.seat).capitalize()} holds {all_spelled(hand) or 'nothing'}, not {spelled(tile)}."
        if move in self.moves(under_custom_rules=False):
            names = (rule.name for rule in self.configured.rules.custom if rule.kind == "allow")
            return f"The custom rule {' or '.join(names)} forbids it."
        return self._notation.why_illegal(self.view, move)

    def push(self, move: int) -> list[Scored]:
        """Make a move, and say what it scored. In a match, the next hand is then dealt if this one is over."""
        step = self.push_in_hand(move)
        self.next_hand()
        return list(step.scored)

    def push_in_hand(self, move: int) -> Step:
        """Make `move` and add it to the history. Unlike `push`, this never deals the next hand."""
        seat = self.seat
        turn = self.turn
        before = self.score_parts()
        words = self.describe(move)
        name = self.name(move)
        names_for_others = self._notation.names_for_others(self.state, move)
        flow = self.flow(move)
        if not self.advance(move):
            raise InputError(f"'{name}' is not a legal move here.")
        reasons = self._notation.reasons(self.view, seat, words)
        sides = self.configured.sides
        scored: list[Scored] = []
        for then, now in zip(before, self.score_parts(), strict=True):
            side_reasons = reasons if now.seat % sides == seat % sides else []
            if side_reasons or now != then:
                scored += _itemised(now._replace(points=now.points - then.points), side_reasons)
        self.history += (Step(seat, turn, move, words, name, flow, scored, names_for_others),)
        return self.history[-1]

    def advance(self, move: int) -> bool:
        """Make `move` if it is legal, and return whether it was. Faster than `push`: no history, and no next hand."""
        with blaming_users_code(self._when):
            return not self.is_over and self._kernels.move(self.state, move)

    def next_hand(self) -> bool:
        """Deal the next hand if this one is over and the match is not. Returns whether it dealt."""
        if not self.is_over:
            return False
        self._kernels.next_hand(self.state)
        self.history = self.history if self.is_over else ()
        return not self.is_over

    def _when(self) -> str:
        return f"(seat {self.seat}, turn {self.turn + (not self.is_over)})"


def _unpickled(configured: ConfiguredGame, state: bytes, history: tuple[Step, ...]) -> Position:
    position = Position(configured)
    fresh = np.asarray(position.state)
    stored = np.frombuffer(bytearray(state), fresh.dtype)[0]
    for name in _ADDRESSES.intersection(position.configured.game.compiled.view.dtype.names or ()):
        stored["seat_view"][name] = fresh["seat_view"][name]
    position._kernels.copy(stored, position.state)
    position.history = history
    return position


def _itemised(change: Scored, reasons: Iterable[Reason]) -> list[Scored]:
    """Split `change`, to one part of a score, into an item for each reason. Any remainder keeps the part's label."""
    items = [Scored(change.seat, *reason) for reason in reasons if reason.part == change.part]
    rest = change._replace(points=change.points - sum(item.points for item in items))
    return [item for item in (*items, rest) if item.points]


def refusal(reason: str, legal_moves: Iterable[str], is_complete: bool = True) -> InputError:
    """The error for a move that cannot be made."""
    named = list(islice(legal_moves, MOVES_IN_A_MESSAGE + 1))
    if len(named) > MOVES_IN_A_MESSAGE or (named and not is_complete):
        return InputError(f"{reason} Among the legal moves are: {'; '.join(named[:MOVES_IN_A_MESSAGE])}.")
    return InputError(f"{reason} The legal moves are: {'; '.join(named)}." if named else reason)
