"""The base of every game's rules: one declaration gives parsing, validation, help and the docs' tables."""

import json
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, ValidationInfo, field_validator

from dominolab.sim.errors import InputError, quoted, unknown
from dominolab.sim.inputs.textfiles import plain_keys, plain_name
from dominolab.sim.inputs.values import items, whole_number

_SWITCH = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


@dataclass(frozen=True)
class Allowed:
    """The values that a setting takes."""

    text: str
    parse: Callable[[Any], Any]
    is_file: bool = False  # text names a file, relative to the rule file that it stands in


def setting(default: Any, meaning: str, allowed: Allowed) -> Any:
    field: Any = Field(default, description=meaning)
    field.metadata.append(allowed)
    return field


def whole(low: int, high: int) -> Allowed:
    def parse(value: Any) -> int:
        number = whole_number(value)
        if not low <= number <= high:
            raise ValueError(f"must be from {low} to {high}, not {quoted(number)}")
        return number

    return Allowed(f"{low} to {high}", parse)


def list_of(each: Allowed, longest: int) -> Allowed:
    def parse(value: Any) -> tuple[int, ...]:
        values = items(value)
        if not 1 <= len(values) <= longest:
            raise ValueError(f"must list 1 to {longest} whole numbers, not {len(values)}")
        try:
            return tuple(each.parse(item) for item in values)
        except ValueError as error:
            raise ValueError(f"is a list of whole numbers, and each {error}") from None

    return Allowed(f"1 to {longest} whole numbers from {each.text}", parse)


def choice(*names: str) -> Allowed:
    def parse(value: Any) -> str:
        name = plain_name(value) if isinstance(value, str) else quoted(value)
        if name not in names:
            raise ValueError(f"must be {' or '.join(names)}, not {quoted(value)}")
        return name

    return Allowed(", ".join(names), parse)


def switch() -> Allowed:
    def parse(value: Any) -> bool:
        name = plain_name(value if isinstance(value, str) else quoted(value))
        if name not in _SWITCH:
            raise ValueError(f"must be true or false, not {quoted(value)}")
        return _SWITCH[name]

    return Allowed("true, false", parse)


class Rules(BaseModel):
    """A game's settings. Those that depend on the number of players are None until `for_seats` fills them in."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    def allowed(cls, name: str) -> Allowed:
        if name not in cls.model_fields:
            raise unknown("setting", name, cls.model_fields)
        allowed: Allowed = cls.model_fields[name].metadata[0]
        return allowed

    @field_validator("*", mode="before")
    @classmethod
    def _parse(cls, value: Any, about: ValidationInfo) -> Any:
        assert about.field_name
        if value is None and cls.model_fields[about.field_name].default is None:
            return None
        allowed = cls.allowed(about.field_name)
        if allowed.is_file and isinstance(value, str | Path) and plain_name(str(value)) != "none":
            value = Path(about.context or "") / Path(str(value).strip().replace("\\", "/"))
        return allowed.parse(value)

    def changed(self, changes: Mapping[str, Any], folder: Path | None = None) -> Self:
        """These rules with some settings replaced."""
        named = plain_keys(dict(changes))
        for name in named:
            self.allowed(name)
        try:
            return self.model_validate(dict(self) | named, context=folder)
        except ValidationError as error:
            first = error.errors()[0]
            cause = first.get("ctx", {}).get("error", first["msg"])
            raise InputError(str(cause) if isinstance(cause, InputError) else f"{first['loc'][0]} {cause}.") from None

    def for_seats(self, players: int) -> Self:
        """Every setting resolved for this many players. Raises InputError if the settings contradict each other."""
        raise NotImplementedError

    def sides(self, players: int) -> int:
        """How many sides play: seats that are equal modulo this are partners."""
        return players

    def is_match(self) -> bool:
        """Whether a game may take several hands."""
        return False

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    def differences(self, other: Self) -> dict[str, Any]:
        """The settings of these rules that differ from the other's."""
        theirs = other.as_json()
        return {name: value for name, value in self.as_json().items() if value != theirs[name]}


def show_value(value: Any) -> str:
    """A setting's value as `--set` takes it."""
    if isinstance(value, list | tuple):
        if value and isinstance(value[0], list | tuple):
            return f"a set of {len(value)} (#{zlib.crc32(json.dumps(value).encode()) % 65536:04x})"
        return ",".join(map(str, value))
    return str(value).lower()


def show_settings(settings: Mapping[str, Any]) -> str:
    return "; ".join(f"{name}={show_value(value)}" for name, value in settings.items())
