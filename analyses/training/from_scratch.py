"""How `expert` learns a game that comes with no network.

Every set of rules is learned from nothing, with the same amount of work and the same seed. Starting a variant from its
parent's network would save time, but the variant's `expert` would have had more practice, and a comparison would put
that down to the rules.
"""

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.storage.networks import Practised
from dominolab.analyses.training.duels import duel
from dominolab.analyses.training.network import learned, training_rounds
from dominolab.sim.core.game import Game
from dominolab.strategies.learned.files import NetworkWeights
from dominolab.strategies.names import quick_strategies
from dominolab.strategies.parts.expert_support import ExpertSupport

VERSION = 1  # goes up whenever the same rules would give another network
ROUNDS = 300
FEWEST_IN_A_ROUND = 32  # games
LADDER_SHARE = 1 / 25  # of the games of practice, against each other player
LADDER_GAMES = 400, 4000  # at least, and at most


def method_for(game: Game) -> object:
    """All that the result depends on besides the rules. The ladder names the players, whose code may change."""
    question = Question(game, game.rules(), (), seed=0, deals=1)
    rungs = [question.player(name).identity() for name in _rungs(game)]
    return VERSION, game.capability(ExpertSupport).encoder.version, rungs


def teach(lab: Lab, question: Question) -> Practised:
    from dominolab.strategies.learned.trainer import Trainer

    configured = question.setup().configured
    games = max(question.game.capability(ExpertSupport).practice_games(configured), FEWEST_IN_A_ROUND)
    trainer = Trainer(configured, None, games, question.seed, max(games // ROUNDS, FEWEST_IN_A_ROUND))
    label = f"Expert is teaching itself {question.game.title} for {configured.seats}"
    for _ in training_rounds(trainer, lab.runner.jobs):
        lab.progress(label, trainer.games_learned, games)
    lab.label = "Expert is testing what it has learned"
    network = trainer.weights()
    return Practised(network, games, "", VERSION, _ladder(lab, question, network, games))


def _rungs(game: Game) -> list[str]:
    return [name for name in quick_strategies(game) if name != "expert"]


def _ladder(lab: Lab, question: Question, network: NetworkWeights, practice_games: int) -> dict[str, Estimate]:
    fewest, most = LADDER_GAMES
    sides = question.setup().sides
    deals = int(min(max(practice_games * LADDER_SHARE, fewest), most) / sides)
    expert = learned(question, network)
    others = [question.player(name) for name in _rungs(question.game)]
    if sides == 1:
        return {each.name: duel(lab, question, each, each, "ladder", deals).share(deals) for each in (*others, expert)}
    return {each.name: duel(lab, question, expert, each, "ladder", deals).share(deals) for each in others}
