"""Are the seats fair, and where does the first seat's edge come from?"""

from functools import partial
from itertools import pairwise

from dominolab.analyses.cast import Cast, part
from dominolab.analyses.findings import CHANGE, SHARE, SHARE_CHANGE, Bars, Card, Column, Finding, Picture, Row, Table
from dominolab.analyses.findings.units import rounded
from dominolab.analyses.findings.words import (
    NUMBERS,
    capital,
    games_noun,
    has_partners,
    listing,
    side_name,
    who,
    wins_in_100,
)
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.outcomes import partners
from dominolab.analyses.stats.verdicts import HELPS, Measurement, Size, Words, share_scale
from dominolab.analyses.studies.branching import branch, untouched
from dominolab.analyses.studies.headlines import Answer, Headline
from dominolab.sim.core.game import Changes
from dominolab.sim.core.spelling import ORDINALS
from dominolab.strategies.learned.player import Learned

FAIRNESS = Words("about fair", "{} advantage", "{} disadvantage", "slight", "large")
MIXED = "mixes seat and skill"
CAUSE_DEALS = 1 / 4  # where a slow player leads
OTHER_TABLE_DEALS = 1 / 3  # where a network plays
BEST_SEAT = 1.5  # times a fair share: a guess at the largest share, which needs the most deals


def _at_table(question: Question, seats: int) -> Question:
    """Smaller shares need fewer deals for the same precision."""
    if seats == len(question.players):
        return question
    share = min(BEST_SEAT / seats, 0.5)
    size = OTHER_TABLE_DEALS if isinstance(question.players[0], Learned) else 1
    return part(question.all_playing(question.players[0], seats), size * 4 * share * (1 - share))


def _share(lab: Lab, seats: int, side: int, question: Question) -> Measurement:
    outcome = untouched(lab, _at_table(question, seats))
    sides = outcome.setup.sides
    return Measurement(
        outcome.side_share(side), outcome.deals, share_scale(sides), 1 / sides, True, sides if sides > 2 else 1
    )


def _handicap(question: Question) -> list[tuple[str, Changes]]:
    """Unequal chips or points at the start, as one more rule that treats the seats differently."""
    chips, levelled = question.game.chips, {}
    for name in ("start_points", *([chips.start] if chips else [])):
        if len(set(start := question.rules.by_seat(name, len(question.players)))) > 1:
            levelled[name] = round(sum(start) / len(start))
    return [("the handicap", levelled)] if levelled else []


def _causes(lab: Lab, question: Question, share_of_deals: float) -> list[tuple[str, Measurement, Row]]:
    """The first side's edge, split by undoing one rule after another."""
    outcome, steps = untouched(lab, question), [part(question, share_of_deals)]
    seat_rules = [*_handicap(question), *question.game.seat_rules]
    for _, undoing in seat_rules:
        steps.append(steps[-1].changed(undoing))
    effects = branch(lab, steps[0], [(before.setup(), after.setup()) for before, after in pairwise(steps)])
    parts = {
        label: (effect.side_share(), effect.lead())
        for (label, _), effect in zip(seat_rules, effects, strict=True)
        if effect.with_it is not effect.without
    }
    setup = outcome.setup
    share, lead = outcome.side_share(0) - 1 / setup.sides, outcome.lead(0)
    for part_of_share, part_of_lead in parts.values():
        share, lead = share - part_of_share, lead - part_of_lead
    rest = "moving first" if question.are_alike else "moving first, and the players' skill"
    causes = []
    for cause, (wins, points) in ({rest: (share, lead)} | parts).items():
        measured = Measurement(wins, steps[0].deals, share_scale(setup.sides), comparisons=len(parts) + 1)
        row: Row = {
            "players": setup.seats,
            "cause": cause,
            "share_change": (wins / partners(setup)).estimate(),
            "lead_change": points.estimate(),
            "verdict": HELPS(measured.verdict),
            "side_share_change": measured.estimate,
            "table": who(question),
        }
        causes.append((cause, measured, row))
    return causes


