"""Advice in words, as a table, and as a JSON document."""

from dominolab.analyses.coaching.advice import Advice
from dominolab.analyses.coaching.ranking import RankedMove
from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.stats.units import CHANGE, NUMBER, SHARE, SHARE_CHANGE, rounded
from dominolab.reports.coaching.common import about, cautions, standing, who_plays_on
from dominolab.reports.content import Column, Row, Table
from dominolab.reports.words.basics import game_noun, games_noun, points, rough_wins_in_100

MOVES_NAMED = 5


def sentences(advice: Advice) -> list[str]:
    numbering = advice.game.numbering_note()
    return [
        _verdict(advice),
        _outlook(advice),
        *_move_made(advice),
        *([numbering] if numbering and advice.moment.move is not None else []),
        *([] if advice.is_exact else cautions(advice.position.configured, advice.advice_options)),
    ]


def _verdict(advice: Advice) -> str:
    name = advice.position.name
    contenders = advice.contenders
    if len(advice.moves) == 1:
        return f"There is only one legal move: {name(advice.moves[0].move)}."
    if len(contenders) == 1:
        return f"{'Best found' if advice.has_one_deal else 'Best'}: {name(advice.moves[0].move)}. {_margin(advice)}"
    names = [name(ranked.move) for ranked in contenders]
    if len(names) > MOVES_NAMED:
        names[MOVES_NAMED - 1 :] = [f"and {len(names) - MOVES_NAMED + 1} more"]
    if all(ranked.wins_at_once for ranked in contenders):
        return f"Each of these wins the {game_noun(advice.position.configured)} at once: {'; '.join(names)}."
    verdict = f"{'Equally good' if advice.is_exact else 'Too close to call'}: {'; '.join(names)}."
    richest = max(contenders, key=lambda ranked: ranked.lead.mean)
    if richest.points_behind.high < 0:
        gain = points(-richest.points_behind.mean)
        verdict += f" If points matter too, {name(richest.move)} ends {gain} better than {names[0]}."
    elif advice.is_too_close and any(ranked.move == advice.favourite for ranked in contenders):
        verdict += f" Of these, {advice.advice_options.adviser.name} itself prefers: {name(advice.favourite)}."
    return verdict


def _margin(advice: Advice) -> str:
    """A sentence on how far the best move is ahead, which claims only a gap that is clear.

    The moves are ordered by wins, so the nearest in points need not be the second.
    """
    best, *others = advice.moves
    if best.wins_at_once:
        return f"It wins the {game_noun(advice.position.configured)} at once."
    if advice.is_exact and others[0].wins_behind.mean:
        return f"With the next best you {_result(others[0])}."
    if advice.is_exact:
        return f"It is {points(others[0].points_behind.mean)} ahead of the next best."
    if advice.has_one_deal and others[0].points_behind.mean > 0:
        return f"In the playouts the next best ends about {points(others[0].points_behind.mean)} worse."
    finalists = [ranked for ranked in others if ranked.playouts == best.playouts]
    wins = others[0].wins_behind.mean
    nearest = min(ranked.points_behind.mean for ranked in others)
    if advice.position.configured.sides == 1 and nearest > 0:
        return f"The next best is about {points(nearest)} behind."
    if wins > 0 and all(ranked.wins_behind.low > 0 for ranked in finalists):
        return f"The next best is about {rough_wins_in_100(wins)} behind."
    if nearest > 0 and all(ranked.points_behind.low > 0 for ranked in finalists):
        return f"By wins alone it is too close to call, but the nearest in points is about {points(nearest)} behind."
    return "By wins alone it is too close to call, but the moves that are close in wins are behind in points."


def _result(ranked: RankedMove) -> str:
    share = ranked.win_share.mean
    return "win" if share == 1 else "share the win" if share else "lose"


def _outlook(advice: Advice) -> str:
    configured = advice.position.configured
    best = advice.moves[0]
    subject = "you" if configured.sides == configured.seats else "you and your partner"
    ending = standing(configured, best.lead.mean)
    if advice.is_exact:
        why = "No tile is hidden" if advice.position.nothing_hidden() else "The hidden tiles cannot change the result"
        if configured.sides == 1:
            return f"{why}, so this is exact. With best play, you end {ending}."
        play = "With best play on both sides" if configured.sides == 2 else "With all the others playing against you"
        return f"{why}, so this is exact. {play}, {subject} {_result(best)}, and end {ending}."
    move = f"“{advice.position.name(best.move)}”" if len(advice.contenders) > 1 else "it"
    if best.wins_at_once:
        return f"After {move}, {subject} end {ending} on average."
    assumption = who_plays_on(configured, advice.advice_options)
    if advice.has_one_deal:
        return (
            f"You can tell where every tile is, but too many are left to search every line. After {move}, {subject} "
            f"end {ending} if {assumption}. Better play by anyone could change that."
        )
    if configured.sides == 1:
        return f"After {move}, you end {ending} on average, if {assumption}."
    whole = games_noun(configured)
    return (
        f"After {move}, {subject} win {rounded(best.win_share.mean, SHARE)} of {whole} and end {ending} on average, "
        f"if {assumption}."
    )


def _move_made(advice: Advice) -> list[str]:
    if advice.moment.move is None or len(advice.moves) == 1:
        return []
    game = advice.game
    made = advice.position.name(advice.moment.move)
    return [f"In the game, the move was: {game.with_line(made, advice.position.turn)}."]


def _row(advice: Advice, ranked: RankedMove) -> Row:
    return {
        "move": advice.position.describe(ranked.move),
        "name": advice.position.name(ranked.move),
        "win_share": ranked.win_share,
        "lead": ranked.lead,
        "wins_behind": ranked.wins_behind,
        "points_behind": ranked.points_behind,
        "playouts": ranked.playouts,
        "contender": ranked.is_contender,
    }


def _tag(advice: Advice, ranked: RankedMove) -> str:
    tags = {"close": advice.is_too_close and ranked.is_contender, "played": ranked.move == advice.moment.move}
    return ", ".join(tag for tag, applies in tags.items() if applies)


def _as_score(lead: Estimate, direction: int) -> Estimate:
    """The score of a player with no opponent, whose lead is its score with more being better."""
    return lead if direction > 0 else Estimate(-lead.mean, -lead.high, -lead.low)


def table(advice: Advice) -> Table:
    rows = [_row(advice, ranked) | {"tag": _tag(advice, ranked)} for ranked in advice.moves]
    rows[0] |= {"wins_behind": "", "points_behind": ""}
    columns = [
        Column("name", "Move"),
        Column("win_share", "Wins", SHARE),
        Column("lead", "Lead", CHANGE),
        Column("wins_behind", "Wins behind the best", SHARE_CHANGE),
        Column("points_behind", "Points behind", NUMBER),
    ]
    if (configured := advice.position.configured).sides == 1:
        for row, ranked in zip(rows, advice.moves, strict=True):
            row["score"] = _as_score(ranked.lead, configured.game.direction)
        columns = [columns[0], Column("score", "Final score", NUMBER), columns[-1]]
    return Table(
        "moves",
        "" if advice.is_exact else f"Seed {advice.advice_options.seed}; brackets are 95% intervals",
        rows,
        columns,
        mark="tag",
    )


def document(advice: Advice) -> dict[str, object]:
    return about(advice.position.configured, advice.advice_options) | {
        "turn": advice.position.turn,
        "seat": advice.position.seat,
        "exact": advice.is_exact,
        "too_close": advice.is_too_close,
        "sentences": sentences(advice),
        "moves": [_row(advice, ranked) for ranked in advice.moves],
    }
