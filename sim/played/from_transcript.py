"""A transcript as a played game. docs/transcripts.md describes the format."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from dominolab.sim.core.arena import Arena
from dominolab.sim.core.sights import Faces
from dominolab.sim.core.spelling import tidied
from dominolab.sim.errors import InputError, unknown
from dominolab.sim.inputs.custom import CustomRule
from dominolab.sim.inputs.textfiles import plain
from dominolab.sim.played.following import Follower
from dominolab.sim.played.game import PlayedGame, PlayedHand, Written, begin_hand, located
from dominolab.sim.played.heading import Line, Players, read_heading
from dominolab.sim.played.ledger import Ledger
from dominolab.sim.played.starter import Row
from dominolab.sim.position import Position

MAX_LINES = 5_000  # without comments and empty ones
MAX_LINE_LENGTH = 2_000

_NUMBERING = re.compile(r"(?:turn )?(\d{1,4})[.)] |turn (\d{1,4}):? ")
_HOLDING = re.compile(r"(?:i |my )?(?:holds?|held|has|have|had|hand|rack)\b:? ?(.*)")
_SHOWING = re.compile(r"(?:shows?|showed)\b:? ?(.*)")
_LEADING = re.compile(r"leads?|led|starts?|started")
_MARKET = re.compile(r"market\b ?[:=]? ?(.*)")
_SCORES = re.compile(r"scores?\b ?[:=]? ?(.*)")
_STRANGER = re.compile(r"([^\W\d_][\w.'-]*)(?: ?: | (?:holds|shows|leads|plays|draws|takes|passes)\b)")
_GOING_OUT = re.compile(r"(.+?),? (?:and )?domino!*")
# Points follow a tile or an end, so that "draw (10)" stays the tile 1-0.
_POINTS = re.compile(
    r"(.*[\d\])])(?: ?\(\+?(\d{1,4})(?: points| pts)?\)"
    r"|,? (?:\+ ?|for |(?:and )?scor(?:es?|ed|ing) )(\d{1,4})(?: points| pts)?|,? (\d{1,4}) (?:points|pts))"
)
_NEXT_HAND = re.compile(r"(?:next|new) hand:?")


def from_transcript(
    text: str, source: str = "the transcript", folder: Path = Path(), custom: Sequence[CustomRule] = ()
) -> PlayedGame:
    """`folder` is where the files that it names are found, and `custom` are the custom rules that it names."""
    heading, lines = read_heading(_lines(text, source), source, folder, custom)
    reader = _Reader(heading.arena, heading.players)
    for where, line, number in lines:
        with located(where):
            reader.read(tidied(line), number)
    with located(f"{source}, at its end"):
        reader.end_hand()
    played = PlayedGame(heading.arena, heading.players.names, reader.hands, source, heading.files)
    played.at()  # checks what only the whole deal shows
    return played


def from_opening(arena: Arena, hand: str, market: str = "") -> PlayedGame:
    """A game in which nothing has been seen but the first player's tiles and any Market."""
    reader = _Reader(arena, Players([f"the {name.lower()}" for name in Players.unnamed(arena.seats).names]))
    with located("The hand"):
        reader.deal_to(0, hand)
    if market:
        with located("The Market"):
            reader.lay_market(market)
    reader.end_hand()
    return PlayedGame(arena, [], reader.hands, "the opening")


def _lines(text: str, source: str) -> list[Line]:
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        where, content = f"{source}, line {number}", line.partition("#")[0]
        if len(content) > MAX_LINE_LENGTH:
            raise InputError(f"{where}: It is longer than the limit of {MAX_LINE_LENGTH:,} characters.")
        if content := " ".join(plain(content).split()):
            lines.append(Line(where, content, number))
        if len(lines) > MAX_LINES:
            raise InputError(f"{source} has more than the limit of {MAX_LINES:,} lines.")
    if not lines:
        raise InputError(f"{source} is empty.")
    return lines


