"""The options that commands share, declared once."""

import inspect
import sys
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Annotated, TypeAlias

import typer
from typer import Argument, Option

from dominolab.cli.progress import ProgressDisplay

if TYPE_CHECKING:
    from dominolab.api.options import Options

Given: TypeAlias = "Options"  # the shared options that the user gave, as the API takes them

GameName = Annotated[
    str,
    Argument(metavar="GAME", help="euronimoes, trominii, all-fives, or your own FILE.py[:NAME].", show_default=False),
]
AsJson = Annotated[bool, Option("--json", help="Print one JSON document and nothing else.")]
Seats = Annotated[
    str | None, Option(metavar="N", help="Players at the table. Default: the fewest that the rules allow.")
]
TableSizes = Annotated[
    str | None,
    Option(
        metavar="N,N,...",
        help="Numbers of players, such as 2,3,4 or all. Default: the fewest, and any with settings of their own.",
    ),
]
Metrics = Annotated[
    list[str] | None,
    Option("--metric", metavar="FILE.py:NAME", help="Your own metric: a function of the table of games. Repeatable."),
]
ExperimentName = Annotated[
    str | None, Option(metavar="TEXT", help="What to call this experiment, on its page and in the log.")
]
Precision = Annotated[
    str | None, Option(metavar="P", help="In place of --games: play enough for the wins to be known to, say, 0.5%.")
]
Index = Annotated[str | None, Option(metavar="K", help="Which game, if the file has several. Default: 0, the first.")]
Effort = Annotated[str, Option(metavar="X", help="Times the usual playouts. Four times as many halve the intervals.")]
Adviser = Annotated[
    str | None, Option(metavar="NAME", help="Who plays out the moves, such as your own network. Default: expert.")
]

_SHARED = {
    "players": ("A,B,...", "Strategies, one for each seat in turn order. Default: expert in every seat."),
    "games": ("N", "Deals to play, such as 50000, 1e6 or 2M. The default depends on the game."),
    "seed": ("S", "Master seed, from 0 to 2^64 - 1. Default: 0."),
    "rules": ("PRESET|FILE", "A preset, or a TOML file of settings. Default: standard."),
    "settings": ("KEY=VALUE", "One setting on top of the rules. Repeatable; lists take commas."),
    "custom": ("FILE.py:NAME", "A custom rule: a function in a Python file, marked with @rule. Repeatable."),
    "jobs": ("J", "Workers. Default: the usable cores."),
    "out": ("PATH", "A folder for the games and the page, from which the same command resumes; or just a .html file."),
    "force": ("", "Replace files that Dominolab did not write, or that were edited. Inputs are never replaced."),
    "scheduler": ("ADDRESS", "Play on a Dask cluster, such as tcp://127.0.0.1:8786."),
    "retrain": ("", "Expert first practises any rules that it has not learned. --no-retrain skips that."),
}
_REPEATABLE = {"settings": "--set", "custom": "--with"}  # with their flags
_SWITCHES = {"force": "--force", "retrain": "--retrain/--no-retrain"}
BAD_INPUT, FAILED = 2, 1


def assignments(flag: str, given: list[str] | None) -> dict[str, str]:
    from dominolab.sim.errors import InputError, quoted
    from dominolab.sim.inputs.textfiles import plain_name

    pairs: dict[str, str] = {}
    for text in given or ():
        key, equals, value = text.partition("=")
        if not equals:
            raise InputError(f"{flag} takes KEY=VALUE, not {quoted(text)}.")
        if plain_name(key) in pairs:
            raise InputError(f"{flag} gives {plain_name(key)} twice.")
        pairs[plain_name(key)] = value
    return pairs


def with_options(*names: str | None, **helps: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command some shared options (by default all, and with None, none), which reach it as one dict, `options`.

    It also gets a progress bar, and the errors that are meant for users become messages.
    """
    wanted = [name for name in names or _SHARED if name]

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def run(context: typer.Context, **given: object) -> None:
            from dominolab.sim.errors import DominolabError, InputError

            options = {name: value for name in wanted if (value := given.pop(name)) is not None}
            options["terminal"] = context.obj or ProgressDisplay(context.command_path)
            try:
                if isinstance(settings := options.get("settings"), list):
                    options["settings"] = assignments("--set", settings)
                command(options=options, **given)
            except DominolabError as error:
                print(f"Error: {error}", file=sys.stderr)
                raise typer.Exit(BAD_INPUT if isinstance(error, InputError) else FAILED) from None

        own = [each for each in inspect.signature(command).parameters.values() if each.name != "options"]
        shared = [_parameter(name, helps.get(name)) for name in wanted]
        context = inspect.Parameter("context", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=typer.Context)
        run.__signature__ = inspect.Signature([context, *own, *shared])  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in (context, *own, *shared)}
        return run

    return decorate


def _parameter(name: str, help_text: str | None) -> inspect.Parameter:
    metavar, usual_help = _SHARED[name]
    kind = bool | None if name in _SWITCHES else list[str] | None if name in _REPEATABLE else str | None
    flag = (_SWITCHES | _REPEATABLE).get(name, f"--{name}")
    option = Option(flag, metavar=metavar or None, help=help_text or usual_help, show_default=False)
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind, option])
