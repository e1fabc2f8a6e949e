"""The base of every game's rules: one declaration gives parsing, validation, help and the docs' tables."""

import difflib
import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import ClassVar, Self, TypeVar, cast

from pydantic import BaseModel, ConfigDict, Field, PrivateAttr, ValidationError, ValidationInfo, field_validator

from dominolab.sim.errors import InputError, quoted
from dominolab.sim.inputs.allowed import SettingType, one_or_by_seat, whole
from dominolab.sim.inputs.custom import CUSTOM, CustomRule, NamedOnly, Parameter, RuleInUse, check_present, in_use
from dominolab.sim.inputs.paths import user_path
from dominolab.sim.inputs.table_sizes import SEATS, name_at, size_and_setting
from dominolab.sim.inputs.textfiles import plain_keys, plain_name

Value = TypeVar("Value")
Changes = Mapping[str, object]  # values for some settings, by name

TYPO_LIKENESS = 0.8  # below this, the nearest name is more likely another idea than a slip


def setting(default: Value, meaning: str, allowed: SettingType[Value]) -> Value:
    """Declare a setting. Add a new one after all the others, so that stored runs stay valid."""
    field = Field(default, description=meaning)
    field.metadata.append(allowed)  # type: ignore[attr-defined]
    return field


def start_points_setting(seats: int) -> int | tuple[int, ...]:
    meaning = "Points in each score from the start, as a handicap"
    return setting(0, meaning, one_or_by_seat(whole(-99, 99), seats))


class Rules(BaseModel):
    """A game's settings. `Game.resolve` gives them as they are for one number of players.

    Until then, a default that depends on that number is None, and a value for only one size of table is a further
    setting, named like `seats.3.start_points`.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    # Stored runs name every setting up to this one. They name a later one only if it differs from its default, so
    # that a run stored before the setting existed still matches.
    last_always_stored: ClassVar[str | None] = None
    _custom: tuple[RuleInUse, ...] = PrivateAttr(())
    _at_one_size: dict[str, object] = PrivateAttr({})  # by names such as seats.3.start_points; never changed in place

    @classmethod
    def as_stored(cls, stored: Changes) -> Self:
        """The rules of a stored run, to describe it. Its custom rules are known by name only."""
        return cls().with_custom(NamedOnly.all_in(stored)).changed(stored)

    @property
    def custom(self) -> tuple[RuleInUse, ...]:
        return self._custom

    def with_custom(self, rules: Sequence[CustomRule]) -> Self:
        """These settings with custom rules, whose parameters then are settings too, named NAME.PARAMETER."""
        return self._with_rules_in_use(in_use(rules, {CUSTOM, *type(self).model_fields}))

    def _with_rules_in_use(self, custom: tuple[RuleInUse, ...]) -> Self:
        copy = self.model_copy()
        copy._custom = custom
        return copy

    def _parameters(self) -> dict[str, Parameter]:
        return {name: value for rule in self.custom for name, value in rule.settings().items()}

    def meanings(self) -> dict[str, str]:
        """Every setting, with what it means."""
        own = {name: field.description or "" for name, field in type(self).model_fields.items()}
        return own | {
            name: f"A parameter of the custom rule {rule.name}" for rule in self.custom for name in rule.settings()
        }

    def allowed(self, name: str) -> SettingType:
        _, name = size_and_setting(name)
        for rule in self.custom:
            if name in rule.settings():
                return rule.allowed(name)
        if name not in type(self).model_fields:
            raise _unknown_setting(name, list(self.meanings()))
        return self._declared(name)

    @classmethod
    def _declared(cls, name: str) -> SettingType:
        return cast(SettingType, cls.model_fields[name].metadata[0])

    def value_of(self, name: str) -> object:
        self.allowed(name)
        players, setting = size_and_setting(name)
        if players is not None:
            return self.at_size(players).value_of(setting)
        return (dict(self) | self._parameters())[name]

    def table_sizes(self) -> list[int]:
        """The numbers of players that have settings of their own."""
        return sorted({cast(int, size_and_setting(name)[0]) for name in self._at_one_size})

    def only_at(self, players: int) -> dict[str, object]:
        """The settings that hold only with this number of players, by their plain names."""
        named = ((size_and_setting(name), value) for name, value in self._at_one_size.items())
        return {setting: value for (size, setting), value in named if size == players}

    def at_size(self, players: int) -> Self:
        """These rules as they are with this number of players, without the settings for any other number."""
        if not self._at_one_size:
            return self
        rules = self._changed_at_every_size(self.only_at(players), None)
        rules._at_one_size = {}
        return rules

    def by_seat(self, name: str, players: int) -> tuple[int, ...]:
        """A setting that is one number for all seats, or a list."""
        value: int | tuple[int, ...] = getattr(self, name)
        return (value,) * players if isinstance(value, int) else value

    @field_validator("*", mode="before")
    @classmethod
    def _parse(cls, value: object, about: ValidationInfo) -> object:
        assert about.field_name
        if value is None and cls.model_fields[about.field_name].default is None:
            return None
        allowed = cls._declared(about.field_name)
        if allowed.is_file and isinstance(value, str | Path) and plain_name(str(value)) != "none":
            value = user_path(value, about.context)
        return allowed.parse(value)

    def changed(self, changes: Changes, folder: Path | None = None) -> Self:
        """These rules with some settings replaced. A plain name also replaces earlier values for one size of table."""
        named = dotted(plain_keys(dict(changes)))
        check_present(named.pop(CUSTOM, []), [label for rule in self.custom for label in rule.accepted_labels])
        for name in named:
            self.allowed(name)
        general = {name: value for name, value in named.items() if size_and_setting(name)[0] is None}
        rules = self._changed_at_every_size(general, folder)
        kept = {name: value for name, value in self._at_one_size.items() if size_and_setting(name)[1] not in general}
        added = self._parsed_at_one_size({name: named[name] for name in named if name not in general}, folder)
        rules._at_one_size = dict(sorted((kept | added).items()))
        return rules

    def _parsed_at_one_size(self, named: Changes, folder: Path | None) -> dict[str, object]:
        parsed: dict[str, object] = {}
        for name, value in named.items():
            players, setting = size_and_setting(name)
            assert players is not None
            if name_at(players, setting) in parsed:
                raise InputError(f"{name_at(players, setting)} is given twice.")
            try:
                rules = self._changed_at_every_size({setting: value}, folder)
            except InputError as error:
                raise InputError(f"For {players} players, {error}") from None
            parsed[name_at(players, setting)] = rules.value_of(setting)
        return parsed

    def _changed_at_every_size(self, named: Changes, folder: Path | None) -> Self:
        custom = tuple(_with_values(rule, named) for rule in self.custom)
        own = {name: value for name, value in named.items() if name in type(self).model_fields}
        try:
            return self.model_validate(dict(self) | own, context=folder)._with_rules_in_use(custom)
        except ValidationError as error:
            first = error.errors()[0]
            cause = first.get("ctx", {}).get("error", first["msg"])
            raise InputError(str(cause) if isinstance(cause, InputError) else f"{first['loc'][0]} {cause}.") from None

    def for_seats(self, players: int) -> Self:
        """These rules with every setting resolved for `players` seats. Raises InputError if settings conflict."""
        return self

    def check_one_for_each_seat(self, name: str, players: int) -> None:
        if (listed := len(self.by_seat(name, players))) != players:
            raise InputError(f"{name} lists {listed} seats, but there are {players} players.")

    def sides(self, players: int) -> int:
        """The number of sides. Two seats are partners if their numbers differ by a multiple of it."""
        return players

    def is_match(self) -> bool:
        """Whether a game may take several hands."""
        return False

    def as_json(self) -> dict[str, object]:
        labels = {CUSTOM: [rule.label for rule in self.custom]} if self.custom else {}
        at_one_size = json.loads(json.dumps(self._at_one_size))  # tuples become lists
        return {**self.model_dump(mode="json"), **labels, **self._parameters(), **at_one_size}

    def identity(self) -> dict[str, object]:
        """The settings as manifests and keys hold them."""
        names = list(type(self).model_fields)
        later = names[names.index(self.last_always_stored) + 1 :] if self.last_always_stored else names
        unused = {name for name in later if self.is_at_default(name)}
        return {name: value for name, value in self.as_json().items() if name not in unused}

    def is_at_default(self, name: str) -> bool:
        return bool(getattr(self, name) == type(self).model_fields[name].default)

    def differences(self, other: Self) -> dict[str, object]:
        """The settings of these rules that differ from the other's, or that the other lacks."""
        theirs = other.as_json()
        return {name: value for name, value in self.as_json().items() if value != theirs.get(name)}


