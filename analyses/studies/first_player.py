"""Is going first an advantage, and where does it come from?"""

from itertools import pairwise
from typing import Any

from dominolab.analyses.findings import SHARE, SHARE_CHANGE, Finding, listing, points, show, table, verdict, who
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Mean
from dominolab.analyses.stats.outcomes import Outcome
from dominolab.analyses.studies.branching import branch, untouched
from dominolab.analyses.studies.skill import Headline
from dominolab.sim.core.game import Changes


def _handicap(question: Question) -> list[tuple[str, Changes]]:
    """Unequal chips at the start, as one more rule that treats the seats differently."""
    chips = question.game.chips
    start = getattr(question.rules, chips.start) if chips else 0
    if chips and isinstance(start, tuple) and len(set(start)) > 1:
        return [("the handicap", {chips.start: round(sum(start) / len(start))})]
    return []


def _causes(lab: Lab, question: Question, outcome: Outcome) -> dict[str, tuple[Mean, Mean]]:
    """Seat 0's edge in win share and in lead, split by undoing one rule after another."""
    steps, seat_rules = [question], [*_handicap(question), *question.game.seat_rules]
    for _, undoing in seat_rules:
        steps.append(steps[-1].changed(undoing))
    effects = branch(lab, question, [(before.setup(), after.setup()) for before, after in pairwise(steps)])
    causes = {
        label: (effect.win_share(), effect.lead()) for (label, _), effect in zip(seat_rules, effects, strict=True)
    }
    share, lead = outcome.win_share(0) - 1 / len(question.players), outcome.lead(0)
    for part_of_share, part_of_lead in causes.values():
        share, lead = share - part_of_share, lead - part_of_lead
    rest = "moving first" if len(set(question.players)) == 1 else "moving first, and the players' skill"
    return {rest: (share, lead)} | causes


def _seat_rows(outcome: Outcome, signs: list[int]) -> list[dict[str, Any]]:
    return [
        {
            "players": outcome.setup.seats,
            "seat": seat,
            "win_share": outcome.win_share(seat).share(outcome.deals),
            "lead": outcome.lead(seat).estimate(),
            "verdict": verdict(sign, "advantage", "disadvantage"),
        }
        for seat, sign in enumerate(signs)
    ]


def _cause_rows(seats: int, causes: dict[str, tuple[Mean, Mean]], comparisons: int) -> list[dict[str, Any]]:
    return [
        {
            "players": seats,
            "cause": cause,
            "share_change": share.estimate(),
            "lead_change": lead.estimate(),
            "verdict": verdict(share.sign(comparisons), "helps", "hurts"),
        }
        for cause, (share, lead) in causes.items()
    ]


def _answer(question: Question, outcome: Outcome, sign: int) -> str:
    if len(set(question.players)) == 1:
        subject = "going first, handicap included, " if _handicap(question) else "going first "
        said = subject + {1: "is an advantage", -1: "is a disadvantage", 0: "makes no clear difference"}[sign]
    else:
        said = "the players differ, so this mixes seat and skill"
    return (
        f"With {who(question)}, {said}: seat 0 wins {show(outcome.win_share(0).share(question.deals), SHARE)} where "
        f"{1 / len(question.players):.1%} is fair, and its lead is {points(outcome.lead(0).estimate())}."
    )


def _explanation(causes: dict[str, tuple[Mean, Mean]]) -> str:
    if len(causes) == 1:
        return "No rule but the order of play treats the seats differently."
    parts = [f"{cause} gives {show(share.estimate(), SHARE_CHANGE)}" for cause, (share, _) in causes.items()]
    return f"Of seat 0's distance from a fair share, {listing(parts)}."


def study(lab: Lab, question: Question, broad: bool) -> tuple[Finding, Headline]:
    seats = len(question.players)
    counts = question.game.seat_counts(question.rules) if broad else [seats]
    by_seat: list[dict[str, Any]] = []
    by_cause: list[dict[str, Any]] = []
    sentences: list[str] = []
    for count in counts:
        asked = question if count == seats else question.all_playing(question.players[0], count)
        outcome = untouched(lab, asked)
        causes = _causes(lab, asked, outcome)
        # With two sides, every seat's share tells the same as the headline.
        is_headline = [count == seats and (seat == 0 or outcome.setup.sides == 2) for seat in range(count)]
        signs = [
            (outcome.win_share(seat) - 1 / count).sign(1 if is_headline[seat] else sum(counts)) for seat in range(count)
        ]
        by_seat += _seat_rows(outcome, signs)
        by_cause += _cause_rows(count, causes, len(causes) * len(counts))
        answer = _answer(asked, outcome, signs[0])
        sentences = [answer, _explanation(causes), *sentences] if count == seats else [*sentences, answer]
    finding = Finding(
        "first-player",
        "Is going first an advantage?",
        sentences,
        {"seats": table(by_seat)} | ({"causes": table(by_cause)} if question.game.seat_rules else {}),
        f"{question.deals:,} deals for each number of players. A seat's lead is how many points better it ends than "
        "the mean of its opponents. To find the causes, the same deals are played again with each rule that treats "
        "the seats differently undone, one after another; what is left is the effect of moving first. The parts add "
        "up to the whole. Verdicts other than the headline's are corrected for the number of rows.",
        question,
        untouched(lab, question).win_share(0).share(question.deals),
    )
    return finding, Headline("Seat 0's win share", SHARE, lambda asked: untouched(lab, asked).win_share(0), 1 / seats)
