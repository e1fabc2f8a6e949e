"""dominolab sweep"""

from typing import Annotated

from typer import Option

from dominolab.cli.options import AsJson, GameName, Given, Retrain, assignments, with_options


@with_options(players="Strategies, one for each seat. Default: tuned, with expert judging the fairest variant.")
def command(
    game: GameName,
    options: Given,
    vary: Annotated[
        list[str] | None, Option(metavar="KEY=A/B/C", help="A setting and its values; 0..3 is 0/1/2/3. Once or twice.")
    ] = None,
    retrain: Retrain = False,
    as_json: AsJson = False,
) -> None:
    """Take one or two settings over lists of values."""
    from dominolab.api.questions import sweep
    from dominolab.cli.printing import print_finding

    print_finding(sweep(game, assignments("--vary", vary), retrain=retrain, **options), as_json)
