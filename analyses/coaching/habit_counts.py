"""Following games move by move, to count a player's habits in each stage of a hand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from dominolab.analyses.coaching.games.coaching import CountedMove, Habit
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import MIN_DEALS, Mean, Tally, total
from dominolab.sim.position import Position
from dominolab.sim.running.background import interruptibly
from dominolab.sim.running.engine import Engine
from dominolab.sim.running.python_engine import engine_for

STAGES = ("early", "middle", "late")  # thirds of a hand's moves
MOST_GAMES = 1000  # Python follows about 20,000 moves a second
HANDS_IN_A_MATCH = 8  # roughly
POWERS = (0, 1, 2)  # whose sums give a count, a mean and a variance


class HabitFigure(NamedTuple):
    mean: Mean
    variance: float  # from one move to another
    moves: int


class HabitCounts:
    def __init__(self, question: Question, habits: Sequence[Habit]) -> None:
        setup = question.setup()
        self.games = min(question.deals, MOST_GAMES // (HANDS_IN_A_MATCH if setup.resolved.is_match() else 1))
        engine = interruptibly(lambda: engine_for(setup, question.seed))
        by_game = [_count(engine, index, habits) for index in range(self.games)]
        self._tally = Tally(self.games)
        keys = {key for counts in by_game for key in counts}
        self._tally.add(0, {key: np.array([counts[key] for counts in by_game]) for key in keys})

    def figure(self, habit: Habit, stages: Sequence[str] = STAGES) -> HabitFigure | None:
        """The mean and variance of `habit` over the moves in `stages`. None if it hardly came up."""
        chances, sums, squares = (
            total(self._tally[f"{habit.key} {stage} {power}"] for stage in stages) for power in POWERS
        )
        moves = round(chances.value * self.games)
        if moves < MIN_DEALS:
            return None
        mean = sums / chances
        return HabitFigure(mean, max(squares.value / chances.value - mean.value**2, 0), moves)


def _count(engine: Engine, index: int, habits: Sequence[Habit]) -> Counter[str]:
    counts = Counter[str]()
    for observed_moves in _hands(engine, index):
        for place, observed in enumerate(observed_moves):
            stage = STAGES[place * len(STAGES) // len(observed_moves)]
            for habit in habits:
                if (value := habit.count(observed)) is not None:
                    for power in POWERS:
                        counts[f"{habit.key} {stage} {power}"] += value**power
    return counts


def _hands(engine: Engine, index: int) -> Iterator[list[CountedMove]]:
    configured = engine.setup.configured
    observed_moves = []
    position = Position.dealt(configured, engine.seed, index)
    places = list(configured.counts.values())
    counts = np.asarray(position.state.counts)
    for move in interruptibly(lambda: engine.moves_of(index)):
        seat = position.seat
        off_board = position.off_board()
        words = position.describe(move)
        flow = position.flow(move)
        counts_before = counts[places]
        score_before = position.scores()[seat]
        position.advance(move)
        added = dict(zip(configured.counts, (counts[places] - counts_before).tolist(), strict=True))
        observed_moves.append(CountedMove(words, flow, off_board, seat, added, position.scores()[seat] - score_before))
        if position.is_over:
            yield observed_moves
            observed_moves = []
            position.next_hand()
