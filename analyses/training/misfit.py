"""Warnings for rules that a shipped player has not learned, since its results would then describe its habits."""

from collections.abc import Collection, Mapping

from dominolab.analyses.findings.words import capital, listing
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Mean
from dominolab.analyses.stats.outcomes import challenger_share
from dominolab.sim.core.arena import Arena
from dominolab.strategies.learned.files import NetworkWeights
from dominolab.strategies.learned.player import uses_shipped_network
from dominolab.strategies.learned.shipped import shipped_weights_for
from dominolab.strategies.weighted.player import uses_shipped_weights
from dominolab.strategies.weighted.weights import shipped_weights

TRIAL_DEALS = 1000
SAME_GAME = ("start_points", "start_chips", "starter", "tie_break")  # settings that change no habit
FAR = 0.5  # a setting is far from another that differs by this share of the larger
_SHOULD_BEAT = {"tuned": "greedy", "expert": "tuned"}
_FITTED_BY = {"tuned": "train", "expert": "learn"}


def _remedy(name: str) -> str:
    return f"fit it to them with --retrain in the rule lab, or with “dominolab {_FITTED_BY[name]}”"


def misfit_note(name: str) -> str:
    return (
        f"Take care: {name} loses to {_SHOULD_BEAT[name]} under rules played here, so its figures show habit and not "
        f"good play. {capital(_remedy(name))}."
    )


def loses(question: Question, share: Mean) -> bool:
    return (share - question.fair_share).sign() < 0


def shipped_players(question: Question) -> list[str]:
    """Which of tuned and expert are at the table, as they were shipped."""
    return [
        *["tuned"] * any(map(uses_shipped_weights, question.players)),
        *["expert"] * any(map(uses_shipped_network, question.players)),
    ]


def misfit_warnings(lab: Lab, question: Question, idle: Collection[str] = ()) -> list[str]:
    """For each of the question's players that is as shipped, and clearly loses to the level below under its rules.

    If none does, there may still be advice to retrain.
    """
    warnings = []
    for name in shipped_players(question):
        setups = question.challenges(question.player(name), question.player(_SHOULD_BEAT[name]))
        if loses(question, challenger_share(lab.play(setups, question.seed, min(question.deals, TRIAL_DEALS)))):
            warnings.append(misfit_note(name))
    return warnings or list(filter(None, [retraining_advice(question, idle)]))


def retraining_advice(
    question: Question, idle: Collection[str] = (), stuck: Collection[str] | None = None
) -> str | None:
    """A sentence, if the strongest player that could be retrained is playing by rules far from those that it learned.

    `idle` names the custom rules that never took effect. `stuck`, after retraining, names those that gained nothing.
    """
    names = [name for name in shipped_players(question) if stuck is None or name in stuck]
    if not names:
        return None
    name = names[-1]
    changed = listing(_far_from(question, _learned_rules(name, question)))
    added = listing(rule.name for rule in question.rules.custom if rule.name not in idle)
    if not (how := [f"add {added}"] * bool(added) + [f"change {changed}"] * bool(changed)):
        return None
    far = f"These rules are far from those that {name} learned: they {', and '.join(how)}."
    if stuck is None:
        return f"{far} So it may not make the most of them. Before you act on this, {_remedy(name)}."
    return f"{far} Practice did not clearly help, so it may still not make the most of them; try more --games."


def _learned_rules(name: str, question: Question) -> Mapping[str, object]:
    if name == "expert":
        return shipped_weights_for(question.setup().arena).about.rules
    return question.game.resolve(question.game.load_rules("standard", None), len(question.players)).as_json()


def knows(name: str, question: Question) -> bool:
    """Whether the shipped expert or tuned has learned the question's rules, at a table of its size."""
    arena, game, seats = question.setup().arena, question.game, len(question.players)
    if name == "expert":
        return has_learned(shipped_weights_for(arena), arena)
    has_own_weights = seats == game.seats[0] or shipped_weights(game, seats) != shipped_weights(game, seats - 1)
    return has_own_weights and _forming_habits(_learned_rules(name, question)) == _forming_habits(arena.rules.as_json())


def has_learned(network: NetworkWeights, arena: Arena) -> bool:
    """Whether it learned at a table of this size, and under these rules but for those that change no habit."""
    about = network.about
    return about.seats == arena.seats and _forming_habits(about.rules) == _forming_habits(arena.rules.as_json())


def _forming_habits(rules: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in rules.items() if name not in SAME_GAME}


def _far_from(question: Question, learned_rules: Mapping[str, object]) -> list[str]:
    """The settings that are far from the learned ones."""
    settings, known = question.setup().resolved.as_json(), _forming_habits(learned_rules)
    changed = [name for name in known if settings[name] != known[name]]
    return [name for name in changed if _difference(settings[name], known[name]) >= FAR]


def _difference(one: object, other: object) -> float:
    """As a share of the larger. Anything but numbers differs wholly."""
    ones, others = _numbers_in(one), _numbers_in(other)
    if not ones or len(ones) != len(others):
        return 1.0
    apart = sum(abs(mine - theirs) for mine, theirs in zip(ones, others, strict=True))
    return apart / max(sum(map(abs, ones)), sum(map(abs, others)), 1)


def _numbers_in(value: object) -> list[int]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, int)]
