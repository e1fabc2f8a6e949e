"""The answer of `compare`."""

from dominolab.analyses.rule_lab.compare import Comparison
from dominolab.analyses.rule_lab.metrics import FAIRNESS, SKILL
from dominolab.analyses.stats.estimates import MIN_DEALS
from dominolab.analyses.stats.units import CHANGE_OF, SHARE
from dominolab.analyses.stats.verdicts import Size
from dominolab.reports.content import Bars, Column, Row, Table
from dominolab.reports.finding import Finding
from dominolab.reports.words.basics import capital, listing, who
from dominolab.reports.words.rule_lab import changes, notes
from dominolab.reports.words.rule_lab.changes import NO_DIFFERENCE, UNCHANGED, UNDEFINED, UNLIKE, Change
from dominolab.reports.words.rule_lab.seats import seats_sentence, seats_table
from dominolab.reports.words.verdicts import NOT_KNOWN, what_would_settle
from dominolab.sim.inputs.custom import CUSTOM
from dominolab.sim.inputs.settings import Rules, show_settings, show_value

LEADING = 3  # changes in the first sentence
TOPICS = {FAIRNESS: "fairness", SKILL: "the reward for skill", "ties": "ties", "length": "length"}


def comparison_finding(found: Comparison, retrain: bool | None, likelier_base: str | None = None) -> Finding:
    """`likelier_base` names the rules that the user may have meant to compare with."""
    question, preparations = found.after.question, [found.before.preparation, found.after.preparation]
    base_rules = found.before.outcome.setup.resolved
    if subject := _subject(base_rules, found.after.outcome.setup.resolved):
        answer, *more = _sentences(subject, found)
        sentences = [answer, *([_base_hint(found, likelier_base)] if likelier_base else []), *more]
        sentences += notes.effect_sentences(question, found.after.rule_effects())
        sentences += notes.tuned_sentences(question, retrain, preparations)
    else:
        sentences = ["The variant is the same as the base rules. Name a change with --set or --rules."]
    estimates = {key: change.estimate for key, change in found.changes.items()}
    return Finding(
        "compare",
        "What does this rule change do?",
        sentences,
        [seats_table(found), _changes_table(found)],
        f"Both sets of rules play the same {question.deals:,} deals, with {who(question)}. "
        f"{notes.players_method(question, retrain, preparations)} Verdicts on figures other than fairness and skill "
        "allow for their number, so one may be stricter than its interval.",
        question,
        estimates["first_seat_win_share"],
        {
            "base": base_rules.as_json(),
            **notes.learning_details(question, retrain, preparations),
            "changes": estimates,
            "verdicts": {key: changes.direction(change) for key, change in found.changes.items()},
        },
    )


def _subject(old: Rules, new: Rules) -> str:
    """Such as "Adding underdog (bonus=5) and turning teams on"."""
    was, changed, steps = old.as_json(), new.differences(old), []
    old_names = {rule.name for rule in old.custom}
    for name in (rule.name for rule in new.custom if rule.name not in old_names):
        own = {key.partition(".")[2]: value for key, value in changed.items() if key.startswith(f"{name}.")}
        steps.append(f"adding {name} ({show_settings(own)})" if own else f"adding {name}")
    for name, value in changed.items():
        if name in was and isinstance(value, bool):
            steps.append(f"turning {name} {'on' if value else 'off'}")
        elif name in was and name != CUSTOM:
            steps.append(f"changing {name} from {show_value(was[name])} to {show_value(value)}")
    return capital(listing(steps))


