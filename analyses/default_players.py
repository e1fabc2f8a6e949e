"""Who plays when the user names nobody."""

from dominolab.analyses.question import Question
from dominolab.sim.core.game import Game
from dominolab.strategies.learned.player import Learned
from dominolab.strategies.names import built_in

HEADLINE_PLAYER = "expert"  # gives the answers
QUICK_PLAYER = "tuned"  # screens candidates
CASUAL_PLAYER = "greedy"  # stands for a person who is new to the game
BEGINNER = "random"
LADDER = (BEGINNER, CASUAL_PLAYER, QUICK_PLAYER, HEADLINE_PLAYER)  # weakest first

HEADLINE_DEALS = 16_000  # give a seat's share to ±0.8 percentage points, and a chip to ±0.1 points
MIN_PART = 500  # deals; a small study is not cut into smaller parts


def ladder_of(game: Game) -> list[str]:
    """The levels of skill that `game` has, weakest first."""
    available = built_in(game)
    return [name for name in LADDER if name in available]


def strongest_player(game: Game) -> str:
    return ladder_of(game)[-1]


def usual_deals(question: Question) -> int:
    """The size of a study unless the user says otherwise. A network is too slow for a game's usual size."""
    is_slow = any(isinstance(player, Learned) for player in question.players)
    return min(question.deals, HEADLINE_DEALS) if is_slow else question.deals


def part(question: Question, share: float) -> Question:
    """The question on the first of its deals."""
    return question.sized(max(question.deals * share, min(question.deals, MIN_PART)))
