"""Games with a planted truth, in place of played ones, so that the rule lab's logic is tested without compiling."""

from dataclasses import dataclass, field

import numpy as np

from dominolab.sim.core.results import WHOLE_WIN, Results

SPREAD = 10  # of each seat's luck, in points


@dataclass
class MadeUp:
    """Set `edge` to a function from resolved rules and the number of seats to each seat's points beyond its luck."""

    edge: object = lambda rules, seats: [0] * seats
    played: list = field(default_factory=list)

    def results(self, task):
        setup, seats = task.setup, task.setup.seats
        self.played.append(setup)
        luck = np.random.default_rng(task.seed).normal(0, SPREAD, (task.stop, seats))[task.start :]
        points = np.add(self.edge(setup.resolved, seats), setup.resolved.by_seat("start_points", seats))
        scores = (np.rint(luck) + points).T
        is_best = scores * setup.game.direction == (scores * setup.game.direction).max(axis=0)
        columns = {"turns": 10, "tie": is_best.sum(axis=0) > 1}
        for seat in range(seats):
            columns[f"score_{seat}"] = scores[seat]
            columns[f"win_share_{seat}"] = WHOLE_WIN * is_best[seat] // is_best.sum(axis=0)
        values = [np.broadcast_to(columns.get(name, 0), len(luck)) for name in setup.columns]
        return Results(task.start, setup.columns, np.array(values, np.int32))
