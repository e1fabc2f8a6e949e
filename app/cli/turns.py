"""dominolab turns"""

from dominolab.cli.options import GameName, Given, with_options

ROWS_PRINTED = 12


@with_options(
    players="Strategies, one for each seat in turn order. Default: greedy,greedy.",
    games="Games to play, such as 50000 or 1e5. Default: 10,000.",
    out="The file for the table: NAME.csv or NAME.parquet. Without it, only the first rows are printed.",
)
def command(game: GameName, options: Given) -> None:
    """Make a table with a row for each turn of the games that simulate plays."""
    from dominolab.api.games import turns

    table = turns(game, **options)
    size = f"{len(table):,} turns of {table.attrs['games']:,} games"
    if "out" in options:
        print(f"Wrote {size} to {options['out']}")
    else:
        first = table.head(ROWS_PRINTED).astype(object)
        print(first.where(first.notna(), "").to_string(index=False))
        print(f"\nThese are the first of {size}. To keep them all, give --out turns.csv or --out turns.parquet.")
