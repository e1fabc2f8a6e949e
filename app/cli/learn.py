"""dominolab learn"""

from typing import Annotated

from typer import Option

from dominolab.cli.options import AsJson, GameName, Given, Seats, with_options


@with_options(
    players="Another way to give the number of seats; the names do not matter.",
    games="Games of practice. The default takes a minute or two on two cores.",
    out="The .npz file to write. Default: out/network-GAME.npz.",
)
def command(
    game: GameName,
    options: Given,
    seats: Seats = None,
    from_scratch: Annotated[
        bool, Option("--from-scratch", help="Start from nothing, not from the shipped network.")
    ] = False,
    start: Annotated[str | None, Option("--start", metavar="FILE", help="Start from this network instead.")] = None,
    as_json: AsJson = False,
) -> None:
    """Teach expert some rules by self-play, and save its network."""
    from dominolab.analyses.training.network import rival_of
    from dominolab.api.training import learn
    from dominolab.cli.printing import print_finding, say
    from dominolab.register import find_game

    found = find_game(game)
    out = options.setdefault("out", f"out/network-{found.name}.npz")
    finding = learn(game, seats=seats, from_scratch=from_scratch, start=start, **options)
    print_finding(finding, as_json)
    if finding.details.get("saved") and not as_json:
        say(f"\nSaved. Play it with: --players {out},{rival_of(found)}", wrap=False)
