"""A transcript as a played game. docs/transcripts.md describes the format."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.game import Games
from dominolab.sim.core.observations import Faces
from dominolab.sim.core.phrases import in_digits, tidied
from dominolab.sim.errors import InputError, quoted
from dominolab.sim.inputs.custom import CustomRule
from dominolab.sim.played import patterns
from dominolab.sim.played.game import PlayedGame, PlayedHand, TranscriptLine, begin_hand, check_scores, located
from dominolab.sim.played.hand_replay import HandReplay
from dominolab.sim.played.heading import read_heading
from dominolab.sim.played.known_deal import KnownDeal, Row
from dominolab.sim.played.lines import lines_of
from dominolab.sim.played.players import Players
from dominolab.sim.position import Position


def from_transcript(
    text: str,
    games: Games,
    source: str = "the transcript",
    folder: Path | None = Path(),
    custom: Sequence[CustomRule] = (),
) -> PlayedGame:
    """Read a transcript. `custom` must hold the rules that it names.

    Files that it names are found in `folder`. With no folder, it may name none.
    """
    lines = lines_of(text, source)
    heading = read_heading(lines, games, source, folder, custom)
    reader = _Reader(heading.configured, heading.players)
    for line in lines:
        with located(line.where):
            if line.number in heading.entry_lines:
                if reader.play_has_begun:
                    raise InputError(f"{quoted(line.text)} is for the whole game, so it comes before the first turn.")
            elif line.number not in heading.note_lines:
                reader.read(tidied(line.text), line.number)
    with located(f"{source}, at its end"):
        hands = reader.finish()
    played = PlayedGame(reader.configured, heading.players.names, hands, source, heading.files)
    played.at()  # replaying to the end finds the mistakes that only the whole deal shows
    return played


def from_opening(configured: ConfiguredGame, hand: str, rows: Mapping[str, str]) -> PlayedGame:
    """A game in which nothing has been seen but the first player's tiles and any face-up `rows`."""
    reader = _Reader(configured, Players([f"the {name.lower()}" for name in Players.unnamed(configured.seats).names]))
    with located("The hand"):
        reader.deal_to(0, hand)
    for key, tiles in rows.items():
        with located(f"The {key.capitalize()}"):
            reader.lay_row(key, tiles)
    return PlayedGame(configured, [], reader.finish(), "the opening")


