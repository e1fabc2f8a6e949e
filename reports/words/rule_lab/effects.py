"""What a change does, in a few words: at one size of table, and over several."""

from collections.abc import Sequence

from dominolab.analyses.rule_lab.compare import Comparison
from dominolab.analyses.rule_lab.metrics import FAIRNESS, MEAN_SCORE, SKILL
from dominolab.analyses.stats.verdicts import Judged, Size
from dominolab.reports.words.basics import capital, in_words, listing, with_sizes
from dominolab.reports.words.rule_lab import changes
from dominolab.reports.words.rule_lab.changes import UNCHANGED, UNDEFINED, Change
from dominolab.reports.words.rule_lab.table_sizes import size_of, where
from dominolab.reports.words.verdicts import NO_DIFFERENCE, NOT_KNOWN

LEADING = 3  # changes in the first sentence
PLAIN_TO_SEE = 0.25  # a change of this part of a figure
TOPICS = {FAIRNESS: "fairness", SKILL: "the reward for skill", MEAN_SCORE: "scores", "ties": "ties", "length": "length"}


def effect(found: Comparison, noticed: Sequence[Change]) -> str:
    """What the change does at one size, to follow its subject: "gives more ties (4%, was 2%)"."""
    if is_identical(found):
        return "changes nothing at all: every figure is the same on the same deals"
    if noticed:
        return f"gives {listing(change.phrase for change in noticed)}"
    if found.are_regrouped:
        return f"makes {NO_DIFFERENCE} to the other figures that can be compared"
    if all(change.is_known for change in topic_changes(found)):
        return "makes no difference that players would notice"
    return f"makes {NO_DIFFERENCE}"


def overall_effect(sizes: Sequence[Comparison]) -> str:
    """The main changes at several sizes, without figures. Those for the better or the worse are never left out."""
    seen: dict[str, list[int]] = {}
    weighty = set()
    by_size = [changes.noticeable_changes(found) for found in sizes]
    for found, noticed in zip(sizes, by_size, strict=True):
        for change in noticed:
            seen.setdefault(change.noun, []).append(size_of(found))
        weighty |= {change.noun for change in noticed if change.merit or change.key == FAIRNESS}
    game = sizes[0].after.question.game
    if not seen:
        played = with_sizes(map(size_of, sizes))
        is_known = all(change.is_known for found in sizes for change in topic_changes(found))
        return f"makes {'no difference that players would notice' if is_known else NO_DIFFERENCE} {played}"
    nouns = sorted(seen, key=lambda noun: (noun not in weighty, -len(seen[noun])))[: max(LEADING, len(weighty))]
    by_place: dict[str, list[str]] = {}
    for noun in nouns:
        by_place.setdefault(where(seen[noun], game), []).append(noun)
    *most, last = (f"{listing(nouns)} {place}" for place, nouns in by_place.items())
    return f"gives {'; '.join(most)}; and {last}" if most else f"gives {last}"


def _topics(found: Comparison) -> dict[str, str]:
    """The figures that always get a verdict in words."""
    own = {key: f"“{in_words(key)}”" for key, kind in found.after.kinds.items() if kind.own is not None}
    return {key: name for key, name in (TOPICS | own).items() if key in found.changes}


def topic_changes(found: Comparison) -> list[Judged]:
    return [found.changes[key] for key in _topics(found)]


def is_identical(found: Comparison) -> bool:
    has_same_scores = all(side.scores[0].value == side.scores[1].value for side in found.sides)
    has_same_metrics = set(map(changes.direction, found.changes.values())) <= {UNCHANGED, UNDEFINED}
    return has_same_scores and has_same_metrics and not found.are_regrouped


def balance_sentences(found: Comparison, noticed: list[Change]) -> list[str]:
    """What got better, what got worse, what stayed, and what is still open."""
    topics = _topics(found)
    if any(change.key == FAIRNESS and not change.merit for change in noticed):
        topics[FAIRNESS] = "the size of the gap between the seats"  # which seat it favours has changed

    negligible = [key for key in topics if found.changes[key].verdict.size == Size.NEGLIGIBLE]
    groups = {
        "Better": [change.noun for change in noticed if change.merit > 0],
        "Worse": [change.noun for change in noticed if change.merit < 0],
        "Changed, but too little to matter": [topics[key] for key in negligible if _looks_changed(found, key)],
        "About the same": [topics[key] for key in negligible if not _looks_changed(found, key)],
        capital(NOT_KNOWN): [name for key, name in topics.items() if not found.changes[key].is_known],
    }
    return [f"{heading}: {listing(items)}." for heading, items in groups.items() if items]


def _looks_changed(found: Comparison, key: str) -> bool:
    """A small figure can double and still not matter, but nobody would call it about the same."""
    change = found.changes[key]
    return change.is_clear and abs(change.value) >= PLAIN_TO_SEE * abs(found.before.metrics[key].value)
