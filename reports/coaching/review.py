"""A review in words, as tables, as notes for a replay page, and as a JSON document."""

from collections.abc import Sequence

from dominolab.analyses.coaching.review import Decision, Loss, Review
from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.stats.units import NUMBER, rounded
from dominolab.reports.boards.panel import Note
from dominolab.reports.boards.turns import called
from dominolab.reports.coaching.common import about, cautions
from dominolab.reports.content import Column, Row, Table
from dominolab.reports.replay import Replay, replay_page
from dominolab.reports.words.basics import counted, listing, points, rough_wins_in_100
from dominolab.sim.played.game import Moment

# Smaller losses are not put into words.
FEWEST_POINTS = 0.05
FEWEST_WINS = 0.0005


def _who(review: Review, seat: int) -> str:
    return called(review.game.names, review.game.configured.seats)[seat]


def sentences(review: Review) -> list[str]:
    lines = [_seat_sentence(review, seat) for seat in range(review.game.configured.seats)]
    lines.append(_worst_sentence(review))
    lines += [
        f"{_who(review, each.seat)} gave up {_thrown_away(each)} on {_turn(review, each)}."
        for each in review.decisions
        if _gives_up_a_sure_win(each)
    ]
    if unknown := review.game.at().unknown_labels():
        lines.append(f"The tiles left are not shown, so the {listing(unknown)} is unknown. No grade depends on it.")
    return [
        *lines,
        *filter(None, [review.game.numbering_note()]),
        *cautions(review.game.configured, review.advice_options),
    ]


def _turn(review: Review, decision: Decision) -> str:
    return review.game.with_line(f"turn {decision.turn + 1}", decision.turn)


def _worst_sentence(review: Review) -> str:
    if not review.worst():
        return "No single move was clearly a mistake."
    worst = review.worst()[0]
    made = worst.position.name(worst.made)
    return f"The worst mistake was “{made}” on {_turn(review, worst)}. Better: {_better(worst)}{_why(worst)}."


def _why(decision: Decision) -> str:
    """A clause to follow the better move's name, which says whether it gains at once or later. It may be empty."""
    assert decision.grade and decision.grade.better is not None
    better = decision.points_at_once(decision.grade.better)
    made = decision.points_at_once(decision.made)
    if better is None or made is None:
        return ""
    direction = decision.position.configured.game.direction
    if (better - made) * direction <= 0:
        return ", which does no better at once, but pays later"
    if direction < 0:
        return f", which leaves the score {made - better} lower at once"
    return f", which scores {better} at once instead of {made}" if made else f", which scores {better} at once"


def _seat_sentence(review: Review, seat: int) -> str:
    who = _who(review, seat)
    made = sum(each.seat == seat for each in review.decisions)
    judged = len(review.of_seat(seat))
    loss = review.loss(seat)
    if not made:
        return f"{who} has not moved."
    if loss is None:
        return f"{who} cannot be judged, since the file does not give that player's tiles."
    forced = review.forced(seat)
    if forced == judged:
        return f"{who} had no choice in {counted(forced, 'move')}{_not_judged(made - judged)}."
    decisions = counted(judged - forced, "decision")
    if forced:
        decisions += f", besides {counted(forced, 'forced move')}"
    decisions += _not_judged(made - judged)
    if not (cost := _cost(loss)):
        return f"{who} lost nothing that could be found, in {decisions}."
    is_exact = all(each.grade and (each.grade.is_exact or each.is_forced) for each in review.of_seat(seat))
    return f"{who} lost {'' if is_exact else 'about '}{cost} in {decisions}."


def _cost(loss: Loss) -> str:
    """A loss in words, such as "12 wins in 100 and 5 points". Empty if it is next to nothing."""
    costs = []
    if loss.wins.mean >= FEWEST_WINS:
        costs.append(rough_wins_in_100(loss.wins.mean))
    if loss.points.mean >= FEWEST_POINTS:
        costs.append(points(loss.points.mean))
    return listing(costs)


def _not_judged(moves: int) -> str:
    return f"; the file does not give the tiles for {counted(moves, 'other move')}" if moves else ""


def _gives_up_a_sure_win(decision: Decision) -> bool:
    return bool(decision.grade and decision.grade.is_exact and decision.grade.wins.mean)


def _thrown_away(decision: Decision) -> str:
    assert decision.grade
    could_have = decision.grade.win_share + decision.grade.wins.mean
    return "a sure win" if could_have == 1 else "a sure share of the win"


def method(review: Review) -> str:
    whole, end = ("match", "hand") if review.game.configured.rules.is_match() else ("game", "game")
    adviser = review.advice_options.adviser.name
    return (
        f"Each move is compared with the best that {adviser} finds, by wins and then by points. "
        f"Losing 5 wins in 100 means that the chance of winning the {whole} falls by that much; a chance can come back "
        f"and be lost again, so a total can pass 100. Losing 5 points means ending the {end} 5 points worse off "
        "against the others, on average. Only what the player knew counts, so luck is left out."
    )


