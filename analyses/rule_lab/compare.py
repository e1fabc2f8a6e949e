"""Base rules and a variant, on the same deals."""

import math
from dataclasses import dataclass, replace

from dominolab.analyses.findings import SHARE, Bars, Column, Finding, Row, Table
from dominolab.analyses.findings.units import CHANGE_OF, rounded, rounded_apart
from dominolab.analyses.findings.words import capital, listing, who
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab import notes
from dominolab.analyses.rule_lab.metrics import COMMON_METRICS, DEPENDS_ON_SIDES, Metric, Profile, measure
from dominolab.analyses.stats.estimates import MIN_DEALS
from dominolab.analyses.stats.verdicts import NO_DIFFERENCE, TOO_FEW, Size, Verdict, Words
from dominolab.analyses.training.misfit import knows, misfit_note, misfit_warnings, shipped_players
from dominolab.sim.inputs.custom import CUSTOM
from dominolab.sim.inputs.settings import Rules, show_settings, show_value

UNCHANGED, UNDEFINED, UNLIKE = "no change", "not measurable", "not comparable"
TOO_SMALL = "too small to matter"  # though it is clearly there
LEADING = 3  # changes in the first sentence
TOPICS = {"seat_gap": "fairness", "skill_depth": "the reward for skill", "ties": "ties", "length": "length"}
EFFECTS = {
    0: Words("about the same", "{} higher", "{} lower", greatly="much"),
    1: Words("about the same", "{} better", "{} worse", greatly="much"),
    -1: Words("about the same", "{} worse", "{} better", greatly="much"),
}


@dataclass(frozen=True)
class _Change:
    key: str
    before: Metric
    after: Metric
    comparisons: int

    @property
    def verdict(self) -> Verdict:
        return self.after.verdict_from(self.before, self.comparisons)

    @property
    def direction(self) -> str:
        """The verdict for scripts, which has no size."""
        change = self.after.change_from(self.before)
        if math.isnan(change.mean):
            return UNDEFINED
        if change == (0, 0, 0) or (change.mean == 0 and math.isnan(change.low)):
            return UNCHANGED
        return {1: "rises", -1: "falls", 0: NO_DIFFERENCE}[self.after.direction_from(self.before, self.comparisons)]

    @property
    def effect(self) -> str:
        if self.direction in (UNDEFINED, UNCHANGED):
            return self.direction
        is_small = self.verdict.size == Size.NEGLIGIBLE and self.direction != NO_DIFFERENCE
        return TOO_SMALL if is_small else EFFECTS[self.after.kind.better](self.verdict)

    @property
    def merit(self) -> int:
        return self.after.kind.better * self.verdict.direction

    @property
    def noun(self) -> str:
        kind = self.after.kind.shared_with(self.before.kind)
        return kind.more if self.verdict.direction > 0 else kind.less

    def importance(self) -> tuple[bool, Size, bool, float]:
        size = abs(self.after.value - self.before.value) / self.before.scale().large
        return self.merit != 0, self.verdict.size, self.key in COMMON_METRICS, size


def _subject(old: Rules, new: Rules) -> str:
    """Such as "Adding underdog (bonus=5) and turning teams on"."""
    was, changed, steps = old.as_json(), new.differences(old), []
    for name in (rule.name for rule in new.custom if rule.name not in {it.name for it in old.custom}):
        own = {key.partition(".")[2]: value for key, value in changed.items() if key.startswith(f"{name}.")}
        steps.append(f"adding {name}" + f" ({show_settings(own)})" * bool(own))
    for name, value in changed.items():
        if name in was and isinstance(value, bool):
            steps.append(f"turning {name} {'on' if value else 'off'}")
        elif name in was and name != CUSTOM:
            steps.append(f"changing {name} from {show_value(was[name])} to {show_value(value)}")
    return capital(listing(steps))


