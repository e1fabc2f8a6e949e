"""What the words of several studies share."""

from collections.abc import Iterable

from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.stats.units import CHANGE, NUMBER, WIN_CHANGE, WIN_SHARE, rounded, show
from dominolab.analyses.stats.verdicts import Judged
from dominolab.analyses.studies.branching import Gain
from dominolab.reports.content import Column, Row
from dominolab.reports.words.basics import counted
from dominolab.reports.words.verdicts import HELPS, NOT_KNOWN, USE_GAMES, Words, gains_or_loses, games_to_settle

WINS_GAINED = Column("wins", "Wins gained in 100", WIN_CHANGE)
POINTS_GAINED = Column("points", "Points gained", CHANGE)
VERDICT = Column("verdict", "Verdict")
GAIN_COLUMNS = (WINS_GAINED, VERDICT, POINTS_GAINED)


def gain_cells(gain: Gain) -> Row:
    return {"wins": gain.wins.estimate, "verdict": HELPS(gain.wins.verdict), "points": gain.points}


def verdict_keys(words: Words, figure: Judged) -> dict[str, object]:
    """The JSON keys for the figure of a study's first sentence."""
    return {"verdict": words(figure.verdict), "is_known": figure.is_known}


def without_verdict(reason: str) -> dict[str, object]:
    return {"verdict": reason, "is_known": False}


def helps(action: str, wins: Judged) -> str:
    """Such as "stacking helps a lot: it gains 12.0 wins in 100"."""
    if wins.is_known:
        return f"{action} {HELPS(wins.verdict)}: it {gains_or_loses(wins.value)}"
    return f"it is {NOT_KNOWN} whether {action} helps: so far it {gains_or_loses(wins.value)}"


def share(wins: Judged) -> str:
    return rounded(wins.value, WIN_SHARE)


def even_share(wins: Judged) -> str:
    return f"{wins.neutral * 100:.3g}%"


def signed_wins(wins: Judged) -> str:
    return rounded(wins.value, WIN_CHANGE)


def points_of(estimate: Estimate) -> str:
    """Its size without its sign, to the digit that a table gives."""
    return counted(show(estimate, NUMBER, interval=False).lstrip("−"), "point")


def gains_or_loses_points(estimate: Estimate) -> str:
    if estimate.low > 0:
        return f"gains {points_of(estimate)}"
    if estimate.high < 0:
        return f"loses {points_of(estimate)}"
    return "neither clearly gains nor clearly loses points"


def on_low_scores(question: Question) -> list[str]:
    """A sentence for a game in which points gained could be misread."""
    if question.game.direction > 0:
        return []
    return ["The lowest score wins, so a point gained is a point off a player's score."]


def on_free_opening(question: Question, is_replaced: bool) -> list[str]:
    if not is_replaced:
        return []
    tile = question.game.tile_noun
    return [f"These rules say which {tile} opens the game. For this study, the first player may open with any {tile}."]


def free_opening_note(question: Question, is_replaced: bool) -> str:
    return f"If any {question.game.tile_noun} may open the game" if is_replaced else ""


def on_open_rows(figures: Iterable[Judged], question: Question) -> str:
    """The note under a table whose figures may have had only a part of the question's deals."""
    games = max((games_to_settle([each], min(each.deals / question.deals, 1)) for each in figures), default=0)
    return f"To settle what is {NOT_KNOWN}, {USE_GAMES} {games}." if games else ""
