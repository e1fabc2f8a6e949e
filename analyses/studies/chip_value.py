"""What is a chip worth?"""

from typing import Any

from dominolab.analyses.findings import CHANGE, SHARE_CHANGE, Finding, points, show, table, who
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import MIN_DEALS, Mean
from dominolab.analyses.studies.branching import Cases, Effect, branch, untouched
from dominolab.analyses.studies.skill import Headline
from dominolab.sim.core.game import Chips
from dominolab.sim.core.interventions import Kind
from dominolab.sim.errors import InputError

MAP_DEALS = 1 / 6
SQUANDERED = "Buying power below zero means that these players spend the chip for less than it would score."


def _first_chip(lab: Lab, question: Question, chips: Chips) -> Effect:
    """One more chip for seat 0 at the start; or, if it starts at the cap, its last chip."""
    start, cap = getattr(question.rules, chips.start), getattr(question.rules, chips.cap)
    held = start if isinstance(start, int) else start[0]
    more, fewer = (1, 0) if held < cap else (0, -1)
    pair = question.intervening(Kind.GIVE_CHIPS, amount=more), question.intervening(Kind.GIVE_CHIPS, amount=fewer)
    return branch(lab, question, [pair])[0]


def _parts(effect: Effect, cases: Cases, face_value: int, chips: Chips) -> dict[str, Mean]:
    worth, lost = effect.lead(cases), effect.change(f"{chips.lost}_0", cases) * -face_value
    return {
        "worth": worth,
        "face_value": worth * 0 + face_value,
        "lost_to_cap": lost,
        "buying_power": worth - lost - face_value,
    }


def _chip_map(lab: Lab, question: Question, chips: Chips, turns: int) -> list[dict[str, Any]]:
    face_value, cap = getattr(question.rules, chips.points), getattr(question.rules, chips.cap)
    rows = []
    for turn in range(turns):
        give, leave, take = (question.intervening(Kind.GIVE_CHIPS, turn=turn, amount=amount) for amount in (1, 0, -1))
        given, taken = branch(lab, question, [(give, leave), (leave, take)])
        for change, effect, holdings in (("give", given, range(cap + 1)), ("take", taken, range(1, cap + 1))):
            for held in holdings:
                if effect.deals([held]) >= MIN_DEALS:
                    parts = {name: part.estimate() for name, part in _parts(effect, [held], face_value, chips).items()}
                    del parts["face_value"]
                    cell = {"change": change, "turn": turn + 1, "chips_held": held, "deals": effect.deals([held])}
                    rows.append(cell | parts | {"share_change": effect.win_share([held]).estimate()})
    return rows


def study(lab: Lab, question: Question, broad: bool) -> tuple[Finding, Headline]:
    chips = question.game.chips
    if chips is None:
        raise InputError(f"{question.game.title} has no chips, so it has no chip-value study.")
    if getattr(question.rules, chips.cap) == 0:
        raise InputError(f"With {chips.cap}=0 nobody can hold a chip, so there is none to value.")
    effect, face_value = _first_chip(lab, question, chips), getattr(question.rules, chips.points)
    parts = _parts(effect, None, face_value, chips)
    plain = untouched(lab, question)
    turns = round(plain["turns"].value / len(question.players))
    offers = [
        {"offer": offer.label, "bought_share": plain.usage_estimate(offer)}
        for offer in chips.offers(plain.setup.resolved)
        if offer.per and plain.total(offer.per)
    ]
    against_face = {1: "more than", -1: "less than", 0: "no clear difference from"}[
        (parts["worth"] - face_value).sign()
    ]
    tables = {
        "chip_parts": [{"part": name.replace("_", " "), "points": part.estimate()} for name, part in parts.items()],
        "chip_map": _chip_map(lab, question.sized(question.deals * MAP_DEALS), chips, turns),
        "purchases": offers,
    }
    finding = Finding(
        "chip-value",
        "What is a chip worth?",
        [
            f"With {who(question)}, a chip at the start is worth {points(parts['worth'].estimate())} and "
            f"{show(effect.win_share().estimate(), SHARE_CHANGE)} of win share: {against_face} its face value of "
            f"{face_value}.",
            f"Beyond the face value, chips lost to the cap account for {points(parts['lost_to_cap'].estimate())}, "
            f"and buying power for {points(parts['buying_power'].estimate())}.",
            *[SQUANDERED] * (parts["buying_power"].sign() < 0),
        ],
        {name: table(rows) for name, rows in tables.items() if rows},
        f"Each of {question.deals:,} deals is played with and without one more chip for seat 0 (at the cap, with and "
        "without its last chip). Worth is the change in its lead: the face value, less the extra chips that it then "
        "loses to the cap, plus buying power, which is all the rest. The map gives or takes a chip just before one of "
        f"seat 0's turns, on a sixth of the deals, and leaves out cells met fewer than {MIN_DEALS} times. Its "
        "intervals are for each cell alone. Purchases are counted over the takes at which the slot was affordable.",
        question,
        parts["worth"].estimate(),
    )
    return finding, Headline("Points that a chip is worth", CHANGE, lambda asked: _first_chip(lab, asked, chips).lead())
