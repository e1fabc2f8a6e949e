"""Who plays when the user names nobody."""

from dataclasses import dataclass, replace

from dominolab.analyses.question import Question
from dominolab.strategies.learned.player import Learned

HEADLINE_PLAYER = "expert"  # gives the answers
QUICK_PLAYER = "tuned"  # draws the large maps, and screens candidates
LADDER = ("random", "greedy", QUICK_PLAYER, HEADLINE_PLAYER)  # weakest first
LEVELS = {
    "random": "plays any legal move",
    "greedy": "takes the most points now",
    "tuned": "also weighs what a move leaves behind",
    "expert": "learned by playing itself",
}

HEADLINE_DEALS = 16_000  # give a seat's share to ±0.8 percentage points, and a chip to ±0.1 points
QUICK_DEALS = 40_000  # in a game so fast that its usual size is larger, the quick player gets that much more
MIN_PART = 500  # deals; a small study is not cut into smaller parts


def usual_deals(question: Question) -> int:
    """The size of a study unless the user says otherwise. A network is too slow for a game's usual size."""
    is_slow = any(isinstance(player, Learned) for player in question.players)
    return min(question.deals, HEADLINE_DEALS) if is_slow else question.deals


def part(question: Question, share: float) -> Question:
    """The question on the first of its deals."""
    return question.sized(max(question.deals * share, min(question.deals, MIN_PART)))


@dataclass(frozen=True)
class Cast:
    """One question, as each kind of player is asked it. Players that the user names take every part."""

    lead: Question
    quick: Question
    weaker: tuple[str, ...]  # the levels of skill at which the answer is checked
    tables: tuple[int, ...]  # the numbers of players to cover

    @classmethod
    def of(cls, question: Question, named: bool) -> "Cast":
        names = {player.name for player in question.players}
        if named or names not in ({HEADLINE_PLAYER}, {QUICK_PLAYER}):  # a stored run may have named others
            return cls(question, question, (), (len(question.players),))
        weaker = LADDER[: LADDER.index(question.players[0].name)]
        quick = question.all_playing(question.player(QUICK_PLAYER))
        if quick.players != question.players:
            quick = quick.sized(question.deals * max(question.game.usual_deals / QUICK_DEALS, 1))
        return cls(question, quick, weaker, tuple(question.game.seat_counts(question.rules)))

    @classmethod
    def for_a_map(cls, question: Question, named: bool) -> "Cast":
        """From the quick player's question, where the lead only checks what that finds."""
        if named or {player.name for player in question.players} != {QUICK_PLAYER}:
            return cls.of(question, named=True)
        lead = question.all_playing(question.player(HEADLINE_PLAYER))
        return cls(lead.sized(usual_deals(lead)), question, (), (len(question.players),))

    @property
    def has_stand_in(self) -> bool:
        """Whether the quick player is another than the lead, so that its figures must be labelled."""
        return self.quick.players != self.lead.players

    def at_table(self, seats: int) -> "Cast":
        if seats == len(self.lead.players):
            return replace(self, tables=(seats,))
        lead, quick = (each.all_playing(each.players[0], seats) for each in (self.lead, self.quick))
        return replace(self, lead=lead, quick=quick, tables=(seats,))

    def sized(self, lead: float, quick: float) -> "Cast":
        """With these shares of the deals."""
        return replace(self, lead=part(self.lead, lead), quick=part(self.quick, quick if self.has_stand_in else lead))
