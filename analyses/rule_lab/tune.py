"""The answer to a search for the designer's goals: the pick, why it won, and how the present rules stand."""

from dataclasses import replace

import numpy as np
import tomli_w

from dominolab.analyses.cast import Cast
from dominolab.analyses.findings import NUMBER, Column, Finding, Row, Scatter, Table, rounded
from dominolab.analyses.findings.words import capital, listing, small, who
from dominolab.analyses.lab import Lab
from dominolab.analyses.rule_lab import notes
from dominolab.analyses.rule_lab.goals import Brief
from dominolab.analyses.rule_lab.halving import Search, search
from dominolab.analyses.rule_lab.judging import CLOSE, MET, MISSED, Standing, Trial
from dominolab.analyses.training.misfit import misfit_warnings
from dominolab.sim.inputs.settings import show_settings
from dominolab.sim.inputs.textfiles import FILE_FORMAT

PRESENT, PICK = "now", "the pick"


def _on_front(trials: list[Trial]) -> list[bool]:
    """Whether no other candidate is as good on every goal and better on one. With one goal, a smaller change counts."""
    merits = np.array(
        [[each.room for each in trial.standings] + [-trial.distance] * (len(trial.standings) == 1) for trial in trials]
    )
    return [not ((merits >= own).all(axis=1) & (merits > own).any(axis=1)).any() for own in merits]


def _rows(trial: Trial, **more: object) -> list[Row]:
    """One for each goal."""
    return [
        {
            "rules": show_settings(trial.settings),
            "goal": f"{each.goal.pattern} {each.goal.text}",
            "value": each.value,
            "verdict": each.verdict,
            "bound": each.bound,
            "metric": each.metric,
            "unit": each.unit,
            "change_size": trial.distance,
            "deals": trial.deals,
            **more,
        }
        for each in trial.standings
    ]


def _best_table(found: Search) -> Table:
    best = found.finalists[0]
    rows = [
        row | {"wording": capital(now.goal.wording), "present": now.value, "present_verdict": now.verdict}
        for row, now in zip(_rows(best), found.present.standings, strict=True)
    ]
    columns = [
        Column("wording", "Goal"),
        Column("present", "Now", unit_from="unit"),
        Column("present_verdict", "Verdict now"),
        Column("value", "With the pick", unit_from="unit"),
        Column("verdict", "Verdict"),
    ]
    return Table("best", "The goals, now and with the pick", rows, columns)


def _variants_table(found: Search, cast: Cast) -> Table:
    """A row for each variant, the nearest to the goals first."""
    best, trials = found.finalists[0], [*found.finalists, *sorted(found.dropped, key=Trial.rank)]
    if best.distance:  # the present rules have their own, latest measurement
        trials = [trial for trial in trials if trial.distance] + [found.present]
    rows: list[Row] = [
        {
            "rules": show_settings(trial.settings) or "the present rules",
            "mark": listing([PRESENT] * (not trial.distance) + [PICK] * (trial is best)),
            "verdict": trial.verdict,
            **{f"goal_{number}": each.value for number, each in enumerate(trial.standings, 1)},
            "change_size": trial.distance,
            "deals": trial.deals,
            "played_by": who(cast.quick if any(trial is each for each in found.dropped) else cast.lead),
            "on_front": is_on_front,
        }
        for trial, is_on_front in zip(trials, _on_front(trials), strict=True)
    ]
    goals = [Column(f"goal_{n}", capital(it.goal.wording), it.unit) for n, it in enumerate(best.standings, 1)]
    size = Column("change_size", "Size of the change", NUMBER)
    bounds: list[float | None] = [each.bound for each in best.standings]
    caption = "Each dot is a variant; blue ones are beaten by no other, and dashed lines are the goals"
    charts = [
        Scatter(caption, column.key, goals[0].key, "on_front", bound, bounds[0])
        for column, bound in list(zip(goals[1:], bounds[1:], strict=True)) or [(size, None)]
    ]
    columns = [Column("rules", "Rules"), Column("verdict", "Verdict"), *goals, size, Column("deals", "Deals")]
    columns += [Column("played_by", "Played by")] * cast.has_stand_in
    return Table("variants", "Every variant, at its latest measurement", rows, columns, charts, mark="mark")


