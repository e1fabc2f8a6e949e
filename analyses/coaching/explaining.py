"""What each player of a run weighed at each of its decisions, by asking it again with the same random numbers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from dominolab.analyses.question import Question
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.position import Position
from dominolab.sim.running.background import interruptibly
from dominolab.sim.running.engine import Engine
from dominolab.strategies.custom.code import attributes_of_moves
from dominolab.strategies.custom.player import Custom
from dominolab.strategies.player import Player, Rater, Reference
from dominolab.strategies.search.choices import Choice, choices, features_of, points_by_move
from dominolab.strategies.search.player import Searching
from dominolab.strategies.search.pool import faults_explained
from dominolab.strategies.weighted.player import Weighted
from dominolab.strategies.weighted.weights import shipped_weights

MOVES_KEPT = 5

Ratings = dict[int, float]  # by move, in the player's own order where they are equal


@dataclass(frozen=True)
class Weighed:
    move: int
    rating: float
    features: Mapping[str, float]  # those that the player reads


@dataclass(frozen=True)
class Reasoning:
    """How to get one player's ratings of moves, and what they mean."""

    meaning: str  # of its ratings; empty for a player that has none
    rate: Callable[[Choice], Ratings]
    features: tuple[str, ...] = ("points",)
    weights: Mapping[str, float] = field(default_factory=dict)  # if a rating is the weighted sum of the features


@dataclass(frozen=True)
class Explanation:
    choice: Choice
    reasoning: Reasoning
    legal: int  # how many moves there were
    rated: int
    weighed: list[Weighed]  # the move made, then the best others. Empty if the move was random or forced


def explain(question: Question, index: int) -> list[Explanation]:
    """Every decision of one game of a run."""

    def follow() -> list[Explanation]:
        engine = Engine(question.setup(), question.seed)
        by_seat = [reasoning_of(engine.setup.configured, player) for player in question.players]
        return [_explanation(choice, by_seat[choice.position.seat]) for choice in choices(engine, index)]

    return interruptibly(faults_explained()(follow))


def _explanation(choice: Choice, reasoning: Reasoning) -> Explanation:
    points = points_by_move(choice.position.copy())
    ratings = {} if choice.is_slip or len(points) == 1 else reasoning.rate(choice)
    order = sorted(ratings, key=lambda move: (move != choice.move, -ratings[move]))

    def features(move: int) -> dict[str, float]:
        values = features_of(choice.position.copy(), move) if reasoning.features != ("points",) else {}
        return {name: (values | {"points": points[move]})[name] for name in reasoning.features}

    weighed = [Weighed(move, ratings[move], features(move)) for move in order[:MOVES_KEPT]]
    return Explanation(choice, reasoning, len(points), len(ratings), weighed)


def reasoning_of(configured: ConfiguredGame, player: Player) -> Reasoning:
    if isinstance(player, Searching):
        return Reasoning(
            "the mean result of its playouts, in points. Its own liking for a move also counts",
            partial(_searched, player),
        )
    if isinstance(player, Reference) and player.kind == "greedy":
        return Reasoning("the points that a move earns now; for a take, with those of the best play after it", _greedy)
    if not isinstance(player, Rater):
        return Reasoning("", lambda choice: {})
    evaluator = player.evaluator(configured)

    def rate(choice: Choice) -> Ratings:
        return evaluator.values(choice.position.copy().view, choice.seed)

    if isinstance(player, Weighted):
        given = shipped_weights(configured.game, configured.seats) if player.weights is None else player.weights
        weights = {name: weight for name, weight in given.items() if weight}
        return Reasoning("the sum of each feature times its weight", rate, tuple(weights), weights)
    if isinstance(player, Custom):
        read = {name for *_, name in attributes_of_moves(player.program.marked.function)} | {"points"}
        features = tuple(
            name for name in player.player_support.compiled_features.features.dtype.names or () if name in read
        )
        return Reasoning(
            "what its function returns. Beside it stand the points, and the features that it reads", rate, features
        )
    bonus = player.win_bonus(configured)
    for_winning = f", plus {bonus:g} times its chance of winning" if bonus else ""
    return Reasoning(
        f"the lead that its network expects at the end{for_winning}. "
        "Once no tile is hidden it looks ahead, and a move that it passes over may be worse than its rating",
        rate,
    )


def _searched(player: Searching, choice: Choice) -> Ratings:
    return {
        tried.move: tried.mean for tried in player.candidates(choice.position.copy(), choice.seed) if tried.playouts
    }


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
