"""dominolab replay"""

from collections.abc import Iterable
from typing import Annotated

from typer import Option

from dominolab.cli.options import AsJson, GameName, Given, with_options

MAX_TURNS_ON_A_PAGE = 300_000


@with_options(
    "players",
    "seed",
    "rules",
    "settings",
    "custom",
    "force",
    players="Strategies, one for each seat. Default: greedy,greedy.",
)
def command(
    game: GameName,
    options: Given,
    index: Annotated[str, Option(metavar="K", help="The first game to show, from 0.")] = "0",
    count: Annotated[str, Option(metavar="N", help="How many games to show.")] = "1",
    html: Annotated[str | None, Option(metavar="FILE", help="Write a page that steps through the games.")] = None,
    as_json: AsJson = False,
    # A game depends on neither, but taking them lets a `simulate` command line be reused as it is.
    games: Annotated[str | None, Option(hidden=True)] = None,
    jobs: Annotated[str | None, Option(hidden=True)] = None,
) -> None:
    """Show games of a run, turn by turn."""
    from dominolab.analyses.runs import each_record, gathered
    from dominolab.api.games import games_to_replay
    from dominolab.api.options import guard_for
    from dominolab.cli.printing import json_text
    from dominolab.reports.replay import replay_page, replay_text
    from dominolab.reports.seals import PAGE
    from dominolab.sim.inputs.paths import user_path

    question, indices = games_to_replay(game, index, count, options)
    records: Iterable[dict[str, object]] = each_record(question, indices)
    if html is not None:
        path, guard = user_path(html), guard_for(options)
        guard.check(path, PAGE.is_ours)
        records = gathered(records, len(indices), MAX_TURNS_ON_A_PAGE, "a page")
        PAGE.write(guard, path, replay_page(records))
    if as_json:
        _print_as_they_come(map(json_text, records), "[", ", ", "]")
    elif html is None:
        _print_as_they_come(map(replay_text, records), "", "\n\n", "")
    else:
        print(f"Wrote {path}")


def _print_as_they_come(texts: Iterable[str], opening: str, between: str, closing: str) -> None:
    for number, text in enumerate(texts):
        print(between if number else opening, text, sep="", end="")
    print(closing)
