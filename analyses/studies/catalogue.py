"""The studies by name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from dominolab.analyses.cast import Cast
from dominolab.analyses.findings import Finding
from dominolab.analyses.findings.words import NUMBERS
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.studies import (
    blank_opening,
    chip_value,
    first_player,
    habits,
    luck,
    readings,
    restricted_play,
    tile_value,
)
from dominolab.analyses.studies.checks import Retrial, by_reading, by_skill, with_checks
from dominolab.analyses.studies.headlines import Answer, Headline
from dominolab.sim.errors import unknown
from dominolab.sim.inputs.textfiles import plain_name

READINGS = "readings"


@dataclass(frozen=True)
class Study:
    topic: str
    answer: Callable[[Lab, Cast], Answer]
    headlines: Callable[[Lab, Cast], Sequence[Headline]] = lambda lab, cast: ()  # for `study readings`
    shares: tuple[float, float] = (1, 1)  # of the report's deals, for the lead and the quick player
    runs: tuple[float, float] = (1, 1)  # about how often each plays those deals, for the time left
    checked_on: float = 1  # the share of a stand-in's deals on which it checks the answer
    applies: Callable[[Question], bool] = lambda question: True
    in_matches: "Study | None" = None  # how the report asks it of a game's form that takes several hands, if at all


_SEATS = Study("the seats", first_player.study, first_player.headlines, (1, 1), (3, 13), checked_on=1 / 2)
_LUCK = Study("luck", luck.study, luck.headlines, (1 / 16, 1 / 4), (6, 12))
STUDIES = {
    "first-player": replace(_SEATS, in_matches=replace(_SEATS, runs=(1, 3))),
    "blank-opening": Study("blank openings", blank_opening.study, blank_opening.headlines, (1 / 5, 1 / 2), (4, 10)),
    "chip-value": Study(
        "a chip's worth",
        chip_value.study,
        chip_value.headlines,
        (1, 1),
        (1, 11),
        checked_on=1 / 2,
        applies=chip_value.applies,
    ),
    "tile-value": Study("the tiles", tile_value.study, tile_value.headlines, (1 / 8, 1 / 2), (3, 14), checked_on=1 / 3),
    "luck": replace(_LUCK, in_matches=replace(_LUCK, shares=(1 / 32, 1 / 4))),
    "restricted-play": Study(
        "the mechanisms",
        restricted_play.study,
        restricted_play.headlines,
        (1 / 12, 1 / 4),
        (4, 14),
        applies=restricted_play.applies,
    ),
    "habits": Study("habits", habits.study, shares=(1 / 8, 1 / 8), runs=(3, 3), applies=habits.applies),
}


def study_name(name: str) -> str:
    key = plain_name(name).replace("_", "-")
    if key not in (*STUDIES, READINGS):
        raise unknown("study", name, (*STUDIES, READINGS))
    return key


def checked_study(lab: Lab, study: Study, cast: Cast) -> tuple[Finding, list[Retrial]]:
    """A study's finding, which says whether it holds for weaker players and other readings; and the latter trials."""
    lab.label = f"{cast.lead.game.title}: {study.topic}"
    lab.remember_games_of(cast.lead.players[0])
    finding, headlines = study.answer(lab, cast)
    checking = cast.sized(1, study.checked_on)
    skill, other_readings = by_skill(checking, headlines), by_reading(checking.quick, headlines)
    return with_checks(finding, cast, skill, other_readings), other_readings


def run_study(lab: Lab, name: str, cast: Cast) -> Finding:
    return _readings(lab, cast) if name == READINGS else checked_study(lab, STUDIES[name], cast)[0]


def _readings(lab: Lab, cast: Cast) -> Finding:
    """Every study's headlines under every reading, for each number of players if the players are alike.

    That is a great many games, so the lead player is asked only about the seats, which the readings bear on most.
    """
    question, by_study = cast.lead, dict[str, Sequence[Retrial]]()
    for study in (study for study in STUDIES.values() if study.applies(question)):
        retrials: list[Retrial] = []
        for seats in question.game.seat_counts(question.rules) if question.are_alike else [len(question.players)]:
            lab.label = f"{question.game.title}: {study.topic} with {seats} players"
            at_table = cast.at_table(seats).sized(*study.shares).sized(1, study.checked_on)
            asked = at_table.lead if study.topic == _SEATS.topic else at_table.quick
            headlines = study.headlines(lab, Cast.of(asked, named=True))
            retrials += by_reading(asked, [_at_table(headline, seats) for headline in headlines])
        by_study[study.topic] = retrials
    return readings.summary(question, by_study)


def _at_table(headline: Headline, seats: int) -> Headline:
    """Named with its table. Here every seat counts, not only the least fair."""
    table, headline = f"{NUMBERS[seats]} players", replace(headline, seats=seats, is_minor=False)
    if table in headline.label:
        return headline
    phrase = f"{headline.phrase} at a table of {NUMBERS[seats]}"
    return replace(headline, label=f"{headline.label}, with {table}", phrase=phrase)
