"""A game that was played, or begun: its deals and turns, and the positions that they lead through."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.observations import Faces, OffBoard, Step
from dominolab.sim.core.record_format import Deal, MoveWords
from dominolab.sim.core.spelling import seat_name
from dominolab.sim.errors import InputError, StrategyError
from dominolab.sim.position import Position

StandInTiles = Mapping[int, Sequence[Faces]]  # by seat: the tiles in its hand that only stand in for unseen ones
ScoreParts = Collection[tuple[int, str]]  # each is a seat, and the key of a part of its score


class TranscriptLine(NamedTuple):
    """Where a transcript has a turn."""

    line: int
    number: int | None  # the turn number that the writer gave the line, if any


@dataclass(frozen=True)
class PlayedTurn:
    moves: Sequence[MoveWords]
    seat: int | None = None  # `seat` and `scores` are checked against the replay, if given
    scores: Sequence[int] | None = None
    written: TranscriptLine | None = None


@dataclass(frozen=True)
class PlayedHand:
    deal: Deal
    leader: int | None
    turns: Sequence[PlayedTurn]
    stand_ins: Sequence[StandInTiles] = ()  # before each move and after the last; empty if every tile is known
    unseen_draws: Collection[int] = ()  # the turns on which a tile was drawn that is only a stand-in
    unknown_parts: ScoreParts = ()  # the score parts whose end-of-hand points depend on unseen tiles
    start: Position | None = None  # if given, the hand starts from this, and not from `deal`


@dataclass(frozen=True)
class Moment:
    """A position in a played game, with the move made from it and which of its tiles were really seen."""

    position: Position  # its own copy, with the history of the hand
    move: int | None  # the one made next; None at the end of a hand, or of the file
    stand_ins: StandInTiles = field(default_factory=dict)
    unseen_draws: Collection[int] = ()  # see `PlayedHand`
    unknown_parts: ScoreParts = ()  # see `PlayedHand`; empty until the hand is over
    viewers: frozenset[int] = frozenset()  # only what every one of these seats can see may be shown

    def seen_by(self, *seats: int) -> "Moment":
        """The same moment, without whatever one of `seats` cannot see."""
        return replace(self, viewers=self.viewers.union(seats))

    def seen_drawn(self, step: Step) -> Faces | None:
        """The tile that `step` drew from the pile, if that is known and may be shown."""
        is_hidden = not step.flow.taken and self.viewers - {step.seat}
        return None if is_hidden or step.turn in self.unseen_draws else step.flow.drawn

    @property
    def scores_are_known(self) -> bool:
        """Whether the scores are real. If not, they and the winners depend on stand-ins, and must not be shown."""
        return not self.unknown_parts

    def known_scores(self) -> list[int]:
        """The scores without the points that depend on tiles that were not seen."""
        scores = self.position.scores()
        if self.unknown_parts:
            for scored in self.position.history[-1].scored:
                if (scored.seat, scored.part) in self.unknown_parts:
                    scores[scored.seat] -= scored.points
        return scores

    def unknown_labels(self) -> list[str]:
        """What people call the parts of the score that are not known: "closing bonus"."""
        keys = {key for _, key in self.unknown_parts}
        return [part.label for part in self.position.configured.score_parts if part.key in keys]

    @property
    def known_seats(self) -> list[int]:
        """The seats whose hands hold no stand-ins, and nothing that is hidden from the viewers."""
        return [seat for seat, hand in enumerate(self.off_board().hands) if None not in hand]

    @property
    def is_known(self) -> bool:
        """Whether the position is as the seat to move really saw it."""
        return self.position.seat in self.known_seats

    def off_board(self) -> OffBoard:
        """The tiles off the board, with None in place of each stand-in, and of each that a viewer cannot see."""
        whole = self.position.off_board()
        hands = [list(hand) for hand in whole.hands]
        for seat, tiles in self.stand_ins.items():
            for tile in tiles:
                hands[seat].remove(tile)
                hands[seat].append(None)
        for viewer in self.viewers:
            for seat, seen in enumerate(self.position.seen_by(viewer).hands):
                if seat != viewer:
                    shown = Counter(filter(None, hands[seat])) & Counter(filter(None, seen))
                    hands[seat] = [*shown.elements(), *[None] * (len(seen) - shown.total())]
        return replace(whole, hands=hands)


@dataclass(frozen=True)
class PlayedGame:
    """A game read from a record or a transcript.

    Turns are checked only as they are replayed, so a mistake late in the file does not stop a question about an earlier
    turn.
    """

    configured: ConfiguredGame
    names: Sequence[str]  # by seat; empty where the players have none
    hands: Sequence[PlayedHand]
    source: str  # for titles and messages: a file's name, or "seed 1, game 0"
    files: Sequence[Path] = ()  # those that it was read from
    dealt_by: tuple[int, int] | None = None  # a seed and an index, for the deals that `hands` does not list
    viewers: frozenset[int] = frozenset()  # see `Moment`

    @property
    def turns(self) -> int:
        return sum(len(hand.turns) for hand in self.hands)

    @cached_property
    def _written(self) -> list[TranscriptLine | None]:
        return [turn.written for hand in self.hands for turn in hand.turns]

    def line_of(self, turn: int) -> int | None:
        """The transcript's line number for `turn`, counted from 0, or None if there is none."""
        return next((written.line for written in self._written[turn : turn + 1] if written), None)

    def with_line(self, words: str, turn: int) -> str:
        return f"{words} (line {line})" if (line := self.line_of(turn)) else words

    def numbering_note(self) -> str:
        """A sentence to warn that the transcript numbers its turns differently from us, or "" if it does not."""
        previous = (-1, -1)  # the line and the seat of the turn before
        why = "Every player's turn counts, from 1"
        for count, turn in enumerate((turn for hand in self.hands for turn in hand.turns), 1):
            if turn.written is None or turn.seat is None:
                continue
            line, written_number = turn.written
            if line != previous[0] and written_number not in (None, count):
                return (
                    f"{why}, so the file's own numbers are not used: "
                    f"its {written_number} (line {line}) is turn {count} here."
                )
            if (line, turn.seat) == previous:
                why = "Each draw counts as a turn"
            previous = (line, turn.seat)
        return ""

    def moments(self) -> Iterator[Moment]:
        """Yield a moment before each move, and one after the last move of each hand."""
        return (replace(moment, position=moment.position.copy()) for moment in self.moments_in_place())

    def moments_by_hand(self) -> Iterator[list[Moment]]:
        moments = self.moments()
        for hand in self.hands:
            yield list(islice(moments, sum(len(turn.moves) for turn in hand.turns) + 1))

    def at(self, turn: int | None = None, after_take: bool = False) -> Moment:
        """The moment before `turn`, counted from 0, or by default at the end of the file.

        With `after_take`, it is the moment between that turn's take and its placement.
        """
        if turn is not None and not 0 <= turn <= self.turns:
            raise InputError(f"{self.source} has {self.turns} turns, so the turn must be from 0 to {self.turns}.")
        for moment in self.moments_in_place():
            position = moment.position
            if position.turn == turn and not position.is_over and not (after_take and position.is_taking()):
                return moment
        if after_take and position.is_taking():
            raise InputError(f"{self.source} does not say what was taken on turn {position.turn}.")
        return moment

    def moments_in_place(self) -> Iterator[Moment]:
        """Like `moments`, but faster: all share one position, so each is valid only until the next is yielded."""
        position = Position.dealt(self.configured, *(self.dealt_by or (0, 0)))
        for number, hand in enumerate(self.hands):
            which_hand = f" of hand {number + 1}" if len(self.hands) > 1 else ""
            with located(f"{self.source}, the deal{which_hand}"):
                if hand.start:
                    position = hand.start.copy()
                elif self.configured.game.compiled.notation is None:
                    position.next_hand()
                else:
                    position.redeal(hand.deal, begin_hand(position, hand.leader, is_first=number == 0))
            stand_ins = iter(hand.stand_ins)
            for turn in hand.turns:
                where = f"{self.source}, turns[{position.turn}]"
                for words in turn.moves:
                    try:
                        with located(where):
                            check_seat(position, turn.seat)
                            move = position.move_for(words)
                    except InputError:
                        # The position before the bad move is valid.
                        yield Moment(position, None, next(stand_ins, {}), hand.unseen_draws, (), self.viewers)
                        raise
                    yield Moment(position, move, next(stand_ins, {}), hand.unseen_draws, (), self.viewers)
                    position.push_in_hand(move)
                with located(where):
                    check_scores(position, turn.scores)
            yield Moment(position, None, next(stand_ins, {}), hand.unseen_draws, hand.unknown_parts, self.viewers)


