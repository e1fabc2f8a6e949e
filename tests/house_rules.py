"""Custom rules of the kinds that the examples lack for each game. The reference engines have plain versions."""

from dominolab import rule


@rule("euronimoes", "points")
def double_trouble(move, view, points=2):
    return points * move.taken.is_double - 2 * points * move.tile.is_double


@rule("euronimoes", "points")
def run_bonus(move, view, length=5, points=2):
    made = sum(run.length >= length for run in move.runs)
    had = sum(run.length >= length for run in move.runs_before)
    return -points * (made - had)


@rule("euronimoes", "allow")
def no_bargains(move, view):
    return not move.is_buy or move.price > 0


@rule("all-fives", "points")
def paid_to_wait(move, view, points=1):
    return 0 if move.is_play else points


@rule("all-fives", "allow")
def doubles_first(move, view):
    return move.tile.is_double


@rule("all-fives", "final")
def caught_with_doubles(view, points=5):
    return -points * sum(tile.is_double for tile in view.hand)


@rule("all-fives", "final")
def from_the_next_hand(view):
    return view.next.pips_shown - view.closing_points if view.closing_points else 0


@rule("trominii", "allow")
def edge_to_edge(move, view):
    return move.is_pass or move.edges > 0


@rule("trominii", "final")
def left_in_rack(view):
    return -view.hand_pips
