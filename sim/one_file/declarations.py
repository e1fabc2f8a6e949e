"""What the class of a game in one file may declare. Each declaration checks itself, so that an error names its line."""

import inspect
import string
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum
from types import FunctionType
from typing import TypeVar

from dominolab.sim.errors import InputError, quoted
from dominolab.sim.one_file.limits import LARGEST_NUMBER, MOST_ARGUMENTS

Method = TypeVar("Method", bound=Callable[..., object])
SettingValue = bool | int | str | tuple[int, ...]

LONGEST_LIST = 16  # as the value of a setting


class SeenBy(Enum):
    ALL = "all"
    OWNER = "owner"
    NOBODY = "nobody"


class _Argument(Enum):
    TILE = "tile"


ALL, OWNER, NOBODY = SeenBy
TILE = _Argument.TILE


def _require(is_true: bool, sentence: str) -> None:
    if not is_true:
        raise InputError(sentence)


def _is_whole(value: object) -> bool:
    return isinstance(value, int) and abs(value) <= LARGEST_NUMBER


@dataclass(eq=False)
class Setting:
    """A rule that `--set` can change: a whole number, a list of them, True or False, or one of some `choices`."""

    default: SettingValue
    about: str = ""
    _: KW_ONLY
    low: int | None = None
    high: int | None = None
    choices: Sequence[str] = ()
    name: str = field(default="", init=False)

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __post_init__(self) -> None:
        _require(isinstance(self.about, str), "Give a setting's range by name, as in Setting(7, low=1, high=14).")
        if isinstance(self.default, list):
            self.default = tuple(self.default)
        _require(
            isinstance(self.default, str) or not self.choices, "Only words are choices. Give numbers low and high."
        )
        if isinstance(self.default, str):
            _require(
                self.default in tuple(self.choices), f"{quoted(self.default)} must be among the setting's choices."
            )
            is_plain = all(isinstance(each, str) and each.isidentifier() and each.islower() for each in self.choices)
            _require(is_plain, 'Each choice is one word in lower case, such as "at_once".')
        elif not isinstance(self.default, bool):
            numbers = self.default if isinstance(self.default, tuple) else (self.default,)
            _require(
                all(map(_is_whole, numbers)), "A setting is a whole number, a list of them, True, False or a word."
            )
            _require(1 <= len(numbers) <= LONGEST_LIST, f"A setting's list has from 1 to {LONGEST_LIST} numbers.")
            _require(_is_whole(self.low) and _is_whole(self.high), "Give a range, as in Setting(7, low=1, high=14).")
            assert self.low is not None and self.high is not None
            is_inside = self.low <= min(numbers) and max(numbers) <= self.high
            _require(is_inside, f"The default, {self.default}, is not from {self.low} to {self.high}.")


Bound = int | Setting


def _check_bound(value: object, what: str) -> None:
    is_numeric_setting = isinstance(value, Setting) and type(value.default) is int
    _require(is_numeric_setting or _is_whole(value), f"{what} is a whole number up to a million, or such a Setting.")


def _check_seen_by(value: object) -> None:
    _require(isinstance(value, SeenBy), f"seen_by is ALL, OWNER or NOBODY, with no quotes, not {quoted(value)}.")


@dataclass(frozen=True, kw_only=True)
class Number:
    """A whole number of the game's state. True and False count as 1 and 0."""

    high: Bound
    low: Bound = 0
    start: Bound | None = None  # by default 0, or `low` if 0 is out of range
    seen_by: SeenBy = ALL
    lasts: bool = False  # whether `next_round` leaves it as it is
    report: str = ""  # if given, the results show its mean at the end of a game, under this label

    def __post_init__(self) -> None:
        _check_bound(self.low, "low")
        _check_bound(self.high, "high")
        _check_bound(0 if self.start is None else self.start, "start")
        _check_seen_by(self.seen_by)


