"""What a report plays for each game, in which order, and on how many deals."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from dominolab.analyses.lab import Lab
from dominolab.analyses.studies import overview
from dominolab.analyses.studies.plan import StudyPlan
from dominolab.analyses.studies.showpieces import showpieces
from dominolab.api.catalogue import STUDIES, play_tournament
from dominolab.reports.chapter import Chapter, chapter_title
from dominolab.reports.finding import Finding
from dominolab.reports.words.studies import overview as overview_words
from dominolab.reports.words.verdicts import USE_GAMES
from dominolab.strategies.names import quick_strategies


class StudyShare(NamedTuple):
    share: float  # of the report's deals that the study starts on. It plays more where a verdict needs them
    cost: float  # about how many times the report's deals it plays in the end, for the time left


STEPS = {
    "first-player": StudyShare(1, 5),
    "blank-opening": StudyShare(1 / 4, 1.8),
    "chip-value": StudyShare(1 / 2, 1.8),
    "handicap": StudyShare(1, 0.6),  # on the same share as the seats, whose figures it repeats
    "tile-value": StudyShare(1, 1.8),
    "luck": StudyShare(1 / 8, 0.4),
    "restricted-play": StudyShare(1 / 16, 0.4),
    "habits": StudyShare(1 / 8, 0.8),
}
POPULAR_PRESET = "classic"  # a game that has it gets a second chapter
POPULAR_STEPS = {
    "first-player": StudyShare(1 / 4, 1),
    "handicap": StudyShare(1 / 4, 0.6),
    "luck": StudyShare(1 / 16, 0.3),
}
TOURNAMENT = StudyShare(1 / 32, 0.4)
FIRST_LOOK_STUDIES = 3
FIRST_LOOK_SHARE = 1 / 2  # of the deals on which each of them starts
USUAL_SECONDS_PER_GAME = 5e-4


@dataclass(frozen=True)
class Outline:
    """A chapter that is still to be played."""

    plan: StudyPlan
    wanted: Mapping[str, StudyShare]
    preset: str = ""

    @property
    def title(self) -> str:
        return chapter_title(self.plan.question, self.preset)

    @cached_property
    def left_out(self) -> dict[str, str]:
        """See `Chapter`. Finding these needs the game's compiled code."""
        return {name: reason for name in self.wanted if (reason := STUDIES[name].why_not(self.plan.question))}

    @property
    def steps(self) -> dict[str, StudyShare]:
        return {name: step for name, step in self.wanted.items() if name not in self.left_out}

    def costs(self, lab: Lab) -> list[float]:
        """About how many seconds of play each study takes, and then the tournament."""
        return self._costs(self.steps, lab.seconds_per_game(self.plan.question))

    def rough_costs(self) -> list[float]:
        """The same for a game that is not compiled yet."""
        return self._costs(self.wanted, USUAL_SECONDS_PER_GAME)

    def _costs(self, studies: Mapping[str, StudyShare], seconds_per_game: float) -> list[float]:
        steps = [*studies.values()] if self.preset else [*studies.values(), TOURNAMENT]
        return [step.cost * self.plan.question.deals * seconds_per_game for step in steps]


def outlines(plan: StudyPlan) -> list[Outline]:
    plan = replace(plan, is_brief=True)
    question, game = plan.question, plan.question.game
    standard = Outline(plan, STEPS)
    if POPULAR_PRESET not in game.presets or question.rules != game.load_rules():
        return [standard]
    # A match is several times the play of one hand, so it is asked less.
    popular = plan.asking(question.changed(game.presets[POPULAR_PRESET]))
    return [standard, Outline(popular, POPULAR_STEPS, POPULAR_PRESET)]


def first_look(lab: Lab, outline: Outline, to_come: Sequence[str]) -> Chapter:
    """The first studies, on few deals. The whole studies start with the same games, and find them played."""
    plan = replace(outline.plan, is_first_look=True)
    steps = list(outline.steps.items())[:FIRST_LOOK_STUDIES]
    findings = [STUDIES[name].run(lab, plan.scaled(step.share * FIRST_LOOK_SHARE)) for name, step in steps]
    return Chapter([*map(_without_asking_for_games, findings)], to_come=to_come)


def _without_asking_for_games(finding: Finding) -> Finding:
    """A reader who took that advice would stop the report that is already playing more deals."""
    instead = "This is only a first look: the full report plays more deals."
    sentences = [instead if USE_GAMES in each else each for each in finding.sentences]
    tables = [replace(each, note=instead) if USE_GAMES in each.note else each for each in finding.declared]
    return replace(finding, sentences=sentences, declared=tables)


def play_chapter(lab: Lab, outline: Outline, step_done: Callable[[], None], to_come: Sequence[str]) -> Chapter:
    plan, findings = outline.plan, []
    for name, step in outline.steps.items():
        findings.append(STUDIES[name].run(lab, plan.starting_at(step.share)))
        step_done()
    if not outline.preset:
        findings.append(_tournament(lab, plan))
        step_done()
    # These draw on the games of the first study, which the lab still remembers.
    played = findings[0].question
    findings.append(overview_words.describe(overview.measure(lab, played), with_wins=False))
    if outline.preset:
        findings = [replace(each, details=each.details | {"preset": outline.preset}) for each in findings]
    return Chapter(findings, showpieces(lab, played), outline.preset, to_come, outline.left_out)


def _tournament(lab: Lab, plan: StudyPlan) -> Finding:
    question = plan.starting_at(TOURNAMENT.share).question
    entrants = [question.player(name) for name in quick_strategies(question.game)]
    entrants += [player for player in dict.fromkeys(question.players) if player not in entrants]
    return play_tournament(lab, question, entrants)
