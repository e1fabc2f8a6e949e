"""Should the first tile be a blank one?"""

from typing import Any

from dominolab.analyses.findings import (
    CHANGE,
    SHARE,
    SHARE_CHANGE,
    Finding,
    points,
    show,
    table,
    verdict,
    who,
)
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import MIN_DEALS
from dominolab.analyses.studies.branching import Cases, Effect, branch
from dominolab.analyses.studies.skill import Headline
from dominolab.sim.core.interventions import Kind
from dominolab.sim.errors import InputError
from dominolab.sim.inputs.settings import show_settings

BLANKS = (1, 2, 3)
VARIANT_DEALS = 1 / 4


def with_free_opening(question: Question) -> tuple[Question, list[str]]:
    """The question under rules that let seat 0 choose its first tile, and a sentence if that changed them."""
    free = question.changed(question.game.free_opening)
    changes = show_settings(free.rules.differences(question.rules))
    return free, [f"This study needs a free first move, so it plays with {changes}."] * bool(changes)


def _effect(lab: Lab, question: Question) -> Effect:
    return branch(lab, question, [(question.intervening(Kind.OPEN_BLANK), question.intervening(Kind.OPEN_NUMBERED))])[0]


def _rows(cells: list[tuple[dict[str, Any], Effect, Cases]]) -> list[dict[str, Any]]:
    cells = [cell for cell in cells if cell[1].deals(cell[2]) >= MIN_DEALS]
    return [
        label
        | {
            "deal_share": effect.frequency(cases).share(effect.without.deals),
            "lead_change": effect.lead(cases).estimate(),
            "share_change": effect.win_share(cases).estimate(),
            "verdict": verdict(effect.lead(cases).sign(len(cells)), "helps", "hurts"),
        }
        for label, effect, cases in cells
    ]


def _variants(question: Question) -> dict[str, Question]:
    variants = {}
    for settings in question.game.opening_variants:
        try:
            variant = question.changed(settings).sized(question.deals * VARIANT_DEALS)
            variant.setup()
        except InputError:
            continue  # it contradicts the user's own rules
        if variant.rules != question.rules:
            variants[show_settings(settings)] = variant
    return variants


def study(lab: Lab, question: Question, broad: bool) -> tuple[Finding, Headline]:
    question, notes = with_free_opening(question)
    effect = _effect(lab, question)
    gain = effect.lead(BLANKS)
    by_blanks = _rows([({"blanks": "any"}, effect, BLANKS), *(({"blanks": str(n)}, effect, [n]) for n in BLANKS)])
    by_rules = _rows([({"rules": name}, _effect(lab, asked), BLANKS) for name, asked in _variants(question).items()])
    if effect.deals(BLANKS):
        is_enough = effect.deals(BLANKS) >= MIN_DEALS
        said = {1: "helps", -1: "hurts", 0: "makes no clear difference"}[gain.sign() * is_enough]
        wins = show(effect.win_share(BLANKS).estimate(), SHARE_CHANGE)
        sentences = [
            f"With {who(question)}, opening with the blankest tile {said}: it changes seat 0's lead by "
            f"{points(gain.estimate())} and its win share by {wins}.",
            f"The choice arises in {show(effect.frequency(BLANKS).share(question.deals), SHARE)} of deals.",
        ]
    else:
        sentences = ["No deal gave seat 0 both a tile with a blank and a numbered one, so there was no choice."]
    for said in dict.fromkeys(row["verdict"] for row in by_rules):
        rules = " or ".join(row["rules"] for row in by_rules if row["verdict"] == said)
        sentences.append(f"With {rules}, it {said if said in ('helps', 'hurts') else 'makes ' + said}.")
    finding = Finding(
        "blank-opening",
        "Should I open with blanks?",
        sentences + notes,
        {name: table(rows) for name, rows in (("blanks", by_blanks), ("other_rules", by_rules)) if rows},
        f"Each of {question.deals:,} deals is played twice. Seat 0 must open once with its blankest tile (most blanks, "
        "then lowest total), and once with its strategy's choice among the numbered tiles with no blank. Only hands "
        "that hold both kinds count. Other rules get a quarter of the deals. Verdicts are on the lead, corrected for "
        "the number of rows.",
        question,
        gain.estimate(),
    )
    return finding, Headline("Points gained by a blank opening", CHANGE, lambda asked: _effect(lab, asked).lead(BLANKS))
