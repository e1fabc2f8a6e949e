"""dominolab advise"""

from typing import Annotated

from typer import Option

from dominolab.cli.options import Adviser, AsJson, Effort, GameName, Given, Index, Seats, with_options

MOVES_PRINTED = 8


@with_options(
    "seed", "rules", "settings", "custom", "jobs", "retrain", rules="With --hand: a preset or a TOML file of settings."
)
def command(
    game: GameName,
    options: Given,
    record: Annotated[str | None, Option(metavar="FILE", help="A transcript or a game record, with its rules.")] = None,
    turn: Annotated[
        str | None, Option(metavar="N", help="The position after N turns. Default: the end of the file.")
    ] = None,
    after_take: Annotated[bool, Option("--after-take", help="In Euronimoes: ask about that turn's placement.")] = False,
    index: Index = None,
    hand: Annotated[
        str | None, Option(metavar="TILES", help="In place of a file: the first player's opening hand, as 6-4,5-5,0-3.")
    ] = None,
    market: Annotated[
        str | None, Option(metavar="TILES", help="With --hand, in Euronimoes: the Market, from its first slot.")
    ] = None,
    seats: Seats = None,
    effort: Effort = "1",
    adviser: Adviser = None,
    as_json: AsJson = False,
) -> None:
    """Rank the moves of a position, by what the player to move could know."""
    from dominolab.api.coaching import Asked, advice_on
    from dominolab.cli.printing import print_declared, print_json, say
    from dominolab.reports.coaching import advice as report
    from dominolab.reports.replay_text import position_text

    asked = Asked(record, index, turn, after_take, hand, market, seats)
    played, advice = advice_on(game, asked, effort, adviser, options)
    if as_json:
        print_json(report.document(advice))
        return
    say(f"{position_text(advice.as_seen, played.names)}\n", wrap=False)
    for sentence in filter(None, (played.configured.game.caveat, *report.sentences(advice))):
        say(sentence)
    print_declared(report.table(advice), MOVES_PRINTED)
