"""dominolab simulate"""

import math

from dominolab.cli.options import AsJson, GameName, Given, Precision, with_options

DIGITS = 4  # significant ones, since a plain run is often very long


@with_options(
    players="Strategies, one for each seat in turn order. Default: greedy,greedy.",
    games="Games to play, such as 50000, 1e6 or 2M. Default: 100,000.",
    out="A folder in which to keep every game's result. The same command resumes, and a larger --games extends.",
)
def command(game: GameName, options: Given, precision: Precision = None, as_json: AsJson = False) -> None:
    """Play many games, and give each seat's win share and score."""
    from dominolab.analyses.question import about
    from dominolab.analyses.stats.units import SHARE, show, usage_unit
    from dominolab.api.games import summarise
    from dominolab.cli.printing import print_json, print_table, say
    from dominolab.reports.words.basics import on_teams
    from dominolab.sim.inputs.settings import show_settings

    question, summary = summarise(game, precision=precision, **options)
    found, setup = question.game, question.setup()
    if as_json:
        print_json({**about(question), **summary})
        return
    played = f"played in {summary['seconds']:.2f} s" if summary["seconds"] else "read from the stored run"
    say(f"{found.title}: {question.deals:,} games, seed {question.seed}, {played}. Brackets are 95% intervals.")
    for line in filter(None, (found.caveat, f"Rules: {show_settings(setup.resolved.as_json())}")):
        say(line)
    seats = [
        [str(number), name, show(seat["win_share"], SHARE, DIGITS), show(seat["score"], significant=DIGITS)]
        for number, (name, seat) in enumerate(zip(setup.names, summary["seats"], strict=True))
    ]
    print_table(["Seat", "Strategy", "Win share", f"Score ({'high' if found.direction > 0 else 'low'} wins)"], seats)
    if setup.sides < setup.seats:
        say()
        say(on_teams([seat["win_share"].mean for seat in summary["seats"]], setup.sides))
    figures = [["Turns", show(summary["metrics"]["turns"])]]
    if setup.sides > 1:
        figures.append(["Tied scores", show(summary["metrics"]["ties"], SHARE, DIGITS)])
    for usage in setup.usages:
        if not math.isnan((used := summary["usage"][usage.key]).mean):  # else there was never a chance of it
            figures.append([usage.label, show(used, usage_unit(usage), DIGITS)])
    print_table(["Metric", "Mean"], figures)
    if "out" in options:
        say(f"\nThe games are kept in {options['out']}", wrap=False)
