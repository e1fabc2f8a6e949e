"""The names of settings that hold for only one number of players, such as `seats.3.start_points`."""

import re

SEATS = "seats"
_AT_ONE_SIZE = re.compile(r"(?:seats|players)[._](\d{1,3})\.(.+)")


def name_at(players: int, name: str) -> str:
    return f"{SEATS}.{players}.{name}"


def size_and_setting(name: str) -> tuple[int | None, str]:
    """The number of players for which `name` holds, or None if it holds for all; and the name without that number."""
    match = _AT_ONE_SIZE.fullmatch(name)
    return (int(match[1]), match[2]) if match else (None, name)
