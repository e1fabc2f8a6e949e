"""Learning a network for `expert` by self-play, and confirming it on deals that it never saw."""

import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Mean
from dominolab.analyses.training.checkpoint import Checkpoint, Curve
from dominolab.analyses.training.duels import duel
from dominolab.sim.core.game import Game
from dominolab.sim.running.background import deep_stacks, interruptibly
from dominolab.strategies.learned.files import NetworkWeights
from dominolab.strategies.learned.player import Learned
from dominolab.strategies.learned.shipped import has_networks
from dominolab.strategies.names import built_in

if TYPE_CHECKING:
    from dominolab.strategies.learned.trainer import Trainer

MOST_THREADS = 32  # a round has too few games for more
CURVE_SHARES = (0, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1)  # of the practice, after which the network is tried
# Each trial plays a share of the number of practice games, within bounds.
CURVE_GAMES, CONFIRMING_GAMES = (0.005, 200, 4000), (0.03, 1000, 20_000)


@dataclass(frozen=True)
class Learning:
    weights: NetworkWeights
    improved: bool  # else it was no better than the network that it started from, and that one is kept
    curve: Curve
    against_rival: Mean
    against_start: Mean | None  # from scratch: against the shipped network, if there is one
    confirming_deals: int


def learned(question: Question, weights: NetworkWeights | None) -> Learned:
    return Learned(name="expert", game=question.game, weights=weights)


def rival_of(game: Game) -> str:
    """The player against which a network is measured."""
    return "tuned" if "tuned" in built_in(game) else "greedy"


def trial_deals(question: Question, size: tuple[float, int, int]) -> int:
    share, fewest, most = size
    return math.ceil(min(max(share * question.deals, fewest), most) / question.setup().sides)


def learn(lab: Lab, question: Question, start: NetworkWeights | None, checkpoint: Checkpoint | None) -> Learning:
    """`question.deals` is the number of games of practice."""
    weights, curve = _train_with_curve(lab, question, start, checkpoint)
    lab.label, deals, old = "Confirming the network", trial_deals(question, CONFIRMING_GAMES), learned(question, start)
    fair = question.fair_share
    choosing = partial(duel, lab, question, purpose="choosing", deals=deals)
    if start and question.setup().sides == 1:  # a duel is then a game alone
        fair = choosing(old, old).value
    improved = start is None or choosing(learned(question, weights), old).value > fair
    weights = weights if improved or start is None else start
    against = partial(duel, lab, question, learned(question, weights), purpose="confirming", deals=deals)
    against_rival = against(question.player(rival_of(question.game)))
    against_start = against(old) if start or has_networks(question.game) else None
    return Learning(weights, improved, curve, against_rival, against_start, deals)


def training_rounds(trainer: "Trainer", jobs: int) -> Iterator[None]:
    """Train to the end, pausing after each round."""
    jobs = min(jobs, MOST_THREADS)
    threads = ThreadPoolExecutor(jobs)
    try:
        while trainer.games_played < trainer.games:
            with deep_stacks():
                interruptibly(partial(trainer.play_round, threads, jobs))
            yield
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


def _train_with_curve(
    lab: Lab, question: Question, start: NetworkWeights | None, checkpoint: Checkpoint | None
) -> tuple[NetworkWeights, Curve]:
    from dominolab.strategies.learned.trainer import Trainer

    trainer = Trainer(question.setup().configured, start, question.deals, question.seed)
    curve = checkpoint.restore(trainer) if checkpoint else []
    _extend_curve(lab, question, trainer, curve)
    for _ in training_rounds(trainer, lab.runner.jobs):
        if checkpoint:
            checkpoint.save_if_due(trainer, curve)
        _extend_curve(lab, question, trainer, curve)
        label = f"Practising: {curve[-1][1].mean:.0%} against {rival_of(question.game)} so far"
        lab.progress(label, trainer.games_played, question.deals)
    return trainer.weights(), curve


def _extend_curve(lab: Lab, question: Question, trainer: "Trainer", curve: Curve) -> None:
    """Try the network against its rival, if it has reached the next point of the curve."""
    last_tried = curve[-1][0] if curve else -1
    if any(last_tried < math.ceil(share * question.deals) <= trainer.games_played for share in CURVE_SHARES):
        rival = question.player(rival_of(question.game))
        lab.label = f"Trying it against {rival.name}"
        deals = trial_deals(question, CURVE_GAMES)
        share = duel(lab, question, learned(question, trainer.weights()), rival, "curve", deals)
        curve.append((trainer.games_played, share.share(deals)))
