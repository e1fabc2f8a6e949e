"""Plain words for players, seats and lists."""

from collections.abc import Iterable, Sequence

from dominolab.analyses.question import Question
from dominolab.analyses.stats.units import SHARE, nearest, rounded
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.game import Game
from dominolab.sim.core.spelling import ORDINALS
from dominolab.sim.running.setup import Setup

NUMBERS = ("no", "one", "two", "three", "four", "five", "six")
LEVELS = {
    "random": "plays any legal move",
    "greedy": "takes the most points now, as a casual player might",
    "tuned": "also weighs what a move leaves behind",
    "expert": "learned by playing itself",
}


def listing(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def small(text: str) -> str:
    return text[:1].lower() + text[1:]


def in_words(name: str) -> str:
    """The name of a setting or a function, without its underscores."""
    return name.replace("_", " ")


def counted(number: int | str, noun: str) -> str:
    return f"{number} {noun}{'' if str(number).lstrip('+−') == '1' else 's'}"


def points(value: float) -> str:
    return counted(rounded(value), "point")


def rough_wins_in_100(change: float) -> str:
    """The size of a change in win share, without its sign, in whole wins unless it is under one."""
    return f"{counted(rounded(nearest(100 * abs(change), 0 if abs(change) > 0.0095 else 1)), 'win')} in 100"


def game_noun(subject: Question | ConfiguredGame) -> str:
    is_match = subject.is_match if isinstance(subject, Question) else subject.rules.is_match()
    return "match" if is_match else "game"


def games_noun(subject: Question | ConfiguredGame) -> str:
    return "matches" if game_noun(subject) == "match" else "games"


def aim_of(game: Game) -> str:
    return f"the {'highest' if game.direction > 0 else 'lowest'} score wins"


def lower_is_better(question: Question) -> str:
    """What to put after the heading of a score, where the lowest score wins."""
    return " (lower is better)" if question.game.direction < 0 else ""


def has_partners(setup: Setup) -> bool:
    return setup.sides < setup.seats


def side_noun(setup: Setup) -> str:
    return "side" if has_partners(setup) else "player"


def side_name(setup: Setup, seat: int) -> str:
    """Such as "second player"; or, where partners win together, "second side"."""
    return f"{ORDINALS[seat % setup.sides]} {side_noun(setup)}"


def who(question: Question) -> str:
    setup = question.setup()
    if len(set(setup.names)) == 1:
        players = f"{NUMBERS[setup.seats]} {setup.names[0]} {'player' if setup.seats == 1 else 'players'}"
        sides = "on one side" if setup.sides == 1 else f"in {NUMBERS[setup.sides]} sides"
        return f"{players} {sides}" if has_partners(setup) else players
    return " against ".join(sides_of(setup)) if has_partners(setup) else listing(setup.names)


def number_of_players(sizes: Iterable[int]) -> str:
    """Such as "two and three players"."""
    numbers = [NUMBERS[size] for size in sizes]
    return f"{listing(numbers)} {'player' if numbers == ['one'] else 'players'}"


def with_sizes(sizes: Iterable[int]) -> str:
    return f"with {number_of_players(sizes)}"


def strategies_of(question: Question) -> str:
    return listing(dict.fromkeys(question.setup().names))


def sides_of(setup: Setup) -> list[str]:
    """The strategies on each side."""
    return [" with ".join(dict.fromkeys(setup.names[side :: setup.sides])) for side in range(setup.sides)]


def on_teams(shares: Sequence[float], sides: int) -> str:
    """For a table of every seat's share of the wins."""
    seats = range(len(shares))
    teams = listing(
        f"seats {listing(map(str, seats[side::sides]))} win {rounded(sum(shares[side::sides]), SHARE, more_digits=1)}"
        for side in range(sides)
    )
    part = "half" if len(shares) == 2 * sides else "an equal part"
    return f"As teams, {teams}. Above, each partner has {part} of its team's wins, and the whole of its score."