def _sentences(subject: str, found: Comparison) -> list[str]:
    question = found.after.question
    if question.deals < MIN_DEALS:
        return [f"{subject} was played on too few deals for a verdict: it takes {MIN_DEALS}."]
    if _is_identical(found):
        nothing = f"{subject} changes nothing at all: every figure is the same on the same deals."
        return [notes.with_players(question, nothing)]

    noticed = changes.noticeable_changes(found)
    topics = {key: found.changes[key] for key in TOPICS if key in found.changes}
    if noticed:
        answer = f"{subject} gives {listing(change.phrase for change in noticed[:LEADING])}."
    elif found.are_regrouped:
        answer = f"{subject} makes {NO_DIFFERENCE} to the other figures that can be compared."
    elif all(change.is_known for change in topics.values()):
        answer = f"{subject} makes no difference that players would notice."
    else:
        answer = f"{subject} makes {NO_DIFFERENCE}."
    balance = [" ".join(parts)] if (parts := _balance(found, noticed)) else []
    also = [f"It also gives {listing(change.phrase for change in noticed[LEADING:])}."] if noticed[LEADING:] else []
    if found.are_regrouped:
        return [seats_sentence(found), answer, *balance, *also]
    return [notes.with_players(question, answer), *balance, seats_sentence(found), *also]


def _is_identical(found: Comparison) -> bool:
    has_same_scores = all(side.scores[0].value == side.scores[1].value for side in found.sides)
    has_same_metrics = set(map(changes.direction, found.changes.values())) <= {UNCHANGED, UNDEFINED}
    return has_same_scores and has_same_metrics and not found.are_regrouped


def _balance(found: Comparison, noticed: list[Change]) -> list[str]:
    """What got better, what got worse, what stayed, and what is still open."""
    topics = {key: name for key, name in TOPICS.items() if key in found.changes}
    if any(change.key == FAIRNESS and not change.merit for change in noticed):
        topics[FAIRNESS] = "the size of the gap between the seats"  # which seat it favours has changed

    def topics_of(size: Size) -> list[str]:
        return [name for key, name in topics.items() if found.changes[key].verdict.size == size]

    groups = {
        "Better": [change.noun for change in noticed if change.merit > 0],
        "Worse": [change.noun for change in noticed if change.merit < 0],
        "About the same": topics_of(Size.NEGLIGIBLE),
        capital(NOT_KNOWN): topics_of(Size.UNKNOWN),
    }
    sentences = [f"{heading}: {listing(items)}." for heading, items in groups.items() if items]
    return sentences + what_would_settle(found.changes[key] for key in topics)


def _base_hint(found: Comparison, likelier_base: str) -> str:
    is_unlike = found.before.question.is_match != found.after.question.is_match
    unlike = ", and sets a match against a single hand" if is_unlike else ""
    return (
        f"This includes all that {likelier_base} changes in the standard rules{unlike}. To see only what your own "
        f"change does, use --base {likelier_base} in place of --rules."
    )


def _changes_table(found: Comparison) -> Table:
    told_by_seats = ["first_seat_win_share", *([FAIRNESS, "lead_gap"] if found.are_regrouped else [])]
    rows: list[Row] = []
    for key, label in changes.labels_of(found).items():
        row: Row = {"metric": key, "label": label.text, "unit": label.unit}
        row |= {"base": found.before.estimate(key), "variant": found.after.estimate(key)}
        change = found.changes.get(key)
        if change:
            # The wins behind the rating get the rating's verdict, so that one result has one verdict.
            effect = changes.verdict(found, SKILL if key == "skill_depth" else key)
            row |= {"change": change.estimate, "verdict": changes.direction(change), "effect": effect}
        else:
            row |= {"verdict": UNLIKE, "effect": _why_unlike(found, key)}
        is_drawn = label.unit == SHARE and bool(label.more and change and change.verdict.direction)
        row |= {"change_unit": CHANGE_OF[label.unit], "is_drawn": is_drawn, "is_shown": key not in told_by_seats}
        rows.append(row)
    columns = [
        Column("label", "Figure"),
        Column("base", "Before", unit_from="unit"),
        Column("variant", "After", unit_from="unit"),
        Column("change", "Change", unit_from="change_unit"),
        Column("effect", "Verdict"),
    ]
    chart = Bars("What changes, before (grey) and after", "variant", "label", before="base", where={"is_drawn": True})
    return Table("changes", "Every figure, before and after", rows, columns, [chart], where={"is_shown": True})


def _why_unlike(found: Comparison, key: str) -> str:
    if key in found.before.metrics and key in found.after.metrics:
        return f"{UNLIKE}: {'players against pairs' if found.are_regrouped else 'depends on when a rule pays'}"
    return "only in the variant" if key in found.after.metrics else "only in the base rules"