def _explanation(question: Question, causes: list[tuple[str, Measurement, Row]]) -> str:
    if len(causes) == 1:
        return "No rule but the order of play treats the seats differently."
    clear = sorted((each for each in causes if each[1].verdict.direction), key=lambda each: -abs(each[1].value))
    effects = [f"{'gains' if it.value > 0 else 'loses'} {wins_in_100(it.value)} from {cause}" for cause, it, _ in clear]
    if not effects:
        return f"With {who(question)}, no one rule clearly favours a seat."
    return f"With {who(question)}, the {side_name(question.setup(), 0)} {listing(effects)}."


class _Seats:
    """How the sides fare at a table of one size."""

    def __init__(self, lab: Lab, question: Question, seats: int) -> None:
        self.question = _at_table(question, seats)
        self.outcome = untouched(lab, self.question)
        self.setup = self.outcome.setup
        self.shares = [_share(lab, seats, side, question) for side in range(self.setup.sides)]
        sides = range(self.setup.sides if self.setup.sides > 2 else 1)  # of two, the second tells nothing new
        self.side = max(sides, key=self._unfairness)  # the one that is furthest from fair
        self.worst, self.name = self.shares[self.side], side_name(self.setup, self.side)
        table = None if seats == len(question.players) else seats
        self.headlines = [self._headline(lab, side, table) for side in sides]

    def _headline(self, lab: Lab, side: int, table: int | None) -> Headline:
        seats = self.setup.seats
        name = (
            side_name(self.setup, side) if has_partners(self.setup) else f"{ORDINALS[side]} of {NUMBERS[seats]} players"
        )
        is_minor = side != self.side and self.worst.verdict.direction != 0
        measure = partial(_share, lab, seats, side)
        return Headline(
            f"Wins of the {name}", f"the {name} wins {{}}", SHARE, FAIRNESS, measure, table, is_minor=is_minor
        )

    def _unfairness(self, side: int) -> tuple[int, float]:
        verdict, distance = self.shares[side].verdict, abs(self.shares[side].distance.value)
        return (verdict.size if verdict.direction else verdict.size == Size.UNKNOWN), distance

    def rank(self) -> tuple[int, float]:
        return self.worst.verdict.size, abs(self.worst.distance.value) / self.worst.scale.slight

    def rows(self) -> list[Row]:
        return [
            {
                "players": self.setup.seats,
                "seat": seat,
                "win_share": self.outcome.win_share(seat).share(self.outcome.deals),
                "lead": self.outcome.lead(seat).estimate(),
                "verdict": FAIRNESS(share.verdict) if self.question.are_alike else MIXED,
                "side": side_name(self.setup, seat),
                "side_share": share.estimate,
                "fair_share": share.neutral,
                "is_partner": seat >= self.setup.sides,
            }
            for seat, share in enumerate(self.shares * partners(self.setup))
        ]

    def sentence(self) -> str:
        verdict, opening = self.worst.verdict, f"With {who(self.question)}"
        share, fair = rounded(self.worst.value, SHARE), rounded(self.worst.neutral, SHARE)
        against = "its fair share" if share == fair else f"where {fair} is fair"
        wins = f"wins {share} of {games_noun(self.question)}, {against}"
        if not self.question.are_alike:
            return f"{opening}, the players differ, so this {MIXED}: the {self.name} {wins}."
        if verdict.size == Size.UNKNOWN:
            return f"{opening}, whether the seats are fair is {FAIRNESS(verdict)}: the {self.name} {wins}."
        if verdict.size == Size.NEGLIGIBLE:
            return f"{opening}, the seats are {FAIRNESS(verdict)}: the {self.name} {wins}."
        edge = FAIRNESS(verdict)
        said = f"{opening}, the {self.name} has {'an' if edge[0] == 'a' else 'a'} {edge}: it {wins}."
        if self.setup.sides > 2:
            other = min(range(self.setup.sides), key=lambda side: self.shares[side].value * verdict.direction)
            end = "worst" if verdict.direction > 0 else "best"
            said += f" The {ORDINALS[other]} does {end}, with {rounded(self.shares[other].value, SHARE)}."
        return said

    def card(self) -> Card:
        verdict = self.worst.verdict
        said = FAIRNESS(verdict) + f" for the {self.name}" * bool(verdict.direction)
        return Card(
            f"Are the seats fair with {NUMBERS[self.setup.seats]} players?",
            capital(said if self.question.are_alike else MIXED),
            rounded(self.worst.value, SHARE),
            f"of {games_noun(self.question)} go to the {self.name}; {rounded(self.worst.neutral, SHARE)} is fair",
            verdict.size,
            Picture([(ORDINALS[side], it.value) for side, it in enumerate(self.shares)], SHARE, self.worst.neutral),
            [headline.label for headline in self.headlines if not headline.is_minor],
        )


