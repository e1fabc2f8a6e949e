"""A review in words, as tables, as notes for a replay page, and as a JSON document."""

from collections.abc import Sequence

from dominolab.analyses.coaching.review import Decision, Review
from dominolab.analyses.findings import NUMBER, Column, Row, Table, rounded
from dominolab.analyses.findings.words import counted, listing, points
from dominolab.analyses.stats.estimates import Estimate
from dominolab.reports.boards.telling import called
from dominolab.reports.coaching.common import about, cautions
from dominolab.reports.replay import Replay, replay_page

WORTH_A_NOTE = 0.05  # points


def _who(review: Review, seat: int) -> str:
    return called(review.game.names, review.game.arena.seats)[seat]


def sentences(review: Review) -> list[str]:
    said = [_seat_sentence(review, seat) for seat in range(review.game.arena.seats)]
    said.append(_worst_sentence(review))
    said += [
        f"{_who(review, each.seat)} gave up {_thrown_away(each)} on {_turn(review, each)}."
        for each in review.decisions
        if each.grade and each.grade.wins_lost
    ]
    return [*said, *filter(None, [review.game.numbering_note()]), *cautions(review.game.arena, review.terms)]


def _turn(review: Review, decision: Decision) -> str:
    return review.game.with_line(f"turn {decision.turn + 1}", decision.turn)


def _worst_sentence(review: Review) -> str:
    if not review.worst():
        return "No single move was clearly a mistake."
    worst = review.worst()[0]
    made = worst.position.name(worst.made)
    return f"The worst mistake was “{made}” on {_turn(review, worst)}. Better: {_better(worst)}{_why(worst)}."


def _why(decision: Decision) -> str:
    """Whether the better move gains at once or later, to follow its name."""
    assert decision.grade and decision.grade.better is not None
    better, made = decision.points_at_once(decision.grade.better), decision.points_at_once(decision.made)
    if better is None or made is None:
        return ""
    direction = decision.position.arena.game.direction
    if (better - made) * direction <= 0:
        return ", which does no better at once, but pays later"
    if direction < 0:
        return f", which leaves the score {made - better} lower at once"
    return f", which scores {better} at once" + f" instead of {made}" * bool(made)


def _seat_sentence(review: Review, seat: int) -> str:
    who, made = _who(review, seat), sum(each.seat == seat for each in review.decisions)
    judged, lost = len(review.of_seat(seat)), review.points_lost(seat)
    if not made:
        return f"{who} has not moved."
    if lost is None:
        return f"{who} cannot be judged, since the file does not give that player's tiles."
    forced = review.forced(seat)
    if forced == judged:
        return f"{who} had no choice in {counted(forced, 'move')}{_not_judged(made - judged)}."
    decisions = counted(judged - forced, "decision") + f", besides {counted(forced, 'forced move')}" * bool(forced)
    decisions += _not_judged(made - judged)
    if not lost.mean:
        return f"{who} lost no points that could be found, in {decisions}."
    return f"{who} lost {'about ' * (lost.high > lost.low)}{points(lost.mean)} in {decisions}."


def _not_judged(moves: int) -> str:
    return f"; the file does not give the tiles for {counted(moves, 'other move')}" * bool(moves)


def _thrown_away(decision: Decision) -> str:
    assert decision.grade
    could_have = decision.grade.win_share + decision.grade.wins_lost
    return "a sure win" if could_have == 1 else "a sure share of the win"


def method(review: Review) -> str:
    arena, adviser = review.game.arena, review.terms.adviser.name
    end = "hand" if arena.rules.is_match() else "game"
    return (
        f"Each move is compared with the best that {adviser} finds. Losing 5 points means ending the {end} 5 points "
        "worse off against the others, on average. Only what the player knew counts, so luck is left out."
    )


def _loss(decision: Decision) -> Estimate:
    assert decision.grade and decision.points_lost is not None
    lost, reach = decision.points_lost, decision.grade.reach
    return Estimate(lost, max(lost - reach, 0.0), lost + reach)


