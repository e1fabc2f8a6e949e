"""How each player of a run rated its moves, found by asking it again with the same random numbers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial

from dominolab.analyses.question import Question
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.position import Position
from dominolab.sim.running.background import interruptibly
from dominolab.sim.running.engine import Engine
from dominolab.strategies.custom.code import attributes_of_moves
from dominolab.strategies.custom.player import Custom
from dominolab.strategies.one_file.players import Trying
from dominolab.strategies.player import Player, Rater, Reference
from dominolab.strategies.search.choices import Choice, choices, features_of, points_by_move
from dominolab.strategies.search.player import Searching
from dominolab.strategies.search.pool import faults_explained
from dominolab.strategies.weighted.player import Weighted
from dominolab.strategies.weighted.weights import shipped_weights

MOVES_KEPT = 5

Ratings = dict[int, float]  # by move, in the player's own order where they are equal


@dataclass(frozen=True)
class RatedMove:
    move: int
    rating: float
    features: Mapping[str, float]  # those that the player reads


class Meaning(Enum):
    """What a player's rating of a move is."""

    NO_RATINGS = auto()
    MEAN_OF_PLAYOUTS = auto()
    POINTS_NOW = auto()
    LEAD_NOW = auto()
    HEURISTIC = auto()
    WEIGHTED_SUM = auto()
    USERS_FUNCTION = auto()
    NETWORK_VALUE = auto()


@dataclass(frozen=True)
class RatingMethod:
    """How to get one player's ratings of moves, and what they mean."""

    meaning: Meaning
    rate: Callable[[Choice], Ratings]
    features: tuple[str, ...] = ("points",)
    weights: Mapping[str, float] = field(default_factory=dict)  # if a rating is the weighted sum of the features
    win_bonus: float | None = None  # if a network adds this many times the chance of winning


@dataclass(frozen=True)
class Explanation:
    choice: Choice
    method: RatingMethod
    legal: int  # how many moves there were
    rated: int
    moves: list[RatedMove]  # the move made, then the best others. Empty if the move was random or forced


def explain(question: Question, index: int) -> list[Explanation]:
    """Every decision of one game of a run."""

    def follow() -> list[Explanation]:
        engine = Engine(question.setup(), question.seed)
        by_seat = [_rating_method(engine.setup.configured, player) for player in question.players]
        return [_explanation(choice, by_seat[choice.position.seat]) for choice in choices(engine, index)]

    return interruptibly(faults_explained()(follow))


def _explanation(choice: Choice, method: RatingMethod) -> Explanation:
    points = points_by_move(choice.position.copy())
    ratings = {} if choice.is_by_noise or len(points) == 1 else method.rate(choice)
    order = sorted(ratings, key=lambda move: (move != choice.move, -ratings[move]))

    def features(move: int) -> dict[str, float]:
        values = features_of(choice.position.copy(), move) if set(method.features) - {"points"} else {}
        return {name: (values | {"points": points[move]})[name] for name in method.features}

    moves = [RatedMove(move, ratings[move], features(move)) for move in order[:MOVES_KEPT]]
    return Explanation(choice, method, len(points), len(ratings), moves)


def _rating_method(configured: ConfiguredGame, player: Player) -> RatingMethod:
    if isinstance(player, Searching):
        return RatingMethod(Meaning.MEAN_OF_PLAYOUTS, partial(_searched, player))
    if isinstance(player, Reference) and player.kind == "greedy":
        return RatingMethod(Meaning.POINTS_NOW, _greedy)
    if not isinstance(player, Rater):
        return RatingMethod(Meaning.NO_RATINGS, lambda choice: {})
    evaluator = player.evaluator(configured)

    def rate(choice: Choice) -> Ratings:
        return evaluator.values(choice.position.copy().view, choice.seed)

    if isinstance(player, Trying):
        return RatingMethod(Meaning.HEURISTIC if player.heuristic else Meaning.LEAD_NOW, rate, features=())
    if isinstance(player, Weighted):
        given = shipped_weights(configured.game, configured.seats) if player.weights is None else player.weights
        weights = {name: weight for name, weight in given.items() if weight}
        return RatingMethod(Meaning.WEIGHTED_SUM, rate, tuple(weights), weights)
    if isinstance(player, Custom):
        read = {name for *_, name in attributes_of_moves(player.program.snapshot)} | {"points"}
        features = tuple(
            name for name in player.player_support.compiled_features.features.dtype.names or () if name in read
        )
        return RatingMethod(Meaning.USERS_FUNCTION, rate, features)
    return RatingMethod(Meaning.NETWORK_VALUE, rate, win_bonus=player.win_bonus(configured))


def _searched(player: Searching, choice: Choice) -> Ratings:
    return {each.move: each.mean for each in player.candidates(choice.position.copy(), choice.seed) if each.playouts}


def _greedy(choice: Choice) -> Ratings:
    position = choice.position
    points = points_by_move(position.copy())
    if "take" in position.describe(choice.move):
        return {take: gain + _best_play_after(position, take) for take, gain in points.items()}
    return {move: gain for move, gain in points.items() if position.flow(move).played} or points


def _best_play_after(position: Position, take: int) -> float:
    """The most points that a play could earn after `take`, leaving out a tile that is drawn blind."""
    known = [*position.off_board().hands[position.seat], position.flow(take).taken]
    after = position.copy()
    after.advance(take)
    return max((gain for move, gain in points_by_move(after).items() if after.flow(move).played in known), default=0)
