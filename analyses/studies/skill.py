"""A headline measured again at each level of skill. With many games, the bots are the main source of error."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import combinations

from dominolab.analyses.findings import SHARE, Finding, listing, show, table, verdict
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Mean
from dominolab.strategies.games.register import roster_of

SEARCH_DEALS = 160  # in a study of the usual size; search is slow
MIN_SEARCH_DEALS = 8
SEARCH_BUDGET = 1 / 4


@dataclass(frozen=True)
class Headline:
    label: str
    unit: str
    measure: Callable[[Question], Mean]  # given the question with one strategy in every seat
    neutral: float | None = 0.0  # the value that means "no effect", if there is one


def search_deals(question: Question) -> int:
    return min(max(round(SEARCH_DEALS * question.deals / question.game.usual_deals), MIN_SEARCH_DEALS), question.deals)


def with_skill_levels(lab: Lab, finding: Finding, headline: Headline) -> Finding:
    question = finding.question
    search = f"search:budget={round(roster_of(question.game).search.budget * SEARCH_BUDGET)}"
    sizes = dict.fromkeys(("random", "greedy", "tuned"), question.deals) | {search: search_deals(question)}
    means = {}
    for name, deals in sizes.items():
        lab.label = f"{question.game.title}: {finding.name} with {name}"
        means[name] = headline.measure(question.all_playing(question.player(name)).sized(deals))
    estimates = {
        name: mean.share(sizes[name]) if headline.unit == SHARE else mean.estimate() for name, mean in means.items()
    }
    signs = {name: (mean - (headline.neutral or 0)).sign(len(means)) for name, mean in means.items()}
    rows = []
    for name, estimate in estimates.items():
        row = {
            "measure": headline.label,
            "players": name,
            "deals": sizes[name],
            "unit": headline.unit,
            "value": estimate,
        }
        if headline.neutral is not None:
            row |= {"neutral": headline.neutral, "verdict": verdict(signs[name], "above", "below")}
        rows.append(row)
    figures = listing([f"{name} {show(estimate, headline.unit)}" for name, estimate in estimates.items()])
    said = skill_verdict(means, signs if headline.neutral is not None else {})
    return replace(
        finding,
        sentences=[*finding.sentences[:1], f"{said}: {figures}.", *finding.sentences[1:]],
        tables=finding.tables | {"by_skill": table(rows)},
        details=finding.details | {"skill": said},
    )


def _differ(a: Mean, b: Mean, comparisons: int) -> bool:
    """Levels that played different numbers of deals cannot be paired, so all are compared as if independent."""
    critical = max(a.critical_value(comparisons), b.critical_value(comparisons))
    return abs(a.value - b.value) > critical * math.hypot(a.standard_error, b.standard_error) + 1e-9


def skill_verdict(means: dict[str, Mean], signs: dict[str, int]) -> str:
    pairs = list(combinations(means, 2))
    differing = [(a, b) for a, b in pairs if _differ(means[a], means[b], len(pairs))]
    if {1, -1} <= set(signs.values()) or any(signs.get(a) != signs.get(b) for a, b in differing):
        return "The verdict depends on skill"
    return "The size depends on skill" if differing else "Skill makes no clear difference to this"
