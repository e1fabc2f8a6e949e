"""Custom rules as a part of a game's settings: their names, their parameters, and how stored data refers to them.

Stored data holds only a label, NAME:KIND:HASH. The code always comes from the user again, so no file can make it run.
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from dominolab.sim.errors import InputError, quoted
from dominolab.sim.inputs.allowed import SettingType, real, switch, whole
from dominolab.sim.inputs.textfiles import plain_name
from dominolab.sim.inputs.values import items

KINDS = ("points", "final", "allow")
MAX_CUSTOM_RULES = 8
MAX_PARAMETERS = 8
MAX_PARAMETER = 1_000_000
CUSTOM = "custom"  # the key under which stored rules list their labels
HASH_VERSION = "v2-"  # the prefix of a hash of users' code. Hashes from Dominolab 0.1 have none

Parameter = int | float | bool


class CustomRule(Protocol):
    """A designer's function. It can be hashed, and pickled to be sent to a cluster."""

    @property
    def name(self) -> str: ...

    @property
    def kind(self) -> str: ...

    @property
    def game_name(self) -> str: ...

    @property
    def code_hash(self) -> str: ...

    @property
    def released_hash(self) -> str | None:
        """The rule's hash as Dominolab 0.1 computed it, which is how that version's files name the rule."""

    @property
    def defaults(self) -> Mapping[str, Parameter]: ...

    def address(self) -> int:
        """Compile the rule if need be, and return its address. core/custom.py describes how it is called."""


@dataclass(frozen=True)
class RuleInUse:
    """A custom rule with values for its parameters."""

    source: CustomRule
    values: tuple[Parameter, ...]  # of its parameters, in order

    @property
    def name(self) -> str:
        return plain_name(self.source.name)

    @property
    def kind(self) -> str:
        return self.source.kind

    @property
    def label(self) -> str:
        return f"{self.name}:{self.kind}:{self.source.code_hash}"

    @property
    def accepted_labels(self) -> list[str]:
        """The labels by which a record or a rule file may name this rule."""
        hashes = filter(None, [self.source.code_hash, self.source.released_hash])
        return [f"{self.name}:{self.kind}:{code_hash}" for code_hash in hashes]

    def settings(self) -> dict[str, Parameter]:
        names = (f"{self.name}.{plain_name(parameter)}" for parameter in self.source.defaults)
        return dict(zip(names, self.values, strict=True))

    def allowed(self, setting: str) -> SettingType:
        default = dict(zip(self.settings(), self.source.defaults.values(), strict=True))[setting]
        if isinstance(default, bool):
            return switch()
        return (whole if isinstance(default, int) else real)(-MAX_PARAMETER, MAX_PARAMETER)


def in_use(rules: Sequence[CustomRule], taken: Container[str]) -> tuple[RuleInUse, ...]:
    """Check `rules`, none of which may have a name in `taken`, and give each its default values.

    The result is sorted by name, since the order of the rules changes no game.
    """
    if len(rules) > MAX_CUSTOM_RULES:
        raise InputError(f"A game takes up to {MAX_CUSTOM_RULES} custom rules, not {len(rules)}.")
    chosen: dict[str, RuleInUse] = {}
    for rule in rules:
        used = RuleInUse(rule, tuple(rule.defaults.values()))
        if used.name in taken:
            raise InputError(f"A custom rule cannot be called {used.name}, which is the name of a setting.")
        if used.name in chosen:
            raise InputError(f"The custom rule {used.name} is given twice. Two rules need two names.")
        if len(used.values) > MAX_PARAMETERS:
            raise InputError(f"The custom rule {used.name} has more than the limit of {MAX_PARAMETERS} parameters.")
        chosen[used.name] = used
    return tuple(chosen[name] for name in sorted(chosen))


def _missing(name: str) -> InputError:
    return InputError(
        f"This needs the custom rule {quoted(name)}. Pass it again, as in --with FILE.py:{name[:60]}, or "
        "custom=[...] in Python."
    )


def rules_named_in(stored: Mapping[str, object]) -> set[str]:
    """The names in `stored` that could be custom rules: those in its labels, and the part of each key before a dot."""
    labels = [str(label).partition(":")[0] for label in items(stored.get(CUSTOM, []))]
    return {plain_name(name) for name in (*labels, *(key.partition(".")[0] for key in stored))}


def check_present(labels: object, given: Sequence[str]) -> None:
    """Refuse stored rules whose custom rules were not passed again. A label may be a bare name."""
    hashes = {(label.partition(":")[0], label.rpartition(":")[2]) for label in given}
    for label in items(labels):
        name, *details = str(label).split(":")
        if all(plain_name(name) != known for known, _ in hashes):
            raise _missing(name)
        if details and (plain_name(name), details[-1]) not in hashes:
            raise InputError(f"The custom rule {name} has been edited since this was stored. Pass it as it was then.")


def check_extendable(identity: object) -> None:
    """Refuse to add games to a stored run that Dominolab 0.1 played with a user's rule or strategy."""
    if any(not code_hash.startswith(HASH_VERSION) for code_hash in _hashes_in(identity)):
        raise InputError(
            "Dominolab 0.1 played these games with your own code. It missed some edits to such code, and worked out "
            "some expressions differently, so new games might follow other rules. The stored games are whole, and "
            "`load` and `report --from` still read each run, here or under games/."
        )


def _hashes_in(stored: object) -> Iterator[str]:
    """Yield the code hashes of the custom rules and strategies that a manifest names, at any depth."""
    if isinstance(stored, list):
        for each in stored:
            yield from _hashes_in(each)
    elif isinstance(stored, dict):
        if isinstance(labels := stored.get(CUSTOM), list):
            yield from (str(label).rpartition(":")[2] for label in labels)
        if "code_hash" in stored:
            yield str(stored["code_hash"])
        yield from _hashes_in(list(stored.values()))


@dataclass(frozen=True)
class NamedOnly:
    """A custom rule known only from a stored run's label. That is enough to describe the run, but not to play."""

    name: str
    kind: str
    code_hash: str
    released_hash: None = None
    game_name: str = ""
    defaults: Mapping[str, Parameter] = field(default_factory=dict, hash=False)

    @classmethod
    def all_in(cls, stored: Mapping[str, object]) -> list["NamedOnly"]:
        rules = []
        for label in items(stored.get(CUSTOM, [])):
            name, _, details = str(label).partition(":")
            kind, _, code_hash = details.partition(":")
            parameters = {
                key.removeprefix(f"{name}."): value for key, value in stored.items() if key.startswith(f"{name}.")
            }
            numbers = {key: value for key, value in parameters.items() if isinstance(value, Parameter)}
            rules.append(cls(name, kind, code_hash, defaults=numbers))
        return rules

    def address(self) -> int:
        raise _missing(self.name)
