"""What every answer of the rule lab says about its players and its custom rules."""

from collections.abc import Sequence

from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab.axes import Variant
from dominolab.analyses.rule_lab.profiles import Preparation
from dominolab.analyses.rule_lab.skill import SLIP_RATE, careful_player
from dominolab.analyses.rule_lab.workload import Workload, duration
from dominolab.analyses.stats.units import rounded
from dominolab.analyses.training.experts import is_expert
from dominolab.reports.words.basics import NUMBERS, counted, game_noun, games_noun, listing, number_of_players, who
from dominolab.sim.core.game import Game
from dominolab.sim.inputs.settings import show_value
from dominolab.sim.inputs.table_sizes import size_and_setting
from dominolab.strategies.weighted.player import uses_shipped_weights

RARELY = 0.1  # times in a game


def with_players(questions: Sequence[Question], sentence: str) -> str:
    """An answer from other players than `expert` is about those players, so it starts by naming them."""
    if all(map(is_expert, questions[0].players)):
        return sentence
    return f"With {who_at(questions)}: {sentence}"


def who_at(questions: Sequence[Question]) -> str:
    """Such as "two, three and four expert players"."""
    if len(questions) == 1:
        return who(questions[0])
    return f"{listing(NUMBERS[len(each.players)] for each in questions)} {questions[0].players[0].name} players"


def show_variant(settings: Variant) -> str:
    """Such as "hand_size=4; start_points=2,2,0 (three players) and 0,1,1,0 (four players)"."""
    values: dict[str, list[str]] = {}
    for name, value in settings.items():
        size, setting = size_and_setting(name)
        place = "" if size is None else f" ({number_of_players([size])})"
        values.setdefault(setting, []).append(show_value(value) + place)
    return "; ".join(f"{setting}={listing(each)}" for setting, each in values.items())


def time_estimate(workload: Workload, sizes: int) -> str:
    """What the user is told before a search begins."""
    where = f" at {sizes} sizes of table" if sizes > 1 else ""
    time = "under a minute" if workload.seconds < 50 else f"about {duration(workload.seconds)}"
    estimate = f"Trying {counted(f'{workload.variants:,}', 'variant')}{where}. The estimated time is {time}"
    if not workload.practice_seconds:
        return f"{estimate}."
    practice = duration(workload.practice_seconds)
    return f"{estimate}, and about {practice} more if expert has yet to practise these rules."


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
    sentences = []
    if question.setup().sides > 1:
        sentences.append(
            f"For skill, {careful_player(question).name} plays from every seat against careless copies of itself, "
            f"which make one move in {1 / SLIP_RATE:.0f} at random. Its wins become a rating, which has no ceiling."
        )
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


def nothing_to_compare_with(base: Game, players: int) -> str:
    return f"{base.title} cannot be played by {players}, so there are no games to compare these with."
