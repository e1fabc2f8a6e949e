"""Checking a game in one file by playing it at random, compiled and as plain Python.

The engine itself refuses a number out of its range, a look at a hidden tile, a position with no move and an endless
game, whenever they occur. The check goes looking for those, and for anything that compiling has changed.
"""

import io
import math
import random
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field, replace
from itertools import count
from typing import cast

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.game import Changes, Game
from dominolab.sim.core.stepping import kernels_for
from dominolab.sim.errors import InputError
from dominolab.sim.native.faults import blaming_users_code
from dominolab.sim.one_file.declarations import SettingValue
from dominolab.sim.one_file.engine.counts import MADE
from dominolab.sim.one_file.inventory import inventory_of
from dominolab.sim.one_file.lockstep import Shadow
from dominolab.sim.one_file.notation import name_move
from dominolab.sim.one_file.pilot import random_move
from dominolab.sim.one_file.rules import OneFileRules
from dominolab.sim.one_file.storage.state import View
from dominolab.sim.position import Position
from dominolab.sim.user_code.loops import ENDLESS_LOOP

MOVES_IN_A_MESSAGE = 6


@dataclass(frozen=True)
class Effort:
    """For all sizes of table together. A game that has been started is always finished."""

    compiled: int  # moves
    both_ways: int
    seconds: float = 20  # of processor time for each of the two, after which a slow game is checked with fewer moves


QUICK = Effort(compiled=5000, both_ways=60, seconds=3)
THOROUGH = Effort(compiled=150_000, both_ways=900)
FOR_A_SETTING = Effort(compiled=300, both_ways=0, seconds=1)
GAMES_WITH_A_HANDICAP = 6


@dataclass
class CheckResult:
    game: Game
    problem: str | None = None  # the first that was found, in whole sentences
    tables: list[int] = field(default_factory=list)  # the numbers of players that were tried
    games: int = 0
    games_both_ways: int = 0
    moves: int = 0
    moves_by_kind: Counter[str] = field(default_factory=Counter)
    choices: int = 0  # decisions with more than one move on offer
    draws: int = 0  # games in which all sides shared the win
    idle_seats: dict[int, set[int]] = field(default_factory=dict)  # by the number of players: those that never moved
    failing_settings: dict[str, str] = field(default_factory=dict)  # by "NAME=VALUE": what went wrong


def refuse_if_broken(game: Game) -> None:
    rules = cast(OneFileRules, game.load_rules())
    counts = rules.definition.seat_counts
    with _without_printing():
        found = _play(CheckResult(game), rules, sorted({counts[0], counts[-1]}), QUICK)
    if problem := found.problem or _on_lost_handicap(game, rules):
        raise InputError(problem)


def check(game: Game, rules: OneFileRules) -> CheckResult:
    """Play `rules` at every size of table, and then with each setting in turn at the ends of its range."""
    found = _play(CheckResult(game), rules, game.seat_counts(rules), THOROUGH)
    found.problem = found.problem or _on_lost_handicap(game, rules)
    for changes in () if found.problem else _extremes(rules):
        ((name, value),) = changes.items()
        try:
            with _without_printing():
                changed = rules.changed(changes)
                problem = _play(CheckResult(game), changed, found.tables, FOR_A_SETTING).problem
        except InputError as error:
            problem = str(error)
        if problem:
            found.failing_settings[f"{name}={value}"] = problem
    return found


def _extremes(rules: OneFileRules) -> Iterator[Changes]:
    for name, setting in rules.definition.settings.items():
        values: tuple[SettingValue | None, ...] = tuple(setting.choices) or (setting.low, setting.high)
        if isinstance(setting.default, bool):
            values = (False, True)
        yield from ({name: value} for value in values if value != getattr(rules, name))