@contextmanager
def located(where: str) -> Iterator[None]:
    """Put `where` in front of the message of any InputError raised in the block, except a StrategyError."""
    try:
        yield
    except StrategyError:
        raise
    except InputError as error:
        raise InputError(f"{where}: {error}") from None


def begin_hand(position: Position, leader: int | None, is_first: bool, names: Sequence[str] = ()) -> int:
    """Advance `position` to the next hand of its match, unless `is_first`, and return the seat that leads."""
    if is_first:
        return 0
    sure_leader = position.configured.game.notation.sure_leader(position.view)
    if not position.is_over:
        raise InputError("The hand before it is not over.")
    if not position.next_hand():
        raise InputError("The game was over before it.")
    if leader is None and sure_leader is None:
        raise InputError("It does not say who leads this hand.")
    if sure_leader is not None and leader not in (None, sure_leader):
        who = names[sure_leader] if names else seat_name(sure_leader)
        raise InputError(f"Whoever went out leads the next hand, and that is {who}.")
    return (sure_leader or 0) if leader is None else leader


def check_seat(position: Position, seat: int | None) -> None:
    if seat not in (None, position.seat) and not position.is_over:
        raise InputError(f"It is the turn of {seat_name(position.seat)} (seat {position.seat}).")


def check_scores(position: Position, scores: Sequence[int] | None) -> None:
    if scores is not None and list(scores) != position.scores():
        given, found = (", ".join(map(str, each[:8])) for each in (scores, position.scores()))
        raise InputError(f"The scores are given as {given}, but under these rules they are {found}.")
