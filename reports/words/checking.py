"""What `check` says of a game in one file."""

from dominolab.reports.words.basics import counted, listing
from dominolab.sim.one_file.checking import CheckResult


def verdict(check: CheckResult) -> str:
    if check.problem:
        return check.problem
    tables = listing([str(seats) for seats in check.tables], "or")
    players = "player" if check.tables == [1] else "players"
    return (
        f"{check.game.title} passes. In {check.games:,} random games with {tables} {players}, every number stayed in "
        "its range, no move depended on a hidden tile, and every game ended. "
        f"Played again as plain Python, {counted(check.games_both_ways, 'game')} went exactly the same."
    )


def warnings(check: CheckResult) -> list[str]:
    """What is allowed, but is more often a slip than a choice."""
    if check.problem:
        return []
    found = [f"The move `{name}` was never made." for name, times in check.moves_by_kind.items() if not times]
    for players, seats in check.idle_seats.items():
        if seats:
            idle = listing([f"seat {seat}" for seat in sorted(seats)])
            found.append(f"With {players} players, {idle} never had a turn.")
    if not check.choices:
        found.append("No player ever had a choice of moves.")
    if check.draws == check.games:
        found.append("Every game was a draw. The best score wins, so give the winner points: self.scores[seat] += 1.")
    found += [f"With {setting}: {problem}" for setting, problem in check.failing_settings.items()]
    return found
