"""Which tiles are good to be dealt?"""

from collections.abc import Sequence

from dominolab.analyses.stats.units import WIN_CHANGE
from dominolab.analyses.stats.verdicts import UNKNOWN
from dominolab.analyses.studies.tile_value import TileStudy
from dominolab.reports.content import Card, Column, Row, Table, TileChart
from dominolab.reports.finding import Finding
from dominolab.reports.words.basics import capital, listing, who
from dominolab.reports.words.studies.checks import Subject, with_checks
from dominolab.reports.words.studies.common import (
    POINTS_GAINED,
    WINS_GAINED,
    free_opening_note,
    gains_or_loses_points,
    on_free_opening,
    on_low_scores,
    signed_wins,
)
from dominolab.reports.words.verdicts import HELPS, NOT_KNOWN, gains_or_loses, what_would_settle

MOST_NAMED = 4  # of the tiles that are level with the best, or with the worst


def describe(study: TileStudy) -> Finding:
    question, tile, gap = study.question, study.question.game.tile_noun, study.gap.main
    best, worst = study.tiles.best[0], study.tiles.worst[0]
    title, swap = f"Which {tile}s are good to be dealt?", f"being dealt {best} rather than {worst}"
    if study.verdict == UNKNOWN:
        verdict = NOT_KNOWN
        answer = f"it is {NOT_KNOWN} which {tile}s are best: so far, {swap} {gains_or_loses(gap.value)}"
    elif study.verdict.direction:
        verdict = f"{best} rather than {worst} {HELPS(study.verdict)}"
        answer = f"{swap} {HELPS(study.verdict)}: it {gains_or_loses(gap.value)}"
    else:
        verdict = f"the {tile}s are about equal"
        answer = f"{verdict}: even {swap} only {gains_or_loses(gap.value)}"
    sentences = [f"With {who(question)}, {answer}.", *on_free_opening(question, study.is_opening_replaced)]
    if study.verdict.direction:
        sentences += [_on_extreme(study, study.tiles.best, "best"), _on_extreme(study, study.tiles.worst, "worst")]
    sentences += on_low_scores(question)
    if study.verdict == UNKNOWN:
        sentences += what_would_settle([gap, *(gain.wins for gain in study.tiles.gains.values())])
    card = Card(
        title,
        capital(verdict),
        signed_wins(gap),
        f"wins in 100 for {swap}",
        study.verdict.size,
        note=free_opening_note(question, study.is_opening_replaced),
    )
    finding = Finding(
        "tile-value",
        title,
        sentences,
        [_table(study)],
        f"On {question.deals:,} deals, each side's result is regressed on the {tile}s that were dealt. A {tile}'s "
        f"value is against a random one in its place. The ends of a noisy list are flattered, so {best} and {worst} "
        f"were then each put into a random hand on {gap.deals:,} fresh deals, and the verdict rests on that.",
        question,
        gap.estimate,
        {
            "verdict": HELPS(study.verdict),
            "is_known": study.verdict != UNKNOWN,
            "best_tile": best,
            "worst_tile": worst,
            "tiles": [{"tile": name, "points": gain.points} for name, gain in study.tiles.gains.items()],
        },
        card=card,
    )
    label = f"Wins gained by {best} rather than {worst}"
    subject = Subject(label, study.gap, WIN_CHANGE, HELPS, lambda it: f"{swap} {gains_or_loses(it.value)}")
    return with_checks(finding, [subject] if study.verdict != UNKNOWN else [])


def _on_extreme(study: TileStudy, names: Sequence[str], which: str) -> str:
    tile, (first, *level) = study.question.game.tile_noun, names
    figure = f"{gains_or_loses_points(study.tiles.gains[first].points)} against a random {tile}"
    if not level:
        return f"The {which} {tile} is {first}, which {figure}."
    others = listing(level) if len(level) <= MOST_NAMED else f"{len(level)} others"
    return f"{first} {figure}. It is too close to {others} to say which is the {which}."


def _table(study: TileStudy) -> Table:
    tile, tiles = study.question.game.tile_noun, study.tiles
    picked = tiles.best[0], tiles.worst[0]
    rows: list[Row] = [
        {"tile": name, "points": gain.points, "wins": gain.wins.estimate, "is_extreme": name in picked}
        for name, gain in sorted(tiles.gains.items(), key=lambda item: -item[1].points.mean)
    ]
    title = f"Points gained by being dealt each {tile}, against a random one"
    columns = [Column("tile", capital(tile)), POINTS_GAINED, WINS_GAINED]
    return Table("tiles", title, rows, columns, [TileChart(title, "points", "tile", "is_extreme")])
