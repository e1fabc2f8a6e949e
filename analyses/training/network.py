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
from dominolab.sim.running.background import deep_stacks, interruptibly
from dominolab.strategies.learned.files import NetworkWeights
from dominolab.strategies.learned.player import Learned

if TYPE_CHECKING:
    from dominolab.strategies.learned.trainer import Trainer

CURVE_SHARES = (0, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1)  # of the practice, after which the network is tried
# Each trial plays a share of the number of practice games, within bounds.
CURVE_GAMES, CONFIRMING_GAMES = (0.005, 200, 4000), (0.03, 1000, 20_000)


@dataclass(frozen=True)
class Learning:
    weights: NetworkWeights
    improved: bool  # else it was no better than the network that it started from, and that one is kept
    curve: Curve
    against_tuned: Mean
    against_start: Mean  # from scratch: against the shipped network
    confirming_deals: int


def learned(question: Question, weights: NetworkWeights | None) -> Learned:
    return Learned(name="expert", game=question.game, weights=weights)


def trial_deals(question: Question, size: tuple[float, int, int]) -> int:
    share, fewest, most = size
    return math.ceil(min(max(share * question.deals, fewest), most) / question.setup().sides)


def learn(lab: Lab, question: Question, start: NetworkWeights | None, checkpoint: Checkpoint | None) -> Learning:
    """`question.deals` is the number of games of practice."""
    weights, curve = _train_with_curve(lab, question, start, checkpoint)
    lab.label, deals, old = "Confirming the network", trial_deals(question, CONFIRMING_GAMES), learned(question, start)
    fair = question.fair_share
    improved = start is None or duel(lab, question, learned(question, weights), old, "choosing", deals).value > fair
    weights = weights if improved or start is None else start
    fields = question.player("tuned"), old
    against = [duel(lab, question, learned(question, weights), field, "confirming", deals) for field in fields]
    return Learning(weights, improved, curve, against[0], against[1], deals)


def training_rounds(trainer: "Trainer", jobs: int) -> Iterator[None]:
    """Train to the end, pausing after each round."""
    from dominolab.strategies.learned.trainer import CHUNKS

    threads = ThreadPoolExecutor(min(jobs, CHUNKS + 1))
    try:
        while trainer.games_learned < trainer.games:
            with deep_stacks():
                interruptibly(partial(trainer.play_round, threads))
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
        lab.progress(f"Practising: {curve[-1][1].mean:.0%} against tuned so far", trainer.games_learned, question.deals)
    return trainer.weights(), curve


def _extend_curve(lab: Lab, question: Question, trainer: "Trainer", curve: Curve) -> None:
    """Try the network against tuned, if it has reached the next point of the curve."""
    last_tried = curve[-1][0] if curve else -1
    if any(last_tried < math.ceil(share * question.deals) <= trainer.games_learned for share in CURVE_SHARES):
        lab.label = "Trying it against tuned"
        deals = trial_deals(question, CURVE_GAMES)
        share = duel(lab, question, learned(question, trainer.weights()), question.player("tuned"), "curve", deals)
        curve.append((trainer.games_learned, share.share(deals)))
