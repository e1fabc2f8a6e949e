"""dominolab log"""

from typing import Annotated

from typer import Argument

from dominolab.cli.options import AsJson, Given, with_options


@with_options("out", "force", out="The page to write. Default: log.html in FOLDER.")
def command(
    options: Given,
    folder: Annotated[
        str | None, Argument(metavar="[FOLDER]", help="Default: out, and any folder that --out made beside it.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Put every experiment of compare, sweep and tune on one page, fit to send."""
    from dominolab.api.experiments import log
    from dominolab.cli.printing import print_json, say

    written = log(folder, out=options.get("out"), force=options.get("force", False))
    if as_json:
        print_json(written)
        return
    for number, experiment in enumerate(written["experiments"], 1):
        say(f"{number}. {experiment['name']}")
        say(experiment["sentences"][0])
        say(experiment["page"] or "Its page is gone.", wrap=False)
        say()
    say(f"One file to send: {written['page']}", wrap=False)
    say(f"The same, with each command and a link to its charts: {written['page_with_commands']}", wrap=False)
