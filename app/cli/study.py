"""dominolab study"""

from typing import Annotated

from typer import Argument

from dominolab.cli.options import AsJson, GameName, Given, Precision, with_options


@with_options(
    players="Strategies, one for each seat. Default: expert, checked at each weaker level of skill.",
    games="Deals to play, such as 50000, 1e6 or 2M. Default: as many as the verdict needs.",
)
def command(
    name: Annotated[
        str,
        Argument(
            metavar="STUDY",
            help="first-player, blank-opening, chip-value, handicap, tile-value, luck, restricted-play, habits "
            "or readings.",
        ),
    ],
    game: GameName,
    options: Given,
    precision: Precision = None,
    as_json: AsJson = False,
) -> None:
    """Answer one question, such as what a chip is worth."""
    from dominolab.api.studies import study
    from dominolab.cli.printing import print_finding

    print_finding(study(name, game, precision=precision, **options), as_json)