@dataclass(frozen=True)
class Tiles:
    """A zone: a row of tiles. It starts with `contents`, which is a list or a method that returns one."""

    contents: Sequence[object] | FunctionType = ()
    _: KW_ONLY
    seen_by: SeenBy

    def __post_init__(self) -> None:
        is_known = isinstance(self.contents, list | tuple | range | FunctionType)
        _require(is_known, "Tiles starts with a list, such as dominoes(6), or with a method that returns one.")
        _check_seen_by(self.seen_by)


@dataclass(frozen=True)
class Grid:
    """Cells that hold tiles or numbers, and that everybody sees. Without a width and a height, it has no edge."""

    width: Bound = 0
    height: Bound = 0

    def __post_init__(self) -> None:
        for side in (self.width, self.height):
            _check_bound(side, "A grid's side")
            _require(isinstance(side, Setting) or side >= 0, "A grid's side cannot be negative.")
        _require((self.width == 0) == (self.height == 0), "Give a grid both a width and a height, or neither.")


@dataclass(frozen=True)
class Several:
    """A list of `count` numbers, zones or grids."""

    count: Bound
    item: Number | Tiles | Grid

    def __post_init__(self) -> None:
        _check_bound(self.count, "The count")
        _require(isinstance(self.item, Number | Tiles | Grid), "Several takes a count, and a Number, Tiles or a Grid.")


@dataclass(frozen=True)
class PerSeat:
    """A list with one item for each seat, which owns it."""

    item: Number | Tiles | Grid | Several

    def __post_init__(self) -> None:
        is_numbers = isinstance(self.item, Several) and isinstance(self.item.item, Number)
        is_known = is_numbers or isinstance(self.item, Number | Tiles | Grid)
        _require(is_known, "PerSeat takes a Number, Tiles, a Grid, or Several numbers.")


Piece = Number | Tiles | Grid | Several | PerSeat
Values = range | tuple[str, ...] | _Argument  # those that an argument of a move can take


@dataclass(frozen=True)
class MoveDeclaration:
    words: str  # with each argument in braces
    arguments: Mapping[str, Values]  # in the method's order


def move(words: str, **arguments: range | Sequence[str] | _Argument) -> Callable[[Method], Method]:
    """Mark a method as a move. An argument is TILE, a range, or a list of words, which stand for 0, 1 and so on."""
    _require(isinstance(words, str), 'Say how the move is written, as in @move("pass").')
    values: dict[str, Values] = {}
    for name, given in arguments.items():
        is_words = isinstance(given, list | tuple) and all(isinstance(each, str) for each in given)
        is_known = given is TILE or (isinstance(given, range) and given.step == 1) or is_words
        _require(
            is_known and bool(given), f'{name} must be TILE, a range such as range(7), or words: ("left", "right").'
        )
        values[name] = given if isinstance(given, range | _Argument) else tuple(given)
        _require(not is_words or len(set(given)) == len(given), f"The words for {name} must differ.")  # type: ignore[arg-type]
    named = {name for _, name, _, _ in string.Formatter().parse(words) if name is not None}
    wanted = " ".join(f"{{{name}}}" for name in values) or "nothing in braces"
    _require(named == set(values), f"The words of this move must show just the arguments that follow them: {wanted}.")
    _require(len(values) <= MOST_ARGUMENTS, f"A move has up to {MOST_ARGUMENTS} arguments. Split it into two moves.")

    def mark(method: Method) -> Method:
        parameters = list(inspect.signature(method).parameters)[1:]
        problem = f"@move must give the values of each argument of {method.__name__}, as in tile=TILE or end=range(2)."
        _require(set(parameters) == set(values), problem)
        vars(method)["declared_move"] = MoveDeclaration(words, {name: values[name] for name in parameters})
        return method

    return mark


def heuristic(method: Method) -> Method:
    """Mark a method `(self, seat)` as a player. It makes the move after which the method gives the highest number."""
    is_method = isinstance(method, FunctionType) and method.__code__.co_argcount == 2
    _require(is_method, "@heuristic goes above a method that takes (self, seat).")
    vars(method)["is_heuristic"] = True
    return method
