"""Which tiles are good to be dealt?"""

from typing import NamedTuple

from dominolab.analyses.findings import CHANGE, Finding, points, table, verdict, who
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Mean
from dominolab.analyses.studies.blank_opening import with_free_opening
from dominolab.analyses.studies.branching import Effect, branch
from dominolab.analyses.studies.skill import Headline
from dominolab.sim.core.interventions import Kind

SURVEY_DEALS = 1 / 5
NO_TILE = -1


class Value(NamedTuple):
    lead: Mean
    win_share: Mean


def _values(lab: Lab, question: Question, tiles: list[int]) -> list[Value]:
    without = question.intervening(Kind.DEAL_TILE, amount=NO_TILE)
    effects = branch(lab, question, [(question.intervening(Kind.DEAL_TILE, amount=tile), without) for tile in tiles])
    return [Value(each.for_picked_seat(Effect.lead), each.for_picked_seat(Effect.win_share)) for each in effects]


def study(lab: Lab, question: Question, broad: bool) -> tuple[Finding, Headline]:
    question, notes = with_free_opening(question)
    names = ["-".join(map(str, faces)) for faces in question.game.tiles(question.setup().resolved)]
    tiles, survey = list(range(len(names))), question.sized(question.deals * SURVEY_DEALS)
    values = _values(lab, survey, tiles)
    signs = [value.lead.sign(len(tiles)) for value in values]
    rows = [
        {
            "tile": name,
            "lead_change": value.lead.estimate(),
            "share_change": value.win_share.estimate(),
            "verdict": verdict(sign, "good", "bad"),
        }
        for name, value, sign in zip(names, values, signs, strict=True)
    ]
    best, worst = (pick(tiles, key=lambda tile: values[tile].lead.value) for pick in (max, min))
    high, low = (value.lead for value in _values(lab, question.reseeded("tiles"), [best, worst]))
    opening = "the tile dealt matters" if (high - low).sign() > 0 else "the tile dealt makes no clear difference"
    finding = Finding(
        "tile-value",
        "Which tiles are good to be dealt?",
        [
            f"With {who(question)}, {opening}: {names[best]}, which came out best, is worth "
            f"{points(high.estimate())}, and {names[worst]}, the worst, {points(low.estimate())}.",
            f"Of {len(tiles)} tiles, {signs.count(1)} are clearly better than a random one, "
            f"and {signs.count(-1)} clearly worse.",
            *notes,
        ],
        {"tiles": table(rows)},
        f"For each tile, {survey.deals:,} deals are played as dealt, and again with that tile swapped for a random "
        "tile of a random seat, after the starter is settled. The value is the change in that seat's lead. The "
        "extremes of a noisy table are overstated, so the best and the worst are measured again on "
        f"{question.deals:,} fresh deals for the sentence. Verdicts are corrected for the number of tiles.",
        question,
        high.estimate(),
        {"best_tile": names[best], "worst_tile": names[worst]},
    )
    label = f"Points that the tile {names[best]} is worth"
    return finding, Headline(label, CHANGE, lambda asked: _values(lab, asked.reseeded("tiles"), [best])[0].lead)
