"""Whether a finding holds for weaker players and under other readings, put into its sentences, tables and cards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dominolab.analyses.cast import LADDER, Cast
from dominolab.analyses.findings import Card, Check, Column, Dots, Finding, Holds, Row, Table
from dominolab.analyses.findings.words import NUMBERS, listing, small, strategies_of
from dominolab.analyses.question import Question
from dominolab.analyses.stats.verdicts import Measurement
from dominolab.analyses.studies.headlines import Headline, holds
from dominolab.sim.errors import InputError

MAX_EXAMPLES = 3
OUR_READING = "our reading"
HOLDS = {Holds.YES: "yes", Holds.UNKNOWN: "not known", Holds.IN_DIRECTION: "other size", Holds.NO: "no"}
ON_SKILL = {
    Holds.YES: "Skill makes no clear difference to the answer",
    Holds.UNKNOWN: "There are too few deals to tell whether the answer holds for weaker players",
    Holds.IN_DIRECTION: "The size depends on skill",
    Holds.NO: "The verdict depends on skill",
}
ON_READINGS = {
    Holds.YES: "This holds under the other readings of the rules",
    Holds.UNKNOWN: "There are too few deals to tell whether our reading of the rules matters",
    Holds.IN_DIRECTION: "The size rests on our reading of the rules",
    Holds.NO: "The verdict rests on our reading of the rules",
}


@dataclass(frozen=True)
class Retrial:
    """One headline, measured with one thing changed."""

    headline: Headline
    change: str  # a level of skill, or a reading
    main: Measurement
    measured: Measurement
    holds: Holds
    played_by: str

    @property
    def shift(self) -> float:
        return abs(self.measured.distance.value - self.main.distance.value) / self.main.scale.slight


def _retry(headlines: Sequence[Headline], main: Question, others: dict[str, Question]) -> list[Retrial]:
    retrials = []
    for headline in headlines:
        usual = headline.measure(main) if others else None
        for change, question in others.items():
            if usual and (measured := headline.measure(question)):
                status = holds(usual, measured, len(others))
                retrials.append(Retrial(headline, change, usual, measured, status, strategies_of(question)))
    return retrials


def by_skill(cast: Cast, headlines: Sequence[Headline]) -> list[Retrial]:
    levels = {name: cast.quick.all_playing(cast.quick.player(name)) for name in cast.weaker}
    return _retry([headline for headline in headlines if headline.by_skill], cast.lead, levels)


def by_reading(question: Question, headlines: Sequence[Headline]) -> list[Retrial]:
    return [
        retrial
        for headline in headlines
        for retrial in _retry([headline], question, _readings(question, headline.seats or len(question.players)))
    ]


def _readings(question: Question, seats: int) -> dict[str, Question]:
    """Those that change the rules for so many players, and do not contradict the user's own."""
    usual, readings = question.game.resolve(question.rules, seats), {}
    for reading in question.game.readings:
        try:
            changed = question.changed(reading.changes)
            if question.game.resolve(changed.rules, seats) != usual:
                readings[reading.label] = changed
        except InputError:
            continue
    return readings


def worst(retrials: Sequence[Retrial]) -> Holds:
    return max((each.holds for each in retrials if not each.headline.is_minor), default=Holds.UNKNOWN)


def clearest_changes(retrials: Sequence[Retrial]) -> list[Retrial]:
    """For each change and table, the headline that it moves most; the clearest cases first."""
    moved = [each for each in retrials if each.holds >= Holds.IN_DIRECTION and not each.headline.is_minor]
    examples: dict[object, Retrial] = {}
    for each in sorted(moved, key=lambda each: (each.holds, each.shift), reverse=True):
        examples.setdefault((each.change, each.headline.seats), each)
    return list(examples.values())


def _skill_sentence(retrials: Sequence[Retrial], most: int = MAX_EXAMPLES) -> str:
    """The examples go down from the strongest level, and do not repeat what they are about."""
    examples, last = [], None
    for each in sorted(clearest_changes(retrials)[:most], key=lambda each: -LADDER.index(each.change)):
        found = each.headline.with_verdict(each.measured, in_full=each.headline is not last)
        examples.append(f"with {each.change} players, {found}")
        last = each.headline
    return ON_SKILL[worst(retrials)] + (f": {'; '.join(examples)}." if examples else ".")


def _on_skill(cast: Cast, retrials: Sequence[Retrial]) -> list[str]:
    own = [each for each in retrials if each.headline.seats is None]
    others = [each for each in retrials if each.headline.seats is not None]
    if not others:
        return [_skill_sentence(own)] if own else []
    return [
        f"With {NUMBERS[len(cast.lead.players)]} players, {small(_skill_sentence(own))}",
        f"At the other tables, {small(_skill_sentence(others, most=1))}",
    ]


