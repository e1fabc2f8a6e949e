"""Following one hand from what was seen of it.

The rules can only play whole deals. So after each new fact the unseen tiles are dealt again to agree with all that is
known, and the hand is replayed from its start.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np

from dominolab.sim.core.dealing import whole_set
from dominolab.sim.core.sights import Faces, Flow, Jotted
from dominolab.sim.core.spelling import PASSING, spelled
from dominolab.sim.core.words import MoveWords
from dominolab.sim.errors import InputError, StrategyError
from dominolab.sim.played.game import PlayedHand, PlayedTurn, Written, check_scores
from dominolab.sim.played.ledger import Ledger
from dominolab.sim.played.starter import Row
from dominolab.sim.position import Position, refusal

MAX_DEALS_TRIED = 300  # in search of unseen tiles that give the stated scores, or satisfy a custom rule
DEALS_COMPARED = 30  # to learn whether the scores depend on unseen tiles


@dataclass
class _Move:
    seat: int
    turn: int
    number: int
    words: MoveWords
    flow: Flow  # with `drawn` only if that was seen
    takes_from_pile: bool
    lacking: dict[int, set[Faces]]  # by seat: what it cannot have held, since the move was legal
    unseen: Mapping[int, Sequence[int]] = field(default_factory=dict)  # see `Ledger.unseen_places`; before the move
    written: Written | None = None

    @property
    def is_pass(self) -> bool:
        return not (self.flow.played or self.flow.bought or self.takes_from_pile)


@dataclass
class _Shown:
    seat: int
    tiles: Sequence[Faces]


@dataclass
class _Blocked:
    fitting: set[Faces]


@dataclass
class _Scores:
    scores: Sequence[int]


_Fact = _Move | _Shown | _Blocked | _Scores


class _OtherTilesMight(InputError):
    """A fact that fails with the present stand-ins for the unseen tiles."""


class Follower:
    """Each method raises InputError if what it is told is illegal or impossible."""

    def __init__(self, start: Position, names: Sequence[str], leader: int, hands: Sequence[Row], market: Row) -> None:
        self._start, self._names, self._leader, self._dealt = start, names, leader, (hands, market)
        self._notation = start.arena.game.parts.notation
        self._chance = np.random.default_rng(0)
        self._facts: list[_Fact] = []
        self._settle()
        self._find_an_opening()

    def move(self, phrase: str, written: Written, points: int | None = None) -> None:
        """`points` are those noted beside it."""
        position = self.position
        if position.is_over and re.fullmatch(PASSING, phrase) and not points:
            return  # at a table, it takes a round of passes to find that a hand is blocked
        if position.is_over:
            raise InputError(position.why_illegal(0))
        ledger, played = self._ledger, None
        try:
            made = self._as_fact(self._notation.read_move(position.view, phrase))
            played, made.written = made.flow.played, written
            self._add(made)
        except StrategyError:
            raise
        except InputError as error:
            raise self._with_legal_moves(error, position, ledger.held(position.seat), played) from None
        self._check_starter()
        if points is not None:
            self._check_points(position, made, points)

    def _check_points(self, before: Position, move: _Move, noted: int) -> None:
        """What the end of a hand brings is left out, since it may depend on unseen tiles."""
        after, hint = self.position, ""
        points = after.scores()[move.seat] - before.scores()[move.seat]
        if after.is_over:
            points = sum(reason.points for reason in self._notation.reasons(after.view, move.seat, move.words))
            hint = " Points for ending the hand go only in the totals, on a 'scores:' line."
        if points != noted:
            raise InputError(f"Under these rules '{before.name(move.number)}' scores {points}, not {noted}.{hint}")

    def _check_starter(self) -> None:
        self._ledger.check_starter([(move.seat, move.flow) for move in self._moves()])

    def show(self, seat: int, tiles: Sequence[Faces]) -> None:
        self._add(_Shown(seat, tiles))
        self._check_starter()

    def check_scores(self, scores: Sequence[int]) -> None:
        self._add(_Scores(scores))

    def block(self) -> None:
        """The hand is said to be over. If nobody went out, then nobody holds a tile that fits."""
        position = self.position
        if not position.is_over:
            with suppress(InputError):
                self._add(_Blocked(self._notation.fitting(position.view)))
        if not self.position.is_over:
            raise InputError(f"The hand is not over: it is the turn of {self._names[position.seat]}.")

    def finished(self) -> PlayedHand:
        if not self._moves():
            self._find_an_opening()
        else:
            self._check_scores_are_known()
        end, deck = self.position, self._deck
        moves = [move for move in self._moves() if not end.is_over or move.turn < end.turn]
        turns = [
            PlayedTurn([move.words for move in of_the_turn], of_the_turn[0].seat, written=of_the_turn[0].written)
            for of_the_turn in (list(group) for _, group in groupby(moves, lambda move: move.turn))
        ]
        made_up = [
            {seat: [deck[place] for place in places] for seat, places in unseen.items()}
            for unseen in (*(move.unseen for move in moves), self._ledger.unseen_places())
        ]
        unseen_draws = {move.turn for move in moves if move.takes_from_pile and not move.flow.drawn}
        return PlayedHand(self._ledger.as_deal(deck), self._leader, turns, made_up, unseen_draws)

    def _moves(self) -> list[_Move]:
        return [fact for fact in self._facts if isinstance(fact, _Move)]

    def _as_fact(self, jotted: Jotted) -> _Move:
        position, move = self.position, jotted.move
        flow = position.flow(move)
        if jotted.drawn and not flow.drawn:
            raise InputError(f"No tile is left to draw, so {spelled(jotted.drawn)} cannot have come up.")
        if flow.bought and flow.drawn and not jotted.drawn and move in position.moves():
            example = f"take {spelled(flow.bought)}, new 4-5"
            raise InputError(f"Say which tile then came into the Market, as in '{example}'.")
        seen, lacking = flow._replace(drawn=jotted.drawn), dict(self._notation.ruled_out_by(position.view, move))
        return _Move(position.seat, position.turn, move, position.describe(move), seen, bool(flow.drawn), lacking)

    def _add(self, fact: _Fact) -> None:
        self._facts.append(fact)
        try:
            self._settle()
        except InputError:
            self._facts.pop()
            raise

    def _settle(self) -> None:
        """Find a deal under which every fact holds."""
        for attempts_left in reversed(range(MAX_DEALS_TRIED)):
            ledger = self._entered()
            try:
                deck, position = self._replay(ledger, ())
                if position.is_over and any(ledger.unseen_places().values()):  # perhaps only the stand-ins block it
                    with suppress(InputError):
                        other = self._replay(ledger, self._notation.fitting(position.view))
                        deck, position = (deck, position) if other[1].is_over else other
            except _OtherTilesMight as error:
                if not attempts_left:
                    raise InputError(str(error)) from None
            else:
                self._ledger, self._deck, self.position = ledger, deck, position
                return

    def _entered(self) -> Ledger:
        ledger = Ledger(self._start.arena, self._names, *self._dealt)
        for fact in self._facts:
            if isinstance(fact, _Move):
                fact.unseen = ledger.unseen_places()
                _enter_move(ledger, fact)
            elif isinstance(fact, _Shown):
                ledger.show(fact.seat, fact.tiles)
            elif isinstance(fact, _Blocked):
                ledger.rule_out(dict.fromkeys(range(len(self._names)), fact.fitting))
        return ledger

    def _dealt_from(self, ledger: Ledger, deck: Sequence[Faces]) -> Position:
        position = self._start.copy()
        position.redeal(ledger.as_deal(deck), self._leader, checked=False)
        return position

    def _replay(self, ledger: Ledger, favoured: Collection[Faces]) -> tuple[list[Faces], Position]:
        deck = ledger.deck(self._chance, favoured)
        position = self._dealt_from(ledger, deck)
        for fact in self._facts:
            if isinstance(fact, _Move) and not position.advance(fact.number):
                if not (position.is_over and fact.is_pass):  # the passes may show that it was blocked before them
                    raise self._why_refused(position, fact, deck)
            elif isinstance(fact, _Scores):
                self._compare_scores(position, fact.scores, ledger)
        return deck, position

    def _why_refused(self, position: Position, move: _Move, deck: Sequence[Faces]) -> InputError:
        reason = position.why_illegal(move.number)
        if position.is_over:
            return _OtherTilesMight(reason)
        if move.number not in position.moves(under_custom_rules=False):
            return InputError(reason)
        # A custom rule lets any move through if it allows none, so the seat may have lacked the tiles that it allows.
        stand_ins = {deck[place] for place in move.unseen[move.seat]} - {move.flow.played}
        culprits = {tile for other in position.moves() if (tile := position.flow(other).played) and tile in stand_ins}
        if culprits <= move.lacking.setdefault(move.seat, set()):
            return InputError(reason)
        move.lacking[move.seat] |= culprits
        return _OtherTilesMight(reason)

    def _compare_scores(self, position: Position, scores: Sequence[int], ledger: Ledger) -> None:
        if list(scores) == position.scores():
            return
        if any(ledger.unseen_places().values()) and self._unseen_tiles_may_score(position):
            raise _OtherTilesMight(
                f"No unseen tiles were found that give the scores {str(list(scores[:8]))[1:-1]}. Check them, or "
                f"{self._how_to_show(ledger)}."
            )
        check_scores(position, scores)

    def _unseen_tiles_may_score(self, position: Position) -> bool:
        return position.is_over or any(rule.kind == "points" for rule in position.arena.rules.custom)

    def _how_to_show(self, ledger: Ledger) -> str:
        name = next(self._names[seat] for seat, places in ledger.unseen_places().items() if places)
        return f"list the tiles left in each unseen hand, as in '{name} shows 1-2 3-4'"

    def _check_scores_are_known(self) -> None:
        if not (any(self._ledger.unseen_places().values()) and self._unseen_tiles_may_score(self.position)):
            return
        if isinstance(self._facts[-1], _Scores):
            return
        scores = self.position.scores()
        for _ in range(DEALS_COMPARED):
            self._settle()
            if self.position.scores() != scores:
                raise InputError(
                    "The scores depend on tiles that were not seen. Add a line that gives them, as in 'scores: "
                    f"{', '.join(['15'] * len(scores))}', or {self._how_to_show(self._ledger)}."
                )

    def _find_an_opening(self) -> None:
        """Where the deal decides who starts, the stand-ins must let the leader make some first move."""
        try:
            self._notation.check_start(self.position.state)
        except InputError:
            for tile in whole_set(self._start.arena):
                with suppress(InputError):
                    self._add(self._as_fact(self._notation.read_move(self.position.view, spelled(tile))))
                    self._facts.pop()
                    self._ledger = self._entered()
                    self.position = self._dealt_from(self._ledger, self._deck)
                    return
            raise InputError(
                f"Under these rules the highest double opens, and {self._names[self._leader]} cannot be holding it. "
                "For a free lead, use --rules classic, or 'rules: classic' in a transcript."
            ) from None

    @staticmethod
    def _with_legal_moves(error: InputError, position: Position, held: Row, played: Faces | None) -> InputError:
        """The moves of stand-ins are left out."""
        moves = [move for move in position.moves() if position.flow(move).played in (None, *held)]
        moves.sort(key=lambda move: position.flow(move).played != played)
        return refusal(str(error), map(position.name, moves), is_complete=None not in held)


def _enter_move(ledger: Ledger, move: _Move) -> None:
    played, bought, drawn = move.flow
    ledger.rule_out(move.lacking)
    if played:
        ledger.play(move.seat, played)
    if bought:
        ledger.buy(move.seat, bought)
        if drawn:
            ledger.refill_market(drawn)
    elif move.takes_from_pile:
        ledger.draw(move.seat, drawn)
