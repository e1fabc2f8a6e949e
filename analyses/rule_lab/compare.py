"""Base rules and a variant, on the same deals."""

import math
from dataclasses import replace

from dominolab.analyses.findings import NO_DIFFERENCE, SHARE_CHANGE, Finding, show, table, verdict
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab.metrics import DEPENDS_ON_SIDES, Metric, measure, retraining_note
from dominolab.analyses.training.misfit import misfit_note, tuned_loses
from dominolab.sim.inputs.settings import Rules, show_settings

UNCHANGED, UNDEFINED = "no change", "not measurable"


def change_verdict(before: Metric, after: Metric, comparisons: int) -> str:
    change = after.mean - before.mean
    if math.isnan(change.value):
        return UNDEFINED
    if change.value == 0 and not change.errors.any():
        return UNCHANGED
    return verdict(change.sign(comparisons), "rises", "falls")


def compare(lab: Lab, question: Question, base: Rules, retrain: bool) -> Finding:
    """The question holds the variant."""
    before_question, deals = replace(question, rules=base), question.deals
    base_rules = before_question.setup().resolved
    differences = question.setup().resolved.differences(base_rules)
    lab.label = "Base rules"
    before = measure(lab, before_question, retrain)
    lab.label = "Variant"
    after = measure(lab, question, retrain)

    same_sides = question.setup().sides == before_question.setup().sides
    shared = [key for key in after if key in before and (same_sides or key not in DEPENDS_ON_SIDES)]
    changes = {key: (after[key].mean - before[key].mean).estimate() for key in shared}
    verdicts = {key: change_verdict(before[key], after[key], len(shared)) for key in shared}
    rows = [
        {"metric": key, "label": metric.label, "unit": metric.unit}
        | {name: side[key].estimate(key, deals) for name, side in (("base", before), ("variant", after)) if key in side}
        | ({"change": changes[key], "verdict": verdicts[key]} if key in shared else {"verdict": "not comparable"})
        for key, metric in (after | before).items()
    ]
    clear = [key for key in shared if verdicts[key] in ("rises", "falls")]
    first_seat = f"Seat 0's win share changes by {show(changes['first_seat_win_share'], SHARE_CHANGE)}."
    if not differences:
        opening = "The variant is the same as the base rules. Name a change with --set or --rules."
    else:
        was = show_settings({name: base_rules.as_json()[name] for name in differences})
        found = f"clearly changes {len(clear)} of {len(shared)} metrics" if clear else f"makes {NO_DIFFERENCE}"
        opening = f"{show_settings(differences)}, in place of {was}, {found}. {first_seat}"
    sentences = [opening]
    for direction, heading in (("rises", "Up"), ("falls", "Down")):
        if moved := [key for key in clear if verdicts[key] == direction]:
            sentences.append(f"{heading}: {'; '.join(after[key].label for key in moved)}.")
    played = (before_question, before), (question, after)
    is_misfit = any(tuned_loses(asked, metrics["skill_depth"].mean) for asked, metrics in played)
    return Finding(
        "compare",
        "What does this rule change do?",
        [*sentences, *misfit_note(is_misfit), retraining_note(retrain)],
        {"changes": table(rows)},
        f"Both sets of rules play the same {deals:,} deals, and a change is the variant minus the base. Skill depth is "
        "tuned's win share against greedy from every seat. Verdicts are corrected for the number of metrics.",
        question,
        changes["first_seat_win_share"],
        {"base": base_rules.as_json(), "retrained": retrain, "changes": changes, "verdicts": verdicts},
    )
