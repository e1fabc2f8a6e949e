"""Every seat's wins and score under two sets of rules."""

from dominolab.analyses.rule_lab.compare import Comparison
from dominolab.analyses.stats.units import CHANGE, NUMBER, SHARE, SHARE_CHANGE, rounded
from dominolab.reports.content import Bars, Column, Row, Table
from dominolab.reports.words.basics import has_partners, listing, lower_is_better, side_name, who
from dominolab.sim.core.spelling import ORDINALS


def name_of_side(found: Comparison, side: int) -> str:
    if found.are_regrouped:
        return f"{listing(ORDINALS[side : found.after.outcome.setup.seats : len(found.sides)])} players"
    return side_name(found.after.outcome.setup, side)


def seats_sentence(found: Comparison) -> str:
    is_clear = any(side.share_change.is_clear for side in found.sides)
    doubt = "" if is_clear else ", which is no clear difference"
    was, now = ([rounded(side.shares[when].value, SHARE) for side in found.sides] for when in (0, 1))
    if not found.are_regrouped:
        wins = f"With {who(found.after.question)}, the wins in turn order are {listing(now)}"
        return f"{wins}, as before." if was == now else f"{wins}; before, they were {listing(was)}{doubt}."
    pair = f"the {name_of_side(found, 0)} together"
    if has_partners(found.after.outcome.setup):
        return f"With {who(found.before.question)}, {pair} won {was[0]}; as a team they win {now[0]}{doubt}."
    return f"With {who(found.after.question)}, {pair} win {now[0]}; as a team they won {was[0]}{doubt}."


def seats_table(found: Comparison) -> Table:
    deals = found.after.outcome.deals
    rows: list[Row] = [
        {
            "seat": number,
            "side": name_of_side(found, number),
            "base_share": side.shares[0].share(deals),
            "variant_share": side.shares[1].share(deals),
            "share_change": side.share_change.estimate,
            "base_score": side.scores[0].estimate(),
            "variant_score": side.scores[1].estimate(),
            "score_change": (side.scores[1] - side.scores[0]).estimate(),
        }
        for number, side in enumerate(found.sides)
    ]
    on_scores = lower_is_better(found.after.question)
    columns = [
        Column("side", "Who"),
        Column("base_share", "Wins before", SHARE),
        Column("variant_share", "Wins after", SHARE),
        Column("share_change", "Change", SHARE_CHANGE),
        Column("base_score", "Score before", NUMBER),
        Column("variant_score", f"Score after{on_scores}", NUMBER),
        Column("score_change", "Change", CHANGE),
    ]
    wins_caption = "Wins, before (grey) and after; the dashed line is fair"
    charts = [
        Bars(wins_caption, "variant_share", "side", line=1 / len(rows), before="base_share"),
        Bars(f"Mean score{on_scores}, before (grey) and after", "variant_score", "side", before="base_score"),
    ]
    title = "Each pair's wins and scores added up" if found.are_regrouped else "Every seat"
    return Table("seats", f"{title}, before and after", rows, columns, charts)