def _tables(lab: Lab, cast: Cast) -> list[_Seats]:
    """The question's own comes first."""
    return [_Seats(lab, cast.lead, seats) for seats in dict.fromkeys((len(cast.lead.players), *cast.tables))]


def headlines(lab: Lab, cast: Cast) -> list[Headline]:
    return [headline for table in _tables(lab, cast) for headline in table.headlines]


def study(lab: Lab, cast: Cast) -> Answer:
    question, seats = cast.lead, len(cast.lead.players)
    own, *others = _tables(lab, cast)
    causes = {seats: _causes(lab, question, CAUSE_DEALS if cast.has_stand_in else 1)}
    for count in (each.setup.seats for each in others if question.game.seat_rules):
        causes[count] = _causes(lab, _at_table(cast.quick, count), 1)
    sentences = [own.sentence(), *(each.sentence() for each in others), _explanation(question, causes[seats])]
    cards = [own.card()]
    if others:
        least_fair = max(others, key=_Seats.rank)
        cards.append(least_fair.card())
        if (count := least_fair.setup.seats) in causes:
            sentences.append(_explanation(_at_table(cast.quick, count), causes[count]))
    by_seat = Table(
        "seats",
        "Wins by seat",
        [row for each in sorted([own, *others], key=lambda each: each.setup.seats) for row in each.rows()],
        [
            Column("side", "Who"),
            Column("players", "Players"),
            Column("side_share", "Wins", SHARE),
            Column("lead", "Lead in points", CHANGE),
            Column("verdict", "Verdict"),
        ],
        [Bars("Wins with {} players; the dashed line is fair", "side_share", "side", "fair_share", split="players")],
        where={"is_partner": False},
    )
    first = side_name(own.setup, 0)
    by_cause = Table(
        "causes",
        f"What helps and hurts the {first}",
        [
            row
            for count in sorted(causes)
            for *_, row in causes[count]
            if question.game.seat_rules or len(causes[count]) > 1
        ],
        [
            Column("cause", "Cause"),
            Column("table", "Table"),
            Column("side_share_change", "Change in wins", SHARE_CHANGE),
            Column("lead_change", "Change in lead", CHANGE),
            Column("verdict", "Verdict"),
        ],
        [Bars(f"What changes the {first}'s wins, with {{}}", "side_share_change", "cause", split="table")],
    )
    sizes = [f"{each.outcome.deals:,} with {NUMBERS[each.setup.seats]}" for each in others]
    deals = listing([f"{question.deals:,} deals with {NUMBERS[seats]} players", *sizes])
    finding = Finding(
        "first-player",
        "Are the seats fair?",
        sentences,
        [by_seat, by_cause],
        f"{deals}. To find the causes, deals are played again with each rule that treats "
        "the seats differently undone, one after another. What is then left is the effect of moving first, so the "
        "causes add up to the first seat's distance from a fair share.",
        question,
        own.outcome.win_share(0).share(question.deals),
        {"side_share": own.shares[0].estimate},
        cards=cards,
    )
    return Answer(finding, [headline for table in (own, *others) for headline in table.headlines])
