"""dominolab train"""

from typing import Annotated

from typer import Option

from dominolab.cli.options import AsJson, GameName, Given, Seats, with_options


@with_options(
    players="Another way to give the number of seats; the names do not matter.",
    games="Games to spend on the fit. The default takes about a minute.",
    out="The TOML file to write. Default: out/weights-GAME.toml.",
)
def command(
    game: GameName,
    options: Given,
    seats: Seats = None,
    from_scratch: Annotated[
        bool, Option("--from-scratch", help="Start from nothing, not from the shipped weights.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Fit the weights of tuned to some rules, and save them."""
    from dominolab.api.training import train
    from dominolab.cli.printing import print_finding, say

    out = options.setdefault("out", f"out/weights-{game}.toml")
    finding = train(game, seats=seats, from_scratch=from_scratch, **options)
    print_finding(finding, as_json)
    if finding.details.get("saved") and not as_json:
        say(f"\nSaved. Play them with: --players {out},greedy", wrap=False)
