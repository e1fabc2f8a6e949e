"""Stand-ins: made-up tiles that replace the unseen ones of a hand, and agree with everything that was seen.

The rules can only play complete deals. So after each new fact the unseen tiles are dealt again, and the facts since a
checkpoint are replayed with them. The checkpoint advances with the hand, which keeps the work for each fact constant.
It stays behind only while a custom rule may be reading stand-ins.
"""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from dominolab.sim.core.observations import Faces, TilesMoved
from dominolab.sim.core.record_format import MoveWords
from dominolab.sim.errors import InputError
from dominolab.sim.played.game import TranscriptLine, check_scores
from dominolab.sim.played.known_deal import KnownDeal
from dominolab.sim.position import Position

MAX_DEALS_TRIED = 300  # in search of unseen tiles that give the stated scores, or satisfy a custom rule
DEALS_COMPARED = 30  # to learn whether the scores depend on unseen tiles


@dataclass(eq=False)
class ObservedMove:
    seat: int
    turn: int
    number: int
    words: MoveWords
    flow: TilesMoved  # with `drawn` only if that was seen
    takes_from_pile: bool
    lacking: dict[int, set[Faces]]  # by seat: what it cannot have held, since the move was legal
    unseen: Mapping[int, Sequence[int]] = field(default_factory=dict)  # see `KnownDeal.unseen_places`; before the move
    written: TranscriptLine | None = None

    @property
    def is_pass(self) -> bool:
        return not (self.flow.played or self.flow.taken or self.takes_from_pile)


@dataclass
class ShownHand:
    seat: int
    tiles: Sequence[Faces]


@dataclass
class Blocked:
    fitting: set[Faces]  # nobody holds any of these


@dataclass
class StatedScores:
    by_seat: Mapping[int, int]  # perhaps not of every seat


Fact = ObservedMove | ShownHand | Blocked | StatedScores


class ScoresNotFound(InputError):
    """None of the stand-ins that were tried gives the stated scores."""


class _IllegalWithTheseStandIns(InputError):
    """A move that is illegal with the present stand-ins, but perhaps not with others."""


@dataclass(frozen=True)
class _Checkpoint:
    position: Position
    known: KnownDeal
    is_before_the_deal: bool = False


