"""dominolab sweep"""

from typing import Annotated

from typer import Option

from dominolab.cli.options import (
    AsJson,
    ExperimentName,
    GameName,
    Given,
    Metrics,
    TableSizes,
    assignments,
    with_options,
)


@with_options(players="Strategies, one for each seat. Default: expert; tuned screens more than 8 variants.")
def command(
    game: GameName,
    options: Given,
    vary: Annotated[
        list[str] | None, Option(metavar="KEY=A/B/C", help="A setting and its values; 0..3 is 0/1/2/3. Once or twice.")
    ] = None,
    seats: TableSizes = None,
    metrics: Metrics = None,
    name: ExperimentName = None,
    as_json: AsJson = False,
) -> None:
    """Take one or two settings over lists of values, and say which to choose."""
    from dominolab.api.questions import sweep
    from dominolab.cli.printing import print_finding

    print_finding(sweep(game, assignments("--vary", vary), seats=seats, metrics=metrics, name=name, **options), as_json)
