"""dominolab compare euronimoes --with examples/custom/euronimoes.py:long_runs --set long_runs.length=4"""

from dominolab import EuronimoesMove, EuronimoesView, rule


@rule("euronimoes", "final")
def long_runs(view: EuronimoesView, length=5, points=2):
    """Points off for each long run, bombs included."""
    return -points * sum(run.length >= length for run in view.runs)


@rule("euronimoes", "final")
def high_runs(view: EuronimoesView):
    """A run that is no bomb scores its highest number in place of its lowest."""
    return sum(run.high - run.low for run in view.runs if not run.is_bomb)


@rule("euronimoes", "allow")
def across_only(move: EuronimoesMove, view: EuronimoesView):
    """No tile lies down a column, on any level."""
    return not move.is_vertical
