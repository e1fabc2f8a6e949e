"""dominolab tournament"""

from typing import Annotated

from typer import Option

from dominolab.cli.options import AsJson, GameName, Given, Seats, with_options


@with_options(
    players="The entrants. Default: every built-in strategy but search.",
    games="Deals for each matchup; each is played from every seat. Default: 10,000.",
)
def command(
    game: GameName,
    options: Given,
    seats: Seats = None,
    precision: Annotated[
        str | None, Option(metavar="P", help="Play enough deals for intervals of this half-width, such as 0.5%.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play strategies against each other, with the seats rotated."""
    from dominolab.api.studies import tournament
    from dominolab.cli.printing import print_finding

    print_finding(tournament(game, seats=seats, precision=precision, **options), as_json)
