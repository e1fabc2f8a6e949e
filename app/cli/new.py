"""dominolab new"""

import shlex
from typing import Annotated

from typer import Argument

from dominolab.cli.manual import MANUAL
from dominolab.cli.options import AsJson, Given, with_options


@with_options(None)
def command(
    example: Annotated[
        str, Argument(metavar="EXAMPLE", help="block, euronimoes or mexican-train.", show_default=False)
    ],
    file: Annotated[str, Argument(metavar="FILE", help="A new file, such as mine.py.", show_default=False)],
    options: Given,
    as_json: AsJson = False,
) -> None:
    """Write a whole game in one file, for you to edit."""
    from dominolab.api.own_games import new
    from dominolab.cli.printing import print_json, say

    path = new(example, file)
    if as_json:
        print_json({"file": str(path)})
    else:
        say(f"Wrote {path}. Edit it, and then run: {shlex.join(['dominolab', 'check', str(path)])}", wrap=False)
        say(f"All that a game may use is in {MANUAL / 'game-reference.md'}", wrap=False)
