"""How `expert` learns a game that comes with no network.

Every set of rules is learned from nothing, with the same amount of work and the same seed. Starting a variant from its
parent's network would save time, but the variant's `expert` would have had more practice, and a comparison would put
that down to the rules.

Two networks that learned the very same rules still differ in their habits. So other rules keep the network of the
original game's standard rules, unless the one that learned them plays them clearly better.
"""

from dataclasses import replace

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.storage.networks import Practised
from dominolab.analyses.training.duels import duel
from dominolab.analyses.training.network import learned, training_rounds
from dominolab.analyses.training.practice import CLEAR_GAIN, gain_over
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.game import Game
from dominolab.strategies.learned.files import NetworkWeights
from dominolab.strategies.names import quick_strategies
from dominolab.strategies.parts.expert_support import ExpertSupport
from dominolab.strategies.player import short_hash

VERSION = 1  # goes up whenever the same rules would give another network
ROUNDS = 300
FEWEST_IN_A_ROUND = 32  # games
LADDER_SHARE = 1 / 25  # of the games of practice, against each other player
LADDER_GAMES = 400, 4000  # at least, and at most


def method_for(game: Game) -> object:
    """All that the network depends on besides the rules. The scales come from the game's default settings."""
    support = game.capability(ExpertSupport)
    learning = support.learning
    original = _original_of(game)
    scales = learning.point_scale, learning.noise, learning.usual_games
    return VERSION, support.encoder.version, scales, original.version, original.rules().identity()


def _original_of(game: Game) -> Game:
    return _original_of(game.variant_of()) if game.variant_of else game


def standard_of(configured: ConfiguredGame) -> ConfiguredGame | None:
    """The original game's standard rules at this size of table, if those are other rules and can be played."""
    original = _original_of(configured.game)
    rules = original.load_rules()
    if configured.seats not in original.seat_counts(rules):
        return None
    is_same = original is configured.game and rules.identity() == configured.rules.identity()
    return None if is_same else ConfiguredGame.of(original, rules, configured.seats)


def teach(lab: Lab, question: Question, standard: Practised | None) -> Practised:
    """`standard` is the result for the rules that `standard_of` gives."""
    from dominolab.strategies.learned.trainer import Trainer

    configured = question.setup().configured
    games = max(question.game.capability(ExpertSupport).practice_games(configured), FEWEST_IN_A_ROUND)
    trainer = Trainer(configured, None, games, question.seed, max(games // ROUNDS, FEWEST_IN_A_ROUND))
    label = f"Expert is teaching itself {question.game.title} for {configured.seats}"
    for _ in training_rounds(trainer, lab.runner.jobs):
        lab.progress(label, trainer.games_played, games)
    network = trainer.weights()
    if standard:
        about = standard.network.about.model_copy(update={"game": question.game.name})
        usual = replace(standard.network, about=about)
        lab.label = "Expert is testing what it has learned"
        gain = gain_over(lab, question.reseeded("choosing").sized(_deals(question, games)), network, usual)
        network = network if gain.value > CLEAR_GAIN * gain.standard_error else usual
    return with_present_ladder(lab, question, Practised(network, games, "", VERSION))


def with_present_ladder(lab: Lab, question: Question, practised: Practised) -> Practised:
    """Measure the ladder, unless that was done against the very players that the game has now."""
    players = short_hash(repr([question.player(name).identity() for name in _rungs(question.game)]).encode())
    if players == practised.ladder_players:
        return practised
    lab.label = "Expert is testing what it has learned"
    return replace(practised, ladder=_ladder(lab, question, practised.network, practised.games), ladder_players=players)


def _rungs(game: Game) -> list[str]:
    return [name for name in quick_strategies(game) if name != "expert"]


def _deals(question: Question, practice_games: int) -> int:
    """For a trial, in which each deal is played from every side."""
    fewest, most = LADDER_GAMES
    return int(min(max(practice_games * LADDER_SHARE, fewest), most) / question.setup().sides)


def _ladder(lab: Lab, question: Question, network: NetworkWeights, practice_games: int) -> dict[str, Estimate]:
    deals = _deals(question, practice_games)
    expert = learned(question, network)
    others = [question.player(name) for name in _rungs(question.game)]
    if question.setup().sides == 1:
        return {each.name: duel(lab, question, each, each, "ladder", deals).share(deals) for each in (*others, expert)}
    return {each.name: duel(lab, question, expert, each, "ladder", deals).share(deals) for each in others}
