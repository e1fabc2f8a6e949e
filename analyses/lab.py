"""The one way in which analyses play games: from the cache in memory, from the `--out` folder, or by the runner."""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar, cast

from dominolab.analyses import result_cache
from dominolab.analyses.question import Question
from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.stats.outcomes import Observer, Outcome, scores_and_wins
from dominolab.analyses.storage import store
from dominolab.analyses.storage.networks import Practised
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.results import Results, join
from dominolab.sim.running.runner import Runner, Task
from dominolab.sim.running.setup import Setup
from dominolab.strategies.learned.shipped import has_networks
from dominolab.strategies.parts.expert_support import ExpertSupport
from dominolab.strategies.player import Player

Progress = Callable[[str, int, int], None]  # what is being played, games done, games in all
AnyPlayer = TypeVar("AnyPlayer", bound=Player)


class Ladder(NamedTuple):
    """How strong an `expert` is that taught itself some rules from scratch. See `Practised.ladder`."""

    configured: ConfiguredGame
    shares: Mapping[str, Estimate]


class ExpertSource(Protocol):
    """Gives `expert` a network for each set of rules. See training/experts.py."""

    has_skipped_practice: bool

    @property
    def ladders(self) -> list[Ladder]: ...

    def prepared(self, player: AnyPlayer, configured: ConfiguredGame) -> AnyPlayer: ...

    def practice_for(self, configured: ConfiguredGame) -> Practised | None: ...


class Lab:
    def __init__(self, runner: Runner, folder: store.Store | None = None, progress: Progress | None = None) -> None:
        self.runner = runner
        self.store = folder
        self.experts: ExpertSource | None = None  # without one, `expert` plays its nearest general network
        self.progress = progress or (lambda label, done, total: None)
        self.label = "Playing"
        self.work = 0.0  # the seconds that one worker would have taken to play so far
        self._cache = result_cache.ResultCache()
        self._games_used: dict[tuple[Setup, int], int] = {}  # by setup and seed

    @property
    def games(self) -> int:
        """How many different games have been played or read back."""
        return sum(self._games_used.values())

    @property
    def has_skipped_practice(self) -> bool:
        """Whether `expert` has played rules that it had not learned."""
        return self.experts is not None and self.experts.has_skipped_practice

    @property
    def ladders(self) -> list[Ladder]:
        """One for each set of rules that a self-taught `expert` has played."""
        return self.experts.ladders if self.experts else []

    def prepared(self, question: Question) -> Question:
        """The question with its players as the lab would seat them, for code that plays games by itself."""
        return question.seated(self._prepared_players(question.setup()))

    def seconds_per_game(self, question: Question) -> float:
        """On one core. An `expert` is timed with a network that it has already, if there is any, to spare practice."""
        is_untaught = not question.game.lacks(ExpertSupport) and not has_networks(question.game)
        timed = self.prepared(question) if is_untaught else question
        return self.runner.seconds_per_game(timed.setup(), question.seed)

    def _prepared_setup(self, setup: Setup) -> Setup:
        return replace(setup, players=self._prepared_players(setup))

    def _prepared_players(self, setup: Setup) -> tuple[Player, ...]:
        return tuple(self.prepared_player(cast(Player, player), setup.configured) for player in setup.players)

    def prepared_player(self, player: AnyPlayer, configured: ConfiguredGame) -> AnyPlayer:
        return self.experts.prepared(player, configured) if self.experts else player

    def stream(
        self, setups: Sequence[Setup], seed: int, stop: int, start: int = 0, keep: bool = True
    ) -> Iterator[tuple[int, Results]]:
        """Each setup's number with pieces of its results, in no fixed order. Known games are not played again.

        Without `keep`, the new games are neither cached nor stored.
        """
        uncached: dict[int, list[int]] = {}  # the numbers of the setups, by their first game that is not in the cache
        for number, setup in enumerate(setups):
            self._games_used[setup, seed] = max(stop, self._games_used.get((setup, seed), 0))
            cached = self._cache.find(setup, seed, start, stop)
            if cached:
                yield number, cached
            if not cached or cached.stop < stop:
                uncached.setdefault(cached.stop if cached else start, []).append(number)
        for first, numbers in uncached.items():
            for place, results in self._caching([setups[number] for number in numbers], seed, stop, first, keep):
                yield numbers[place], results

    def _caching(
        self, setups: Sequence[Setup], seed: int, stop: int, start: int, keep: bool
    ) -> Iterator[tuple[int, Results]]:
        """Read or play the games, and cache those of as many setups as the cache could hold."""
        sizes = accumulate(stop * len(setup.columns) for setup in setups)
        pieces: dict[int, list[Results]] = {
            number: [] for number, size in enumerate(sizes) if keep and size <= result_cache.MAX_VALUES
        }
        seconds = [0.0] * len(setups)
        work = self.work
        for number, results in self._read_or_play(setups, seed, stop, start, keep):
            if number in pieces:
                pieces[number].append(results)
                seconds[number] += self.work - work
            work = self.work
            yield number, results
        for number, played in pieces.items():
            self._cache.add(setups[number], seed, played, seconds[number])

    def _read_or_play(
        self, setups: Sequence[Setup], seed: int, stop: int, start: int, keep: bool
    ) -> Iterator[tuple[int, Results]]:
        setups = [self._prepared_setup(setup) for setup in setups]
        stored_runs = [self.store.run_for(setup, seed, stop) if self.store and keep else None for setup in setups]
        gaps: list[tuple[int, Task]] = []
        for number, (setup, stored) in enumerate(zip(setups, stored_runs, strict=True)):
            reached = start
            for results in stored.undamaged_results(start, stop) if stored else ():
                gaps.append((number, Task(setup, seed, reached, results.start)))
                reached = results.stop
                yield number, results
            gaps.append((number, Task(setup, seed, reached, stop)))
        gaps = [(number, task) for number, task in gaps if task.start < task.stop]
        if not gaps:
            return
        stored = None
        try:
            for gap, results in self.runner.play([task for _, task in gaps], partial(self.progress, self.label)):
                number, task = gaps[gap]
                self.work += len(results) * self.runner.seconds_per_game(task.setup, seed)
                if stored := stored_runs[number]:
                    stored.add(results)
                    if results.stop == task.stop:
                        stored.flush()
                yield number, results
        except KeyboardInterrupt:
            if stored:
                stored.flush()
            raise

    def play(
        self, setups: Sequence[Setup], seed: int, deals: int, observe: Observer = scores_and_wins, keep: bool = True
    ) -> list[Outcome]:
        """Play the same deals under each setup. One that is repeated is played once."""
        outcomes = {setup: Outcome(setup, deals) for setup in setups}
        distinct = list(outcomes)
        for number, results in self.stream(distinct, seed, deals, keep=keep):
            outcomes[distinct[number]].add(results.start, observe(distinct[number], results))
        return [outcomes[setup] for setup in setups]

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
        """A result that is not made of games, such as fitted weights. The `--out` folder keeps it, for resuming."""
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
        folder = stack.enter_context(store.opened(out, identity)) if out else None
        runner = stack.enter_context(closing(Runner(jobs, on_cluster=bool(scheduler))))
        yield Lab(runner, folder, progress)
