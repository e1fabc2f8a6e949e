"""How `expert` learns rules that are new to it.

It starts from whichever shipped network plays them best, and practises in stages, each twice as long as the last,
for as long as a stage brings a gain. The seed is fixed and work is counted in turns, not in seconds, so the result
depends only on the rules and the table.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question, fresh_seed
from dominolab.analyses.stats.estimates import Mean, average
from dominolab.analyses.stats.outcomes import challenger_share, every_column
from dominolab.analyses.storage.networks import Practised
from dominolab.analyses.training.duels import duel
from dominolab.analyses.training.network import learned, training_rounds
from dominolab.strategies.learned.files import NetworkWeights
from dominolab.strategies.learned.shipped import shipped_weights_for
from dominolab.strategies.parts.expert_support import ExpertSupport

PRACTICE_VERSION = 1  # goes up whenever the same rules would give another network
PILOT_GAMES = 32  # to learn how long a game is
ROUNDS_IN_FIRST_STAGE = 20
CLEAR_GAIN = 2.0  # standard errors by which a network must beat a shipped one to replace it
LIKELY_GAIN = 1.0  # the same for a later stage to be followed by another
WEAKER_PLAYERS = ("greedy", "tuned")


@dataclass(frozen=True)
class Schedule:
    """Sizes are shares of the game's usual first stage."""

    first_stage: float = 1.0
    stages: int = 5  # at most
    trial: float = 0.6  # after the first stage
    trial_growth: float = 1.4  # later stages gain less, so their trials are larger
    screening: float = 0.2  # for each shipped network
    fewest_deals: int = 100  # in a trial


SCHEDULE = Schedule()


def practise(lab: Lab, question: Question, shipped: Sequence[NetworkWeights]) -> Practised:
    """The best network that can soon be had for the question's rules and number of players."""
    start = _best_start(lab, question, shipped)
    usual_games = _games_in_usual_stage(lab, question, start)
    best = latest = start
    for stage in range(SCHEDULE.stages):
        games = round(usual_games * SCHEDULE.first_stage * 2**stage)
        lab.label = f"Expert is practising these rules (stage {stage + 1} of at most {SCHEDULE.stages})"
        latest = _trained(lab, question.reseeded(f"stage {stage}"), latest, games, usual_games)

        lab.label = "Expert is testing what it has learned"
        trial = _trial(question, f"trial {stage}", usual_games * SCHEDULE.trial * SCHEDULE.trial_growth**stage)
        gain = gain_over(lab, trial, latest, best)
        is_gaining = gain.value > (CLEAR_GAIN if best == start else LIKELY_GAIN) * gain.standard_error
        if is_gaining or (best != start and gain.value > 0):
            best = latest
        if not is_gaining and _beats_weaker_players(
            lab, _trial(question, "check", usual_games * SCHEDULE.screening), best
        ):
            break
    return Practised(best, best.about.games - start.about.games, start.checksum, PRACTICE_VERSION)


def _best_start(lab: Lab, question: Question, shipped: Sequence[NetworkWeights]) -> NetworkWeights:
    """The network whose rules are nearest plays each of the others, and gives way to any that clearly beats it."""
    lab.label = "Expert is trying its networks on these rules"
    best = nearest = shipped_weights_for(question.setup().configured)
    trial = _trial(question, "screening", _games_in_usual_stage(lab, question, nearest) * SCHEDULE.screening)
    for network in shipped:
        if network != nearest:
            gain = gain_over(lab, trial, network, best)
            if gain.value > CLEAR_GAIN * gain.standard_error:
                best = network
    return best


def _games_in_usual_stage(lab: Lab, question: Question, network: NetworkWeights) -> float:
    setup = question.all_playing(learned(question, network)).setup()
    (outcome,) = lab.play([setup], fresh_seed(question.seed, "pilot"), PILOT_GAMES, every_column)
    standard = question.game.capability(ExpertSupport).learning
    # Each game also costs a deal, so very short ones are not played in vast numbers.
    return standard.stage_turns / max(outcome["turns"].value, 10)


def _trial(question: Question, purpose: str, games: float) -> Question:
    """The question on fresh deals, each of which is to be played once from every side."""
    return question.reseeded(purpose).sized(max(games / question.setup().sides, SCHEDULE.fewest_deals))


def _trained(lab: Lab, question: Question, start: NetworkWeights, games: int, usual_games: float) -> NetworkWeights:
    from dominolab.strategies.learned.trainer import Trainer

    round_games = round(usual_games / ROUNDS_IN_FIRST_STAGE)
    trainer = Trainer(question.setup().configured, start, max(games, 1), question.seed, round_games, rate_share=1.0)
    for _ in training_rounds(trainer, lab.runner.jobs):
        lab.progress(lab.label, trainer.games_played, trainer.games)
    return trainer.weights()


def gain_over(lab: Lab, trial: Question, challenger: NetworkWeights, holder: NetworkWeights) -> Mean:
    """How much better one network does than another, in the mix of points and wins that it is trained for."""
    # Looking ahead would help both alike, and take twice as long.
    new, old = (replace(learned(trial, network), foresight="none") for network in (challenger, holder))
    win_points = holder.about.win_points
    if trial.setup().sides == 1:
        after, before = lab.play([trial.all_playing(each).setup() for each in (new, old)], trial.seed, trial.deals)
        return after.lead(0) - before.lead(0) + (after.side_share(0) - before.side_share(0)) * win_points
    outcomes = lab.play(trial.challenges(new, old), trial.seed, trial.deals)
    lead = average(outcome.lead(side) for side, outcome in enumerate(outcomes))
    return lead + (challenger_share(outcomes) - trial.fair_share) * win_points


def _beats_weaker_players(lab: Lab, trial: Question, network: NetworkWeights) -> bool:
    """A network that does not has more to learn, even if its last stage showed no gain."""
    expert = learned(trial, network)
    shares = (duel(lab, trial, expert, trial.player(name), name, trial.deals) for name in WEAKER_PLAYERS)
    return all(share.value >= trial.fair_share - share.standard_error for share in shares)
