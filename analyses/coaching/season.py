"""Several reviewed games together: what each player loses in a game, and the kinds of mistake that keep coming back."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from dominolab.analyses.coaching.comparing import Gap
from dominolab.analyses.coaching.decision import Decision, Loss
from dominolab.analyses.coaching.differences import Topic
from dominolab.analyses.coaching.review import Review, size_of_loss
from dominolab.analyses.stats.estimates import NO_ESTIMATE, Estimate, critical_t
from dominolab.sim.core.observations import TilesMoved

# A kind of mistake is recurring if it was clearly made this often, and in this many games.
FEWEST_MISTAKES = 3
FEWEST_GAMES = 2


class MistakeKind(Enum):
    """A mistake has at most one of the first seven kinds, which compare the two moves, and any of the others."""

    DREW_INSTEAD_OF_PLAYING = auto()
    PLAYED_INSTEAD_OF_DRAWING = auto()
    WRONG_TILE_PLAYED = auto()
    WRONG_PLACE = auto()
    DREW_INSTEAD_OF_TAKING = auto()
    TOOK_INSTEAD_OF_DRAWING = auto()
    WRONG_TILE_TAKEN = auto()

    MISSED_POINTS = auto()  # the better move scores more on this turn
    TOOK_POINTS_TOO_SOON = auto()  # it scores less
    ALLOWED_A_REPLY = auto()
    MISPLAYED_ENDGAME = auto()  # one that could be solved


_KIND_BY_ACTIONS = {  # by what the move made does, and what the better move does
    ("drawn", "played"): MistakeKind.DREW_INSTEAD_OF_PLAYING,
    ("played", "drawn"): MistakeKind.PLAYED_INSTEAD_OF_DRAWING,
    ("drawn", "taken"): MistakeKind.DREW_INSTEAD_OF_TAKING,
    ("taken", "drawn"): MistakeKind.TOOK_INSTEAD_OF_DRAWING,
}


class Mistake(NamedTuple):
    game: int  # its place in the season
    decision: Decision


@dataclass(frozen=True)
class RecurringMistake:
    kind: MistakeKind
    mistakes: Sequence[Mistake]  # the worst first
    games: int  # in which it was made
    wins: float  # lost to it in a game, on average over all the player's games
    points: float  # likewise


@dataclass(frozen=True)
class PlayerSeason:
    player: str | int  # a name, or else the seat in games that give no names
    games: int  # in which it could be judged
    unjudged_games: int
    decisions: int  # that were not forced
    mistakes: int
    loss: Loss  # in a game. Its intervals show how the games vary, so one game has none
    recurring: Sequence[RecurringMistake]  # the costliest first


@dataclass(frozen=True)
class Season:
    reviews: Sequence[Review]
    players: Sequence[PlayerSeason]


def season_of(reviews: Sequence[Review]) -> Season:
    """Players are told apart by name, whatever its case. A name in several seats of one game counts as their mean."""
    shown: dict[str | int, str | int] = {}
    seats: dict[str | int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))  # by player, then by game
    for number, review in enumerate(reviews):
        names = review.game.names
        for seat in sorted({decision.seat for decision in review.decisions}):
            key = names[seat].casefold() if names else seat
            shown.setdefault(key, names[seat] if names else seat)
            seats[key][number].append(seat)
    return Season(reviews, [_player_season(shown[key], reviews, by_game) for key, by_game in seats.items()])


def _player_season(player: str | int, reviews: Sequence[Review], seats: dict[int, list[int]]) -> PlayerSeason:
    losses = {game: list(filter(None, map(reviews[game].loss, held))) for game, held in seats.items()}
    losses = {game: by_seat for game, by_seat in losses.items() if by_seat}
    decisions = [Mistake(game, each) for game in losses for seat in seats[game] for each in reviews[game].of_seat(seat)]
    mistakes = [each for each in decisions if each.decision.is_clear_mistake]
    by_kind = defaultdict(list)
    for mistake in sorted(mistakes, key=lambda each: size_of_loss(each.decision), reverse=True):
        for kind in kinds_of(mistake.decision):
            by_kind[kind].append(mistake)
    recurring = []
    for kind, made in by_kind.items():
        games = len({each.game for each in made})
        if len(made) >= FEWEST_MISTAKES and games >= FEWEST_GAMES:
            lost = sum(np.array(size_of_loss(each.decision)) / len(losses[each.game]) for each in made)
            recurring.append(RecurringMistake(kind, made, games, *np.divide(lost, len(losses)).tolist()))
    return PlayerSeason(
        player,
        games=len(losses),
        unjudged_games=len(seats) - len(losses),
        decisions=sum(not each.decision.is_forced for each in decisions),
        mistakes=len(mistakes),
        loss=Loss(
            _over_games([[loss.wins.mean for loss in by_seat] for by_seat in losses.values()]),
            _over_games([[loss.points.mean for loss in by_seat] for by_seat in losses.values()]),
        ),
        recurring=sorted(recurring, key=lambda each: (each.wins, each.points), reverse=True),
    )


def _over_games(losses: Sequence[Sequence[float]]) -> Estimate:
    """The mean loss in a game, from the losses of each game's seats."""
    means = np.array([np.mean(by_seat) for by_seat in losses])
    if len(means) < 2:
        return NO_ESTIMATE._replace(mean=float(means[0])) if len(means) else NO_ESTIMATE
    mean, error = Gap.of(means)
    half_width = critical_t(len(means) - 1) * error
    return Estimate(mean, max(mean - half_width, 0.0), mean + half_width)


def kinds_of(mistake: Decision) -> Iterator[MistakeKind]:
    assert mistake.grade and mistake.better is not None
    made, better = mistake.position.flow(mistake.made), mistake.position.flow(mistake.better)
    if made.played and better.played:
        yield MistakeKind.WRONG_PLACE if made.played == better.played else MistakeKind.WRONG_TILE_PLAYED
    elif made.taken and better.taken:
        if made.taken != better.taken:
            yield MistakeKind.WRONG_TILE_TAKEN
    elif kind := _KIND_BY_ACTIONS.get((_action(made), _action(better))):
        yield kind
    for difference in mistake.grade.differences:
        if difference.topic == Topic.THIS_TURN:
            yield MistakeKind.MISSED_POINTS if difference.is_a_gain else MistakeKind.TOOK_POINTS_TOO_SOON
        elif difference.topic == Topic.REPLY:
            yield MistakeKind.ALLOWED_A_REPLY
    if mistake.grade.is_exact:
        yield MistakeKind.MISPLAYED_ENDGAME


def _action(flow: TilesMoved) -> str:
    """The first of its fields that has a tile: a draw after a play or a take only refills a hand or a row."""
    return next((name for name in ("played", "taken", "drawn") if getattr(flow, name)), "")
