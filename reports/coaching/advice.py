"""Advice in words, as a table, and as a JSON document."""

from dominolab.analyses.coaching.advice import Advice
from dominolab.analyses.coaching.ranking import Rated
from dominolab.analyses.stats.units import CHANGE, NUMBER, SHARE, SHARE_CHANGE, rounded
from dominolab.reports.coaching.common import about, cautions, who_plays_on
from dominolab.reports.content import Column, Row, Table
from dominolab.reports.words.basics import points, rough_wins_in_100
from dominolab.sim.core.configured_game import ConfiguredGame

MOVES_NAMED = 5
LEVEL = 0.005  # a lead of fewer points than this is called level


def sentences(advice: Advice) -> list[str]:
    numbering = advice.game.numbering_note()
    return [
        _verdict(advice),
        _outlook(advice),
        *_move_made(advice),
        *([numbering] if numbering and advice.moment.move is not None else []),
        *([] if advice.is_exact else cautions(advice.position.configured, advice.advice_options)),
    ]


def _whole(advice: Advice) -> str:
    return "match" if advice.position.configured.rules.is_match() else "game"


def _verdict(advice: Advice) -> str:
    name = advice.position.name
    contenders = advice.contenders
    if len(advice.moves) == 1:
        return f"There is only one legal move: {name(advice.moves[0].move)}."
    if len(contenders) == 1:
        return f"{'Best found' if advice.has_one_deal else 'Best'}: {name(advice.moves[0].move)}. {_margin(advice)}"
    names = [name(rated.move) for rated in contenders]
    if len(names) > MOVES_NAMED:
        names[MOVES_NAMED - 1 :] = [f"and {len(names) - MOVES_NAMED + 1} more"]
    if all(rated.wins_at_once for rated in contenders):
        return f"Each of these wins the {_whole(advice)} at once: {'; '.join(names)}."
    verdict = f"{'Equally good' if advice.is_exact else 'Too close to call'}: {'; '.join(names)}."
    richest = max(contenders, key=lambda rated: rated.lead.mean)
    if richest.points_behind.high < 0:
        gain = points(-richest.points_behind.mean)
        verdict += f" If points matter too, {name(richest.move)} ends {gain} better than {names[0]}."
    elif advice.is_too_close and any(rated.move == advice.favourite for rated in contenders):
        verdict += f" Of these, {advice.advice_options.adviser.name} itself prefers: {name(advice.favourite)}."
    return verdict


def _margin(advice: Advice) -> str:
    """A sentence on how far the best move is ahead, which claims only a gap that is clear.

    The moves are ordered by wins, so the nearest in points need not be the second.
    """
    best, *others = advice.moves
    if best.wins_at_once:
        return f"It wins the {_whole(advice)} at once."
    if advice.is_exact and others[0].wins_behind.mean:
        return f"With the next best you {_result(others[0])}."
    if advice.is_exact:
        return f"It is {points(others[0].points_behind.mean)} ahead of the next best."
    if advice.has_one_deal and others[0].points_behind.mean > 0:
        return f"In the playouts the next best ends about {points(others[0].points_behind.mean)} worse."
    finalists = [rated for rated in others if rated.playouts == best.playouts]
    wins = others[0].wins_behind.mean
    nearest = min(rated.points_behind.mean for rated in others)
    if wins > 0 and all(rated.wins_behind.low > 0 for rated in finalists):
        return f"The next best is about {rough_wins_in_100(wins)} behind."
    if nearest > 0 and all(rated.points_behind.low > 0 for rated in finalists):
        return f"By wins alone it is too close to call, but the nearest in points is about {points(nearest)} behind."
    return "By wins alone it is too close to call, but the moves that are close in wins are behind in points."


def _result(rated: Rated) -> str:
    share = rated.win_share.mean
    return "win" if share == 1 else "share the win" if share else "lose"


def _standing(configured: ConfiguredGame, lead: float) -> str:
    if configured.sides == 2:
        level, ahead, behind = "level", "ahead", "behind"
    else:
        level, ahead, behind = (f"{word} the others' mean" for word in ("level with", "ahead of", "behind"))
    return level if abs(lead) < LEVEL else f"{points(abs(lead))} {ahead if lead > 0 else behind}"


def _outlook(advice: Advice) -> str:
    configured = advice.position.configured
    best = advice.moves[0]
    subject = "you" if configured.sides == configured.seats else "you and your partner"
    standing = _standing(configured, best.lead.mean)
    if advice.is_exact:
        why = "No tile is hidden" if advice.position.nothing_hidden() else "The hidden tiles cannot change the result"
        play = "With best play on both sides" if configured.sides == 2 else "With all the others playing against you"
        return f"{why}, so this is exact. {play}, {subject} {_result(best)}, and end {standing}."
    move = f"“{advice.position.name(best.move)}”" if len(advice.contenders) > 1 else "it"
    if best.wins_at_once:
        return f"After {move}, {subject} end {standing} on average."
    assumption = who_plays_on(configured, advice.advice_options)
    if advice.has_one_deal:
        return (
            f"You can tell where every tile is, but too many are left to search every line. After {move}, {subject} "
            f"end {standing} if {assumption}. Better play by anyone could change that."
        )
    whole = "matches" if configured.rules.is_match() else "games"
    return (
        f"After {move}, {subject} win {rounded(best.win_share.mean, SHARE)} of {whole} and end {standing} on average, "
        f"if {assumption}."
    )


def _move_made(advice: Advice) -> list[str]:
    if advice.moment.move is None or len(advice.moves) == 1:
        return []
    game = advice.game
    made = advice.position.name(advice.moment.move)
    return [f"In the game, the move was: {game.with_line(made, advice.position.turn)}."]


def _row(advice: Advice, rated: Rated) -> Row:
    return {
        "move": advice.position.describe(rated.move),
        "name": advice.position.name(rated.move),
        "win_share": rated.win_share,
        "lead": rated.lead,
        "wins_behind": rated.wins_behind,
        "points_behind": rated.points_behind,
        "playouts": rated.playouts,
        "contender": rated.is_contender,
    }


def _tag(advice: Advice, rated: Rated) -> str:
    tags = {"close": advice.is_too_close and rated.is_contender, "played": rated.move == advice.moment.move}
    return ", ".join(tag for tag, applies in tags.items() if applies)


def table(advice: Advice) -> Table:
    rows = [_row(advice, rated) | {"tag": _tag(advice, rated)} for rated in advice.moves]
    rows[0] |= {"wins_behind": "", "points_behind": ""}
    columns = [
        Column("name", "Move"),
        Column("win_share", "Wins", SHARE),
        Column("lead", "Lead", CHANGE),
        Column("wins_behind", "Wins behind the best", SHARE_CHANGE),
        Column("points_behind", "Points behind", NUMBER),
    ]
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
        "moves": [_row(advice, rated) for rated in advice.moves],
    }