class _Reader:
    """Takes the lines after the heading, one at a time."""

    def __init__(self, arena: Arena, players: Players) -> None:
        self.hands: list[PlayedHand] = []
        self._arena, self._players, self._notation = arena, players, arena.game.parts.notation
        self._last_position = Position.dealt(arena, 0)
        self._start_deal()

    def _start_deal(self) -> None:
        self._dealt: dict[int, Row] = {}
        self._market: Row | None = None
        self._follower: Follower | None = None

    def read(self, line: str, number: int) -> None:
        found = _NUMBERING.match(line)
        written = Written(number, int(found[1] or found[2]) if found else None)
        seat, rest = self._players.split(line[found.end() :] if found else line)
        if found := _HOLDING.fullmatch(rest):
            self.deal_to(self._named(seat, "holds"), found[1])
        elif found := _SHOWING.fullmatch(rest):
            self._following().show(self._named(seat, "shows"), self._seen_tiles(found[1]))
        elif _LEADING.fullmatch(rest):
            self._check_turn(self._following(self._named(seat, "leads")).position, seat)
        elif seat is not None:
            self._play(seat, rest, written)
        elif found := _MARKET.fullmatch(rest):
            self.lay_market(found[1])
        elif found := _SCORES.fullmatch(rest):
            self._following().check_scores(self._scores(found[1]))
        elif rest == "blocked":
            self._following().block()
        elif _NEXT_HAND.fullmatch(rest):
            self._next_hand()
        elif found := _STRANGER.match(rest):
            raise unknown("player", found[1].capitalize(), self._players.names)
        else:
            self._play(None, rest, written)

    def _named(self, seat: int | None, verb: str) -> int:
        if seat is None:
            raise InputError(f"Say who, as in '{self._players.names[0]} {verb} ...'.")
        return seat

    def deal_to(self, seat: int, tiles: str) -> None:
        if self._follower:
            raise InputError(
                "'holds' gives the tiles as dealt, so it comes before the first turn. Use 'shows' for tiles seen "
                "later, and start each further deal of a match with 'next hand'."
            )
        if seat in self._dealt:
            raise InputError(f"The tiles of {self._players.names[seat]} are given twice.")
        self._dealt[seat] = self._notation.read_tiles(tiles)
        self._check_deal()

    def lay_market(self, tiles: str) -> None:
        if self._follower or self._market is not None:
            raise InputError("The Market is given once, before the first turn. Later tiles go in the takes, as 'new'.")
        self._market = self._seen_tiles(tiles)
        self._check_deal()

    def _rows(self) -> tuple[list[Row], Row]:
        hand_size, market_size = self._notation.deal_sizes(self._arena.rules)
        hands = [self._dealt.get(seat, [None] * hand_size) for seat in range(self._arena.seats)]
        return hands, [None] * market_size if self._market is None else self._market

    def _check_deal(self) -> None:
        """At once, so that a mistake is laid to its own line."""
        Ledger(self._arena, self._players.names, *self._rows()).check_starter()

    def _seen_tiles(self, text: str) -> list[Faces]:
        tiles = [] if text == "nothing" else self._notation.read_tiles(text)
        if None in tiles:
            raise InputError("These tiles are face up, so none can be a question mark.")
        return [tile for tile in tiles if tile]

    def _scores(self, text: str) -> list[int]:
        scores = re.split(r" ?[,;] ?| ", text)
        named = [self._players.split(each) for each in re.split(r" ?[,;] ?", text)]
        if Counter(seat for seat, _ in named) == Counter(range(self._arena.seats)):
            scores = [dict(named)[seat] for seat in range(self._arena.seats)]
        if len(scores) != self._arena.seats or not all(re.fullmatch(r"[-+]?\d{1,9}", each) for each in scores):
            example = ", ".join(f"{name} 15" for name in self._players.names)
            raise InputError(
                f"Give every player's score, as in 'scores: {example}', or just the numbers in that order."
            )
        return list(map(int, scores))

    def _following(self, leader: int | None = None) -> Follower:
        """The deal is complete once anything else happens."""
        if self._follower is None:
            hands, market = self._rows()
            if None in market:
                raise InputError(f"The Market is missing. Give its {len(market)} tiles, as in 'market: 1-2 5-5 ...'.")
            start = self._last_position.copy()
            leader = begin_hand(start, leader, not self.hands, self._players.names)
            self._follower = Follower(start, self._players.names, leader, hands, market)
        return self._follower

    def _play(self, seat: int | None, line: str, written: Written) -> None:
        follower = self._following(seat)
        mover = follower.position.seat if seat is None else seat
        going_out = _GOING_OUT.fullmatch(line)
        line, points = self._without_points(going_out[1] if going_out else line)
        phrases = self._notation.phrases_in(line)
        for place, phrase in enumerate(phrases, 1):
            self._check_turn(follower.position, mover)
            follower.move(phrase, written, points if place == len(phrases) else None)
        if going_out:
            follower.show(mover, [])

    def _without_points(self, line: str) -> tuple[str, int | None]:
        """Where there is a Market, "for 2" is a price."""
        found = None if self._market else _POINTS.fullmatch(line)
        return (found[1], int(found[2] or found[3] or found[4])) if found else (line, None)

    def _check_turn(self, position: Position, seat: int | None) -> None:
        if seat != position.seat and not position.is_over:
            hint = " List the players in turn order, from the one who starts." * (position.turn == 0)
            raise InputError(f"It is the turn of {self._players.names[position.seat]}.{hint}")

    def _next_hand(self) -> None:
        self._following().block()
        self.end_hand()
        if self._last_position.is_finished():
            raise InputError("The game is over, so no hand follows.")
        self._start_deal()

    def end_hand(self) -> None:
        follower = self._following()
        self.hands.append(follower.finished())
        self._last_position = follower.position