def reading_examples(retrials: Sequence[Retrial], lead: Question) -> list[str]:
    """A stand-in is named, since its figure under our reading is not the one in the answer."""
    examples = []
    for each in clearest_changes(retrials)[:MAX_EXAMPLES]:
        case = "If" if each.played_by == strategies_of(lead) else f"With {each.played_by} players, if"
        ours = f"against {each.headline.figure(each.main)} under {OUR_READING}"
        examples.append(f"{case} {each.change}, {each.headline.with_verdict(each.measured)}, {ours}.")
    return examples


def _check(retrials: Sequence[Retrial], subject: str, case: str, last: str) -> list[Check]:
    """In `case`, the changes that matter take the place of {}."""
    if not retrials:
        return []
    status = worst(retrials)
    affected = [each for each in retrials if each.holds == status]
    changes = listing(dict.fromkeys(each.change for each in affected), last)
    # A card can rest on several figures, and the one that it shows may be none of those that differ.
    the = "The" if {each.headline for each in affected} == {each.headline for each in retrials} else "In part, the"
    text = {
        Holds.YES: f"Holds for {subject}",
        Holds.UNKNOWN: f"Not known if it holds for {subject}",
        Holds.IN_DIRECTION: f"{the} size differs {case.format(changes)}",
        Holds.NO: f"{the} verdict differs {case.format(changes)}",
    }
    return [Check(status, text[status])]


def _checked(card: Card, skill: Sequence[Retrial], readings: Sequence[Retrial]) -> Card:
    levels, others = ([each for each in tried if each.headline.label in card.rests_on] for tried in (skill, readings))
    checks = _check(levels, "weaker players", "for {} players", "and")
    checks += _check(others, "other readings", "if {}", "or")
    return replace(card, checks=checks)


def _rows(retrials: Sequence[Retrial], key: str, usual: str, usual_first: bool) -> list[Row]:
    """For each headline, a row for each change and one for the usual case."""

    def row(headline: Headline, change: str, measured: Measurement, status: str) -> Row:
        return {
            "measure": headline.label,
            key: change,
            "deals": measured.deals,
            "unit": headline.unit,
            "value": measured.estimate,
            "neutral": measured.neutral,
            "verdict": headline.words(measured.verdict),
            "holds": status,
        }

    rows: list[Row] = []
    for headline, main in {each.headline: each.main for each in retrials}.items():
        changed = [row(headline, e.change, e.measured, HOLDS[e.holds]) for e in retrials if e.headline is headline]
        ours = row(headline, usual, main, "")
        rows += [ours, *changed] if usual_first else [*changed, ours]
    return rows


def _table(name: str, title: str, rows: list[Row], key: str, charted: bool) -> Table:
    columns = [
        Column("measure", "Figure"),
        Column(key, key.capitalize()),
        Column("value", "Value", unit_from="unit"),
        Column("verdict", "Verdict"),
        Column("holds", "Does the answer hold?"),
        Column("deals", "Deals"),
    ]
    charts = [Dots("{}, at each level of skill", "value", key, "neutral", split="measure")] * charted
    return Table(name, title, rows, columns, charts, printed=False)


def readings_table(name: str, retrials: Sequence[Retrial]) -> Table:
    played_by = {each.headline.label: each.played_by for each in retrials}
    rows = _rows(retrials, "reading", OUR_READING, usual_first=True)
    rows = [row | {"played_by": played_by[str(row["measure"])]} for row in rows]
    table = _table(name, "Under other readings of the rules", rows, "reading", charted=False)
    return replace(table, columns=[*table.columns, Column("played_by", "Played by")])


def with_checks(finding: Finding, cast: Cast, skill: Sequence[Retrial], readings: Sequence[Retrial]) -> Finding:
    sentences, details, lead = list(finding.sentences), dict(finding.details), cast.lead.players[0].name
    main = [each for each in skill if each.headline is skill[0].headline]
    others = [each for each in skill if each.headline is not skill[0].headline]
    if own_table := [each for each in skill if each.headline.seats is None]:
        sentences += _on_skill(cast, skill)
        details["skill"] = ON_SKILL[worst(own_table)]
    if readings:
        examples = reading_examples(readings, cast.lead)
        tried_with = f" (tried with {strategies_of(cast.quick)} players)" * (cast.has_stand_in and not examples)
        details["readings"] = ON_READINGS[worst(readings)]
        sentences.append(" ".join([f"{details['readings']}{tried_with}.", *examples]))
    tables = [
        _table("by_skill", "At each level of skill", _rows(main, "players", lead, False), "players", True),
        _table("others_by_skill", "Other figures by skill", _rows(others, "players", lead, False), "players", False),
        readings_table("by_reading", readings),
    ]
    cards = [_checked(card, skill, readings) for card in finding.cards]
    return replace(finding, sentences=sentences, declared=[*finding.declared, *tables], details=details, cards=cards)
