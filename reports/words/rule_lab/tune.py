"""The answer of `tune`: the pick, why it won, and how the present rules stand."""

import math
from dataclasses import replace

import numpy as np
import tomli_w

from dominolab.analyses.question import MAX_GAMES
from dominolab.analyses.rule_lab.goals import Goal
from dominolab.analyses.rule_lab.judging import CLOSE, MET, MISSED, GoalStanding, JudgedVariant
from dominolab.analyses.rule_lab.tune import Tuning
from dominolab.analyses.stats.precision import SPARE
from dominolab.analyses.stats.units import NUMBER, SHARE, rounded
from dominolab.reports.content import Column, Row, Scatter, Table
from dominolab.reports.finding import Finding
from dominolab.reports.words.basics import capital, listing, small, who
from dominolab.reports.words.rule_lab import notes
from dominolab.reports.words.rule_lab.goals import goal_wording, labels_for
from dominolab.reports.words.rule_lab.labels import Label
from dominolab.reports.words.rule_lab.seats import seats_sentence, seats_table
from dominolab.reports.words.verdicts import rounded_up
from dominolab.sim.inputs.settings import show_settings
from dominolab.sim.inputs.textfiles import FILE_FORMAT

PRESENT, PICK = "now", "the pick"


def search_finding(found: Tuning, retrain: bool | None) -> Finding:
    question, best = found.question, found.finalists[0]
    everyone = [*found.dropped, *found.finalists]
    preparations = [trial.preparation for trial in found.finalists if trial.distance] + [found.present.preparation]
    answer = notes.with_players(question, _answer(found))

    sentences = [answer, _why(found)]
    sentences += [_goal_sentence(found, *pair) for pair in zip(best.standings, found.present.standings, strict=True)]
    if best.distance:
        sentences.append(seats_sentence(found.confirmation))
    sentences += notes.effect_sentences(found.confirmation.after.question, found.confirmation.after.rule_effects())
    if custom := listing(rule.name for rule in question.rules.custom):
        sentences.append(f"The present rules, marked “{PRESENT}”, include {custom} as written.")
    sentences += _coverage(found)
    sentences += notes.tuned_sentences(question, retrain, preparations)

    candidates = [
        row | {"on_front": is_on_front, "is_best": trial is best}
        for trial, is_on_front in zip(everyone, _on_front(everyone), strict=True)
        for row in _rows(trial)
    ]
    rules = {key: value for key, value in question.changed(best.settings).rules.as_json().items() if value is not None}
    return Finding(
        "tune",
        "Which settings meet the goals?",
        sentences,
        [
            _best_table(found),
            replace(seats_table(found.confirmation), printed=best.distance > 0),
            _variants_table(found),
            Table("finalists", "The finalists, goal by goal", [row for each in found.finalists for row in _rows(each)]),
            Table("candidates", "Every variant, goal by goal", candidates),
        ],
        f"All variants play the same deals. After each of {found.rounds} rounds a third go on, to three times the "
        f"deals. The finalists are measured on {question.deals:,} fresh deals with {who(question)}. The best of them, "
        "preferring the smallest change, is measured on as many again; if it then falls behind, so is the next. A goal "
        "is met when its whole interval is inside it. The figures of variants that were dropped early are rough. "
        f"{notes.players_method(question, retrain, preparations)}",
        question,
        details={
            "met": best.verdict == MET,
            "verdict": best.verdict,
            "best": best.settings,
            **notes.learning_details(question, retrain, preparations),
            "best_toml": f"# {answer}\n" + tomli_w.dumps({"format": FILE_FORMAT, "game": question.game.name} | rules),
        },
    )


def _answer(found: Tuning) -> str:
    best = found.finalists[0]
    named = show_settings(best.settings) + ("" if best.distance else " (the rules as they are)")
    # What a stand-in dropped was never played by those who give the verdict.
    nothing = "None of the finalists" if found.has_stand_in else "Nothing"
    if best.distance and found.present.verdict == MET:
        outcome = "meets them too" if best.verdict == MET else "comes nearest, but does not clearly meet them"
        return f"The present rules already meet every goal. Of the variants, {named} {outcome}."
    if best.verdict == MET:
        return f"{named} meets every goal."
    if best.verdict == MISSED:
        return f"{nothing} meets the goals. The nearest is {named}."
    return f"{nothing} clearly meets the goals. {named} may, but it is too close to call. {_to_settle([best])}"


def _to_settle(trials: list[JudgedVariant]) -> str:
    deals = max(each.deals_to_settle for trial in trials for each in trial.standings if each.verdict == CLOSE) * SPARE
    if not math.isfinite(deals) or deals > MAX_GAMES:
        return "It lies so near the limit that more deals may never settle it."
    return f"If its figures hold, about {rounded_up(deals):,} deals would settle it: use --games {rounded_up(deals)}."


def _why(found: Tuning) -> str:
    best, *others = found.finalists
    if any(standing.shortfall for standing in best.standings):
        return "It is the pick because no finalist comes nearer to the goals."
    if best.verdict != MET:
        return "It is the pick because no finalist that seems to meet them is a smaller change."
    rivals = [trial for trial in others if trial.verdict == MET]
    if not rivals:
        sentences = ["It is the pick because no other finalist clearly meets them all."]
    elif rivals[0].distance > best.distance:
        sentences = ["It is the pick because no finalist that clearly does is as small a change."]
    else:
        sentences = ["It is the pick because it has the most room, and no finalist that does is a smaller change."]
    if rivals:
        sentences.append(f"The goals are also met by {listing(show_settings(trial.settings) for trial in rivals)}.")
    if smaller := [trial for trial in others if trial.verdict == CLOSE and trial.distance < best.distance]:
        named = show_settings(smaller[0].settings)
        sentences.append(f"A smaller change, {named}, is too close to call. {_to_settle(smaller[:1])}")
    return " ".join(sentences)


