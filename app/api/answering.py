"""What studies and tournaments share: a lab, stored games and a page."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from dominolab.analyses.lab import Lab
from dominolab.analyses.question import Question
from dominolab.api.options import Options, guard_for, lab_for
from dominolab.api.pages import PageRequest, reserved_page
from dominolab.reports.chapter import Chapter
from dominolab.reports.finding import Finding
from dominolab.reports.words.practice import labelled, with_strength


def answer(
    question: Question,
    options: Options,
    request: Mapping[str, object],
    work: Callable[[Lab], Finding],
    call: str,
    inputs: object = None,
) -> Finding:
    """`request` tells this question from others in a manifest, and `inputs` are its own arguments that name files."""
    name, game = request.get("study", request["command"]), question.game.name
    wanted = PageRequest(f"{name}-{game}", [f"{game}-{name}"], guard_for(options, inputs), call)
    with reserved_page(wanted, options) as page, lab_for(options, {**request, **question.identity()}) as lab:
        finding = work(lab)
        finding = with_strength(labelled(finding, lab.has_skipped_practice), lab.ladders)
        return replace(finding, page=page.publish([Chapter([finding], [])], lab.games))
