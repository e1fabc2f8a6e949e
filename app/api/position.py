"""A game in progress, as users see it: moves and tiles are words, and nothing unseen shows."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from dominolab.analyses.question import MAX_GAMES, MAX_SEED, checked
from dominolab.api.played import Source, Tiles, configured_game, opening, read_played
from dominolab.sim.core.game import Changes, Game
from dominolab.sim.core.spelling import seat_name, spelled
from dominolab.sim.errors import InputError, quoted
from dominolab.strategies.custom.rules import GivenRules

if TYPE_CHECKING:
    from collections.abc import Sequence

    from dominolab.sim.played.game import Moment


class Points(NamedTuple):
    seat: int
    reason: str
    points: int


class Position:
    """A game in progress. Get one from `deal`, `read` or `opening`."""

    def __init__(self, moment: "Moment", names: "Sequence[str]" = ()) -> None:
        self._moment, self._names, self._position = moment, names, moment.position

    @classmethod
    def deal(
        cls,
        game: str | Game,
        *,
        seats: int | None = None,
        seed: int = 0,
        index: int = 0,
        rules: str | Path | None = None,
        settings: Changes | None = None,
        custom: GivenRules | None = None,
    ) -> "Position":
        """The start of a game that `simulate` plays."""
        from dominolab.sim import position
        from dominolab.sim.played.game import Moment

        configured = configured_game(game, seats, rules, settings, custom)
        seed, index = checked("seed", seed, 0, MAX_SEED), checked("index", index, 0, MAX_GAMES - 1)
        return cls(Moment(position.Position.dealt(configured, seed, index), None))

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
        return cls(
            played.at(None if turn is None else checked("turn", turn, 0, played.turns), after_take), played.names
        )

    @classmethod
    def opening(
        cls,
        game: str | Game,
        hand: Tiles,
        *,
        market: Tiles | None = None,
        seats: int | None = None,
        rules: str | Path | None = None,
        settings: Changes | None = None,
        custom: GivenRules | None = None,
    ) -> "Position":
        """The start of a game, as a first player with this hand sees it."""
        return cls(opening(game, hand, market=market, seats=seats, rules=rules, settings=settings, custom=custom).at())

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
        scored = self._position.push(self._position.parse(move))
        self._moment = replace(self._moment, viewers=frozenset())
        return [Points(each.seat, each.label, each.points) for each in scored]

    def copy(self) -> "Position":
        return Position(replace(self._moment, position=self._position.copy()), self._names)

    __copy__ = copy

    def seen_by(self, seat: int) -> "Position":
        """A copy without the tiles that this seat cannot see."""
        viewer = checked("seat", seat, 0, self._position.configured.seats - 1)
        return Position(replace(self._moment.seen_by(viewer), position=self._position.copy()), self._names)

    def sampled(self, seed: int = 0) -> "Position":
        """A copy in which all that the seat to move cannot see is dealt afresh, in a way that agrees with the play."""
        if self.is_over:
            raise InputError("Nobody is to move, so there is nothing to sample.")
        self._check_mover_is_known()
        position = self._position.sampled(checked("seed", seed, 0, MAX_SEED))
        return Position(replace(self._moment, position=position, stand_ins={}, viewers=frozenset()), self._names)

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
