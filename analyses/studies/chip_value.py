"""What is a chip worth?"""

from functools import partial
from typing import NamedTuple

from dominolab.analyses.cast import Cast, part
from dominolab.analyses.findings import (
    CHANGE,
    NUMBER,
    SHARE,
    SHARE_CHANGE,
    Bars,
    Card,
    Column,
    Finding,
    HeatMap,
    Picture,
    Row,
    Table,
    rounded,
)
from dominolab.analyses.findings.words import capital, points, who, wins_in_100
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import MIN_DEALS, Mean
from dominolab.analyses.stats.verdicts import Measurement, Scale, Words
from dominolab.analyses.studies.branching import Cases, Effect, branch, untouched
from dominolab.analyses.studies.headlines import Answer, Headline
from dominolab.sim.core.game import Chips
from dominolab.sim.core.interventions import Kind
from dominolab.sim.errors import InputError

MAP_DEALS = 1 / 5
OF_FACE_VALUE = Scale(0.15, 0.5)
WORTH = Words("about its face value", "{} more than its face value", "{} less than its face value", greatly="much")
LABEL = "Points that a chip is worth"


class _Purse(NamedTuple):
    """A game's chips under some rules."""

    names: Chips
    start: int  # of the first player
    cap: int
    face_value: int


def _purse(question: Question) -> _Purse:
    chips = question.game.chips
    if chips is None:
        raise InputError(f"{question.game.title} has no chips, so it has no chip-value study.")
    start, cap, face_value = (question.rules.by_seat(name, 1)[0] for name in (chips.start, chips.cap, chips.points))
    if cap == 0:
        raise InputError(f"With {chips.cap}=0 nobody can hold a chip, so there is none to value.")
    return _Purse(chips, start, cap, face_value)


def applies(question: Question) -> bool:
    return question.game.chips is not None and question.rules.value_of(question.game.chips.cap) != 0


def _first_chip(lab: Lab, question: Question) -> Effect:
    """One more chip for the first player at the start; or, if it starts at the cap, its last chip."""
    purse, plain = _purse(question), question.setup()
    if purse.start < purse.cap:
        return branch(lab, question, [(question.intervening(Kind.GIVE_CHIPS, amount=1), plain)])[0]
    return branch(lab, question, [(plain, question.intervening(Kind.GIVE_CHIPS, amount=-1))])[0]


def _worth(lab: Lab, question: Question) -> Measurement:
    face_value = _purse(question).face_value
    scale = OF_FACE_VALUE.times(max(face_value, 1))
    return Measurement(_first_chip(lab, question).lead(), question.deals, scale, face_value)


def headlines(lab: Lab, cast: Cast) -> list[Headline]:
    return [Headline(LABEL, "a chip is worth {} points", NUMBER, WORTH, partial(_worth, lab))]


def _parts(effect: Effect, cases: Cases, purse: _Purse) -> dict[str, Mean]:
    worth, lost = effect.lead(cases), effect.change(f"{purse.names.lost}_0", cases) * -purse.face_value
    return {
        "worth": worth,
        "face_value": worth * 0 + purse.face_value,
        "lost_to_cap": lost,
        "buying_power": worth - lost - purse.face_value,
    }


