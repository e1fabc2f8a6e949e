"""The studies by name. Each joins its measuring, from analyses/, to its words, from reports/."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.studies import (
    blank_opening,
    chip_value,
    first_player,
    habits,
    handicap,
    luck,
    readings,
    restricted_play,
    solitaire,
    tile_value,
    tournament,
)
from dominolab.analyses.studies.plan import StudyPlan
from dominolab.reports.finding import Finding
from dominolab.reports.words.studies import blank_opening as blank_words
from dominolab.reports.words.studies import chip_value as chip_words
from dominolab.reports.words.studies import first_player as seat_words
from dominolab.reports.words.studies import habits as habit_words
from dominolab.reports.words.studies import handicap as handicap_words
from dominolab.reports.words.studies import luck as luck_words
from dominolab.reports.words.studies import readings as reading_words
from dominolab.reports.words.studies import restricted_play as mechanism_words
from dominolab.reports.words.studies import solitaire as solitaire_words
from dominolab.reports.words.studies import tile_value as tile_words
from dominolab.reports.words.studies import tournament as tournament_words
from dominolab.sim.errors import unknown
from dominolab.sim.inputs.textfiles import plain_name
from dominolab.strategies.player import Player

Result = TypeVar("Result")


@dataclass(frozen=True)
class Study:
    topic: str  # for the progress bar
    answer: Callable[[Lab, StudyPlan], Finding]
    what_it_lacks: Callable[[Question], str | None] = lambda question: None
    needs_opponents: bool = True

    def why_not(self, question: Question) -> str | None:
        """A sentence, if the study cannot answer the question."""
        if question.setup().sides == 1 and self.needs_opponents:
            return f"With no opponent, {question.game.title} has no study of {self.topic}."
        return self.what_it_lacks(question)

    def run(self, lab: Lab, plan: StudyPlan) -> Finding:
        lab.label = f"{plan.question.game.title}: {self.topic}"
        return self.answer(lab, plan)


def _joined(
    measure: Callable[[Lab, StudyPlan], Result], describe: Callable[[Result], Finding]
) -> Callable[[Lab, StudyPlan], Finding]:
    return lambda lab, plan: describe(measure(lab, plan))


STUDIES = {
    "first-player": Study("the seats", _joined(first_player.measure, seat_words.describe)),
    "blank-opening": Study(
        "blank openings",
        _joined(blank_opening.measure, blank_words.describe),
        blank_opening.why_not,
        needs_opponents=False,
    ),
    "chip-value": Study(
        "a chip's worth", _joined(chip_value.measure, chip_words.describe), chip_value.why_not, needs_opponents=False
    ),
    "handicap": Study("a handicap", _joined(handicap.measure, handicap_words.describe), handicap.why_not),
    "tile-value": Study("the tiles", _joined(tile_value.measure, tile_words.describe), tile_value.why_not),
    "luck": Study("luck and skill", _joined(luck.measure, luck_words.describe), luck.why_not),
    "restricted-play": Study(
        "the mechanisms",
        _joined(restricted_play.measure, mechanism_words.describe),
        restricted_play.why_not,
        needs_opponents=False,
    ),
    "habits": Study("habits", _joined(habits.measure, habit_words.describe), habits.why_not),
    "readings": Study("other readings", _joined(readings.measure, reading_words.describe), readings.why_not),
}


def study_name(name: str) -> str:
    key = plain_name(name).replace("_", "-")
    if key not in STUDIES:
        raise unknown("study", name, STUDIES)
    return key


def play_tournament(lab: Lab, question: Question, entrants: Sequence[Player]) -> Finding:
    if question.setup().sides == 1:
        return solitaire_words.describe(solitaire.measure(lab, question, entrants))
    return tournament_words.describe(tournament.measure(lab, question, entrants))
