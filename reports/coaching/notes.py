"""One graded decision in words: what it lost, the better move, and why that is better.

`who` is what sentences call the seats.
"""

from collections.abc import Sequence

from dominolab.analyses.coaching.best_lines import BestLine, BestLines
from dominolab.analyses.coaching.decision import FEWEST_POINTS, FEWEST_WINS, Decision, Loss, MistakeSize
from dominolab.analyses.coaching.differences import Difference, Topic
from dominolab.analyses.stats.units import NUMBER, SHARE, rounded_apart
from dominolab.reports.coaching.common import standing
from dominolab.reports.words.basics import counted, listing, points, rough_wins_in_100
from dominolab.sim.core.configured_game import ConfiguredGame

MOVES_OF_A_LINE = 3  # that are named
_SIZES = {
    None: "",
    MistakeSize.POINTS_ONLY: "Mistake in points",
    MistakeSize.SMALL: "Small mistake",
    MistakeSize.MEDIUM: "Mistake",
    MistakeSize.LARGE: "Blunder",
}
_ABOUT_THE_MOVE_MADE = (Topic.REPLY, Topic.MOVER_STUCK)  # these come last, so that "it" is always the better move


def size_word(decision: Decision) -> str:
    """Such as "Blunder". Empty unless the decision is a clear mistake."""
    return _SIZES[decision.size]


def cost(loss: Loss) -> str:
    """A loss in words, such as "12 wins in 100 and 5 points". Empty if it is next to nothing."""
    costs = []
    if loss.wins.mean >= FEWEST_WINS:
        costs.append(rough_wins_in_100(loss.wins.mean))
    if loss.points.mean >= FEWEST_POINTS:
        costs.append(points(loss.points.mean))
    return listing(costs)


def gives_up_a_sure_win(decision: Decision) -> bool:
    return bool(decision.grade and decision.grade.is_exact and decision.grade.wins.mean)


def thrown_away(decision: Decision) -> str:
    assert decision.grade
    could_have = decision.grade.win_share + decision.grade.wins.mean
    return "a sure win" if could_have == 1 else "a sure share of the win"


def note(decision: Decision, who: Sequence[str]) -> str:
    """All that there is to say of a decision. Empty if no better move was found."""
    return f"{judged} {better_move(decision, who)}" if (judged := verdict(decision)) else ""


def verdict(decision: Decision) -> str:
    """What the move made lost, with no hint of the better move. Empty if none was found."""
    if not (decision.grade and decision.loss and decision.better is not None and (lost := cost(decision.loss))):
        return ""
    made = decision.position.name(decision.made)
    if not decision.is_clear_mistake:
        return f"“{made}” may lose about {lost}, but that is not clear."
    if not gives_up_a_sure_win(decision):
        return f"{size_word(decision)}: “{made}” loses {'exactly' if decision.grade.is_exact else 'about'} {lost}."
    also = f" and exactly {points(decision.loss.points.mean)}" if decision.loss.points.mean else ""
    return f"{size_word(decision)}: “{made}” gives up {thrown_away(decision)}{also}."


def better_move(decision: Decision, who: Sequence[str]) -> str:
    """The better move, and the reasons for it. Empty if none was found."""
    if decision.better is None:
        return ""
    opening = "Better" if decision.is_clear_mistake else "Perhaps better"
    return " ".join([f"{opening}: {decision.position.name(decision.better)}.", *reasons(decision, who)])


def reasons(decision: Decision, who: Sequence[str]) -> list[str]:
    """Sentences to follow the name of the better move, on what differs between it and the move made."""
    grade = decision.grade
    if grade is None or grade.better is None:
        return []
    configured = decision.position.configured
    differences = sorted(grade.differences, key=lambda difference: difference.topic in _ABOUT_THE_MOVE_MADE)
    sentences = [on_difference(each, configured, decision.seat, who) for each in differences]
    if grade.lines:
        sentences += on_lines(grade.lines, configured, decision.seat, who)
    elif decision.is_clear_mistake and not grade.is_exact and not any(each.is_a_gain for each in grade.differences):
        sentences.append("The playouts show no one clear cause of its gain.")
    return sentences


