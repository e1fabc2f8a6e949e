"""How a study is to be run: who plays, at which tables, and on how many deals."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from dominolab.analyses.default_players import QUICK_PLAYER, ladder_of, on_fewer_deals, scaled_to, strongest_player
from dominolab.analyses.question import MAX_GAMES, Question
from dominolab.analyses.stats.precision import PILOT_DEALS, deals_for_precision, deals_to_settle, measure_enough
from dominolab.analyses.stats.verdicts import WINS, Judged
from dominolab.analyses.training.experts import is_expert

MOST_DEALS_TO_SETTLE = 200_000

Result = TypeVar("Result")


@dataclass(frozen=True)
class StudyPlan:
    question: Question
    are_players_named: bool = True  # if they are not, other tables and weaker players are covered too
    may_grow: bool = False  # whether it may play more than the question's deals to settle a verdict
    precision: float | None = None  # as a share of the wins; it takes the place of the question's deals
    insists_on_readings: bool = False
    is_first_look: bool = False  # it stops at the deals on which it starts
    is_brief: bool = False  # for a report: it leaves out what is dear and does not bear on the verdict

    @property
    def _has_default_players(self) -> bool:
        """A stored study goes on with the players that it names, and that may be `tuned` by an earlier default."""
        names = {player.name for player in self.question.players}
        return not self.are_players_named and names in ({strongest_player(self.question.game)}, {QUICK_PLAYER})

    @property
    def weaker(self) -> tuple[str, ...]:
        """The levels of skill at which an answer is measured again."""
        ladder = ladder_of(self.question.game)
        return tuple(ladder[: ladder.index(self.question.players[0].name)]) if self._has_default_players else ()

    @property
    def tables(self) -> list[int]:
        """The numbers of players to cover."""
        question = self.question
        return question.game.seat_counts(question.rules) if self._has_default_players else [len(question.players)]

    @property
    def tries_readings(self) -> bool:
        """Under any rules but the standard ones, `expert` would have to practise each reading for a minute or so."""
        question = self.question
        is_standard = question.rules == question.game.load_rules()
        return self.insists_on_readings or is_standard or not any(map(is_expert, question.players))

    def asking(self, question: Question) -> "StudyPlan":
        return replace(self, question=question)

    def at_table(self, seats: int) -> "StudyPlan":
        if seats == len(self.question.players):
            return self
        return self.asking(self.question.all_playing(self.question.players[0], seats))

    def scaled(self, share: float) -> "StudyPlan":
        return self.asking(on_fewer_deals(self.question, share))

    def starting_at(self, share: float) -> "StudyPlan":
        """For a figure that bears a verdict. It gets all the deals that a user asks for; else no more than it needs."""
        return self.scaled(share) if self.may_grow else self

    def for_checks(self, share: float) -> "StudyPlan":
        """For figures beside the answer, which need a verdict but not the user's precision."""
        return replace(self.scaled(share), precision=None)

    def run(self, measure: Callable[[Question], Result], figures: Callable[[Result], Iterable[Judged]]) -> Result:
        """Measure on enough deals for the `figures` of the result."""
        question, precision = self.question, self.precision

        def needed(result: Result) -> int:
            judged = list(figures(result))
            if precision is None or not judged:
                return deals_to_settle(judged)
            in_wins = [figure for figure in judged if figure.scale == WINS]
            return deals_for_precision([figure.estimate for figure in in_wins], in_wins[0].deals, precision)

        if precision:
            first, most = PILOT_DEALS, MAX_GAMES
        elif self.may_grow and not self.is_first_look:
            first, most = question.deals, max(question.deals, scaled_to(question.game, MOST_DEALS_TO_SETTLE))
        else:
            first = most = question.deals
        return measure_enough(lambda deals: measure(question.sized(deals)), needed, first, most)


def with_free_opening(question: Question) -> Question:
    """The question under rules that let the first player choose its first tile."""
    return question.changed(question.game.free_opening)
