"""A game in which the server knows every tile: one that it dealt, one that was set up, or an opened record."""

import random
import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_uppercase
from typing import cast

from dominolab.analyses.question import MAX_SEED, checked
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.observations import Faces
from dominolab.sim.errors import InputError
from dominolab.sim.games.all_fives.rules import AllFivesRules
from dominolab.sim.games.all_fives.set_up import Problem, set_up
from dominolab.sim.games.all_fives.state import State
from dominolab.sim.played.game import Moment
from dominolab.sim.position import Position
from dominolab.web.offer import LEVELS, Offer
from dominolab.web.requests import NewGame, NewProblem, ProblemFields, SeatChoice
from dominolab.web.session import Awaits, Session

NAMELESS = "Guest"
SEEDS = 10**9  # a seed drawn at random is short enough to copy by hand


@dataclass(frozen=True, kw_only=True)
class DealtGame(Session):
    players: Sequence[str | None]  # by seat; None is a person
    dealt_by: tuple[int, int] | None  # a seed and an index. An opened record may have none
    is_face_up: bool = False
    problem: ProblemFields | None = None  # if it was set up
    at_the_screen: int | None = None  # of several people: the one who last asked to see their tiles

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player is None]

    @cached_property
    def awaits(self) -> Awaits:
        position = self.last.position
        if position.is_over:
            return Awaits.NOTHING if position.is_finished() else Awaits.NEXT_HAND
        if self.players[position.seat] is not None:
            return Awaits.COMPUTER
        shares_the_screen = len(self.people) > 1 and not self.is_face_up
        return Awaits.HANDOVER if shares_the_screen and self.at_the_screen != position.seat else Awaits.MOVE

    @cached_property
    def viewers(self) -> frozenset[int]:
        awaits = self.awaits
        if self.is_face_up or awaits == Awaits.NOTHING:
            return frozenset()
        if self.at_the_screen is None or awaits in (Awaits.HANDOVER, Awaits.NEXT_HAND):
            return frozenset(self.people)
        return frozenset([self.at_the_screen])

    @property
    def own_seat(self) -> int | None:
        if self.is_face_up or not self.people:
            return super().own_seat if self.people else None
        if self.awaits == Awaits.HANDOVER:
            return self.last.position.seat
        return self.people[0] if self.at_the_screen is None else self.at_the_screen

    def moved(self, move: int) -> "DealtGame":
        position = self.last.position.copy()
        position.push_in_hand(move)
        return replace(self, moments=(*self.moments, Moment(position, None)))

    def with_next_hand(self) -> "DealtGame":
        position = self.last.position.copy()
        position.next_hand()
        return replace(self, moments=(*self.moments, Moment(position, None)), at_the_screen=None)

    def handed_over(self) -> "DealtGame":
        return replace(self, at_the_screen=self.last.position.seat)

    def _before_a_persons_move(self) -> list[int]:
        """The places, among the moments, of those from which a person moved."""
        positions = (moment.position for moment in self.moments[:-1])
        return [place for place, each in enumerate(positions) if not each.is_over and each.seat in self.people]

    @property
    def can_undo(self) -> bool:
        return bool(self._before_a_persons_move())

    def undone(self) -> "DealtGame":
        return replace(self, moments=self.moments[: self._before_a_persons_move()[-1] + 1])


def new_game(request: NewGame, offer: Offer) -> DealtGame:
    configured = offer.configured(request.rules)
    seed = checked("seed", request.seed, 0, MAX_SEED) if request.seed.strip() else secrets.randbelow(SEEDS)
    names = _names(request.seats, configured, offer)
    players = [seat.player for seat in request.seats]
    first = random.Random(seed).randrange(configured.seats) if request.draws_for_seats else 0
    return DealtGame(
        moments=(Moment(Position.dealt(configured, seed), None),),
        names=names[first:] + names[:first],  # partners stay opposite each other
        players=players[first:] + players[:first],
        dealt_by=(seed, 0),
    )


def new_problem(request: NewProblem, offer: Offer) -> DealtGame:
    unscored = offer.configured(request.rules)
    scores = (request.scores * unscored.seats)[: unscored.seats]  # partners are given one score
    if len(request.scores) != unscored.sides:
        raise InputError(f"Give {unscored.sides} scores.")
    configured = ConfiguredGame.of(unscored.game, unscored.rules.changed({"start_points": scores}), unscored.seats)
    seed = secrets.randbelow(SEEDS)
    return DealtGame(
        moments=(Moment(problem_position(configured, request.problem, seed), None),),
        names=_names(request.seats, configured, offer),
        players=[seat.player for seat in request.seats],
        dealt_by=(seed, 0),
        problem=request.problem,
    )


def problem_position(configured: ConfiguredGame, fields: ProblemFields, seed: int) -> Position:
    """`seed` deals the tiles that the problem does not give."""
    if not isinstance(configured.rules, AllFivesRules):
        raise InputError(f"A position can be set up in All Fives and Block, but not in {configured.game.title}.")

    def tiles(text: str) -> list[Faces]:
        read = configured.game.notation.read_tiles(text)
        if None in read:
            raise InputError("The line and the hand are face up, so no tile there can be a question mark.")
        return list(filter(None, read))

    spinners = tiles(fields.spinner)
    if len(spinners) > 1:
        raise InputError("Only one tile can be the spinner.")
    line, up, down, hand = map(tiles, (fields.line, fields.up, fields.down, fields.hand))
    position = Position.dealt(configured, seed)
    problem = Problem(line, up, down, next(iter(spinners), None), hand, fields.counts)
    position.history = set_up(cast(State, position.state), configured.rules, problem)
    return position.sampled(seed)


def _names(seats: Sequence[SeatChoice], configured: ConfiguredGame, offer: Offer) -> list[str]:
    """A name for each seat, with letters to tell equal ones apart. It also checks the players."""
    if len(seats) != configured.seats:
        raise InputError(f"There are {configured.seats} seats, but {len(seats)} players.")
    names = []
    for seat in seats:
        if seat.player is None:
            names.append(" ".join(seat.name.split()) or NAMELESS)
        else:
            player = offer.player(configured.game, seat.player)
            names.append(LEVELS.get(player.name, player.name))
    copies = Counter(names)
    return [
        f"{name} {ascii_uppercase[names[:seat].count(name)]}" if copies[name] > 1 else name
        for seat, name in enumerate(names)
    ]
