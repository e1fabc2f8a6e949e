"""What moved with the seats' wins. The words say what went together, and never what caused what."""

from dominolab.analyses.rule_lab.compare import Comparison
from dominolab.analyses.rule_lab.shifts import SeatFigure, SeatShift
from dominolab.analyses.stats.units import CHANGE, NUMBER
from dominolab.reports.content import Column, Row, Table
from dominolab.reports.words.basics import capital, game_noun, listing, points, side_noun, small
from dominolab.reports.words.rule_lab.seats import name_of_side

MOST_OF_A_KIND = 2  # in the sentence. The table has them all


def shift_sentences(found: Comparison, shift: SeatShift | None) -> list[str]:
    """A choice, such as a take from the pile, is named only if the chances to make it stayed as they were."""
    if shift is None or not shift.moved:
        return []
    totals, choices, parts = (
        [each for each in shift.moved if each.kind == kind][:MOST_OF_A_KIND] for kind in ("total", "choice", "points")
    )
    others = _others(found, shift)
    side = name_of_side(found, shift.side)
    sentences = [f"What else moved as the {side}'s wins {'rose' if shift.direction > 0 else 'fell'}?"]
    sentences += [_count(figure, others, game_noun(found.after.question)) for figure in totals or choices]
    if parts:
        amounts = listing(f"{points(abs(part.change.value))} from {part.label}" for part in parts)
        sentences.append(f"Against {others}, it {'gains' if shift.direction > 0 else 'loses'} {amounts}.")
    return [" ".join([*sentences, "This shows where to look, but proves no cause."])]


def _others(found: Comparison, shift: SeatShift) -> str:
    if len(found.sides) == 2:
        return f"the {name_of_side(found, 1 - shift.side)}"
    return f"the average other {side_noun(found.after.outcome.setup)}"


def _count(figure: SeatFigure, others: str, game: str) -> str:
    was, now = (
        [f"{means[when].value:.1f}".removesuffix(".0") for means in (figure.own, figure.others)] for when in (0, 1)
    )
    return (
        f"In an average {game} it now has {now[0]} {small(figure.label)} to {others}'s {now[1]}; before, it had "
        f"{was[0]} to {was[1]}."
    )


def shift_tables(found: Comparison, shift: SeatShift | None) -> list[Table]:
    if shift is None or not shift.moved:
        return []
    rows: list[Row] = [
        {
            "label": f"Points from {figure.label}" if figure.kind == "points" else capital(figure.label),
            "own_before": figure.own[0].value,
            "own_after": figure.own[1].value,
            "others_before": figure.others[0].value,
            "others_after": figure.others[1].value,
            "change": figure.change.estimate,
        }
        for figure in sorted(shift.moved, key=lambda each: each.kind, reverse=True)
    ]
    side = name_of_side(found, shift.side)
    columns = [
        Column("label", f"In an average {game_noun(found.after.question)}"),
        Column("own_before", f"{capital(side)}, before", NUMBER),
        Column("others_before", "Each opponent, before", NUMBER),
        Column("own_after", f"{capital(side)}, after", NUMBER),
        Column("others_after", "Each opponent, after", NUMBER),
        Column("change", "Gain on an opponent", CHANGE),
    ]
    note = f"Counted on the first {shift.traced_deals:,} deals."
    if found.after.question.game.direction < 0:
        note += " The lowest score wins, so fewer points are a gain."
    return [Table("moved", f"What moved with the {side}'s wins", rows, columns, note=note, printed=False)]


def shift_details(shift: SeatShift | None) -> dict[str, object] | None:
    """For scripts: the side whose wins changed most, and its gain on an opponent in each figure that moved too."""
    if shift is None:
        return None
    names = (f"points from {each.label}" if each.kind == "points" else small(each.label) for each in shift.moved)
    return {
        "seat": shift.side,
        "changes": dict(zip(names, (each.change.estimate for each in shift.moved), strict=True)),
    }
