"""The one way in which analyses play games: through the runner, and through the store if there is one."""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from dominolab.analyses.memory import Memory
from dominolab.analyses.stats.outcomes import Observer, Outcome, scores_and_wins
from dominolab.analyses.storage import store
from dominolab.sim.core.results import Results, join
from dominolab.sim.running.runner import Runner, Task
from dominolab.sim.running.setup import Setup
from dominolab.strategies.player import Player

OUTCOMES_REMEMBERED = 32

Progress = Callable[[str, int, int], None]  # what is being played, games done, games in all


class Lab:
    def __init__(self, runner: Runner, kept: store.Store | None = None, progress: Progress | None = None) -> None:
        self.runner, self._store = runner, kept
        self.progress = progress or (lambda label, done, total: None)
        self.label = "Playing"
        self.games = 0  # played or read back
        self.work = 0.0  # the seconds that one worker would have taken to play so far
        self._memory = Memory()
        self._recent: dict[tuple[Setup, int, int, Observer], Outcome] = {}

    def remember_games_of(self, player: Player) -> None:
        """From now on, and in place of any other player's."""
        if player != self._memory.player:
            self._memory = Memory(player)

    def stream(
        self, setups: Sequence[Setup], seed: int, stop: int, start: int = 0, keep: bool = True
    ) -> Iterator[tuple[int, Results]]:
        """Each setup's number with pieces of its results, in no fixed order. Known games are not played again."""
        unknown: list[int] = []
        for number, setup in enumerate(setups):
            if (known := self._memory.recall(setup, seed, start, stop)) is None:
                unknown.append(number)
            else:
                yield number, known
        pieces: dict[int, list[Results]] = {n: [] for n in unknown if self._memory.reserve(setups[n], start, stop)}
        for place, results in self._read_or_play([setups[number] for number in unknown], seed, stop, start, keep):
            pieces.get(unknown[place], []).append(results)
            yield unknown[place], results
        for number, kept in pieces.items():
            self._memory.keep(setups[number], seed, kept)

    def _read_or_play(
        self, setups: Sequence[Setup], seed: int, stop: int, start: int, keep: bool
    ) -> Iterator[tuple[int, Results]]:
        stores = [self._store.parts(setup, seed, stop) if self._store and keep else None for setup in setups]
        gaps: list[tuple[int, Task]] = []
        for number, (setup, parts) in enumerate(zip(setups, stores, strict=True)):
            reached = start
            for results in parts.sound(start, stop) if parts else ():
                gaps.append((number, Task(setup, seed, reached, results.start)))
                reached = results.stop
                yield number, results
            gaps.append((number, Task(setup, seed, reached, stop)))
        gaps = [(number, task) for number, task in gaps if task.start < task.stop]
        self.games += len(setups) * (stop - start)
        if not gaps:
            return
        parts = None
        try:
            for gap, results in self.runner.play([task for _, task in gaps], partial(self.progress, self.label)):
                number, task = gaps[gap]
                self.work += len(results) * self.runner.seconds_per_game(task.setup, seed)
                if parts := stores[number]:
                    parts.add(results)
                    if results.stop == task.stop:
                        parts.flush()
                yield number, results
        except KeyboardInterrupt:
            if parts:
                parts.flush()
            raise

    def play(
        self, setups: Sequence[Setup], seed: int, deals: int, observe: Observer = scores_and_wins, keep: bool = True
    ) -> list[Outcome]:
        """Play the same deals under each setup. One that is repeated, or was played lately, is not played again."""
        keys = [(setup, seed, deals, observe) for setup in setups]
        new = {key: Outcome(key[0], deals) for key in keys if key not in self._recent}
        outcomes = list(new.values())
        for number, results in self.stream([outcome.setup for outcome in outcomes], seed, deals, keep=keep):
            outcomes[number].add(results.start, observe(outcomes[number].setup, results))
        known = self._recent | new
        self._recent = dict(list(known.items())[-OUTCOMES_REMEMBERED:])
        return [known[key] for key in keys]

    def per_game(self, setups: Sequence[Setup], seed: int, stop: int, start: int = 0) -> list[Results]:
        """Every game's result, in memory."""
        pieces: list[list[Results]] = [[] for _ in setups]
        for number, results in self.stream(setups, seed, stop, start):
            pieces[number].append(results)
        return [join(sorted(each, key=lambda results: results.start)) for each in pieces]

    def turns(self, setup: Setup, seed: int, games: int, counts: Mapping[str, int]) -> Generator[Results, None, None]:
        """The turns of some games, in order, a piece at a time. They are never stored."""
        pieces = self.runner.play([Task(setup, seed, 0, games, counts)], partial(self.progress, self.label))
        return (results for _, results in pieces)

    def remembered(self, question: object, compute: Callable[[], store.Answer]) -> store.Answer:
        return self._store.remembered(question, compute) if self._store else compute()


@contextmanager
def open_lab(
    identity: Mapping[str, object], jobs: int | None, out: Path | None, scheduler: str | None, progress: Progress | None
) -> Iterator[Lab]:
    with ExitStack() as stack:
        if scheduler:
            from dominolab.sim.running.cluster import connected

            threads = stack.enter_context(connected(scheduler))
            jobs = max(jobs or threads, 2)  # with one job, joblib would not use the cluster
        kept = stack.enter_context(store.opened(out, identity)) if out else None
        yield Lab(Runner(jobs, on_cluster=bool(scheduler)), kept, progress)