def on_difference(difference: Difference, configured: ConfiguredGame, mover: int, who: Sequence[str]) -> str:
    if difference.topic == Topic.THIS_TURN:
        return _on_this_turn(difference, configured.game.direction)
    if difference.topic in (Topic.OWN_PART, Topic.OPPONENTS_PART):
        return _on_part(difference, configured, mover, who)
    opponent = "the next opponent" if difference.opponent is None else who[difference.opponent]
    if difference.topic in (Topic.OPPONENT_STUCK, Topic.MOVER_STUCK):
        made, better = rounded_apart(difference.made, difference.better, SHARE)
        stuck = f"with no {configured.game.tile_noun} to play"
        if difference.topic == Topic.OPPONENT_STUCK:
            return f"It leaves {opponent} {stuck} in {better} of the playouts, instead of {made}."
        return f"The move made leaves the player {stuck} next turn in {made} of the playouts, instead of {better}."
    made, better = rounded_apart(difference.made, difference.better, NUMBER)
    usually = _usually(difference)
    scores_high = configured.game.direction > 0
    if difference.topic == Topic.NEXT_TURN:
        if scores_high:
            return f"It sets up the player's next turn, which scores {better} {usually} instead of {made}."
        return f"It sets up the player's next turn, which is {points(difference.size)} better {usually}."
    example = f" One such reply is “{' and '.join(difference.example)}”." if difference.example else ""
    if scores_high:
        return f"The move made lets {opponent} score {made} in reply {usually}, instead of {better}.{example}"
    return f"The move made allows {opponent} a reply that is {points(difference.size)} better {usually}.{example}"


def _usually(difference: Difference) -> str:
    return "in every playout" if difference.is_constant else "on average"


def _on_this_turn(difference: Difference, direction: int) -> str:
    when = "on this turn" if difference.is_constant else "on this turn, on average"
    if not difference.is_a_gain:
        return f"Its drawback is that it gives up {points(difference.size)} {when}."
    if direction < 0:
        return f"It leaves the score {points(difference.size)} lower {when}."
    made, better = rounded_apart(difference.made, difference.better, NUMBER)
    return f"It scores {better} {when}, instead of {made}."


def _on_part(difference: Difference, configured: ConfiguredGame, mover: int, who: Sequence[str]) -> str:
    assert difference.part
    if difference.topic == Topic.OWN_PART:
        whose = "the player's score"
    elif configured.seats == 2:
        whose = f"{who[1 - mover]}'s score"
    else:
        whose = "the opponents' score" if configured.sides == 2 else "the opponents' mean score"
    part = f" for “{difference.part.label}”" if len(configured.score_parts) > 1 else ""
    change = f"{points(difference.size)} {'higher' if difference.better > difference.made else 'lower'}"
    end = "hand" if configured.rules.is_match() else "game"
    return f"By the end of the {end}, it makes {whose}{part} {change} {_usually(difference)}."


def on_lines(lines: BestLines, configured: ConfiguredGame, mover: int, who: Sequence[str]) -> list[str]:
    def outcome(line: BestLine) -> str:
        ending = f"the player ends {standing(configured, line.result.lead)}"
        if not line.moves:
            return ending
        is_own = all(move.seat == mover for move in line.moves)
        named = [f"“{move.name}”" + ("" if is_own else f" ({who[move.seat]})") for move in line.moves]
        if len(named) > MOVES_OF_A_LINE + 1:
            named[MOVES_OF_A_LINE:] = [counted(len(named) - MOVES_OF_A_LINE, "more move")]
        return f"best play goes on with {listing(named)}: {ending}"

    return [f"After it, {outcome(lines.better)}.", f"After the move made, {outcome(lines.made)}."]
