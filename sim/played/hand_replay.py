"""Replaying one hand of a transcript from what its writer saw: the moves, the tiles shown, and the points noted."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby

from dominolab.sim.core.dealing import whole_set
from dominolab.sim.core.observations import Faces, ParsedMove
from dominolab.sim.core.phrases import PASS_VERB
from dominolab.sim.core.spelling import spelled
from dominolab.sim.errors import InputError, StrategyError
from dominolab.sim.played.game import PlayedHand, PlayedTurn, TranscriptLine
from dominolab.sim.played.known_deal import KnownDeal, Row, Rows
from dominolab.sim.played.stand_ins import Blocked, ObservedMove, ScoresNotFound, ShownHand, StandIns, StatedScores
from dominolab.sim.position import Position, refusal


@dataclass
class _MovePoints:
    """What a move scored, without any points for ending the hand, which may depend on unseen tiles."""

    move_name: str
    points: int
    is_noted: bool  # whether the transcript has given them


class HandReplay:
    """Replays one hand as its lines are read. A method raises InputError if its fact is illegal or impossible."""

    def __init__(self, start: Position, names: Sequence[str], leader: int, hands: Sequence[Row], rows: Rows) -> None:
        self._configured = start.configured
        self._names = names
        self._leader = leader
        self._notation = start.configured.game.notation
        self._read_move = self._notation.move_reader()
        self._stand_ins = StandIns(start, leader, KnownDeal(start.configured, names, hands, rows))
        self._moves: list[ObservedMove] = []
        self._last_points: dict[int, _MovePoints] = {}  # by seat
        self._scores_from_play = self.position.scores()  # without the points for ending the hand
        self._find_an_opening()

    @property
    def position(self) -> Position:
        return self._stand_ins.position

    def sees_hand(self, seat: int) -> bool:
        return None not in self._stand_ins.known.held(seat)

    def last_move_drew(self) -> bool:
        """Whether the last move took a tile and played none."""
        return bool(self._moves) and not (self._moves[-1].is_pass or self._moves[-1].flow.played)

    def move(self, phrase: str, written: TranscriptLine, points: int | None = None) -> None:
        """Make the move that `phrase` describes. `points` are those noted beside it, which are checked."""
        before = self.position
        known = self._stand_ins.known
        if before.is_over and re.fullmatch(PASS_VERB, phrase) and not points:
            return  # at a table, it takes a round of passes to find that a hand is blocked
        if before.is_over:
            raise InputError(self._why_no_move_follows())
        played = None
        try:
            move = self._observed(self._read_move(before.view, phrase, points))
            played = move.flow.played
            move.written = written
            self._stand_ins.add(move)
        except StrategyError:
            raise
        except InputError as error:
            raise _with_legal_moves(error, before, known.held(before.seat), played) from None
        self._moves.append(move)
        self._check_starter()
        self._count_points(before, move)
        if points is not None:
            self._check_move_points(move.seat, points)

    def _why_no_move_follows(self) -> str:
        if self._configured.rules.is_match() and (self.unknown_parts() or not self.position.is_finished()):
            return "The hand is over. Start the next one with a line 'next hand'."
        return "The game is over."

    def _observed(self, parsed: ParsedMove) -> ObservedMove:
        position = self.position
        move = parsed.move
        flow = position.flow(move)
        if parsed.drawn and not flow.drawn:
            raise InputError(f"No tile is left to draw, so {spelled(parsed.drawn)} cannot have come up.")
        if flow.taken and flow.drawn and not parsed.drawn and move in position.moves():
            example = f"take {spelled(flow.taken)}, new 4-5"
            row = next(iter(position.off_board().rows)).capitalize()
            raise InputError(f"Say which tile then came into the {row}, as in '{example}'.")
        return ObservedMove(
            position.seat,
            position.turn,
            move,
            position.describe(move),
            flow._replace(drawn=parsed.drawn),
            takes_from_pile=bool(flow.drawn),
            lacking=dict(self._notation.ruled_out_by(position.view, move)),
        )

    def _check_starter(self) -> None:
        self._stand_ins.known.check_starter((move.seat, move.flow) for move in self._moves)

    def _find_an_opening(self) -> None:
        """Deal stand-ins with which the leader can open, for rules under which the tiles dealt decide who starts."""
        with suppress(InputError):
            self._notation.check_start(self.position.state)
            return
        for tile in whole_set(self._configured):
            with suppress(InputError):
                lead = self._notation.move_reader()(self.position.view, spelled(tile), None)
                self._stand_ins.allow_opening(self._observed(lead))
                return
        raise InputError(
            f"Under these rules the highest double opens, and {self._names[self._leader]} cannot be holding it. "
            "For a free lead, use --rules classic, or 'rules: classic' in a transcript."
        )

    # Points

    def _count_points(self, before: Position, move: ObservedMove) -> None:
        after = self.position
        sides = self._configured.sides
        if after.is_over:
            points = sum(reason.points for reason in self._notation.reasons(after.view, move.seat, move.words))
            self._scores_from_play = before.scores()
            for seat in range(move.seat % sides, self._configured.seats, sides):
                self._scores_from_play[seat] += points
        else:
            points = after.scores()[move.seat] - before.scores()[move.seat]
            self._scores_from_play = after.scores()
        self._last_points[move.seat] = _MovePoints(before.name(move.number), points, is_noted=False)

    def _check_move_points(self, seat: int, noted: int) -> None:
        if seat not in self._last_points:
            raise InputError(f"{self._names[seat]} has not moved in this hand. Totals go on a 'scores:' line.")
        last = self._last_points[seat]
        if last.points != noted:
            hint = " Points for ending the hand go on a line of their own, or in the totals on a 'scores:' line."
            raise InputError(
                f"Under these rules '{last.move_name}' scores {last.points}, not {noted}."
                + (hint if self.position.is_over else "")
            )
        last.is_noted = True

    def note_points(self, seat: int | None, points: int) -> None:
        """Check "Ann scores 10", which is about her last move or, once the hand is over, about its ending."""
        seat = self._last_mover() if seat is None else seat
        last = self._last_points.get(seat) if self._moves and seat == self._last_mover() else None
        unnoted = last.points if last and not last.is_noted else None
        if not self.position.is_over or points == unnoted:
            self._check_move_points(seat, points)
            return
        total = self._scores_from_play[seat] + points
        if unnoted:  # then `points` may include those of the last play
            if self.unknown_parts():
                raise InputError(
                    f"Do these {points} points include the {unnoted} for the last play? Give the totals on a 'scores:' "
                    f"line, or write 'for {unnoted}' beside that play and only the rest here."
                )
            if self.position.scores()[seat] == total - unnoted:
                return
        self._add_scores({seat: total})

    def note_scores(self, scores: Sequence[int]) -> None:
        self._add_scores(dict(enumerate(scores)))

    def _add_scores(self, by_seat: Mapping[int, int]) -> None:
        try:
            self._stand_ins.add(StatedScores(by_seat))
        except ScoresNotFound:
            totals = ", ".join(f"{self._names[seat]} {score}" for seat, score in by_seat.items())
            raise InputError(
                f"No unseen tiles were found that give the scores {totals}. Check them, or {self._how_to_show()}."
            ) from None

    def unknown_parts(self) -> set[tuple[int, str]]:
        """The seats and parts of the score that depend on tiles that were not seen."""
        return self._stand_ins.unknown_parts() if self._moves else set()

    def how_to_give_scores(self) -> str:
        example = ", ".join(f"{name} 15" for name in self._names)
        return f"give the totals, as in 'scores: {example}', or {self._how_to_show()}"

    def _how_to_show(self) -> str:
        name = next(name for seat, name in enumerate(self._names) if not self.sees_hand(seat))
        return f"list the tiles left in each unseen hand, as in '{name} shows 1-2 3-4'"

    # The end of the hand

    def _last_mover(self) -> int:
        return self._moves[-1].seat if self._moves else self._leader

    def show(self, seat: int, tiles: Sequence[Faces]) -> None:
        self._stand_ins.add(ShownHand(seat, sorted(tiles, key=spelled)))
        self._check_starter()

    def go_out(self, seat: int | None) -> None:
        """Record that `seat`, by default the last to move, has no tile left."""
        self.show(self._last_mover() if seat is None else seat, [])

    def block(self) -> None:
        """Record that the hand is over. If nobody went out, that shows that nobody holds a tile that fits."""
        position = self.position
        if not position.is_over:
            with suppress(InputError):
                self._stand_ins.add(Blocked(self._notation.fitting(position.view)))
        if not self.position.is_over:
            raise InputError(f"The hand is not over: it is the turn of {self._names[position.seat]}.")

    def note_winner(self, seat: int) -> None:
        """Check "Ann wins", which may be said of the hand or of the game."""
        self.block()
        end = self.position
        sides = self._configured.sides
        went_out = any(not hand for hand in end.off_board().hands[seat % sides :: sides])
        has_bonus = self._configured.game.direction > 0 and end.scores()[seat] > self._scores_from_play[seat]
        if not (went_out or has_bonus or seat in end.winners() or self.unknown_parts()):
            scores = ", ".join(map(str, end.scores()))
            raise InputError(f"Under these rules {self._names[seat]} has not won. The scores are {scores}.")

    def finished(self) -> PlayedHand:
        if not self._moves:
            self._find_an_opening()
        unknown_parts = self.unknown_parts()
        if unknown_parts and any(rule.kind == "points" for rule in self._configured.rules.custom):
            raise InputError(f"The scores depend on tiles that were not seen. To go on, {self.how_to_give_scores()}.")
        end = self.position
        deck = self._stand_ins.deck
        known = self._stand_ins.known
        moves = [move for move in self._moves if not end.is_over or move.turn < end.turn]
        turns = [_as_turn(list(group)) for _, group in groupby(moves, lambda move: move.turn)]
        stand_ins = [
            {seat: [deck[place] for place in places] for seat, places in unseen.items()}
            for unseen in (*(move.unseen for move in moves), known.unseen_places())
        ]
        unseen_draws = {move.turn for move in moves if move.takes_from_pile and not move.flow.drawn}
        return PlayedHand(known.as_deal(deck), self._leader, turns, stand_ins, unseen_draws, unknown_parts)


def _as_turn(moves: Sequence[ObservedMove]) -> PlayedTurn:
    return PlayedTurn([move.words for move in moves], moves[0].seat, written=moves[0].written)


def _with_legal_moves(error: InputError, position: Position, held: Row, played: Faces | None) -> InputError:
    """The error with a list of the legal moves, less those of stand-ins. The moves of the tile `played` come first."""
    moves = [move for move in position.moves() if position.flow(move).played in (None, *held)]
    moves.sort(key=lambda move: position.flow(move).played != played)
    return refusal(str(error), map(position.name, moves), is_complete=None not in held)