def _labels(found: Tuning, goal: Goal) -> dict[str, Label]:
    return labels_for(goal, [found.question, found.confirmation.after.question])


def _wording(found: Tuning, goal: Goal) -> str:
    return goal_wording(goal, _labels(found, goal))


def _unit(goal: Goal) -> str:
    return SHARE if goal.is_share else NUMBER


def _goal_sentence(found: Tuning, picked: GoalStanding, now: GoalStanding) -> str:
    goal, labels = picked.goal, _labels(found, picked.goal)

    def figure(standing: GoalStanding) -> str:
        value = rounded(standing.value.mean, _unit(goal), more_digits=1)
        is_one_of_several = len(labels) > 1 and standing.metric in labels
        return f"{value} at worst ({small(labels[standing.metric].text)})" if is_one_of_several else value

    limit = f" against a limit of {rounded(picked.bound, _unit(goal), more_digits=1)}" if goal.from_base else ""
    sentences = [
        f"The goal is “{_wording(found, goal)}”.",
        f"The pick gives {figure(picked)}{limit}: {picked.verdict}.",
    ]
    if found.finalists[0].distance:
        sentences.append(f"The present rules give {figure(now)}{'' if goal.from_base else f': {now.verdict}'}.")
    return " ".join(sentences)


def _coverage(found: Tuning) -> list[str]:
    tried = f"Variants tried: {len(found.dropped) + len(found.finalists):,}."
    if found.has_stand_in:
        screener, judge = (capital(each.players[0].name) for each in (found.screener, found.question))
        tried += f" {screener} screened them. {judge} judged the {len(found.finalists)} finalists."
    contradictory = [f"Left out because their settings contradict each other: {found.skipped:,}."]
    return [tried, *(contradictory if found.skipped else [])]


def _on_front(trials: list[JudgedVariant]) -> list[bool]:
    """Whether no other candidate is as good on every goal and better on one. With one goal, a smaller change counts."""
    merits = np.array([[standing.room for standing in trial.standings] for trial in trials])
    if merits.shape[1] == 1:
        merits = np.column_stack([merits, [-trial.distance for trial in trials]])
    return [not ((merits >= own).all(axis=1) & (merits > own).any(axis=1)).any() for own in merits]


def _rows(trial: JudgedVariant) -> list[Row]:
    """One for each goal."""
    return [
        {
            "rules": show_settings(trial.settings),
            "goal": f"{each.goal.pattern} {each.goal.text}",
            "value": each.value,
            "verdict": each.verdict,
            "bound": each.bound,
            "metric": each.metric,
            "unit": _unit(each.goal),
            "change_size": trial.distance,
            "deals": trial.deals,
        }
        for each in trial.standings
    ]


def _best_table(found: Tuning) -> Table:
    rows = [
        row | {"wording": capital(_wording(found, now.goal)), "present": now.value, "present_verdict": now.verdict}
        for row, now in zip(_rows(found.finalists[0]), found.present.standings, strict=True)
    ]
    columns = [
        Column("wording", "Goal"),
        Column("present", "Now", unit_from="unit"),
        Column("present_verdict", "Verdict now"),
        Column("value", "With the pick", unit_from="unit"),
        Column("verdict", "Verdict"),
    ]
    return Table("best", "The goals, now and with the pick", rows, columns)


def _variants_table(found: Tuning) -> Table:
    """A row for each variant, the nearest to the goals first."""
    best, trials = found.finalists[0], [*found.finalists, *sorted(found.dropped, key=JudgedVariant.rank)]
    if best.distance:  # the present rules have their own, latest measurement
        trials = [trial for trial in trials if trial.distance] + [found.present]
    dropped = set(map(id, found.dropped))
    rows: list[Row] = [
        {
            "rules": show_settings(trial.settings) or "the present rules",
            "mark": listing(mark for mark, is_so in ((PRESENT, not trial.distance), (PICK, trial is best)) if is_so),
            "verdict": trial.verdict,
            **{f"goal_{number}": each.value for number, each in enumerate(trial.standings, 1)},
            "change_size": trial.distance,
            "deals": trial.deals,
            "played_by": who(found.screener if id(trial) in dropped else found.question),
            "on_front": is_on_front,
        }
        for trial, is_on_front in zip(trials, _on_front(trials), strict=True)
    ]
    goals = [
        Column(f"goal_{number}", capital(_wording(found, each.goal)), _unit(each.goal))
        for number, each in enumerate(best.standings, 1)
    ]
    size = Column("change_size", "Size of the change", NUMBER)
    bounds: list[float | None] = [each.bound for each in best.standings]
    caption = "Each dot is a variant; blue ones are beaten by no other, and dashed lines are the goals"
    charts = [
        Scatter(caption, column.key, goals[0].key, "on_front", bound, bounds[0])
        for column, bound in list(zip(goals[1:], bounds[1:], strict=True)) or [(size, None)]
    ]
    columns = [Column("rules", "Rules"), Column("verdict", "Verdict"), *goals, size, Column("deals", "Deals")]
    if found.has_stand_in:
        columns.append(Column("played_by", "Played by"))
    return Table("variants", "Every variant, at its latest measurement", rows, columns, charts, mark="mark")
