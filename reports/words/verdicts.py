"""The words for a verdict, for the wins that it rests on, and for what would settle one that is open."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from dominolab.analyses.stats.estimates import MIN_DEALS
from dominolab.analyses.stats.precision import SPARE, deals_to_settle
from dominolab.analyses.stats.units import WIN_CHANGE, rounded
from dominolab.analyses.stats.verdicts import WINS, Judged, Size, Verdict

NOT_KNOWN = "not known yet"
NO_DIFFERENCE = "no clear difference"
USE_GAMES = "use --games"  # by which the first look of a report finds this advice, and leaves it out
KEY = (
    f"Verdicts go by one side's wins in 100 games: under {WINS.slight * 100:g} hardly matters, "
    f"{WINS.slight * 100:g} to {WINS.large * 100:g} is a little, and {WINS.large * 100:g} or more is a lot. "
    "A verdict gives no size where the figure could lie on either side of that last line."
)


@dataclass(frozen=True)
class Words:
    """What to call each verdict. A word for its size takes the place of {} in `above` and `below`."""

    negligible: str
    above: str
    below: str
    slightly: str = "a little"
    greatly: str = "a lot"

    def __call__(self, verdict: Verdict) -> str:
        if verdict.size == Size.UNKNOWN:
            return NOT_KNOWN
        if verdict.size == Size.NEGLIGIBLE:
            return self.negligible
        degree = {Size.SLIGHT: self.slightly, Size.SOME: "", Size.LARGE: self.greatly}[verdict.size]
        phrase = self.above if verdict.direction > 0 else self.below
        return " ".join(phrase.format(degree).split())


HELPS = Words("hardly matters", "helps {}", "hurts {}")


def gains_or_loses(change: float) -> str:
    return f"{'loses' if change < 0 else 'gains'} {rounded(abs(change), WIN_CHANGE).lstrip('+')} wins in 100"


def games_to_settle(figures: Iterable[Judged], share: float = 1) -> int:
    """The `--games` that would settle the open verdicts among figures that get a `share` of them; or 0 if none is."""
    with_intervals = [it for it in figures if it.deals >= MIN_DEALS and not math.isnan(sum(it.estimate))]
    open_figures = [figure for figure in with_intervals if not figure.is_known]
    return rounded_up(deals_to_settle(open_figures) * SPARE / share) if open_figures else 0


def what_would_settle(figures: Iterable[Judged]) -> list[str]:
    """A sentence that says how many games would settle the open verdicts among some figures, if there are any."""
    figures = list(figures)
    if any(figure.deals < MIN_DEALS for figure in figures):
        return [f"There are too few deals for a verdict: it takes at least {MIN_DEALS}, and often several thousand."]
    deals = games_to_settle(figures)
    return [f"About {deals:,} deals would settle what is {NOT_KNOWN}: {USE_GAMES} {deals}."] if deals else []


def rounded_up(count: float) -> int:
    """To two significant digits."""
    step = 10 ** max(len(str(int(count))) - 2, 0)
    return int(math.ceil(count / step) * step)