def dotted(table: Changes) -> dict[str, object]:
    """TOML reads `long_runs.points = 3` as a table within a table. This gives it its dotted name back."""
    flat: dict[str, object] = {}
    for key, value in table.items():
        entries = {key: value}
        if isinstance(value, dict) and (value or key.startswith(SEATS)):  # a size of table may have no settings yet
            entries = dotted({f"{key}.{inner}": each for inner, each in value.items()})
        for name, each in entries.items():
            if name in flat:
                raise InputError(f"{name} is given twice.")
            flat[name] = each
    return flat


def _with_values(rule: RuleInUse, changes: Changes) -> RuleInUse:
    values = []
    for name, present in rule.settings().items():
        try:
            values.append(cast(Parameter, rule.allowed(name).parse(changes.get(name, present))))
        except ValueError as error:
            raise InputError(f"{name} {error}.") from None
    return replace(rule, values=tuple(values))


def _unknown_setting(name: str, known: list[str]) -> InputError:
    opening = f"Unknown setting {quoted(name)}."
    rule, dot, _ = name.partition(".")
    if rule in (SEATS, "players"):
        return InputError(
            f"{opening} The number of players is not a rule: give it with --players or --seats. Settings for one "
            "number of players go under a heading such as [seats.3], or are named like seats.3.start_points."
        )
    of_custom_rules = [each for each in known if each.endswith(f".{name}")]
    if close := of_custom_rules or difflib.get_close_matches(name[:100], known, n=1, cutoff=TYPO_LIKENESS):
        return InputError(f"{opening} Did you mean '{close[0]}'?")
    if dot and not any(each.startswith(f"{rule}.") for each in known):
        return InputError(f"{opening} If it belongs to a custom rule, pass that too: --with FILE.py:{rule[:60]}")
    return InputError(
        f"{opening} The settings are {', '.join(known)}. For any other idea, write a custom rule in a few lines of "
        "Python and pass it with --with FILE.py:NAME, or edit a whole game: see `dominolab new --help`."
    )


def show_value(value: object) -> str:
    """A setting's value as `--set` takes it."""
    if isinstance(value, list | tuple):
        if value and isinstance(value[0], list | tuple):
            return f"a set of {len(value)} (#{zlib.crc32(json.dumps(value).encode()) % 65536:04x})"
        return ",".join(map(str, value))
    return str(value).lower()


def show_values(settings: Changes) -> dict[str, str]:
    """Custom rules are shown by name, without their hashes."""
    labels = settings.get(CUSTOM)
    names = {CUSTOM: [str(label).partition(":")[0] for label in labels]} if isinstance(labels, list) else {}
    return {name: show_value(value) for name, value in {**settings, **names}.items()}


def show_settings(settings: Changes) -> str:
    return "; ".join(f"{name}={value}" for name, value in show_values(settings).items())
