"""The studies by name."""

from collections.abc import Callable
from dataclasses import replace

from dominolab.analyses.findings import Finding
from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.analyses.studies import blank_opening, chip_value, first_player, luck, restricted_play, tile_value
from dominolab.analyses.studies.skill import Headline, with_skill_levels
from dominolab.analyses.training.misfit import misfit_note, relies_on_a_misfit
from dominolab.sim.core.game import Game
from dominolab.sim.errors import unknown
from dominolab.sim.inputs.textfiles import plain_name

STUDIES: dict[str, Callable[[Lab, Question, bool], tuple[Finding, Headline]]] = {
    "first-player": first_player.study,
    "blank-opening": blank_opening.study,
    "chip-value": chip_value.study,
    "tile-value": tile_value.study,
    "luck": luck.study,
    "restricted-play": restricted_play.study,
}


def study_name(name: str) -> str:
    key = plain_name(name).replace("_", "-")
    if key not in STUDIES:
        raise unknown("study", name, STUDIES)
    return key


def studies_of(game: Game) -> list[str]:
    return [name for name in STUDIES if name != "chip-value" or game.chips]


def run_study(lab: Lab, name: str, question: Question, broad: bool) -> Finding:
    """A broad study also covers every level of skill, and where it makes sense every number of players."""
    if broad and name == "luck":  # skill shows only between unlike players
        question = question.seated([question.players[0]] + [question.player("greedy")] * (len(question.players) - 1))
    lab.label = f"{question.game.title}: {name}"
    finding, headline = STUDIES[name](lab, question, broad)
    finding = replace(finding, sentences=finding.sentences + misfit_note(relies_on_a_misfit(lab, finding.question)))
    return with_skill_levels(lab, finding, headline) if broad else finding