class _Reader:
    """Takes the lines after the heading, one at a time. It gathers each deal, and passes the play to a `HandReplay`."""

    def __init__(self, configured: ConfiguredGame, players: Players) -> None:
        self.configured = configured  # an opening 'scores:' line changes its start_points
        self.play_has_begun = False
        self._players = players
        self._notation = configured.game.notation
        self._hands: list[PlayedHand] = []
        self._previous: HandReplay | None = None  # the hand before, whose scores may still be given
        self._hand_number: int | None = None  # as the file has it
        self._start_deal()

    def _start_deal(self) -> None:
        self._dealt: dict[int, Row] = {}
        self._face_up: dict[str, Row] = {}
        self._replay: HandReplay | None = None

    def read(self, line: str, number: int) -> None:
        turn_number, line = patterns.without_turn_number(line, self._players)
        if self._replay and patterns.is_bare_scores(line, self._players, self._replay.position.scores()):
            self._note_scores(patterns.scores_in(line, self._players, self.configured.sides))
        elif self._players.split(line)[0] is not None or not self._read_about_the_table(line):
            for seat, text in self._players.split_turns(line):
                self._read_about_a_player(seat, text, TranscriptLine(number, turn_number))

    def finish(self) -> list[PlayedHand]:
        last = self._hand().finished()
        return [*self._hands, last]

    def _read_about_the_table(self, line: str) -> bool:
        """Read `line` if it gives a face-up row, the scores, a block or a new hand, and return whether it did."""
        if found := patterns.FACE_UP_ROW.fullmatch(line):
            self.lay_row(found[1], found[2])
        elif (found := patterns.SCORES.fullmatch(line)) and not (self._replay and patterns.SCORING.fullmatch(line)):
            self._note_scores(patterns.scores_in(found[1], self._players, self.configured.sides))
        elif patterns.BLOCKED.fullmatch(line):
            self._hand().block()
        elif found := patterns.NEXT_HAND.fullmatch(in_digits(line)):
            self._next_hand(int(found[1]) if found[1] else None)
        else:
            return False
        return True

    def _read_about_a_player(self, seat: int | None, text: str, written: TranscriptLine) -> None:
        digits = in_digits(text)
        if found := patterns.SHOWING.fullmatch(digits):
            self._hand().show(self._named(seat, "shows"), self._tiles_left(found[1], found[2]))
        elif found := patterns.HOLDING.fullmatch(digits):
            self.deal_to(self._named(seat, "holds"), found[1])
        elif seat is not None and self._is_a_bare_hand(seat, digits):
            self.deal_to(seat, digits)
        elif patterns.LEADING.fullmatch(digits):
            self._check_turn(self._hand(self._named(seat, "leads")).position, seat)
        elif found := patterns.SCORING.fullmatch(digits):
            self._hand().note_points(seat, int(found[1] or found[2]))
        elif patterns.WINNING.fullmatch(digits):
            self._hand().note_winner(self._named(seat, "wins"))
        else:
            turn, goes_out = patterns.without_going_out(digits)
            if turn or not goes_out:
                if seat is None:
                    patterns.check_starts_with_a_move(text, self._players, self.configured.rules.meanings())
                self._play(seat, turn, written)
            if goes_out:
                self._hand().go_out(seat)

    def _named(self, seat: int | None, verb: str) -> int:
        if seat is None:
            raise InputError(f"Say who, as in '{self._players.names[0]} {verb} ...'.")
        return seat

    # The deal

    def deal_to(self, seat: int, tiles: str) -> None:
        if self._replay:
            raise InputError(
                "'holds' gives the tiles as dealt, so it comes before the first turn. Use 'shows' for tiles seen "
                "later, and start each further deal of a match with 'next hand'."
            )
        if seat in self._dealt:
            raise InputError(f"The tiles of {self._players.names[seat]} are given twice.")
        self._dealt[seat] = self._notation.read_tiles(tiles)
        self._check_deal()

    def _is_a_bare_hand(self, seat: int, text: str) -> bool:
        """Whether "Ann: 6-4 5-5 0-3 ..." gives a hand as dealt, with no verb."""
        if self._replay or seat in self._dealt or patterns.without_points(text)[1] is not None:
            return False
        with suppress(InputError):
            return len(self._notation.read_tiles(text)) > 1
        return False

    def lay_row(self, key: str, tiles: str) -> None:
        if self._replay or key in self._face_up:
            raise InputError(
                f"The {key.capitalize()} is given once, before the first turn. Later tiles go in the takes, as 'new'."
            )
        self._face_up[key] = self._seen_tiles(tiles)
        self._check_deal()

    def _rows(self) -> tuple[list[Row], dict[str, Row]]:
        """The hands and the face-up rows, as far as they have been given."""
        hand_size, row_sizes = self._notation.deal_sizes(self.configured.rules)
        hands = [self._dealt.get(seat, [None] * hand_size) for seat in range(self.configured.seats)]
        unseen: dict[str, Row] = {key: [None] * size for key, size in row_sizes.items()}
        return hands, unseen | self._face_up

    def _check_deal(self) -> None:
        """Check at once, so that a mistake is reported on its own line."""
        KnownDeal(self.configured, self._players.names, *self._rows()).check_starter()

    def _seen_tiles(self, text: str) -> list[Faces]:
        tiles = [] if text in ("nothing", "none") else self._notation.read_tiles(text)
        if None in tiles:
            raise InputError("These tiles are face up, so none can be a question mark.")
        return [tile for tile in tiles if tile]

    def _hand(self, leader: int | None = None) -> HandReplay:
        """The `HandReplay` of the present hand. The first call makes it, after which the deal cannot be changed."""
        if self._replay is None:
            hands, rows = self._rows()
            for key, row in rows.items():
                if None in row:
                    raise InputError(
                        f"The {key.capitalize()} is missing. Give its {len(row)} tiles, as in '{key}: 1-2 5-5 ...'."
                    )
            start = self._close(self._previous) if self._previous else Position.dealt(self.configured, 0)
            leader = begin_hand(start, leader, self._previous is None, self._players.names)
            self._replay = HandReplay(start, self._players.names, leader, hands, rows)
        return self._replay

    # The play

    def _play(self, seat: int | None, turn: str, written: TranscriptLine) -> None:
        """Make the moves in `turn`. If `seat` is None, they may run on to the next player's, but not after a draw."""
        replay = self._hand(seat)
        self.play_has_begun = True
        mover = replay.position.seat if seat is None else seat
        phrases = self._notation.phrases_in(replay.position.view, turn, replay.sees_hand(mover))
        if not phrases:
            raise InputError(patterns.NO_ACTION)
        for place, phrase in enumerate(phrases):
            follows_a_draw = place > 0 and replay.last_move_drew()
            if place > 0 and not follows_a_draw:
                patterns.check_is_no_bare_number(phrase)
                mover = replay.position.seat if seat is None else seat
            self._check_turn(replay.position, mover, follows_a_draw)
            # Where tiles are taken from a row, "for 2" is a price.
            move, points = (phrase, None) if self._face_up else patterns.without_points(phrase)
            replay.move(move, written, points)

    def _check_turn(self, position: Position, seat: int | None, follows_a_draw: bool = False) -> None:
        if seat == position.seat or position.is_over:
            return
        message = f"It is the turn of {self._players.names[position.seat]}."
        if position.turn == 0:
            message += " List the players in turn order, from the one who starts."
        elif follows_a_draw:
            message += " Under these rules a draw ends the turn. If yours differ, give them, as in 'rules: classic'."
        raise InputError(message)

    # Scores, and the end of a hand

    def _tiles_left(self, shown: str | None, said_to_be_left: str | None) -> list[Faces]:
        text = shown or said_to_be_left or ""
        if re.search(r"\b(?:pips?|points|pts|tiles?)\b", text) or re.fullmatch(r"\d+", said_to_be_left or ""):
            raise InputError(
                "Give the tiles that are left, as in 'shows 1-2 3-4', or what the winner got, as in "
                f"'{self._players.names[0]} scores 15'. A count of pips or tiles is not read."
            )
        return self._seen_tiles(text)

    def _note_scores(self, scores: list[int]) -> None:
        if replay := self._replay or self._previous:
            replay.note_scores(scores)
            return
        rules = self.configured.rules
        if any(scores) and rules.is_match() and not any(rules.by_seat("start_points", self.configured.seats)):
            self.configured = ConfiguredGame.of(
                self.configured.game, rules.changed({"start_points": scores}), self.configured.seats
            )
        try:
            check_scores(Position.dealt(self.configured, 0), scores)
        except InputError as error:
            if rules.is_match() or "target" not in rules.meanings():
                raise
            raise InputError(
                f"{error} These rules play one hand. To join a match, give its target, as in 'target: 250'; for a "
                "handicap, give 'start_points'."
            ) from None

    def _next_hand(self, number: int | None) -> None:
        """Start the next hand. `number` is from a line such as "Hand 2", which before any play only labels the hand."""
        if number is not None and self._replay is None:
            self._hand_number = number
            return
        replay = self._hand()
        replay.block()
        if self._hand_number is not None and number not in (None, self._hand_number + 1):
            raise InputError(f"Hand {number} follows hand {self._hand_number}. A match needs every hand, in order.")
        if not self.configured.rules.is_match():
            raise InputError("These rules play one hand, so no hand follows.")
        if replay.position.is_finished() and not replay.unknown_parts():
            raise InputError("The game is over, so no hand follows.")
        self._hand_number = number if self._hand_number is None else self._hand_number + 1
        self._previous = replay
        self._start_deal()

    def _close(self, previous: HandReplay) -> Position:
        """Store the finished hand of `previous`, which another follows, and return its last position."""
        hand = previous.finished()
        if hand.unknown_parts:
            raise InputError(
                "This hand starts from the scores of the one before, which depend on tiles that were not seen. "
                f"At the end of that hand, {previous.how_to_give_scores()}."
            )
        self._hands.append(hand)
        return previous.position.copy()
