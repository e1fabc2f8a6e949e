"""A player that is any Python callable. It is given a `Position` as its seat sees it, and returns one of its moves."""

import inspect
import logging
import random
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.game import Game
from dominolab.sim.errors import InputError, StrategyError, quoted
from dominolab.sim.inputs.paths import user_path
from dominolab.sim.running.setup import MoveError
from dominolab.sim.user_code.files import read_modules, run_modules
from dominolab.strategies.custom.marks import Marked
from dominolab.strategies.names import Players, built_in, split_names
from dominolab.strategies.player import Player

if TYPE_CHECKING:  # these load Numba or NumPy, so the functions import them late
    from dominolab.sim.core.player_pointers import CompiledPlayer
    from dominolab.sim.position import Position
    from dominolab.sim.user_code.reach import ReachableCode

PYTHON_DEALS = 1000  # the default size of a run in which one plays
MOVES_IN_A_MESSAGE = 8

Function = Callable[..., object]


class UsersCallable:
    """The callable itself in this process, and a copy of it in any other."""

    def __init__(self, function: Function, file: Path | None = None) -> None:
        self.function = function
        self._file = file  # if it was named on the command line

    @cached_property
    def reach(self) -> "ReachableCode":
        from dominolab.sim.user_code.reach import ReachableCode

        texts = [module.text for module in read_modules(self._file)] if self._file else []
        return ReachableCode(self.function, texts)

    @cached_property
    def package(self) -> bytes | None:
        """The callable as bytes, or None if it cannot be copied."""
        from dominolab.sim.user_code.sending import packed

        try:
            return packed(self.function, self.reach.modules)
        except Exception as error:  # users' objects can fail in any way
            logging.getLogger("dominolab").warning(
                "A Python strategy cannot be copied to other processes (%s), so it plays on one core.", error
            )
            return None

    def __reduce__(self) -> tuple[object, ...]:
        if self.package is None:
            raise InputError("A Python strategy that cannot be pickled cannot be sent to a cluster.")
        return _copy_of, (self.package, str(self._file.parent.resolve()) if self._file else "")


def _copy_of(package: bytes, folder: str) -> UsersCallable:
    from dominolab.sim.user_code.sending import unpacked

    return UsersCallable(cast(Function, unpacked(package, folder)))


@dataclass(frozen=True, kw_only=True)
class PythonPlayer(Player):
    code_hash: str
    users: UsersCallable = field(compare=False, repr=False)

    @property
    def pace(self) -> str:
        return self.code_hash

    def identity(self) -> dict[str, object]:
        return super().identity() | {"python_hash": self.code_hash}

    def can_be_sent(self) -> bool:
        return self.users.package is not None

    def decider(self, configured: ConfiguredGame) -> "CompiledPlayer":
        raise InputError(f"'{self.name}' is plain Python, and this needs a compiled player, such as a @strategy.")

    @contextmanager
    def seeded(self, seed: int) -> Iterator[None]:
        """Seed every random generator that the callable may use, and afterwards put them back as they were."""
        import numpy as np

        from dominolab.sim.user_code.reach import GLOBAL_GENERATORS

        restorers: list[Callable[[], object]] = []
        for number, generator in enumerate([*GLOBAL_GENERATORS.values(), *self.users.reach.generators]):
            if isinstance(generator, random.Random):
                if not isinstance(generator, random.SystemRandom):
                    restorers.append(partial(generator.setstate, generator.getstate()))
                    generator.seed(f"{seed} {number}")
            elif isinstance(generator, np.random.RandomState):
                restorers.append(partial(generator.set_state, generator.get_state()))
                generator.seed([seed, number])
            else:
                bits = generator.bit_generator
                restorers.append(partial(setattr, bits, "state", bits.state))
                bits.state = type(bits)([seed, number]).state
        if torch := sys.modules.get("torch"):
            restorers.append(partial(torch.set_rng_state, torch.get_rng_state()))
            torch.manual_seed(seed)
        try:
            yield
        finally:
            for restore in restorers:
                restore()

    def chooser(self, configured: ConfiguredGame) -> "Callable[[Position], int]":
        from dominolab.api.position import Position as PublicPosition
        from dominolab.sim.played.game import Moment
        from dominolab.sim.seat_views import SeatViews

        views = SeatViews(configured)

        def choose(position: "Position") -> int:
            if self.noise and random.random() < self.noise:
                return random.choice(position.moves())
            seen = PublicPosition(Moment(views.of_mover(position), None).seen_by(position.seat))
            try:
                answer = self.users.function(seen)
            except (Exception, SystemExit) as error:
                raise MoveError(_located(error)) from error
            return _move_named(position, answer)

        return choose