class StandIns:
    """A hand replayed with stand-ins. `position`, `known` and `deck` are as of the last fact that was added."""

    position: Position
    known: KnownDeal
    deck: list[Faces]

    def __init__(self, start: Position, leader: int, known: KnownDeal) -> None:
        self._leader = leader
        self._rng = np.random.default_rng(0)
        self._checkpoint = _Checkpoint(start, known, is_before_the_deal=True)
        self._facts: list[Fact] = []  # since the checkpoint
        self._facts_since_a_move: list[Fact] = []
        self._has_a_move = False
        self._unknown_parts: set[tuple[int, str]] | None = None  # cached until the next fact
        self._deal_again()

    def add(self, fact: Fact) -> None:
        """Add `fact` and deal stand-ins that agree with it. If there are none, drop it and raise InputError."""
        if fact in self._facts_since_a_move:
            return
        is_move = isinstance(fact, ObservedMove)
        if isinstance(fact, ObservedMove) and self._settles_the_past(fact):
            self._checkpoint = _Checkpoint(self.position, self.known)
            self._facts = []
        self._facts.append(fact)
        try:
            self._deal_again()
        except InputError:
            self._facts.pop()
            raise
        self._has_a_move |= is_move
        self._unknown_parts = None
        self._facts_since_a_move = [] if is_move else [*self._facts_since_a_move, fact]

    def _settles_the_past(self, move: ObservedMove) -> bool:
        """Whether the checkpoint can advance to just before `move`, because no stand-in can have affected the play.

        Stand-ins can affect it where the deal decides the opening, where a pass may show that the hand had ended, and
        where a custom rule reads a hand.
        """
        return self._has_a_move and not move.is_pass and not self._rules_have_read_stand_ins()

    def _rules_have_read_stand_ins(self) -> bool:
        """Whether a custom rule may have read a stand-in since the checkpoint. "final" rules run only at the end."""
        if all(rule.kind == "final" for rule in self.position.configured.rules.custom):
            return False
        return any(any(fact.unseen.values()) for fact in self._facts if isinstance(fact, ObservedMove))

    def allow_opening(self, move: ObservedMove) -> None:
        """Before any move: deal stand-ins with which `move` could be the first, without making it."""
        self._facts.append(move)
        try:
            self._deal_again()
        finally:
            self._facts.pop()
        self.known = self._entered()
        self.position = self._at_checkpoint(self.deck)

    def unknown_parts(self) -> set[tuple[int, str]]:
        """The seats and parts of the score that come out differently with other stand-ins."""
        if self._unknown_parts is None:
            self._unknown_parts = self._parts_that_vary()
        return self._unknown_parts

    def _parts_that_vary(self) -> set[tuple[int, str]]:
        seats = self.position.configured.seats
        are_given = any(
            isinstance(fact, StatedScores) and len(fact.by_seat) == seats for fact in self._facts_since_a_move
        )
        if are_given or not _may_score(self.position, self.known):
            return set()
        first = self.position.score_parts()
        unknown = set()
        for _ in range(DEALS_COMPARED):
            with suppress(ScoresNotFound):
                self._deal_again(tries_extremes=True)
            unknown |= {(part.seat, part.part) for part in self.position.score_parts() if part not in first}
        return unknown

    def _deal_again(self, tries_extremes: bool = False) -> None:
        for attempt in range(1, MAX_DEALS_TRIED + 1):
            # A high or low score may need a hand that a fair deal hardly ever gives.
            pip_bias = self._rng.standard_cauchy() / 3 if tries_extremes or attempt > 1 else 0.0
            try:
                known = self._entered()
                self.deck, self.position = self._play_on_if_possible(known, pip_bias)
            except (_IllegalWithTheseStandIns, ScoresNotFound):
                if attempt == MAX_DEALS_TRIED:
                    raise
            else:
                self.known = known
                return

    def _entered(self) -> KnownDeal:
        """A copy of the checkpoint's known deal, with the later facts entered in it."""
        known = self._checkpoint.known.copy()
        for fact in self._facts:
            if isinstance(fact, ObservedMove):
                fact.unseen = known.unseen_places()
                known.rule_out(fact.lacking)
                known.move(fact.seat, fact.flow, fact.takes_from_pile)
            elif isinstance(fact, ShownHand):
                known.show(fact.seat, fact.tiles)
            elif isinstance(fact, Blocked):
                known.rule_out(dict.fromkeys(range(self.position.configured.seats), fact.fitting))
        return known

    def _play_on_if_possible(self, known: KnownDeal, pip_bias: float) -> tuple[list[Faces], Position]:
        """A deck and the position that it leads to. The hand is over only if no stand-ins would keep it going."""
        deck, position = self._play(known, (), pip_bias)
        if position.is_over and known.has_unseen_hands():
            with suppress(InputError):
                fitting = position.configured.game.notation.fitting(position.view)
                other_deck, other = self._play(known, fitting, pip_bias)
                if not other.is_over:
                    return other_deck, other
        return deck, position

    def _at_checkpoint(self, deck: Sequence[Faces]) -> Position:
        position = self._checkpoint.position.copy()
        known = self._checkpoint.known
        if self._checkpoint.is_before_the_deal:
            position.redeal(known.as_deal(deck), self._leader, checked=False)
        else:
            position.replace_hidden(known.as_deal(deck), known.hands_from(deck))
        return position

    def _play(self, known: KnownDeal, favoured: Collection[Faces], pip_bias: float) -> tuple[list[Faces], Position]:
        deck = known.deck(self._rng, favoured, pip_bias)
        position = self._at_checkpoint(deck)
        for fact in self._facts:
            if isinstance(fact, ObservedMove) and not position.advance(fact.number):
                if not (position.is_over and fact.is_pass):  # the passes may show that it was blocked before them
                    raise _why_refused(position, fact, deck)
            elif isinstance(fact, StatedScores):
                _compare_scores(position, fact, known)
        return deck, position


def _why_refused(position: Position, move: ObservedMove, deck: Sequence[Faces]) -> InputError:
    reason = position.why_illegal(move.number)
    if position.is_over:
        return _IllegalWithTheseStandIns(reason)
    if move.number not in position.moves(under_custom_rules=False):
        return InputError(reason)
    # If a custom rule forbids every move, all are allowed. So the seat may just have lacked the stand-ins that it
    # allows.
    stand_ins = {deck[place] for place in move.unseen[move.seat]} - {move.flow.played}
    culprits = {tile for other in position.moves() if (tile := position.flow(other).played) and tile in stand_ins}
    if culprits <= move.lacking.setdefault(move.seat, set()):
        return InputError(reason)
    move.lacking[move.seat] |= culprits
    return _IllegalWithTheseStandIns(reason)


def _may_score(position: Position, known: KnownDeal) -> bool:
    """Whether tiles that were not seen can have any effect on the scores so far."""
    has_points_rule = any(rule.kind == "points" for rule in position.configured.rules.custom)
    return known.has_unseen_hands() and (position.is_over or has_points_rule)


def _compare_scores(position: Position, given: StatedScores, known: KnownDeal) -> None:
    scores = [given.by_seat.get(seat, score) for seat, score in enumerate(position.scores())]
    if scores != position.scores() and _may_score(position, known):
        raise ScoresNotFound("No unseen tiles were found that give these scores.")
    check_scores(position, scores)
