"""dominolab tune"""

from typing import Annotated

from typer import Option

from dominolab.cli.options import AsJson, ExperimentName, GameName, Given, Metrics, TableSizes, with_options


@with_options(
    players="Strategies, one for each seat. Default: tuned screens the variants, and expert judges the finalists.",
    games="Deals for each finalist; earlier rounds use fewer. Default: 16,000.",
)
def command(
    game: GameName,
    options: Given,
    goals: Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="A TOML file of the settings to search and the goals. Default: an example for the game.",
        ),
    ] = None,
    seats: TableSizes = None,
    metrics: Metrics = None,
    name: ExperimentName = None,
    as_json: AsJson = False,
) -> None:
    """Search settings for the rules that meet your goals."""
    from dominolab.api.questions import tune
    from dominolab.cli.printing import print_finding, say
    from dominolab.reports.places import BEST_RULES_NAME, beside

    finding = tune(game, goals, seats=seats, metrics=metrics, name=name, **options)
    print_finding(finding, as_json)
    if finding.page and not as_json:
        say(f"The best rules, for --rules: {beside(finding.page) / BEST_RULES_NAME}", wrap=False)