def _move_named(position: "Position", answer: object) -> int:
    legal = {position.name(move): move for move in position.moves()}
    if isinstance(answer, str):
        with suppress(InputError):
            return legal[answer] if answer in legal else position.parse(answer)
    names = list(legal)[:MOVES_IN_A_MESSAGE] + ["..."] * (len(legal) > MOVES_IN_A_MESSAGE)
    raise MoveError(f"it returned {quoted(answer)}, which is not one of the position's moves(): {'; '.join(names)}")


def _located(error: BaseException) -> str:
    """The error, with the last line of the user's own code that led to it."""
    from dominolab.sim.user_code.reach import is_library

    own = [
        f"{frame.f_code.co_filename}, line {line}: "
        for frame, line in traceback.walk_tb(error.__traceback__)
        if not is_library(str(frame.f_globals.get("__name__")), frame.f_code.co_filename)
    ]
    return f"{''.join(own[-1:])}{type(error).__name__}: {error}"


def with_python_players(game: Game, players: Players | None) -> Players | None:
    """`players`, with a `PythonPlayer` for each unmarked callable, whether it is given itself or as FILE.py:NAME."""
    if players is None:
        return None
    given = split_names(players)
    found: dict[object, Player] = {}  # by the text, or the id of the callable
    for each in given:
        key = each if isinstance(each, str) else id(each)
        if key not in found and (users := _users_callable(each)):
            taken = {*built_in(game), *(player.name for player in found.values())}
            name = each if isinstance(each, str) else _name_of(users.function, taken)
            found[key] = PythonPlayer(name=name, game=game, code_hash=users.reach.hash, users=users)
    return [found.get(each if isinstance(each, str) else id(each), each) for each in given]


def _users_callable(given: object) -> UsersCallable | None:
    if isinstance(given, str):
        if not (named := re.fullmatch(r"(.+?\.py):\s*(\w+)\s*(:.*)?", given, re.IGNORECASE | re.DOTALL)):
            return None
        file = user_path(named[1])
        function = vars(run_modules(read_modules(file))).get(named[2])
        if not _takes_a_position(function):
            return None  # the search for a marked strategy says what is wrong
        if named[3]:
            raise InputError(f"In {quoted(given)}, {named[2]} is plain Python, which takes no parameters.")
        return UsersCallable(cast(Function, function), file)
    if _takes_a_position(given):
        return UsersCallable(cast(Function, given))
    if callable(given) and not isinstance(given, Marked):
        raise StrategyError(
            f"{quoted(_name_of(given, set()))} cannot play. Give a function or an object that is called with one "
            'position; or put @strategy("GAME") above a function of (move, view).'
        )
    return None


def _takes_a_position(value: object) -> bool:
    if not callable(value) or isinstance(value, Marked | type):
        return False
    try:
        inspect.signature(value).bind("position")
    except TypeError:
        return False
    except ValueError:  # it has no signature to read, as with some extensions
        pass
    return True


def _name_of(function: object, taken: set[str]) -> str:
    """Its own name, with a number if another strategy has that."""
    while isinstance(function, partial):
        function = function.func
    name = str(getattr(function, "__name__", type(function).__name__)).strip("<>")
    return next(each for each in (name, *(f"{name} {n}" for n in range(2, len(taken) + 2))) if each not in taken)
