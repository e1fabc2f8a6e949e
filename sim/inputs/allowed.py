"""The kinds of value that a setting can take. Each parser raises ValueError with the reason."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from typing_extensions import TypeVar

from dominolab.sim.errors import quoted
from dominolab.sim.inputs.textfiles import plain, plain_name
from dominolab.sim.inputs.values import items, real_number, whole_number

Value = TypeVar("Value", covariant=True, default=object)
Item = TypeVar("Item")

_SWITCH = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)
_DOMINO = r"[\[(]?\s*(\d)\s*[-|:/]?\s*(\d)\s*[\])]?"


@dataclass(frozen=True)
class SettingType(Generic[Value]):
    """The values that a setting accepts: `text` describes them to users, and `parse` converts and checks one."""

    text: str
    parse: Callable[[object], Value]
    is_file: bool = False  # whether a text value is a path, relative to the rule file that holds it
    choices: tuple[str, ...] = ()  # if it takes only these words
    bounds: tuple[int, int] | None = None  # if it takes only one number: the lowest and the highest


def _within(read: Callable[[object], Item], low: int, high: int) -> SettingType[Item]:
    def parse(value: object) -> Item:
        number = read(value)
        if not (isinstance(number, int | float) and low <= number <= high):
            raise ValueError(f"must be from {low} to {high}, not {quoted(number)}")
        return number

    return SettingType(f"{low} to {high}", parse, bounds=(low, high))


def whole(low: int, high: int) -> SettingType[int]:
    return _within(whole_number, low, high)


def real(low: int, high: int) -> SettingType[float]:
    return _within(real_number, low, high)


def list_of(each: SettingType[int], longest: int) -> SettingType[tuple[int, ...]]:
    def parse(value: object) -> tuple[int, ...]:
        values = items(value)
        if not 1 <= len(values) <= longest:
            raise ValueError(f"must list 1 to {longest} whole numbers, not {len(values)}")
        try:
            return tuple(each.parse(item) for item in values)
        except ValueError as error:
            raise ValueError(f"is a list of whole numbers, and each {error}") from None

    return SettingType(f"1 to {longest} whole numbers from {each.text}", parse)


def one_or_by_seat(each: SettingType[int], seats: int, text: str = "") -> SettingType[int | tuple[int, ...]]:
    def parse(value: object) -> int | tuple[int, ...]:
        values = items(value)
        return each.parse(values[0]) if len(values) == 1 else list_of(each, seats).parse(values)

    return SettingType(f"{text or each.text}, or a list with one for each seat", parse)


def _is_none(value: object) -> bool:
    return isinstance(value, str) and plain_name(value) == "none"


def or_none(allowed: SettingType[Item]) -> SettingType[Item | None]:
    return SettingType(f"{allowed.text}, or none", lambda value: None if _is_none(value) else allowed.parse(value))


def choice(*names: str) -> SettingType[str]:
    def parse(value: object) -> str:
        name = plain_name(value) if isinstance(value, str) else quoted(value)
        if name not in names:
            raise ValueError(f"must be {' or '.join(names)}, not {quoted(value)}")
        return name

    return SettingType(", ".join(names), parse, choices=names)


def switch() -> SettingType[bool]:
    def parse(value: object) -> bool:
        name = plain_name(value if isinstance(value, str) else quoted(value))
        if name not in _SWITCH:
            raise ValueError(f"must be true or false, not {quoted(value)}")
        return _SWITCH[name]

    return SettingType("true, false", parse, choices=("true", "false"))


def dominoes() -> SettingType[tuple[str, ...] | None]:
    """A setting that lists distinct tiles. They are sorted and kept as "low-high", so that one set has one spelling."""

    def parse(value: object) -> tuple[str, ...] | None:
        if _is_none(value):
            return None
        listed = value if isinstance(value, list | tuple) else [value]
        text = ",".join("-".join(map(str, tile)) if isinstance(tile, list | tuple) else str(tile) for tile in listed)
        spelled = rf"(?<!\d){_DOMINO}(?!\d)"
        if re.sub(spelled, "", plain(text[:2000])).strip(" ,;[]") or len(text) > 2000:
            raise ValueError(f"must list tiles, as in 6-6,5-6, not {quoted(value)}")
        tiles = sorted("-".join(sorted(halves)) for halves in re.findall(spelled, plain(text)))
        if twice := next((tile for tile in tiles if tiles.count(tile) > 1), None):
            raise ValueError(f"lists {twice} twice")
        return tuple(tiles) or None

    return SettingType("tiles, as in 6-6,5-6, or none", parse)
