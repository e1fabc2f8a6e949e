"""The rules of All Fives in short, and the working of a closing bonus."""

from collections.abc import Sequence

from dominolab.reports.words.basics import counted, listing
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.games.all_fives.rules import AllFivesRules
from dominolab.sim.played.game import Moment

_OPENINGS = {
    "highest_double": "The highest double opens.",
    "any_tile": "The first player leads any tile.",
    "first_double": "The highest double opens the first hand, and any tile may lead a later one.",
}
_DRAWING = {
    "optional": "Instead of playing you may draw one tile, which ends your turn. With no tile to draw, you must play "
    "if you can, and otherwise pass.",
    "until_playable": "If you cannot play, draw until you can. With no tile to draw, pass.",
    "free": "You may draw as many tiles as you like before you play. With no tile to draw or to play, pass.",
    "none": "Nobody draws. If you cannot play, pass.",
}
_ROUNDING = {
    "nearest": "rounded to the nearest",
    "up": "rounded up to a multiple of",
    "down": "rounded down to a multiple of",
}


def summary(configured: ConfiguredGame) -> list[str]:
    rules = configured.rules
    assert isinstance(rules, AllFivesRules)
    spinner = " The first double is the spinner: once it has a tile on both sides, its other two sides open as well."
    paragraphs = [
        f"Play a tile so that one of its halves matches an open end of the line. {_OPENINGS[rules.opening]}"
        + (spinner if rules.spinner else ""),
        _DRAWING[rules.drawing]
        + (f" The last {counted(rules.reserve, 'tile')} cannot be drawn." if rules.reserve else ""),
    ]
    if rules.multiple:
        paragraphs.append(
            f"After each play, add up the ends. A double at an end counts both halves. If the sum is a multiple of "
            f"{rules.multiple}, you score it."
        )
    less_own = ", less their own side's" if rules.closing == "difference" else ""
    paragraphs.append(
        f"Whoever plays their last tile scores the pips that the opponents still hold{less_own}{_rounded(rules)}. "
        f"If nobody can move, the {'team' if rules.teams else 'player'} with the fewest pips scores in the same way."
    )
    teams = "The first and third players share a score, against the second and fourth. " if rules.teams else ""
    aim = f"Hands are dealt until someone reaches {rules.target}." if rules.target else "The highest score wins."
    return [*paragraphs, teams + aim]


def _rounded(rules: AllFivesRules) -> str:
    return f", {_ROUNDING[rules.rounding_way]} {rules.rounding}" if rules.rounding > 1 else ""


def closing_working(last: Moment, who: Sequence[str]) -> str:
    """Empty unless every hand is face up, and was counted."""
    configured = last.position.configured
    rules = configured.rules
    assert isinstance(rules, AllFivesRules)
    step = last.position.history[-1]
    bonuses = {
        each.seat: each.points for each in step.scored if each.part == "closing" and each.seat < configured.sides
    }
    was_won_in_play = (
        0 < rules.target <= last.position.scores()[step.seat] - bonuses.get(step.seat % configured.sides, 0)
    )
    if len(last.known_seats) < configured.seats or (was_won_in_play and not bonuses):
        return ""
    pips = [sum(int(face) for tile in hand for face in tile or ()) for hand in last.off_board().hands]
    left = f"Pips left: {listing(f'{name} {count}' for name, count in zip(who, pips, strict=True))}."
    if not bonuses:
        return f"{left} That gives no bonus."
    side, bonus = next(iter(bonuses.items()))
    counted_pips = [count for seat, count in enumerate(pips) if seat % configured.sides not in bonuses]
    working = " + ".join(map(str, counted_pips)) or "0"
    if rules.closing == "difference":
        working += f" − {sum(pips[side :: configured.sides])}"
    shared = f", shared by {len(bonuses)}" if len(bonuses) > 1 else ""
    how = f"{working}{shared}{_rounded(rules)}"
    return left if how == str(bonus) else f"{left} The bonus is {how}: {bonus}."
