"""dominolab review"""

import shlex
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from dominolab.cli.options import Adviser, AsJson, Effort, Given, with_options

if TYPE_CHECKING:
    from dominolab.analyses.coaching.decision import Decision
    from dominolab.analyses.coaching.review import Review
    from dominolab.reports.content import Table


@with_options(
    "seed",
    "custom",
    "jobs",
    "out",
    "force",
    "retrain",
    out="The replay page: a .html file, or a folder. Default: out/review-NAME.html, or review-season.html.",
)
def command(
    records: Annotated[
        list[str],
        Argument(metavar="FILE...", help="A transcript or a game record. Several make a season.", show_default=False),
    ],
    options: Given,
    index: Annotated[
        str | None, Option(metavar="K", help="Which game, if one file has several; or all. Default: 0, the first.")
    ] = None,
    game: Annotated[str | None, Option(metavar="FILE.py", help="The game's own file, for a game in one file.")] = None,
    effort: Effort = "1",
    adviser: Adviser = None,
    as_json: AsJson = False,
) -> None:
    """Grade every decision of a game, and show the worst mistakes; or, over several games, the recurring ones."""
    from dominolab.analyses.coaching.season import Season
    from dominolab.api.coaching import review_document, review_of
    from dominolab.api.season import games_in
    from dominolab.cli.printing import print_json, say
    from dominolab.reports.coaching import review, season

    graded, page = review_of(records, index, game, effort, adviser, options)
    if as_json:
        print_json(review_document(graded, page))
        return
    if isinstance(graded, Season):
        paragraphs = [*season.sentences(graded), season.method(graded)]
        _print(graded.reviews[0], f"{len(graded.reviews)} games", paragraphs, season.tables(graded))
        if page:
            say(f"Each game with its notes: {page}", wrap=False)
        return
    paragraphs = [" ".join(review.sentences(graded)), review.method(graded)]
    _print(graded, graded.game.source, paragraphs, review.tables(graded))
    if (worst := graded.worst()) and (position := _position_flags(worst[0])):
        words = ["dominolab", "advise", game or graded.game.configured.game.name, "--record", records[0]]
        words += [*_flags(index, adviser, options), *position]
        say(f"The position before turn {worst[0].turn + 1}: {shlex.join(words)}", wrap=False)
    if page:
        say(f"The game with these notes, and a chart of the winning chances: {page}", wrap=False)
    if index is None and (games := games_in(records[0])) > 1:
        say(f"This was the first of {games:,} games in the file. --index all reviews them as a season.")


def _print(first: "Review", subject: str, paragraphs: list[str], tables: "list[Table]") -> None:
    from dominolab.cli.printing import print_declared, say

    game = first.game.configured.game
    say(f"{game.title}: review of {subject} (seed {first.advice_options.seed}; brackets are 95% intervals)")
    for paragraph in filter(None, (game.caveat, *paragraphs)):
        say()
        say(paragraph)
    for table in tables:
        if table.rows:
            print_declared(table)
    say()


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
