"""Warnings for rules that a shipped player has not learned, since its results would then describe its habits."""

from collections.abc import Mapping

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

TRIAL_DEALS = 1000
SAME_GAME = ("start_points", "start_chips", "starter", "tie_break")  # settings that change no habit
FAR = 0.5  # a setting is far from another that differs by this share of the larger
_SHOULD_BEAT = {"tuned": "greedy", "expert": "tuned"}
_FITTED_BY = {"tuned": "train", "expert": "learn"}


def _remedy(name: str) -> str:
    return f"fit it to them with --retrain in the rule lab, or with `dominolab {_FITTED_BY[name]}`"


def misfit_note(name: str) -> str:
    return (
        f"Take care: {name} loses to {_SHOULD_BEAT[name]} under rules played here, so its figures show habit and not "
        f"good play. {capital(_remedy(name))}."
    )


def loses(question: Question, share: Mean) -> bool:
    return (share - question.fair_share).sign() < 0


def misfit_warnings(lab: Lab, question: Question) -> list[str]:
    """For each of the question's players that is as shipped, and clearly loses to the level below under its rules.

    If none does, there may still be advice to retrain.
    """
    is_playing = {
        "tuned": any(map(uses_shipped_weights, question.players)),
        "expert": any(map(uses_shipped_network, question.players)),
    }
    warnings = []
    for name in (name for name in is_playing if is_playing[name]):
        setups = question.challenges(question.player(name), question.player(_SHOULD_BEAT[name]))
        if loses(question, challenger_share(lab.play(setups, question.seed, min(question.deals, TRIAL_DEALS)))):
            warnings.append(misfit_note(name))
    return warnings or list(filter(None, [retraining_advice(question)]))


def retraining_advice(question: Question) -> str | None:
    """A sentence, if a player that could be retrained is playing by rules far from those that it learned."""
    if any(map(uses_shipped_network, question.players)):
        name, learned_rules = "expert", shipped_weights_for(question.setup().arena).about.rules
    elif any(map(uses_shipped_weights, question.players)):
        standard = question.game.resolve(question.game.load_rules("standard", None), len(question.players))
        name, learned_rules = "tuned", standard.as_json()
    else:
        return None
    if not (far := _far_from(question, learned_rules)):
        return None
    return (
        f"These rules are far from those that {name} learned ({listing(far)}), so it may not make the most of them. "
        f"Before you act on this, {_remedy(name)}."
    )


def has_learned(network: NetworkWeights, arena: Arena) -> bool:
    """Whether it learned at a table of this size, and under these rules but for those that change no habit."""
    about = network.about
    return about.seats == arena.seats and _forming_habits(about.rules) == _forming_habits(arena.rules.as_json())


def _forming_habits(rules: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in rules.items() if name not in SAME_GAME}


def _far_from(question: Question, learned_rules: Mapping[str, object]) -> list[str]:
    """The settings that are far from the learned ones, and the custom rules."""
    rules = question.setup().resolved
    settings, known = rules.as_json(), _forming_habits(learned_rules)
    changed = [name for name in known if settings[name] != known[name]]
    names = [name for name in changed if _difference(settings[name], known[name]) >= FAR]
    return names + [rule.name for rule in rules.custom]


def _difference(one: object, other: object) -> float:
    """As a share of the larger. Anything but numbers differs wholly."""
    ones, others = _numbers_in(one), _numbers_in(other)
    if not ones or len(ones) != len(others):
        return 1.0
    apart = sum(abs(mine - theirs) for mine, theirs in zip(ones, others, strict=True))
    return apart / max(sum(map(abs, ones)), sum(map(abs, others)), 1)


def _numbers_in(value: object) -> list[int]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, int)]
