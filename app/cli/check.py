"""dominolab check"""

import sys
from contextlib import nullcontext, redirect_stdout
from typing import Annotated, cast

import typer

from dominolab.cli.options import BAD_INPUT, AsJson, Given, with_options


@with_options("rules", "settings")
def command(
    game: Annotated[str, typer.Argument(metavar="GAME", help="FILE.py, or FILE.py:NAME.", show_default=False)],
    options: Given,
    as_json: AsJson = False,
) -> None:
    """Look for mistakes in a game of your own, by playing it compiled and as plain Python."""
    from dominolab.api.own_games import check
    from dominolab.cli.printing import print_json, say

    with redirect_stdout(sys.stderr) if as_json else nullcontext():  # the game may print
        answer = check(game, rules=options.get("rules"), settings=options.get("settings"))
    if as_json:
        print_json(answer)
    elif answer["ok"]:
        say(str(answer["verdict"]))
        for warning in cast(list[str], answer["warnings"]):
            say()
            say(f"Note: {warning}")
    if not answer["ok"]:
        print(f"Error: {answer['verdict']}", file=sys.stderr)
        raise typer.Exit(BAD_INPUT)
