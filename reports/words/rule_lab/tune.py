"""The answer of `tune`: the pick, why it won, and how the present rules stand."""

import math
from collections.abc import Sequence

import tomli_w

from dominolab.analyses.question import MAX_GAMES
from dominolab.analyses.rule_lab.judging import CLOSE, MET, MISSED, GoalStanding, JudgedVariant, worst_verdict
from dominolab.analyses.rule_lab.tune import Tuning
from dominolab.analyses.stats.precision import SPARE
from dominolab.analyses.stats.units import rounded
from dominolab.reports.finding import Finding
from dominolab.reports.words.basics import capital, listing, small, with_sizes
from dominolab.reports.words.rule_lab import notes
from dominolab.reports.words.rule_lab.goals import by_line, goal_labels, goal_unit, goal_wording
from dominolab.reports.words.rule_lab.notes import show_variant
from dominolab.reports.words.rule_lab.seats import seats_sentence
from dominolab.reports.words.rule_lab.table_sizes import size_of, where
from dominolab.reports.words.rule_lab.tune_tables import PRESENT, tune_tables
from dominolab.reports.words.verdicts import rounded_up
from dominolab.sim.inputs.table_sizes import SEATS, size_and_setting
from dominolab.sim.inputs.textfiles import FILE_FORMAT


def search_finding(found: Tuning, retrain: bool | None) -> Finding:
    question = found.questions[0]
    best = found.finalists[0]
    changed = [trial for trial in found.finalists if trial.distance]
    preparations = [size.preparation for trial in (*changed, found.present) for size in trial.sizes]
    answer = notes.with_players(found.questions, _answer(found))

    sentences = [answer, _why(found)]
    for picked, now in zip(by_line(best.standings), by_line(found.present.standings), strict=True):
        sentences.append(_goal_sentence(found, picked, now))
    if best.distance:
        sentences += [seats_sentence(each) for each in found.confirmations if each.after.sides > 1]
    effects = [each.after.rule_effects() for each in found.confirmations]
    sentences += notes.effect_sentences(found.confirmations[0].after.question, *effects)
    if custom := listing(rule.name for rule in question.rules.custom):
        sentences.append(f"The present rules, marked “{PRESENT}”, include {custom} as written.")
    sentences += _coverage(found)
    sentences += notes.tuned_sentences(question, retrain, preparations)

    details: dict[str, object] = {
        "met": best.verdict == MET,
        "verdict": best.verdict,
        "best": best.settings,
        **notes.learning_details(question, retrain, preparations),
        "best_toml": f"# {answer}\n{_rule_file(found)}",
    }
    if len(found.questions) > 1:
        details["by_seats"] = {
            str(size_of(each)): {
                "rules": each.after.outcome.setup.resolved.as_json(),
                "verdict": worst_verdict(size.standings),
                "changes": {key: change.estimate for key, change in each.changes.items()},
            }
            for each, size in zip(found.confirmations, best.sizes, strict=True)
        }
    handicaps = (
        "Each variant's handicap is worked out from the scores of its first deals, and is then played. "
        if found.search.space.handicaps
        else ""
    )
    rounds = (
        "After each round a third go on, to three times the deals, so the figures of the others are rough. "
        if found.rounds
        else ""
    )
    return Finding(
        "tune",
        "Which settings meet the goals?",
        sentences,
        tune_tables(found),
        f"All variants play the same deals. {handicaps}{rounds}The finalists are measured on {question.deals:,} fresh "
        f"deals with {notes.who_at(found.questions)}. The best of them, preferring the smallest change, is measured on "
        "as many again; if it then falls behind, so is the next. A goal is met when its whole interval is inside it. "
        + notes.players_method(question, retrain, preparations),
        question,
        details=details,
    )


def _rule_file(found: Tuning) -> str:
    question = found.questions[0].changed(found.finalists[0].settings)
    general: dict[str, object] = {"format": FILE_FORMAT, "game": question.game.name}
    by_size: dict[str, dict[str, object]] = {}
    for name, value in question.rules.as_json().items():
        size, setting = size_and_setting(name)
        if size is not None:
            by_size.setdefault(str(size), {})[setting] = "none" if value is None else value
        elif value is not None:
            general[name] = value
    return tomli_w.dumps(general | ({SEATS: by_size} if by_size else {}))


def _named(trial: JudgedVariant) -> str:
    if not trial.settings:
        return "leaving the rules as they are"
    return show_variant(trial.settings) + ("" if trial.distance else " (the rules as they are)")


