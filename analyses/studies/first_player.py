"""Is going first an advantage, and where does it come from?"""

from itertools import pairwise
from typing import Any

from dominolab.analyses.estimates import Mean
from dominolab.analyses.findings import SHARE, SHARE_CHANGE, Finding, listing, points, show, table, verdict, who
from dominolab.analyses.lab import Lab
from dominolab.analyses.outcomes import Outcome
from dominolab.analyses.question import Question
from dominolab.analyses.studies.branching import branch, untouched
from dominolab.analyses.studies.skill import Headline


def _causes(lab: Lab, question: Question, outcome: Outcome) -> dict[str, tuple[Mean, Mean]]:
    """Seat 0's edge in win share and in lead, split by undoing one rule after another."""
    steps = [question]
    for _, undoing in question.game.seat_rules:
        steps.append(steps[-1].changed(undoing))
    effects = branch(lab, question, [(before.setup(), after.setup()) for before, after in pairwise(steps)])
    causes = {
        label: (effect.win_share(), effect.lead())
        for (label, _), effect in zip(question.game.seat_rules, effects, strict=True)
    }
    share, lead = outcome.win_share(0) - 1 / len(question.players), outcome.lead(0)
    for part_of_share, part_of_lead in causes.values():
        share, lead = share - part_of_share, lead - part_of_lead
    rest = "moving first" if len(set(question.players)) == 1 else "moving first, and the players' skill"
    return {rest: (share, lead)} | causes


def study(lab: Lab, question: Question, broad: bool) -> tuple[Finding, Headline]:
    seats, deals = len(question.players), question.deals
    counts = question.game.seat_counts(question.rules) if broad else [seats]
    by_seat: list[dict[str, Any]] = []
    by_cause: list[dict[str, Any]] = []
    sentences: dict[int, list[str]] = {}
    for count in counts:
        asked = question if count == seats else question.all_playing(question.players[0], count)
        outcome = untouched(lab, asked)
        for seat in range(count):
            share = outcome.win_share(seat)
            said = verdict((share - 1 / count).sign(sum(counts)), "advantage", "disadvantage")
            lead = outcome.lead(seat).estimate()
            by_seat.append(
                {"players": count, "seat": seat, "win_share": share.share(deals), "lead": lead, "verdict": said}
            )
        causes = _causes(lab, asked, outcome)
        for cause, (share, gain) in causes.items():
            said = verdict(share.sign(len(causes) * len(counts)), "helps", "hurts")
            by_cause.append(
                {
                    "players": count,
                    "cause": cause,
                    "share_change": share.estimate(),
                    "lead_change": gain.estimate(),
                    "verdict": said,
                }
            )
        sentences[count] = [_answer(asked, outcome, 1 if count == seats else len(counts))]
        if count == seats:
            headline = outcome.win_share(0).share(deals)
            parts = [f"{cause} gives {show(share.estimate(), SHARE_CHANGE)}" for cause, (share, _) in causes.items()]
            if len(parts) > 1:
                sentences[count].append(f"Of seat 0's distance from a fair share, {listing(parts)}.")
            else:
                sentences[count].append("No rule but the order of play treats the seats differently.")
    finding = Finding(
        "first-player",
        "Is going first an advantage?",
        [*sentences.pop(seats), *(text for texts in sentences.values() for text in texts)],
        {"seats": table(by_seat)} | ({"causes": table(by_cause)} if question.game.seat_rules else {}),
        f"{deals:,} deals for each number of players. A seat's lead is how many points better it ends than the mean "
        "of its opponents. To find the causes, the same deals are played again with each rule that treats the seats "
        "differently undone, one after another; what is left is the effect of moving first. The parts add up to the "
        "whole. Verdicts are corrected for the number of rows.",
        question,
        headline,
    )
    return finding, Headline("Seat 0's win share", SHARE, lambda asked: untouched(lab, asked).win_share(0), 1 / seats)


def _answer(question: Question, outcome: Outcome, comparisons: int) -> str:
    fair, share = 1 / len(question.players), outcome.win_share(0)
    sign = (share - fair).sign(comparisons)
    if len(set(question.players)) == 1:
        said = "going first " + {1: "is an advantage", -1: "is a disadvantage", 0: "makes no clear difference"}[sign]
    else:
        said = "the players differ, so this mixes seat and skill"
    return (
        f"With {who(question)}, {said}: seat 0 wins {show(share.share(question.deals), SHARE)} where "
        f"{fair:.1%} is fair, and its lead is {points(outcome.lead(0).estimate())}."
    )
