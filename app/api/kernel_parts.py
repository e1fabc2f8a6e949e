"""The kernels that a report needs for a game, in two parts that take about as long to compile and share little."""

from dominolab.analyses.question import Question
from dominolab.analyses.runs import records
from dominolab.sim.core.game import Game
from dominolab.strategies.learned.player import Learned
from dominolab.strategies.search.decision_kinds import DecisionKind
from dominolab.strategies.search.taught_player import Taught


def _question(game: Game) -> Question:
    return Question.of(game, "tuned,greedy", "standard", None, 1, 0)


def _network(game: Game) -> None:
    question = _question(game)
    configured = question.setup().configured
    Learned(name="expert", game=game, foresight="none").decider(configured)
    for name in ("tuned", "crib"):
        question.player(name).decider(configured)


def _rules_and_search(game: Game) -> None:
    from dominolab.reports.replay import Replay, replay_page
    from dominolab.sim.played.from_record import from_record
    from dominolab.sim.running.engine import Engine
    from dominolab.strategies.learned.lookahead import looking_ahead
    from dominolab.strategies.player import reference

    question = _question(game)
    question = question.seated((question.player("random"), question.player("greedy")))
    configured = question.setup().configured
    Engine(question.setup(), 0).trace(0, 1, {})
    looking_ahead(configured, reference("greedy", configured), 0, is_deep=False)  # it is never called
    strong, weak = question.players
    Taught(name="", game=game, strong=strong, weak=weak, kind=next(iter(DecisionKind))).decider(configured)
    (record,) = records(question, range(1))
    replay_page([Replay(from_record(record, {game.name: game}, []), 0)], "")


PARTS = {"network": _network, "rules-and-search": _rules_and_search}
