"""dominolab play"""

import json
from typing import Annotated

from typer import Argument, Option

from dominolab.cli.options import Given, with_options


@with_options(
    "players",
    "seed",
    "rules",
    "settings",
    "custom",
    "jobs",
    "out",
    "retrain",
    players="Start a game at once: a strategy for each seat, or me for a person, as in me,expert.",
    seed="The seed that deals the tiles. Default: a new one for each game.",
    out="The folder of saved games. Default: out/play.",
)
def command(
    options: Given,
    game: Annotated[str | None, Argument(metavar="[GAME]", help="The game that the form starts with.")] = None,
    port: Annotated[str | None, Option(metavar="N", help="0 picks a free one. Default: 8606, or the next.")] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    as_json: Annotated[bool, Option("--json", help='Print one line, {"url": ...}, once it is ready.')] = False,
) -> None:
    """Play in the browser, with hints, a tutor and reviews."""
    from dominolab.web.server import Server, open_in_a_browser

    server = Server(game, port, options)
    options["terminal"].if_stopped = f"The games are saved in {server.folder}."
    print(
        json.dumps({"url": server.url}) if as_json else f"Playing at {server.url} (Ctrl-C stops the server)", flush=True
    )
    if not no_browser:
        open_in_a_browser(server.url)
    server.wait()
