"""Fitting the weights of `tuned` by CMA-ES, and confirming them on deals that the fit never saw."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question, fresh_seed
from dominolab.analyses.stats.estimates import Estimate, Mean
from dominolab.analyses.training.duels import duel
from dominolab.strategies.parts.player_support import PlayerSupport
from dominolab.strategies.player import Player
from dominolab.strategies.weighted.player import Weighted, uses_shipped_weights
from dominolab.strategies.weighted.weights import Weights, feature_names, shipped_weights

FIT_VERSION = 1  # goes up whenever the same start and games would give other weights
REFITTING_GAMES = 15  # in the rule lab, for each deal of the question
POPULATION = 24
MIN_CONFIRMING_DEALS = 2000
FIRST_STEP, REFINING_STEP = 0.4, 0.12  # in units of each feature's scale


@dataclass(frozen=True)
class Training:
    weights: Weights
    improved: bool  # else the fit was no better than where it started, and those weights are kept
    against_greedy: Estimate
    against_start: Estimate
    confirming_deals: int


def weighted(question: Question, weights: Weights, name: str = "tuned") -> Weighted:
    return Weighted(name=name, game=question.game, weights=weights)


def train(lab: Lab, question: Question, from_scratch: bool = False) -> Training:
    """`question.deals` is the number of games to spend on the fit."""
    start = {"points": 1.0} if from_scratch else shipped_weights(question.game, len(question.players))
    fitted = _fit(lab, question, start, FIRST_STEP if from_scratch else REFINING_STEP)
    deals = max(question.deals // 50, MIN_CONFIRMING_DEALS)

    def share(weights: Weights, field: Player, purpose: str) -> Mean:
        return duel(lab, question, weighted(question, weights), field, purpose, deals)

    lab.label, starter = "Confirming the weights", weighted(question, start)
    improved = share(fitted, starter, "choosing").value > question.fair_share
    weights = fitted if improved else start
    against = [share(weights, field, "confirming").share(deals) for field in (question.player("greedy"), starter)]
    return Training(weights, improved, against[0], against[1], deals)


def record_of(question: Question, from_scratch: bool) -> dict[str, object]:
    """How some weights were fitted."""
    return {
        "games": question.deals,
        "seed": str(question.seed),
        "seats": len(question.players),
        "from_scratch": from_scratch,
        "rules": {name: value for name, value in question.setup().resolved.as_json().items() if value is not None},
    }


def with_tuned_refitted(lab: Lab, question: Question) -> tuple[Question, bool]:
    """The question with each `tuned` fitted to its rules, and whether the fit was clearly better and so was kept."""
    if not any(map(uses_shipped_weights, question.players)):
        return question, False
    start = shipped_weights(question.game, len(question.players))
    fitting = question.sized(REFITTING_GAMES * question.deals)

    def fit() -> Weights:
        training = train(lab, fitting)
        return training.weights if training.against_start.low > question.fair_share else start

    label = lab.label
    weights = lab.remembered(question.identity() | {"games": fitting.deals, "start": start, "fit": FIT_VERSION}, fit)
    lab.label = label
    players = [replace(each, weights=weights) if uses_shipped_weights(each) else each for each in question.players]
    return question.seated(players), weights != start


def _fit(lab: Lab, question: Question, start: Weights, step: float) -> Weights:
    from cmaes import CMA

    player_support = question.game.capability(PlayerSupport)
    # `points` stays at 1, so that a rating is in points and search can set it against playouts.
    names = [name for name in feature_names(question.game) if name != "points"]
    scales = np.array([player_support.scales.get(name, 1.0) for name in names])

    def as_weights(vector: NDArray[np.float64]) -> Weights:
        return {"points": 1.0} | {name: round(float(x), 3) for name, x in zip(names, vector * scales, strict=True)}

    sides = question.setup().sides
    generations = max(round(math.sqrt(question.deals / (POPULATION * 20))), 1)
    deals = max(question.deals // (generations * POPULATION * sides), 1)
    origin = np.array([start.get(name, 0.0) for name in names]) / scales
    optimiser = CMA(origin, step, population_size=POPULATION, seed=fresh_seed(question.seed, "cma") % 2**32)
    path = []
    for generation in range(generations):
        lab.label = f"Training, generation {generation + 1} of {generations}"
        # The opponent alternates, so that the weights neither exploit greedy alone nor chase their own tail.
        field = weighted(question, as_weights(optimiser.mean)) if generation % 2 else question.player("greedy")
        vectors = [optimiser.ask() for _ in range(POPULATION)]
        setups = [setup for x in vectors for setup in question.challenges(weighted(question, as_weights(x)), field)]
        outcomes = lab.play(setups, fresh_seed(question.seed, f"generation {generation}"), deals, keep=False)
        gains = [
            outcome.lead(number % sides).value
            + player_support.search.win_points * outcome.side_share(number % sides).value
            for number, outcome in enumerate(outcomes)
        ]
        optimiser.tell([(x, -sum(gains[n * sides : (n + 1) * sides])) for n, x in enumerate(vectors)])
        path.append(optimiser.mean.copy())
    # Late generations wander round the optimum by chance, so their average is better than the last of them.
    return as_weights(np.mean(path[-max(generations // 4, 1) :], axis=0))