def _answer(found: Tuning) -> str:
    best = found.finalists[0]
    named = _named(best)
    # What a stand-in dropped was never played by those who give the verdict.
    nothing = "None of the finalists" if found.has_stand_in else "Nothing"
    sizes = [len(question.players) for question in found.questions]
    everywhere = f" {where(sizes, found.questions[0].game)}" if len(sizes) > 1 else ""
    if found.present.verdict == MET and not best.settings:
        return f"The present rules already meet every goal{everywhere}."
    if found.present.verdict == MET and best.distance:
        outcome = "meets them too" if best.verdict == MET else "comes nearest, but does not clearly meet them"
        return f"The present rules already meet every goal{everywhere}. Of the variants, {named} {outcome}."
    if best.verdict == MET:
        return f"Every goal is met{everywhere} by {named}." if everywhere else f"{named} meets every goal."
    if best.verdict == MISSED:
        return f"{nothing} meets the goals{everywhere}. The nearest is {named}."
    if everywhere or not best.settings:
        doubt = f"The pick is {named}. It clearly misses none, but is too close to call."
    else:
        doubt = f"{named} may, but it is too close to call."
    return f"{nothing} clearly meets the goals{everywhere}. {doubt} {_to_settle(best)}"


def _to_settle(trial: JudgedVariant) -> str:
    deals = max(each.deals_to_settle for each in trial.standings if each.verdict == CLOSE) * SPARE
    if not math.isfinite(deals) or deals > MAX_GAMES:
        return "It lies so near the limit that more deals may never settle it."
    return f"If its figures hold, about {rounded_up(deals):,} deals would settle it: use --games {rounded_up(deals)}."


def _why(found: Tuning) -> str:
    best, *others = found.finalists
    if not others and found.search.space.handicaps:
        return "The handicap is the smallest that the scores put safely inside the goals, or else the nearest to that."
    if any(standing.shortfall for standing in best.standings):
        return "It is the pick because no finalist comes nearer to the goals."
    if best.verdict != MET:
        return "It is the pick because no finalist that seems to meet them is a smaller change."
    rivals = [trial for trial in others if trial.verdict == MET]
    if not rivals:
        sentences = ["It is the pick because no other finalist clearly meets them all."]
    elif rivals[0].distance > best.distance:
        sentences = ["It is the pick because no finalist that clearly meets them is as small a change."]
    else:
        sentences = [
            "It is the pick because no finalist that meets them is a smaller change, and it has the most room."
        ]
    if rivals:
        sentences.append(f"The goals are also met by {listing(_briefly(trial) for trial in rivals)}.")
    if smaller := [trial for trial in others if trial.verdict == CLOSE and trial.distance < best.distance]:
        sentences.append(f"A smaller change, {_briefly(smaller[0])}, is too close to call. {_to_settle(smaller[0])}")
    return " ".join(sentences)


def _briefly(trial: JudgedVariant) -> str:
    """A rival's handicaps are left to the table."""
    if trial.without_handicaps and trial.settings != trial.without_handicaps:
        return f"{show_variant(trial.without_handicaps)} with its own handicap"
    return _named(trial)


def _goal_sentence(found: Tuning, picked: Sequence[GoalStanding], now: Sequence[GoalStanding]) -> str:
    """For one line of the goal file. There is a standing for each size at which it holds."""

    def figure(standing: GoalStanding) -> str:
        labels = goal_labels(found, standing.goal)
        value = rounded(standing.value.mean, goal_unit(standing.goal), more_digits=1)
        is_one_of_several = len(labels) > 1 and standing.metric in labels
        return f"{value} at worst ({small(labels[standing.metric].text)})" if is_one_of_several else value

    def judged(standing: GoalStanding) -> str:
        limit = f" against a limit of {rounded(standing.bound, goal_unit(standing.goal), more_digits=1)}"
        return f"{figure(standing)}{limit if standing.goal.from_base else ''}: {standing.verdict}"

    goal = picked[0].goal
    sentences = [f"The goal is “{goal_wording(found, goal)}”."]
    if len(found.questions) == 1:
        sentences.append(f"The pick gives {judged(picked[0])}.")
        present = figure(now[0]) if goal.from_base else judged(now[0])
    else:
        sentences += [f"{capital(with_sizes([each.goal.seats]))} the pick gives {judged(each)}." for each in picked]
        present = listing(rounded(each.value.mean, goal_unit(goal), more_digits=1) for each in now)
    if found.finalists[0].distance:
        sentences.append(f"The present rules give {present}.")
    return " ".join(sentences)


def _coverage(found: Tuning) -> list[str]:
    space = found.search.space
    tried = f"Variants tried: {len(found.dropped) + len(found.finalists):,}."
    if space.handicaps:
        tried = f"{tried[:-1]}, each with a handicap found from its scores."
    if found.has_stand_in:
        screener, judge = (capital(each[0].players[0].name) for each in (found.screeners, found.questions))
        tried += f" {screener} screened them. {judge} judged the {len(found.finalists)} finalists."
    sentences = [tried] if space.axes else []
    if space.equivalent:
        sentences.append(f"Handicaps left out because they only add the same for everyone: {space.equivalent:,}.")
    if found.skipped:
        sentences.append(f"Left out because their settings contradict each other: {found.skipped:,}.")
    return sentences