def _why(found: Search) -> str:
    best, others = found.finalists[0], found.finalists[1:]
    rivals = [trial for trial in others if trial.verdict == MET]
    if any(standing.shortfall for standing in best.standings):
        return "It is the pick because it comes nearest to the goals."
    if best.verdict != MET:
        return "It is the pick because no finalist that seems to meet them is a smaller change."
    smaller = listing(
        show_settings(it.settings) for it in others if it.verdict == CLOSE and it.distance < best.distance
    )
    doubt = f" A smaller change is too close to call, and more --games may settle it: {smaller}." * bool(smaller)
    if not rivals:
        return f"It is the pick because no other finalist clearly meets them all.{doubt}"
    reason = (
        "the smallest change that clearly does"
        if rivals[0].distance > best.distance
        else "as small a change as any that does, and has the most room"
    )
    named = listing(show_settings(trial.settings) for trial in rivals)
    return f"It is the pick because it is {reason}. The goals are also met by {named}.{doubt}"


def _goal_sentence(picked: Standing, now: Standing, is_present: bool) -> str:
    value, bound, present = (
        rounded(each, picked.unit, more_digits=1) for each in (picked.value.mean, picked.bound, now.value.mean)
    )
    which = f" for the worst of them, {small(picked.label)}" * ("*" in picked.goal.pattern)
    limit = f" against a limit of {bound}" * picked.goal.from_base
    was = f" The present rules give {present}"
    was += "." if picked.goal.from_base else f": {now.verdict}."
    found = f"The pick gives {value}{which}{limit}: {picked.verdict}."
    return f"The goal is “{picked.goal.wording}”. {found}{was * (not is_present)}"


def tune(lab: Lab, cast: Cast, brief: Brief, retrain: bool) -> Finding:
    question, found = cast.lead, search(lab, cast, brief, retrain)
    best, everyone = found.finalists[0], [*found.dropped, *found.finalists]
    named = show_settings(best.settings) + (" (the rules as they are)" if best.distance == 0 else "")
    opening = {
        MET: f"{named} meets every goal.",
        CLOSE: f"Nothing clearly meets the goals. {named} may, but it is too close to call: try more --games.",
        MISSED: f"Nothing meets the goals. The nearest is {named}.",
    }[best.verdict]
    pairs = zip(best.standings, found.present.standings, strict=True)
    sentences = [opening, _why(found), *(_goal_sentence(picked, now, not best.distance) for picked, now in pairs)]
    sentences += [notes.seats_sentence(found.before, found.after)] * bool(best.distance)
    sentences += notes.effect_sentences(found.after.question, notes.rule_effects(found.after))
    if custom := listing(rule.name for rule in question.rules.custom):
        sentences.append(f"The present rules, marked “{PRESENT}”, include {custom} as written.")
    screened = f" {cast.quick.players[0].name} screened them, and {question.players[0].name} judged the finalists."
    sentences.append(f"Variants tried: {len(everyone):,}.{screened * (cast.has_stand_in and found.rounds > 0)}")
    if found.skipped:
        sentences.append(f"Left out because their settings contradict each other: {found.skipped:,}.")
    if found.after.adaptation:
        sentences.append(f"Retrained under the pick, {found.after.adaptation.sentence}")
        sentences += filter(None, [notes.advice(found.after)])
    else:
        sentences += misfit_warnings(lab, question.changed(best.settings), notes.idle_rules(found.after))
    adapted = [trial.adapted for trial in found.finalists if trial.distance] + [found.present.adapted]
    candidates = [
        row
        for trial, front in zip(everyone, _on_front(everyone), strict=True)
        for row in _rows(trial, on_front=front, is_best=trial is best)
    ]
    rules = {key: value for key, value in question.changed(best.settings).rules.as_json().items() if value is not None}
    rule_file = f"# {opening}\n" + tomli_w.dumps({"format": FILE_FORMAT, "game": question.game.name} | rules)
    return Finding(
        "tune",
        "Which settings meet the goals?",
        [*sentences, notes.retraining_note(retrain, adapted)],
        [
            _best_table(found),
            replace(notes.seats_table(found.before, found.after), printed=best.distance > 0),
            _variants_table(found, cast),
            Table("finalists", "The finalists, goal by goal", [row for each in found.finalists for row in _rows(each)]),
            Table("candidates", "Every variant, goal by goal", candidates),
        ],
        f"All variants play the same deals. After each of {found.rounds} rounds a third go on, to three times the "
        f"deals. The finalists are measured on {question.deals:,} fresh deals with {who(question)}. The best of them, "
        "preferring the smallest change, is measured on as many again; if it then falls behind, so is the next. A goal "
        "is met when its whole interval is inside it. The figures of variants that were dropped early are rough.",
        question,
        details={
            "met": best.verdict == MET,
            "verdict": best.verdict,
            "best": best.settings,
            "retrained": retrain,
            "adapted": any(adapted),
            "best_toml": rule_file,
        },
    )
