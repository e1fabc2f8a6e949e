"""Learning a network for `expert` by self-play, and confirming it on deals that it never saw."""

import base64
import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Mean
from dominolab.analyses.training.checkpoint import Checkpoint, Curve
from dominolab.analyses.training.duels import duel
from dominolab.sim.running.background import deep_stacks, interruptibly
from dominolab.strategies.learned.files import NetworkWeights, read_network
from dominolab.strategies.learned.player import Learned
from dominolab.strategies.learned.shipped import shipped_weights_for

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
    return Learned(name="expert", game_name=question.game.name, weights=weights)


def trial_deals(question: Question, size: tuple[float, int, int]) -> int:
    share, fewest, most = size
    return math.ceil(min(max(share * question.deals, fewest), most) / question.setup().sides)


def learn(lab: Lab, question: Question, start: NetworkWeights | None, checkpoint: Checkpoint | None) -> Learning:
    """`question.deals` is the number of games of practice."""
    weights, curve = _practise(lab, question, start, checkpoint, CURVE_SHARES)
    lab.label, deals, old = "Confirming the network", trial_deals(question, CONFIRMING_GAMES), learned(question, start)
    fair = question.fair_share
    improved = start is None or duel(lab, question, learned(question, weights), old, "choosing", deals).value > fair
    weights = weights if improved or start is None else start
    fields = question.player("tuned"), old
    against = [duel(lab, question, learned(question, weights), field, "confirming", deals) for field in fields]
    return Learning(weights, improved, curve, against[0], against[1], deals)


def relearned(lab: Lab, question: Question, games: int) -> NetworkWeights | None:
    """The shipped network after practice under these rules, if it is then clearly better. A store remembers it."""
    practice, shipped = question.sized(games), learned(question, None)

    def as_text() -> str | None:
        weights, _ = _practise(lab, practice, shipped_weights_for(question.setup().arena), None, ())
        lab.label, deals = "Trying the retrained expert", trial_deals(practice, CONFIRMING_GAMES)
        share = duel(lab, question, learned(question, weights), shipped, "choosing", deals)
        is_better = (share - question.fair_share).sign() > 0
        return base64.b64encode(weights.as_bytes()).decode() if is_better else None

    text = lab.remembered(question.all_playing(shipped).identity() | {"practice_games": games}, as_text)
    return read_network(question.game, base64.b64decode(text)) if text else None


def _practise(
    lab: Lab,
    question: Question,
    start: NetworkWeights | None,
    checkpoint: Checkpoint | None,
    curve_shares: tuple[float, ...],
) -> tuple[NetworkWeights, Curve]:
    from dominolab.strategies.learned.trainer import CHUNKS, Trainer

    trainer = Trainer(question.setup().arena, start, question.deals, question.seed)
    curve = checkpoint.restore(trainer) if checkpoint else []
    stops = {math.ceil(share * question.deals) for share in curve_shares}
    threads = ThreadPoolExecutor(min(lab.runner.jobs, CHUNKS + 1))
    try:
        while True:
            games = trainer.games_learned
            if any((curve[-1][0] if curve else -1) < stop <= games for stop in stops):
                lab.label, deals = "Trying it against tuned", trial_deals(question, CURVE_GAMES)
                player = learned(question, trainer.weights())
                curve.append(
                    (games, duel(lab, question, player, question.player("tuned"), "curve", deals).share(deals))
                )
            if games == question.deals:
                return trainer.weights(), curve
            so_far = f": {curve[-1][1].mean:.0%} against tuned so far" if curve else ""
            lab.progress(f"Practising{so_far}", games, question.deals)
            with deep_stacks():
                interruptibly(partial(trainer.play_round, threads))
            if checkpoint:
                checkpoint.save_if_due(trainer, curve)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
