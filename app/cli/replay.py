"""dominolab replay"""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from dominolab.cli.options import AsJson, GameName, with_options


@with_options("players", "seed", "rules", "settings", players="Strategies, one for each seat. Default: greedy,greedy.")
def command(
    game: GameName,
    options: Any,
    index: Annotated[str, Option(metavar="K", help="The first game to show, from 0.")] = "0",
    count: Annotated[str, Option(metavar="N", help="How many games to show.")] = "1",
    html: Annotated[Path | None, Option(metavar="FILE", help="Write a page that steps through the games.")] = None,
    as_json: AsJson = False,
    # A game depends on neither, but taking them lets a `simulate` command line be reused as it is.
    games: Annotated[str | None, Option(hidden=True)] = None,
    jobs: Annotated[str | None, Option(hidden=True)] = None,
) -> None:
    """Show games of a run, turn by turn."""
    from dominolab.analyses.storage.parts import write_atomically
    from dominolab.api import replay
    from dominolab.cli.printing import print_json, say
    from dominolab.reports.replay import replay_page, replay_text

    records = replay(game, index=index, count=count, **options)
    if html:
        write_atomically(html, replay_page(records).encode(errors="replace"))
    if as_json:
        print_json(records)
    else:
        say(f"Wrote {html}" if html else "\n\n".join(map(replay_text, records)), wrap=False)