def _cells(loss: Loss, has_one_deal: bool = False) -> Row:
    """A loss as table cells.

    With `has_one_deal` all playouts went one way and there is no interval, so "about" keeps it from looking exact.
    """
    wins = Estimate(*(100 * share for share in loss.wins))
    if has_one_deal:
        return {"wins": f"about {rounded(round(wins.mean))}", "points": f"about {rounded(loss.points.mean)}"}
    return {"wins": wins, "points": loss.points}


def _better(decision: Decision) -> str | None:
    better = decision.grade.better if decision.grade else None
    return None if better is None else decision.position.name(better)


def tables(review: Review) -> list[Table]:
    seats: list[Row] = [
        {
            "player": _who(review, seat),
            "decisions": len(review.of_seat(seat)) - review.forced(seat),
            "mistakes": sum(each.is_clear_mistake for each in review.of_seat(seat)),
        }
        | _cells(loss)
        for seat in range(review.game.configured.seats)
        if (loss := review.loss(seat))
    ]
    worst: list[Row] = [
        {
            "turn": f"{_who(review, each.seat)}, {_turn(review, each)}",
            "made": each.position.name(each.made),
            "better": _better(each),
        }
        | _cells(each.loss, each.grade.has_one_deal)
        for each in review.worst()
        if each.loss and each.grade
    ]
    lost = [Column("wins", "Wins in 100 lost", NUMBER), Column("points", "Points lost", NUMBER)]
    by_seat = [Column("player", "Player"), Column("decisions", "Decisions"), Column("mistakes", "Clear mistakes")]
    # With a sixth column, the terminal would leave out the intervals.
    by_move = [Column("turn", "Player and turn"), Column("made", "Move made"), Column("better", "Better")]
    return [
        Table("seats", "", seats, [*by_seat, *lost]),
        Table("worst", "The worst mistakes", worst, [*by_move, *lost]),
    ]


def page_of(review: Review) -> str:
    """The game's replay page with the review's notes, which opens at the worst mistake."""
    notes = [
        Note(
            Moment(each.position, each.made).seen_by(each.seat),
            each.made,
            each.grade.better,
            2 if each.is_clear_mistake else 0,
            "Mistake" if each.is_clear_mistake else "Doubtful",
            text,
        )
        for each in review.decisions
        if each.grade and each.grade.better is not None and (text := _note(each))
    ]
    worst = review.worst()
    replay = Replay(review.game, worst[0].turn + 1 if worst else 0, notes, summary=sentences(review))
    return replay_page([replay], f"Review of {review.game.source}")


def _note(decision: Decision) -> str:
    if not (decision.grade and decision.loss and (cost := _cost(decision.loss))):
        return ""
    made = decision.position.name(decision.made)
    better = _better(decision)
    if not decision.is_clear_mistake:
        return f"Perhaps better than “{made}”, by about {cost}: {better}{_why(decision)}."
    if _gives_up_a_sure_win(decision):
        verdict = f"gives up {_thrown_away(decision)}"
        if decision.loss.points.mean:
            verdict += f" and exactly {points(decision.loss.points.mean)}"
    else:
        verdict = f"loses {'exactly' if decision.grade.is_exact else 'about'} {cost}"
    return f"Mistake: “{made}” {verdict}. Better: {better}{_why(decision)}."


def _loss_keys(loss: Loss | None) -> dict[str, object]:
    return {
        "wins_lost": loss.wins.mean if loss else None,
        "wins_estimate": loss.wins if loss else None,
        "points_lost": loss.points.mean if loss else None,
        "estimate": loss.points if loss else None,
    }


def _turn_keys(decisions: Sequence[Decision]) -> dict[str, object]:
    losses = [each.loss for each in decisions if each.loss]
    return {
        "seat": decisions[0].seat,
        "wins_lost": sum(loss.wins.mean for loss in losses) if losses else None,
        "points_lost": sum(loss.points.mean for loss in losses) if losses else None,
        "decisions": list(map(_decision_keys, decisions)),
    }


def _decision_keys(decision: Decision) -> dict[str, object]:
    grade = decision.grade
    position = decision.position
    better = grade.better if grade else None
    return {
        "move": position.describe(decision.made),
        "name": position.name(decision.made),
        "better": None if better is None else position.describe(better),
        "better_name": _better(decision),
        **_loss_keys(decision.loss),
        "mistake": decision.is_clear_mistake,
        "exact": bool(grade and grade.is_exact),
        "win_share": grade.win_share if grade else None,
    }


def document(review: Review) -> dict[str, object]:
    return about(review.game.configured, review.advice_options) | {
        "players": list(review.game.names),
        "sentences": sentences(review),
        "method": method(review),
        "seats": [
            _loss_keys(review.loss(seat)) | {"judged": len(review.of_seat(seat)), "forced": review.forced(seat)}
            for seat in range(review.game.configured.seats)
        ],
        "turns": list(map(_turn_keys, review.turns())),
    }