def _chip_map(lab: Lab, question: Question, purse: _Purse, turns: int) -> Table:
    rows: list[Row] = []
    for turn in range(turns):
        give, leave, take = (question.intervening(Kind.GIVE_CHIPS, turn=turn, amount=amount) for amount in (1, 0, -1))
        given, taken = branch(lab, question, [(give, leave), (leave, take)])
        for change, effect, fewest in (("give", given, 0), ("take", taken, 1)):
            for held in range(fewest, purse.cap + 1):
                if effect.deals([held]) >= MIN_DEALS:
                    parts = {name: part.estimate() for name, part in _parts(effect, [held], purse).items()}
                    del parts["face_value"]
                    cell: Row = {"change": change, "turn": turn + 1, "chips_held": held, "deals": effect.deals([held])}
                    rows.append(cell | parts | {"share_change": effect.win_share([held]).estimate()})
    title = f"Points that one more chip is worth, with {who(question)}"
    columns = [
        Column("turn", "The player's turn"),
        Column("chips_held", "Chips held"),
        Column("worth", "Worth", NUMBER),
        Column("lost_to_cap", "Lost to the cap", CHANGE),
        Column("buying_power", "Buying power", CHANGE),
        Column("share_change", "Change in wins", SHARE_CHANGE),
        Column("deals", "Deals"),
    ]
    chart = HeatMap(title, "worth", across="chips_held", down="turn", centre=0)
    return Table("chip_map", title, rows, columns, [chart], where={"change": "give"}, printed=False)


def _sentences(question: Question, worth: Measurement, effect: Effect, parts: dict[str, Mean]) -> list[str]:
    said, wins = WORTH(worth.verdict), effect.side_share()
    against = f"{said} of" if worth.verdict.size else f"it is {said} how that compares with its face value of"
    sentences = [
        f"With {who(question)}, a chip at the start is worth {points(worth.value)}"
        + f", or {wins_in_100(wins.value)}" * (wins.sign() > 0)
        + f": {against} {worth.neutral:g}."
    ]
    lost, power = parts["lost_to_cap"], parts["buying_power"]
    if lost.sign() < 0:
        sentences.append(f"A richer player reaches the cap sooner, and that wastes {points(-lost.value)}.")
    if power.sign() > 0:
        sentences.append(f"What the chip can buy adds {points(power.value)}.")
    elif power.sign() < 0:
        sentences.append(f"These players lose {points(-power.value)} by spending it for less than it would score.")
    return sentences


def study(lab: Lab, cast: Cast) -> Answer:
    question, purse = cast.lead, _purse(cast.lead)
    effect, worth, plain = _first_chip(lab, question), _worth(lab, question), untouched(lab, question)
    parts = _parts(effect, None, purse)
    offers: list[Row] = [
        {"offer": offer.label, "bought_share": plain.usage_estimate(offer)}
        for offer in purse.names.offers(plain.setup.resolved)
        if offer.per and plain.total(offer.per)
    ]
    tables = [
        Table(
            "chip_parts",
            "A chip's worth, and its three parts",
            [{"part": name.replace("_", " "), "points": part.estimate()} for name, part in parts.items()],
            [Column("part", "Part"), Column("points", "Points", CHANGE)],
            [Bars("A chip's worth in points, and its three parts", "points", "part")],
        ),
        _chip_map(lab, part(cast.quick, MAP_DEALS), purse, round(plain["turns"].value / len(question.players))),
        Table(
            "purchases",
            "What is bought",
            offers,
            [Column("offer", "Slot"), Column("bought_share", "Bought when affordable", SHARE)],
            [Bars("How often a slot is bought when it is affordable", "bought_share", "offer")],
        ),
    ]
    card = Card(
        "What is a chip worth?",
        capital(WORTH(worth.verdict)),
        rounded(worth.value),
        "points for one more chip at the start",
        worth.verdict.size,
        Picture([("face value", purse.face_value), ("worth", worth.value)], NUMBER),
        [LABEL],
    )
    finding = Finding(
        "chip-value",
        card.question,
        _sentences(question, worth, effect, parts),
        tables,
        f"Each of {question.deals:,} deals is played with and without one more chip for the first player (at the cap, "
        "with and without its last chip). Worth is the change in its lead: the face value, less the extra chips that "
        "it then loses to the cap, plus buying power, which is all the rest. The map gives a chip just before one of "
        f"its turns, on a fifth of the deals, and leaves out cells met fewer than {MIN_DEALS} times. The CSV file also "
        "has a chip taken away.",
        question,
        worth.estimate,
        cards=[card],
    )
    return Answer(finding, headlines(lab, cast))
