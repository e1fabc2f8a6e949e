"""Everything that the report says about one game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from dominolab.analyses.cast import Cast, part
from dominolab.analyses.findings import Finding
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.studies import readings
from dominolab.analyses.studies.catalogue import STUDIES, Study, checked_study
from dominolab.analyses.studies.checks import Retrial
from dominolab.analyses.studies.overview import overview
from dominolab.analyses.studies.showpieces import Showpiece, showpieces
from dominolab.analyses.studies.tournament import tournament
from dominolab.strategies.names import quick_strategies

POPULAR_PRESET = "classic"  # a game that has it gets a second, shorter chapter
TOURNAMENT_DEALS = 1 / 16
TOURNAMENT_RUNS = (6, 20)  # as in `Study.runs`


@dataclass(frozen=True, eq=False)
class Chapter:
    findings: Sequence[Finding]
    replays: Sequence[Showpiece] = ()
    preset: str = ""  # if it is about another form of a game than the standard one
    to_come: Sequence[str] = ()  # the titles of the report's later chapters

    @property
    def title(self) -> str:
        return _title(self.findings[0].question, self.preset)


def _title(question: Question, preset: str) -> str:
    return question.game.title + f", {preset}" * bool(preset)


@dataclass(frozen=True)
class Outline:
    """A chapter that is still to be played."""

    cast: Cast
    preset: str = ""
    studies: dict[str, Study] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return _title(self.cast.lead, self.preset)

    def costs(self, lab: Lab) -> list[float]:
        """About how many seconds of play each study takes, and then the tournament."""
        steps = [(self.cast.sized(*study.shares), study.runs) for study in self.studies.values()]
        steps.append((self.cast.sized(TOURNAMENT_DEALS, TOURNAMENT_DEALS), (0, 0) if self.preset else TOURNAMENT_RUNS))
        return [
            sum(
                times * asked.deals * lab.runner.seconds_per_game(asked.setup(), asked.seed)
                for asked, times in zip((cast.lead, cast.quick), runs, strict=True)
            )
            for cast, runs in steps
        ]


def outlines(question: Question, named: bool) -> list[Outline]:
    game, cast = question.game, Cast.of(question, named)
    studies = {name: study for name, study in STUDIES.items() if study.applies(question)}
    if POPULAR_PRESET not in game.presets or question.rules != game.load_rules():
        return [Outline(cast, studies=studies)]
    # A match is several times the play of one hand, so it is asked less.
    popular = Cast.of(question.changed(game.presets[POPULAR_PRESET]), named)
    popular = replace(popular, tables=(len(question.players),))
    fewer = {name: study.in_matches for name, study in studies.items() if study.in_matches}
    return [Outline(cast, studies=studies), Outline(popular, POPULAR_PRESET, fewer)]


def chapter_of(lab: Lab, outline: Outline, step_done: Callable[[], None], to_come: Sequence[str]) -> Chapter:
    cast, question, findings = outline.cast, outline.cast.lead, []
    by_topic: dict[str, Sequence[Retrial]] = {}
    about_a_game: tuple[Finding, list[Showpiece]] | None = None
    for study in outline.studies.values():
        finding, by_topic[study.topic] = checked_study(lab, study, cast.sized(*study.shares))
        findings.append(finding)
        # These draw on the games of the first study, while the lab still remembers them.
        about_a_game = about_a_game or (overview(lab, question), showpieces(lab, question))
        step_done()
    assert about_a_game
    if any(by_topic.values()):
        findings.append(readings.summary(question, by_topic))
    if not outline.preset:
        entrants = [question.player(name) for name in quick_strategies(question.game)]
        entrants += [player for player in dict.fromkeys(question.players) if player not in entrants]
        findings.append(tournament(lab, part(question, TOURNAMENT_DEALS), entrants))
    step_done()
    findings.append(about_a_game[0])
    if outline.preset:
        findings = [replace(each, details=each.details | {"preset": outline.preset}) for each in findings]
    return Chapter(findings, about_a_game[1], outline.preset, to_come)
