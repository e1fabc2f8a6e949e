"""dominolab tournament"""

from dominolab.cli.options import AsJson, GameName, Given, Precision, Seats, with_options


@with_options(
    players="The entrants. Default: every built-in strategy but search.",
    games="Deals for each matchup; each is played from every seat. Default: 10,000.",
)
def command(
    game: GameName,
    options: Given,
    seats: Seats = None,
    precision: Precision = None,
    as_json: AsJson = False,
) -> None:
    """Play strategies against each other, with the seats rotated."""
    from dominolab.api.studies import tournament
    from dominolab.cli.printing import print_finding

    print_finding(tournament(game, seats=seats, precision=precision, **options), as_json)
