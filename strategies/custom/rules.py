"""Users' own rules: from "mine.py:long_runs", or a marked function, to a `CustomRule`."""

import inspect
import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from dominolab.sim.errors import InputError, StrategyError, quoted
from dominolab.sim.inputs.custom import MAX_PARAMETER, Parameter
from dominolab.sim.inputs.paths import user_path
from dominolab.strategies.custom.code import attributes_of_moves, file_and_line
from dominolab.strategies.custom.marks import Rule
from dominolab.strategies.custom.program import Program
from dominolab.strategies.custom.released_hash import released_hash
from dominolab.strategies.custom.source import Source

GivenRules = str | Rule | Sequence[str | Rule]


@dataclass(frozen=True)
class UserRule:
    name: str
    kind: str
    game_name: str
    code_hash: str  # of its own code alone, so that comments, its neighbours and its defaults may change
    released_hash: str | None = field(compare=False)
    defaults: Mapping[str, Parameter] = field(compare=False)
    program: Program[Rule] = field(repr=False)

    @classmethod
    def of(cls, origin: Source | Rule) -> "UserRule":
        program = Program.of(Rule, origin)
        marked = program.marked
        defaults = _parameters(marked)
        if not program.name.isidentifier():
            raise InputError(f"{file_and_line(marked.function)}: a rule needs a name, so write it with `def`.")
        shape = [marked.game.name, marked.kind, *(f"{name}:{type(each).__name__}" for name, each in defaults.items())]
        return cls(
            name=program.name,
            kind=marked.kind,
            game_name=marked.game.name,
            code_hash=program.code_hash(*shape),
            released_hash=released_hash(marked.function, shape),
            defaults=defaults,
            program=program,
        )

    def address(self) -> int:
        from dominolab.strategies.custom.compiling import entry_address

        _warn_of_lookalikes(self)
        return entry_address(self.program, self.kind, f"Rule '{self.name}'", [*self.defaults.values()])


def find_rules(given: GivenRules) -> tuple[UserRule, ...]:
    listed = given if isinstance(given, Sequence) and not isinstance(given, str) else [given]
    return tuple(UserRule.of(each if isinstance(each, Rule) else _read(each)) for each in listed)


def _read(name: object) -> Source:
    if not isinstance(name, str):
        raise InputError(f'A custom rule is "FILE.py:NAME", or a function marked with @rule, not {quoted(name)}.')
    if not (found := re.fullmatch(r"\s*(.+\.py)\s*:\s*(\w+)\s*", name, re.IGNORECASE | re.DOTALL)):
        is_file = name.strip(" :").lower().endswith(".py")
        example = f"{name.strip(' :')[:200]}:FUNCTION" if is_file else "mine.py:long_runs"
        raise InputError(f"Name one file and one function, as in --with {example}, not {quoted(name)}.")
    return Source.read(user_path(found[1]), found[2])


def _parameters(marked: Rule) -> dict[str, Parameter]:
    where = file_and_line(marked.function)
    arguments = list(inspect.signature(marked.function).parameters.values())
    subjects = ["view"] if marked.kind == "final" else ["move", "view"]
    required = [each.name for each in arguments if each.default is each.empty]
    if len(required) != len(subjects) or required in (["move"], ["view", "move"]):
        raise StrategyError(
            f"{where}: a rule of the kind '{marked.kind}' takes ({', '.join(subjects)}), and then any parameters, each "
            "with a default, as in points=2."
        )
    defaults = {each.name: each.default for each in arguments[len(subjects) :]}
    for name, default in defaults.items():
        if type(default) not in (int, float, bool) or not abs(default) <= MAX_PARAMETER:
            raise StrategyError(
                f"{where}: the default of {name} must be True, False or a number from {-MAX_PARAMETER:,} to "
                f"{MAX_PARAMETER:,}, not {quoted(default)}."
            )
    return defaults


@cache
def _warn_of_lookalikes(rule: UserRule) -> None:
    """Warn if `rule` reads a feature of tuned's whose name suggests something else.

    In Euronimoes, for instance, `move.pips` fades to 0 in the last turns, so a rule built on it would mislead.
    """
    from dominolab.strategies.views.base import PublicView

    public = rule.program.marked.game.capability(PublicView)
    for path, line, name in attributes_of_moves(rule.program.snapshot) if rule.kind != "final" else ():
        if name in public.lookalikes:
            logging.getLogger("dominolab").warning(
                "%s, line %d: move.%s is one of tuned's features (%s). A rule probably wants %s.",
                path,
                line,
                name,
                getattr(public.move, name).__doc__,
                public.lookalikes[name],
            )
