"""A review in words, as tables, and as a JSON document."""

from collections.abc import Sequence

from dominolab.analyses.coaching.decision import LARGE_WINS, MEDIUM_WINS, Decision, Loss
from dominolab.analyses.coaching.review import Review
from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.stats.units import NUMBER, rounded
from dominolab.reports.boards.turns import called
from dominolab.reports.coaching.common import about, cautions
from dominolab.reports.coaching.notes import (
    better_move,
    cost,
    gives_up_a_sure_win,
    reasons,
    size_word,
    thrown_away,
)
from dominolab.reports.content import Column, Row, Table
from dominolab.reports.words.basics import counted, listing

CHANCES_NOTE = (
    "The chances after each turn are the mean of two estimates: by what the player who has just moved knew, and by "
    "what the next player knew. They move with the luck of the tiles as well as with mistakes."
)


def _names(review: Review) -> list[str]:
    return called(review.game.names, review.game.configured.seats)


def _who(review: Review, seat: int) -> str:
    return _names(review)[seat]


def sentences(review: Review) -> list[str]:
    lines = [seat_sentence(review, seat) for seat in range(review.game.configured.seats)]
    lines.append(worst_sentence(review))
    lines += [
        f"{_who(review, each.seat)} gave up {thrown_away(each)} on {_turn(review, each)}."
        for each in review.decisions
        if gives_up_a_sure_win(each)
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


def worst_sentence(review: Review) -> str:
    if not review.worst():
        return "No single move was clearly a mistake."
    worst = review.worst()[0]
    assert worst.loss
    by_whom = f"by {_who(review, worst.seat)} " if review.game.configured.seats > 1 else ""
    how_sure = "exactly" if worst.grade and worst.grade.is_exact else "about"
    verdict = (
        f"The worst mistake was “{worst.position.name(worst.made)}”, {by_whom}on {_turn(review, worst)}. "
        f"It lost {how_sure} {cost(worst.loss)}."
    )
    return f"{verdict} {better_move(worst, _names(review))}"


def seat_sentence(review: Review, seat: int) -> str:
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
    if not (lost := cost(loss)):
        return f"{who} gave away nothing that could be found, in {decisions}."
    is_exact = all(each.grade and (each.grade.is_exact or each.is_forced) for each in review.of_seat(seat))
    return f"{who} gave away {'' if is_exact else 'about '}{lost} in {decisions}."


def _not_judged(moves: int) -> str:
    return f"; the file does not give the tiles for {counted(moves, 'other move')}" if moves else ""


def method(review: Review) -> str:
    whole, end = ("match", "hand") if review.game.configured.rules.is_match() else ("game", "game")
    adviser = review.advice_options.adviser.name
    if review.game.configured.sides == 1:
        return (
            f"Each move is compared with the best that {adviser} finds. Losing 5 points means ending the {end} 5 "
            "points worse off, on average. Only what the player knew counts, so luck is left out."
        )
    return (
        f"Each move is compared with the best that {adviser} finds, by wins and then by points. "
        f"Losing 5 wins in 100 means that the chance of winning the {whole} falls by that much; a chance can come back "
        f"and be lost again, so a total can pass 100. Losing 5 points means ending the {end} 5 points worse off "
        f"against the others, on average. A small mistake loses under {MEDIUM_WINS} wins in 100, and a blunder "
        f"{LARGE_WINS} or more. Only what the player knew counts, so luck is left out."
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
    return None if decision.better is None else decision.position.name(decision.better)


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
    if review.game.configured.sides == 1:
        del lost[0]
    by_seat = [Column("player", "Player"), Column("decisions", "Decisions"), Column("mistakes", "Clear mistakes")]
    # With a sixth column, the terminal would leave out the intervals.
    by_move = [Column("turn", "Player and turn"), Column("made", "Move made"), Column("better", "Better")]
    return [
        Table("seats", "", seats, [*by_seat, *lost]),
        Table("worst", "The worst mistakes", worst, [*by_move, *lost]),
    ]


def _loss_keys(loss: Loss | None) -> dict[str, object]:
    return {
        "wins_lost": loss.wins.mean if loss else None,
        "wins_estimate": loss.wins if loss else None,
        "points_lost": loss.points.mean if loss else None,
        "estimate": loss.points if loss else None,
    }


def _turn_keys(decisions: Sequence[Decision], who: Sequence[str]) -> dict[str, object]:
    losses = [each.loss for each in decisions if each.loss]
    return {
        "seat": decisions[0].seat,
        "wins_lost": sum(loss.wins.mean for loss in losses) if losses else None,
        "points_lost": sum(loss.points.mean for loss in losses) if losses else None,
        "decisions": [_decision_keys(each, who) for each in decisions],
    }


def _decision_keys(decision: Decision, who: Sequence[str]) -> dict[str, object]:
    grade = decision.grade
    position = decision.position
    better = decision.better
    return {
        "move": position.describe(decision.made),
        "name": position.name(decision.made),
        "better": None if better is None else position.describe(better),
        "better_name": _better(decision),
        **_loss_keys(decision.loss),
        "mistake": decision.is_clear_mistake,
        "size": size_word(decision).lower() or None,
        "reasons": reasons(decision, who),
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
        "turns": [_turn_keys(turn, _names(review)) for turn in review.turns()],
        "chances": [each and list(each) for each in review.chances()],
    }
