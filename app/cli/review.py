"""dominolab review"""

import shlex
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from dominolab.cli.options import Adviser, AsJson, Effort, Given, Index, with_options

if TYPE_CHECKING:
    from dominolab.analyses.coaching.decision import Decision


@with_options(
    "seed",
    "custom",
    "jobs",
    "out",
    "force",
    "retrain",
    out="The replay page: a .html file, or a folder. Default: out/review-NAME.html, after the file.",
)
def command(
    record: Annotated[str, Argument(metavar="FILE", help="A transcript or a game record.", show_default=False)],
    options: Given,
    index: Index = None,
    effort: Effort = "1",
    adviser: Adviser = None,
    as_json: AsJson = False,
) -> None:
    """Grade every decision of a game, and show the worst mistakes."""
    from dominolab.api.coaching import review_document, review_of
    from dominolab.cli.printing import print_declared, print_json, say
    from dominolab.reports.coaching import review as report

    review, page = review_of(record, index, effort, adviser, options)
    if as_json:
        print_json(review_document(review, page))
        return
    game = review.game.configured.game
    say(f"{game.title}: review of {review.game.source} (seed {review.advice_options.seed}; brackets are 95% intervals)")
    for paragraph in filter(None, (game.caveat, " ".join(report.sentences(review)), report.method(review))):
        say()
        say(paragraph)
    for table in report.tables(review):
        if table.rows:
            print_declared(table)
    say()
    if (worst := review.worst()) and (position := _position_flags(worst[0])):
        words = ["dominolab", "advise", game.name, "--record", record, *_flags(index, adviser, options), *position]
        say(f"The position before turn {worst[0].turn + 1}: {shlex.join(words)}", wrap=False)
    if page:
        say(f"The game with these notes, and a chart of the winning chances: {page}", wrap=False)


def _flags(index: str | None, adviser: str | None, options: Given) -> list[str]:
    """Those with which `advise` reads the same game, and hears the same adviser."""
    custom = options.get("custom")
    given = [("--index", index), ("--adviser", adviser)]
    given += [("--with", rule) for rule in custom] if isinstance(custom, list) else []
    flags = [str(word) for flag, value in given if value for word in (flag, value)]
    if options.get("retrain") is False:
        flags.append("--no-retrain")
    return flags


def _position_flags(decision: "Decision") -> list[str]:
    """Those with which `advise` comes to the position of `decision`. Empty for one that it cannot be asked about."""
    earlier = [step for step in decision.position.history if step.turn == decision.turn]
    if not earlier:
        return ["--turn", str(decision.turn)]
    return ["--turn", str(decision.turn), "--after-take"] if "take" in earlier[-1].words else []