def _described(change: _Change, before: Profile, after: Profile) -> str:
    if change.key == "seat_gap" and (after.best_share() - before.best_share()) * change.verdict.direction > 0:
        return f"{change.noun} ({notes.fairness(before, after)})"
    was, now = rounded_apart(change.before.value, change.after.value, change.after.kind.unit)
    what = {"seat_gap": "a gap in wins of ", "skill_depth": "tuned beats greedy "}.get(change.key, "")
    fair = after.question.fair_share
    level = f"; {rounded(fair, SHARE)} is level" * (change.key == "skill_depth" and fair != 0.5)
    return f"{change.noun} ({what}{now}{' turns' * (change.key == 'length')}, was {was}{level})"


def _sentences(subject: str, changes: list[_Change], before: Profile, after: Profile) -> list[str]:
    if after.question.deals < MIN_DEALS:
        return [f"{subject} was played on {TOO_FEW} for a verdict: it takes {MIN_DEALS}."]
    moved = sorted((each for each in changes if each.verdict.direction and each.noun), key=_Change.importance)[::-1]
    described = [_described(each, before, after) for each in moved]
    same, unknown = (
        listing(TOPICS[each.key] for each in changes if each.key in TOPICS and each.verdict.size == size)
        for size in (Size.NEGLIGIBLE, Size.UNKNOWN)
    )
    if moved:
        sentences = [f"{subject} gives {listing(described[:LEADING])}."]
    elif notes.are_regrouped(before, after):
        sentences = [f"{subject} makes {NO_DIFFERENCE} to the other figures that can be compared."]
    elif all(each.direction in (UNCHANGED, UNDEFINED) for each in changes):
        return [f"{subject} changes nothing at all: every figure is the same on the same deals."]
    else:
        sentences = [f"{subject} makes {NO_DIFFERENCE if unknown else 'no difference that players would notice'}."]
    merits = [
        f"{heading}: {listing(each.noun for each in moved if each.merit == merit)}."
        for merit, heading in ((1, "Better"), (-1, "Worse"))
        if any(each.merit == merit for each in moved)
    ]
    merits += [f"About the same: {same}."] * bool(same)
    merits += [f"Not known at this size: {unknown}; try more --games."] * bool(unknown)
    also = [f"It also gives {listing(described[LEADING:])}."] * (len(moved) > LEADING)
    sentences += filter(None, [" ".join(merits)])
    seats = notes.seats_sentence(before, after)
    return [seats, *sentences, *also] if notes.are_regrouped(before, after) else [*sentences, seats, *also]


def _why_unlike(key: str, before: Profile, after: Profile) -> str:
    if key in before.metrics and key in after.metrics:
        return f"{UNLIKE}: players against pairs"
    return "only in the variant" if key in after.metrics else "only in the base rules"


def _table(changes: dict[str, _Change], before: Profile, after: Profile) -> Table:
    rows: list[Row] = []
    told_by_seats = ["first_seat_win_share", *["seat_gap", "lead_gap"] * notes.are_regrouped(before, after)]
    for key in after.metrics | before.metrics:
        kind = (before.metrics | after.metrics)[key].kind.shared_with((after.metrics | before.metrics)[key].kind)
        row: Row = {"metric": key, "label": kind.label, "unit": kind.unit}
        row |= {"base": before.estimate(key), "variant": after.estimate(key)}
        if change := changes.get(key):
            row |= {"change": change.after.change_from(change.before), "verdict": change.direction}
        is_drawn = kind.unit == SHARE and change is not None and bool(change.verdict.direction and change.noun)
        effect = change.effect if change else _why_unlike(key, before, after)
        shown: Row = {"effect": effect, "change_unit": CHANGE_OF[kind.unit], "is_drawn": is_drawn}
        rows.append(row | {"verdict": row.get("verdict", UNLIKE)} | shown | {"is_shown": key not in told_by_seats})
    columns = [
        Column("label", "Figure"),
        Column("base", "Before", unit_from="unit"),
        Column("variant", "After", unit_from="unit"),
        Column("change", "Change", unit_from="change_unit"),
        Column("effect", "Verdict"),
    ]
    chart = Bars("What changes, before (grey) and after", "variant", "label", before="base", where={"is_drawn": True})
    return Table("changes", "Every figure, before and after", rows, columns, [chart], where={"is_shown": True})


