"""What every answer of the rule lab says about its players and its custom rules."""

from collections.abc import Sequence

from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab.profiles import Preparation
from dominolab.analyses.rule_lab.skill import SLIP_RATE, careful_player
from dominolab.analyses.stats.units import rounded
from dominolab.analyses.training.experts import is_expert
from dominolab.reports.words.basics import counted, game_noun, games_noun, who
from dominolab.strategies.weighted.player import uses_shipped_weights

RARELY = 0.1  # times in a game


def with_players(question: Question, sentence: str) -> str:
    """An answer from other players than `expert` is about those players, so it starts by naming them."""
    if all(map(is_expert, question.players)):
        return sentence
    return f"With {who(question)}: {sentence}"


def tuned_sentences(question: Question, retrain: bool | None, preparations: Sequence[Preparation]) -> list[str]:
    """Whether `tuned`, if it plays, was fitted to the rules."""
    if not any(map(uses_shipped_weights, question.players)):
        return []
    if not retrain:
        return ["Tuned keeps the weights that it has for the standard rules. Add --retrain to fit them to each set."]
    kept = sum(each.has_new_weights for each in preparations)
    if not kept:
        return ["Tuned was fitted to each set of rules, but no fit beat its usual weights, so it plays as before."]
    return [f"Tuned was fitted to each set of rules, and plays better for it under {kept} of {len(preparations)}."]


def players_method(question: Question, retrain: bool | None, preparations: Sequence[Preparation]) -> str:
    name = careful_player(question).name
    sentences = [
        f"For skill, {name} plays from every seat against careless copies of itself, which make one move in "
        f"{1 / SLIP_RATE:.0f} at random. Its wins become a rating, which has no ceiling."
    ]
    if retrain is not False and any(map(is_expert, question.players)):
        sentences.append("Expert first practised any rules that it had not learned.")
    if any(each.has_adapted for each in preparations):
        sentences.append("The intervals leave out the luck of that learning.")
    return " ".join(sentences)


def learning_details(
    question: Question, retrain: bool | None, preparations: Sequence[Preparation]
) -> dict[str, object]:
    """For scripts: whether any player was allowed to learn the rules, and whether one changed its play."""
    may_learn = any(map(is_expert, question.players)) if retrain is None else retrain
    return {"retrained": may_learn, "adapted": any(each.has_adapted for each in preparations)}


def effect_sentences(question: Question, *variants: dict[str, float]) -> list[str]:
    """How often each custom rule took effect, under one set of rules or several."""
    game, games = game_noun(question), games_noun(question)
    sentences = []
    for name in variants[0]:
        times = [each[name] for each in variants]
        if not any(times):
            sentences.append(f"{name} never took effect in these {games}.")
        elif max(times) < RARELY:
            once = "at most once" if len(times) > 1 else "once"
            sentences.append(f"{name} took effect {once} in {1 / max(times):,.0f} {games}.")
        else:
            span = " to ".join(dict.fromkeys(map(rounded, (min(times), max(times)))))
            sentences.append(f"{name} took effect {counted(span, 'time')} in an average {game}.")
    return sentences
