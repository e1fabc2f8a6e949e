"""A game in progress, as users see it: moves and tiles are words, and nothing unseen shows."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from dominolab.analyses.question import MAX_GAMES, MAX_SEED, checked
from dominolab.api.past import Past, ReadGame, Sampled
from dominolab.api.played import Source, Tiles, configured_game, opening, read_played
from dominolab.register import GivenGame
from dominolab.sim.core.game import Changes
from dominolab.sim.core.spelling import seat_name, spelled
from dominolab.sim.errors import InputError, quoted
from dominolab.strategies.custom.rules import GivenRules

if TYPE_CHECKING:
    from collections.abc import Sequence

    from dominolab.sim.played.game import Moment, PlayedGame
    from dominolab.strategies.names import GivenPlayer


class Points(NamedTuple):
    seat: int
    reason: str
    points: int


class MoveMade(NamedTuple):
    seat: int
    move: str


class Position:
    """A game in progress. Get one from `deal`, `read` or `opening`."""

    def __init__(self, moment: "Moment", names: "Sequence[str]" = (), past: Past | None = None) -> None:
        self._moment = moment
        self._position = moment.position
        self._names = names
        self._past = past

    @classmethod
    def _after(cls, past: Past, names: "Sequence[str]" = ()) -> "Position":
        return cls(past.first_moment(), names, past)

    @classmethod
    def deal(
        cls,
        game: GivenGame,
        *,
        seats: int | None = None,
        seed: int = 0,
        index: int = 0,
        rules: str | Path | None = None,
        settings: Changes | None = None,
        custom: GivenRules | None = None,
    ) -> "Position":
        """The start of a game that `simulate` plays."""
        configured = configured_game(game, seats, rules, settings, custom)
        seed, index = checked("seed", seed, 0, MAX_SEED), checked("index", index, 0, MAX_GAMES - 1)
        return cls._after(Past.dealt(configured, seed, index))

    @classmethod
    def read(
        cls,
        source: Source,
        *,
        turn: int | None = None,
        after_take: bool = False,
        index: int = 0,
        custom: GivenRules | None = None,
    ) -> "Position":
        """From a transcript, a record or a list of records: before `turns[turn]`, or else at the end."""
        played = read_played(source, index=index, custom=custom)
        turn = None if turn is None else checked("turn", turn, 0, played.turns)
        return cls._after(Past(ReadGame(played, turn, after_take)), played.names)

    @classmethod
    def opening(
        cls,
        game: GivenGame,
        hand: Tiles,
        *,
        market: Tiles | None = None,
        seats: int | None = None,
        rules: str | Path | None = None,
        settings: Changes | None = None,
        custom: GivenRules | None = None,
    ) -> "Position":
        """The start of a game, as a first player with this hand sees it."""
        played = opening(game, hand, market=market, seats=seats, rules=rules, settings=settings, custom=custom)
        return cls._after(Past(ReadGame(played)))

    @property
    def seat(self) -> int:
        """The one to move."""
        return self._position.seat

    @property
    def turn(self) -> int:
        """The turns finished."""
        return self._position.turn

    @property
    def is_over(self) -> bool:
        return self._position.is_over

    @property
    def scores(self) -> list[int]:
        self._check_scores_are_known()
        return self._position.scores()

    @property
    def winners(self) -> list[int]:
        """Empty until the game is over."""
        self._check_scores_are_known()
        return self._position.winners() if self._position.is_finished() else []

    @property
    def hands(self) -> list[list[str | None]]:
        """By seat. None is a tile that is not known."""
        return [[spelled(tile) if tile else None for tile in hand] for hand in self._moment.off_board().hands]

    @property
    def pile(self) -> int:
        return self._position.off_board().pile

    @property
    def market(self) -> list[str]:
        market = self._position.off_board().rows.get("market")
        return list(map(spelled, market.tiles)) if market else []

    @property
    def chips(self) -> list[int]:
        return list(self._position.off_board().counters.get("chips", ()))

    @property
    def history(self) -> list[MoveMade]:
        """The moves of the present hand so far, without whatever was not seen."""
        return [MoveMade(step.seat, step.name_for(self._moment.viewers)) for step in self._position.history]

    def score_parts(self) -> list[Points]:
        """What each seat's score is made of."""
        self._check_scores_are_known()
        return [Points(part.seat, part.label, part.points) for part in self._position.score_parts()]

    def moves(self) -> list[str]:
        """The distinct legal moves, as a transcript has them."""
        if not self.is_over:
            self._check_mover_is_known()
        return list(map(self._position.name, self._position.moves()))

    def push(self, move: str) -> list[Points]:
        """Make a move, and say what it scored. In a match, the next hand is dealt when one ends."""
        if not isinstance(move, str):
            raise InputError(f"A move is text, such as one of moves(), not {quoted(move)}.")
        if len(self._moment.known_seats) < self._position.configured.seats:
            raise InputError("Some tiles are not known, so this game cannot go on. Deal them first, with sampled().")
        number = self._position.parse(move)
        scored = self._position.push(number)
        self._past = self._past and self._past.then(number)
        self._moment = replace(self._moment, viewers=frozenset())
        return [Points(each.seat, each.label, each.points) for each in scored]

    def choose(self, player: "GivenPlayer" = "expert", seed: int = 0) -> str:
        """The move that `player` would make, from what the seat to move knows. It is not made."""
        from dominolab.api.choosing import ready_player

        if self.is_over:
            raise InputError("Nobody is to move, so there is no move to choose.")
        self._check_mover_is_known()
        position = self._position
        seed = checked("seed", seed, 0, MAX_SEED)
        return position.name(ready_player(player, position.configured).choose(position, seed))

    def record(self) -> dict[str, object]:
        """The game so far, as a game record."""
        from dominolab.sim.played.to_record import to_record

        past = self._known_past()
        moments = past.moments()
        if self._moment.viewers or any(any(moment.stand_ins.values()) for moment in moments):
            raise InputError(
                "A record lists every tile, and some are not known here. Use transcript(position), or deal them "
                "first with sampled()."
            )
        return to_record(moments, self._names, past.dealt_by)

    def _as_played_game(self) -> "PlayedGame":
        from dominolab.sim.played.to_record import as_played_game

        *earlier, last = self._known_past().moments()
        return as_played_game([*earlier, last.seen_by(*self._moment.viewers)], self._names, "the position")

    def _known_past(self) -> Past:
        if self._past is None:
            raise InputError("This position does not know the moves that led to it.")
        return self._past

    def copy(self) -> "Position":
        return Position(replace(self._moment, position=self._position.copy()), self._names, self._past)

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Position":
        return self.copy()

    def seen_by(self, seat: int) -> "Position":
        """A copy without the tiles that this seat cannot see."""
        viewer = checked("seat", seat, 0, self._position.configured.seats - 1)
        return Position(replace(self._moment.seen_by(viewer), position=self._position.copy()), self._names, self._past)

    def sampled(self, seed: int = 0) -> "Position":
        """A copy in which all that the seat to move cannot see is dealt afresh, in a way that agrees with the play."""
        if self.is_over:
            raise InputError("Nobody is to move, so there is nothing to sample.")
        self._check_mover_is_known()
        seed = checked("seed", seed, 0, MAX_SEED)
        moment = replace(self._moment, position=self._position.sampled(seed), stand_ins={}, viewers=frozenset())
        return Position(moment, self._names, self._past and self._past.then(Sampled(seed)))

    def _check_scores_are_known(self) -> None:
        if not self._moment.scores_are_known:
            raise InputError("The final scores depend on tiles that the transcript does not show.")

    def _check_mover_is_known(self) -> None:
        if not self._moment.is_known:
            is_named = len(set(self._names)) == self._position.configured.seats
            who = self._names[self.seat] if is_named else seat_name(self.seat)
            raise InputError(f"It is the turn of {who}, whose tiles are not all known.")

    def __repr__(self) -> str:
        from dominolab.reports.replay_text import position_text

        return position_text(self._moment, self._names)

    def _repr_html_(self) -> str:
        from dominolab.reports.replay import position_html

        return position_html(self._moment, self._names)