def _habits(name: str, base: Question, variant: Question) -> str:
    return {
        (True, True): f"{name} has learned both sets of rules already",
        (True, False): f"{name} has learned the base rules, and brings its old habits to the variant",
        (False, True): f"{name} has learned the variant, and brings its old habits to the base rules",
        (False, False): f"{name} has learned neither set of rules at a table of this size",
    }[knows(name, base), knows(name, variant)]


def _retraining(before: Profile, after: Profile) -> str:
    if not (before.adaptation and after.adaptation):
        habits = "; ".join(_habits(name, before.question, after.question) for name in shipped_players(after.question))
        return f"Retraining was not used (see --retrain): {habits}." if habits else notes.NOT_RETRAINED
    luck = f" {notes.LUCK_OF_THE_FIT}" * (before.adapted or after.adapted)
    return (
        f"Retraining was used. Under the variant, {after.adaptation.sentence} Under the base rules, "
        f"{before.adaptation.sentence}{luck}"
    )


def _base_hint(base: Question, variant: Question, likelier_base: str) -> str:
    unlike = ", and sets a match against a single hand" * (base.rules.is_match() != variant.rules.is_match())
    return (
        f"Take care: this includes all that {likelier_base} changes in the standard rules{unlike}. To see only what "
        f"your own change does, use --base {likelier_base} in place of --rules."
    )


def compare(lab: Lab, question: Question, base: Rules, retrain: bool, likelier_base: str | None = None) -> Finding:
    """The question holds the variant. `likelier_base` names the rules that the user may have meant to compare with."""
    lab.label = "Base rules"
    before = measure(lab, replace(question, rules=base), retrain)
    lab.label = "Variant"
    after = measure(lab, question, retrain)

    old, new = before.outcome.setup, after.outcome.setup
    shared = [key for key in after.metrics if key in before.metrics]
    shared = [key for key in shared if old.sides == new.sides or key not in DEPENDS_ON_SIDES]
    changes = {key: _Change(key, before.metrics[key], after.metrics[key], len(shared)) for key in shared}
    # Scripts still get the change in the spread, though it sets one player's score against a pair's.
    told = {key: change for key, change in changes.items() if old.sides == new.sides or key != "score_spread"}
    if subject := _subject(old.resolved, new.resolved):
        sentences = _sentences(subject, [*told.values()], before, after)
        if likelier_base:
            sentences.insert(1, _base_hint(before.question, question, likelier_base))
        sentences += notes.effect_sentences(after.question, notes.rule_effects(after))
    else:
        sentences = ["The variant is the same as the base rules. Name a change with --set or --rules."]
    warnings = [misfit_note("tuned")] * (notes.is_misfit(before) or notes.is_misfit(after))
    warnings += (
        filter(None, [notes.advice(after)]) if retrain else misfit_warnings(lab, question, notes.idle_rules(after))
    )
    estimates = {key: change.after.change_from(change.before) for key, change in changes.items()}
    return Finding(
        "compare",
        "What does this rule change do?",
        [*sentences, *dict.fromkeys(warnings), _retraining(before, after)],
        [notes.seats_table(before, after), _table(told, before, after)],
        f"Both sets of rules play the same {question.deals:,} deals, with {who(question)}. Skill is measured by tuned "
        "against greedy, from every seat. Verdicts allow for the number of figures, so one may be stricter than its "
        "interval.",
        question,
        estimates["first_seat_win_share"],
        {
            "base": old.resolved.as_json(),
            "retrained": retrain,
            "adapted": before.adapted or after.adapted,
            "changes": estimates,
            "verdicts": {key: change.direction for key, change in changes.items()},
        },
    )
