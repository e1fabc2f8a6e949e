"""The players, and the number of deals, that an analysis uses when the user names none."""

from dominolab.analyses.question import Question
from dominolab.sim.core.game import Game
from dominolab.strategies.learned.player import Learned
from dominolab.strategies.names import built_in

HEADLINE_PLAYER = "expert"  # the strongest, so a study's main figures come from its games
QUICK_PLAYER = "tuned"  # weaker but faster, for work that needs many games, such as screening candidates
CASUAL_PLAYER = "greedy"  # stands for a person who is new to the game
BEGINNER = "random"
LADDER = (BEGINNER, CASUAL_PLAYER, QUICK_PLAYER, HEADLINE_PLAYER)  # weakest first

HEADLINE_DEALS = 16_000  # enough for a seat's win share to ±0.8 percentage points, and a chip's value to ±0.1 points
MIN_PART = 500  # `on_fewer_deals` never cuts a question to fewer deals than this


def ladder_of(game: Game) -> list[str]:
    """The levels of skill that `game` has, weakest first."""
    available = built_in(game)
    return [name for name in LADDER if name in available]


def strongest_player(game: Game) -> str:
    return ladder_of(game)[-1]


def scaled_to(game: Game, deals: int) -> int:
    """`deals` is a default size that suits the built-in games. A slower game, with fewer usual deals, gets less."""
    return min(deals, deals * game.usual_deals // HEADLINE_DEALS)


def usual_deals(question: Question) -> int:
    """A study's default number of deals: the question's, but capped if a neural network plays, since that is slow."""
    is_slow = any(isinstance(player, Learned) for player in question.players)
    return min(question.deals, HEADLINE_DEALS) if is_slow else question.deals


def on_fewer_deals(question: Question, share: float) -> Question:
    """The same question on only the first `share` of its deals, for a secondary measurement."""
    return question.sized(max(question.deals * share, min(question.deals, MIN_PART)))