def _play(found: CheckResult, rules: OneFileRules, tables: list[int], effort: Effort) -> CheckResult:
    found.tables = tables
    for seats in tables:
        configured = ConfiguredGame.of(found.game, rules, seats)
        found.idle_seats[seats] = set(range(seats))
        # Compiled games come first, since plain Python would never leave an endless loop.
        for moves, is_both_ways in ((effort.compiled, False), (effort.both_ways, True)):
            enough = found.moves + moves / len(tables)
            deadline = math.inf  # until the first game has been played, which may have to compile the engine
            for index in count():
                if found.moves >= enough or time.process_time() > deadline:
                    break
                found.problem = _play_game(found, configured, index, is_both_ways)
                if found.problem:
                    if not is_both_ways and ENDLESS_LOOP not in found.problem:
                        # Play it again as plain Python, for its `print` calls.
                        _play_game(CheckResult(found.game), configured, index, is_both_ways=True)
                    return found
                deadline = min(deadline, time.process_time() + effort.seconds / len(tables))
    return found


def _on_lost_handicap(game: Game, rules: OneFileRules) -> str | None:
    """A game that overwrites its scores would seem to be one that no handicap can change."""
    configured = ConfiguredGame.of(game, rules.changed({"start_points": 0}), game.seat_counts(rules)[-1])
    ahead = replace(configured, rules=rules.changed({"start_points": 1}))
    games = range(GAMES_WITH_A_HANDICAP)
    try:
        if configured.sides == 1 or any(_final_scores(configured, n) != _final_scores(ahead, n) for n in games):
            return None
    except InputError:
        return None  # the game did notice the handicap
    return (
        f"{game.title} ends with the same scores whatever points the players start with, "
        "so it would lose any handicap. "
        "To count a score afresh, keep the last count in a Number, and add the difference to the score."
    )


def _final_scores(configured: ConfiguredGame, index: int) -> list[int]:
    position = Position.dealt(configured, seed=0, index=index)
    chooser = random.Random(index)
    while not position.is_over:
        position.advance(random_move(position, chooser))
    return position.scores()


def _play_game(found: CheckResult, configured: ConfiguredGame, index: int, is_both_ways: bool) -> str | None:
    """Add one game to `found`, and return what went wrong in it, if anything."""
    position = Position(configured)
    view = cast(View, position.view)
    shadow = Shadow(position.state) if is_both_ways else None
    chooser = random.Random(index)
    made: list[int] = []
    try:
        _set_up(position, index, shadow)
        while not (difference := shadow and shadow.difference()) and not position.is_over:
            made.append(random_move(position, chooser))
            found.choices += int(view.offered > 1)
            found.idle_seats.get(configured.seats, set()).discard(position.seat)
            if shadow:
                shadow.make(made[-1])
            position.advance(made[-1])
    except InputError as error:
        return f"{error} {_circumstances(view, made)}"
    if difference:
        title = configured.game.title
        return (
            f"{title} does not play the same compiled as in plain Python: {difference}. {_circumstances(view, made)} "
            "Look in the last move for a loop over a set, whose order differs, or write that move another way."
        )

    found.moves += len(made) + 1  # the set-up counts, in case a game has no moves at all
    found.games_both_ways += is_both_ways
    if not is_both_ways:
        found.games += 1
        found.draws += configured.sides > 1 and len(position.winners()) == configured.seats
        for kind, name in enumerate(inventory_of(view).definition.moves):
            found.moves_by_kind[name] += int(position.state.counts[MADE + kind])
    return None


def _set_up(position: Position, index: int, shadow: Shadow | None) -> None:
    try:
        with blaming_users_code(lambda: "in the set-up"):
            kernels_for(position.configured.game.compiled.mechanics).deal(position.state, 0, index)
    finally:
        if shadow:
            shadow.set_up()


def _circumstances(view: View, made: list[int]) -> str:
    table = "with one player" if view.players == 1 else f"with {view.players} players"
    if not made:
        return f"That was {table}, before any move."
    latest = "; ".join(name_move(view, move) for move in made[-MOVES_IN_A_MESSAGE:])
    return f"That was {table}, and the last {'move was' if len(made) == 1 else 'moves were'}: {latest}."


@contextmanager
def _without_printing() -> Iterator[None]:
    """A game's `print` and `breakpoint` calls are meant for `dominolab check` alone."""
    hook = sys.breakpointhook
    sys.breakpointhook = lambda *arguments, **keywords: None
    try:
        with redirect_stdout(io.StringIO()):
            yield
    finally:
        sys.breakpointhook = hook
