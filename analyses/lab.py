"""The one way in which analyses play games: through the runner, and through the store if there is one."""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Protocol, TypeVar, cast

from dominolab.analyses.memory import Memory
from dominolab.analyses.question import Question
from dominolab.analyses.stats.outcomes import Observer, Outcome, scores_and_wins
from dominolab.analyses.storage import store
from dominolab.analyses.storage.networks import Practised
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.results import Results, join
from dominolab.sim.running.runner import Runner, Task
from dominolab.sim.running.setup import Setup
from dominolab.strategies.player import Player

OUTCOMES_REMEMBERED = 32

Progress = Callable[[str, int, int], None]  # what is being played, games done, games in all
AnyPlayer = TypeVar("AnyPlayer", bound=Player)


class ExpertSource(Protocol):
    """Gives `expert` a network for each set of rules. See training/experts.py."""

    has_skipped_practice: bool

    def prepared(self, player: AnyPlayer, configured: ConfiguredGame) -> AnyPlayer: ...

    def practice_for(self, configured: ConfiguredGame) -> Practised | None: ...


class Lab:
    def __init__(self, runner: Runner, kept: store.Store | None = None, progress: Progress | None = None) -> None:
        self.runner = runner
        self.store = kept
        self.experts: ExpertSource | None = None  # without one, `expert` plays its nearest general network
        self.progress = progress or (lambda label, done, total: None)
        self.label = "Playing"
        self.games = 0  # played or read back
        self.work = 0.0  # the seconds that one worker would have taken to play so far
        self._memory = Memory()
        self._recent: dict[tuple[Setup, int, int, Observer], Outcome] = {}

    @property
    def has_skipped_practice(self) -> bool:
        """Whether `expert` has played rules that it had not learned."""
        return self.experts is not None and self.experts.has_skipped_practice

    def prepared(self, question: Question) -> Question:
        """The question with its players as the lab would seat them, for code that plays games by itself."""
        return question.seated(self._prepared_players(question.setup()))

    def _prepared_setup(self, setup: Setup) -> Setup:
        return replace(setup, players=self._prepared_players(setup))

    def _prepared_players(self, setup: Setup) -> tuple[Player, ...]:
        return tuple(self.prepared_player(cast(Player, player), setup.configured) for player in setup.players)

    def prepared_player(self, player: AnyPlayer, configured: ConfiguredGame) -> AnyPlayer:
        return self.experts.prepared(player, configured) if self.experts else player

    def remember_games_of(self, player: Player) -> None:
        """From now on, and in place of any other player's."""
        if player != self._memory.player:
            self._memory = Memory(player)

    def stream(
        self, setups: Sequence[Setup], seed: int, stop: int, start: int = 0, keep: bool = True
    ) -> Iterator[tuple[int, Results]]:
        """Each setup's number with pieces of its results, in no fixed order. Known games are not played again."""
        unknown: dict[int, list[int]] = {}  # the numbers of the setups, by the first game that is not in memory
        for number, setup in enumerate(setups):
            known = self._memory.recall(setup, seed, start, stop)
            if known:
                yield number, known
            if not known or known.stop < stop:
                unknown.setdefault(known.stop if known else start, []).append(number)
        for first, numbers in unknown.items():
            wanted = [number for number in numbers if self._memory.reserve(setups[number], seed, first, stop)]
            pieces: dict[int, list[Results]] = {number: [] for number in wanted}
            for place, results in self._read_or_play([setups[number] for number in numbers], seed, stop, first, keep):
                pieces.get(numbers[place], []).append(results)
                yield numbers[place], results
            for number, kept in pieces.items():
                self._memory.keep(setups[number], seed, kept)

    def _read_or_play(
        self, setups: Sequence[Setup], seed: int, stop: int, start: int, keep: bool
    ) -> Iterator[tuple[int, Results]]:
        setups = [self._prepared_setup(setup) for setup in setups]
        stores = [self.store.parts(setup, seed, stop) if self.store and keep else None for setup in setups]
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
        task = Task(self._prepared_setup(setup), seed, 0, games, counts)
        pieces = self.runner.play([task], partial(self.progress, self.label))
        return (results for _, results in pieces)

    def remembered(self, question: object, compute: Callable[[], store.Answer]) -> store.Answer:
        return self.store.remembered(question, compute) if self.store else compute()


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