def _loss_in_a_table(decision: Decision) -> Estimate | str:
    """With no tile hidden all playouts agree, and a figure with no interval would pass for an exact one."""
    loss = _loss(decision)
    is_exact = decision.grade and decision.grade.is_exact
    return loss if is_exact or loss.high - loss.low > WORTH_A_NOTE else f"about {rounded(loss.mean)}"


def _better(decision: Decision) -> str | None:
    better = decision.grade.better if decision.grade else None
    return None if better is None else decision.position.name(better)


def tables(review: Review) -> list[Table]:
    seats: list[Row] = [
        {
            "player": _who(review, seat),
            "decisions": len(review.of_seat(seat)) - review.forced(seat),
            "mistakes": sum(each.is_clear_mistake for each in review.of_seat(seat)),
            "lost": lost,
        }
        for seat in range(review.game.arena.seats)
        if (lost := review.points_lost(seat))
    ]
    worst: list[Row] = [
        {
            "turn": review.game.with_line(str(each.turn + 1), each.turn),
            "player": _who(review, each.seat),
            "made": each.position.name(each.made),
            "better": _better(each),
            "lost": _loss_in_a_table(each),
        }
        for each in review.worst()
    ]
    lost_column = Column("lost", "Points lost", NUMBER)
    by_seat = [Column("player", "Player"), Column("decisions", "Decisions"), Column("mistakes", "Clear mistakes")]
    by_move = [
        Column("turn", "Turn"),
        Column("player", "Player"),
        Column("made", "Move made"),
        Column("better", "Better"),
    ]
    return [
        Table("seats", "", seats, [*by_seat, lost_column]),
        Table("worst", "The worst mistakes", worst, [*by_move, lost_column]),
    ]


def page_of(review: Review) -> str:
    """It opens at the worst mistake."""
    said = {turn[0].turn: " ".join(filter(None, map(_note, turn))) for turn in review.turns()}
    notes, worst = {turn: note for turn, note in said.items() if note}, review.worst()
    replay = Replay(review.game, opens_at=worst[0].turn + 1 if worst else 0, notes=notes, chances=review.chances())
    return replay_page([replay], f"Review of {review.game.source}")


def _note(decision: Decision) -> str:
    grade, lost = decision.grade, decision.points_lost or 0
    if not grade or (lost < WORTH_A_NOTE and not grade.wins_lost):
        return ""
    made, better = decision.position.name(decision.made), _better(decision)
    if not decision.is_clear_mistake:
        return f"Perhaps better than “{made}”, by about {points(lost)}: {better}{_why(decision)}."
    cost = [f"loses {'exactly' if grade.is_exact else 'about'} {points(lost)}"]
    cost += [f"gives up {_thrown_away(decision)}"] * bool(grade.wins_lost)
    return f"Mistake: “{made}” {listing(cost)}. Better: {better}{_why(decision)}."


def _sum(decisions: Sequence[Decision]) -> float | None:
    losses = [each.points_lost for each in decisions if each.points_lost is not None]
    return sum(losses) if losses else None


def _decision_keys(decision: Decision) -> dict[str, object]:
    grade, position = decision.grade, decision.position
    better = grade.better if grade else None
    return {
        "move": position.describe(decision.made),
        "name": position.name(decision.made),
        "better": None if better is None else position.describe(better),
        "better_name": _better(decision),
        "points_lost": decision.points_lost,
        "estimate": _loss(decision) if grade else None,
        "mistake": decision.is_clear_mistake,
        "exact": bool(grade and grade.is_exact),
        "win_share": grade.win_share if grade else None,
    }


def document(review: Review) -> dict[str, object]:
    losses = [review.points_lost(seat) for seat in range(review.game.arena.seats)]
    return about(review.game.arena, review.terms) | {
        "players": list(review.game.names),
        "sentences": sentences(review),
        "method": method(review),
        "seats": [
            {
                "points_lost": lost.mean if lost else None,
                "estimate": lost,
                "judged": len(review.of_seat(seat)),
                "forced": review.forced(seat),
            }
            for seat, lost in enumerate(losses)
        ],
        "turns": [
            {"seat": turn[0].seat, "points_lost": _sum(turn), "decisions": list(map(_decision_keys, turn))}
            for turn in review.turns()
        ],
    }
