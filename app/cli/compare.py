"""dominolab compare"""

from typing import Annotated

from typer import Option

from dominolab.cli.options import AsJson, ExperimentName, GameName, Given, Metrics, Precision, TableSizes, with_options


@with_options(
    rules="The variant: a preset or a TOML file. Default: the base rules.",
    settings="One setting of the variant. Repeatable; lists take commas.",
    custom="A custom rule of the variant: a function in a Python file, marked with @rule. Repeatable.",
)
def command(
    game: GameName,
    options: Given,
    base: Annotated[
        str, Option(metavar="PRESET|FILE", help="The rules, or the FILE.py, to compare with.")
    ] = "standard",
    precision: Precision = None,
    seats: TableSizes = None,
    metrics: Metrics = None,
    name: ExperimentName = None,
    as_json: AsJson = False,
) -> None:
    """Show what a change of rules does, on the same deals."""
    from dominolab.api.questions import compare
    from dominolab.cli.printing import print_finding

    print_finding(
        compare(game, base=base, precision=precision, seats=seats, metrics=metrics, name=name, **options), as_json
    )
