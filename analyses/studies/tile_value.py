"""Which tiles are good to be dealt?"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from dominolab.analyses.cast import Cast, part
from dominolab.analyses.findings import CHANGE, SHARE_CHANGE, Card, Column, Finding, Picture, Row, Table, Tiles, rounded
from dominolab.analyses.findings.words import capital, strategies_of, who
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Mean, total
from dominolab.analyses.stats.outcomes import partners
from dominolab.analyses.stats.verdicts import Measurement, Size, Words
from dominolab.analyses.studies.blank_opening import free_opening_note, with_free_opening
from dominolab.analyses.studies.branching import Cases, Effect, branch, scale_of
from dominolab.analyses.studies.headlines import Answer, Headline
from dominolab.sim.core.interventions import Kind

MAP_DEALS = 1 / 5
NO_TILE = -1
QUALITY = Words("about average", "{} good", "{} bad", "fairly", "very")
BEATS = Words("", "is {} better than", "", greatly="much")
MATTERS = Words("the tile dealt hardly matters", "the tile dealt matters {}", "")


class _Value(NamedTuple):
    lead: Measurement
    win_share: Mean


class _Tile(NamedTuple):
    number: int
    copies: int


def _tiles(question: Question) -> dict[str, _Tile]:
    """Those in play, by name."""
    game, rules = question.game, question.setup().resolved
    faces = game.tiles(rules)
    counted = enumerate(zip(faces, game.copies(rules), strict=True))
    return {"-".join(map(str, faces)): _Tile(number, copies) for number, (faces, copies) in counted if copies}


def _effects(lab: Lab, question: Question, tiles: list[int]) -> list[Effect]:
    without = question.intervening(Kind.DEAL_TILE, amount=NO_TILE)
    return branch(lab, question, [(question.intervening(Kind.DEAL_TILE, amount=tile), without) for tile in tiles])


def _map(lab: Lab, question: Question) -> dict[str, _Value]:
    """Each tile against the average of all. Against the one run as dealt, they would all share that run's luck."""
    tiles = _tiles(question)
    effects = _effects(lab, question, [tile.number for tile in tiles.values()])
    copies = [tile.copies for tile in tiles.values()]

    def centred(measure: Callable[[Effect, Cases, int], Mean]) -> list[Mean]:
        values = [effect.for_picked_seat(measure) for effect in effects]
        random_tile = total(value * count for value, count in zip(values, copies, strict=True)) / sum(copies)
        return [value - random_tile for value in values]

    scale = scale_of(effects[0].without)
    return {
        name: _Value(Measurement(lead, question.deals, scale, comparisons=len(tiles)), wins)
        for name, lead, wins in zip(tiles, centred(Effect.lead), centred(Effect.win_share), strict=True)
    }


def _afresh(lab: Lab, name: str, question: Question) -> Measurement | None:
    """One tile on deals that had no part in picking it."""
    question = with_free_opening(question).reseeded("tiles")
    if not (tile := _tiles(question).get(name)):
        return None
    (effect,) = _effects(lab, question, [tile.number])
    return Measurement(effect.for_picked_seat(Effect.lead), question.deals, scale_of(effect.without))


def _headline(lab: Lab, name: str) -> Headline:
    label, phrase = f"Points that the tile {name} is worth", f"{name} is worth {{}} points"
    return Headline(label, phrase, CHANGE, QUALITY, partial(_afresh, lab, name))


def _extremes(values: dict[str, _Value]) -> list[str]:
    return [pick(values, key=lambda name: values[name].lead.value) for pick in (max, min)]


def headlines(lab: Lab, cast: Cast) -> list[Headline]:
    return [_headline(lab, name) for name in _extremes(_map(lab, part(with_free_opening(cast.quick), MAP_DEALS)))]


def _table(values: dict[str, _Value], question: Question) -> Table:
    rows: list[Row] = [
        {
            "tile": name,
            "lead_change": lead.estimate,
            "share_change": wins.estimate(),
            "verdict": QUALITY(lead.verdict),
            "side_share_change": (wins * partners(question.setup())).estimate(),
            "is_clear": lead.verdict.direction != 0,
        }
        for name, (lead, wins) in values.items()
    ]
    columns = [
        Column("tile", "Tile"),
        Column("lead_change", "Points gained", CHANGE),
        Column("side_share_change", "Change in wins", SHARE_CHANGE),
        Column("verdict", "Verdict"),
    ]
    title = f"Points gained by being dealt each tile, with {who(question)}"
    chart = Tiles(f"{title}; bold is clearly good or bad", "lead_change", "tile", "is_clear")
    return Table("tiles", title, rows, columns, [chart])


def study(lab: Lab, cast: Cast) -> Answer:
    question, mapped = with_free_opening(cast.lead), part(with_free_opening(cast.quick), MAP_DEALS)
    values = _map(lab, mapped)
    best, worst = _extremes(values)
    high, low = (_afresh(lab, name, question) for name in (best, worst))
    assert high and low
    gap = Measurement(high.mean - low.mean, question.deals, high.scale)
    # A noisy map may have missed the true extremes, so a small gap says little unless the map agrees.
    are_all_average = all(value.lead.verdict.size == Size.NEGLIGIBLE for value in values.values())
    is_known = gap.verdict.direction > 0 or (are_all_average and not gap.verdict.direction)
    size = gap.verdict.size if is_known else Size.UNKNOWN
    said = MATTERS(gap.verdict) if size else "which tiles are best is not known at this size"
    if gap.verdict.direction > 0:
        for_whom = f" for {strategies_of(mapped)} players" * cast.has_stand_in
        answer = (
            f"compared with a random tile, {best} is worth {rounded(high.value, CHANGE)} points, and {worst} is worth "
            f"{rounded(low.value, CHANGE)}. These two came out best and worst{for_whom}"
        )
    else:
        answer = f"{best} came out best and {worst} worst, but on fresh deals the one is not clearly the better"
    directions = [value.lead.verdict.direction for value in values.values()]
    sentences = [
        f"With {who(question)}, {said}: {answer}.",
        f"On the map of all {len(values)} tiles{f', played by {mapped.players[0].name}' * cast.has_stand_in}, "
        f"the clearly good ones number {directions.count(1)}, and the clearly bad {directions.count(-1)}.",
        *free_opening_note(cast.lead),
    ]
    checked = [_headline(lab, name) for name in dict.fromkeys((best, worst))]
    # The lead player has met only these two, and might rank others above or below them.
    ranking = f"{best} {BEATS(gap.verdict)} {worst}" if cast.has_stand_in else f"{best} is best and {worst} worst"
    card = Card(
        "Which tiles are good to be dealt?",
        ranking if gap.verdict.direction > 0 else capital(said),
        rounded(gap.value),
        f"points between these, the best and the worst for {strategies_of(mapped)}",
        size,
        Picture([(best, high.value), (worst, low.value)], CHANGE),
        [headline.label for headline in checked],
    )
    finding = Finding(
        "tile-value",
        card.question,
        sentences,
        [_table(values, mapped)],
        f"For the map, {mapped.deals:,} deals are played once for each tile, with that tile swapped into the hand of a "
        "random seat after the starter is settled. A tile's value is that seat's lead, less the average over all the "
        "tiles. The extremes of a noisy map are overstated, so the best and the worst are measured again on "
        f"{question.deals:,} fresh deals for the answer. The map's verdicts allow for the number of tiles.",
        question,
        high.estimate,
        {"best_tile": best, "worst_tile": worst},
        cards=[card],
    )
    return Answer(finding, checked)
