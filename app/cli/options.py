"""The options that commands share, declared once."""

import inspect
import shlex
import sys
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer
from typer import Argument, Option

GameName = Annotated[str, Argument(metavar="GAME", help="euronimoes, trominii or all-fives.", show_default=False)]
AsJson = Annotated[bool, Option("--json", help="Print one JSON document and nothing else.")]
Seats = Annotated[
    str | None, Option(metavar="N", help="Players at the table. Default: the fewest that the rules allow.")
]
Retrain = Annotated[bool, Option("--retrain", help="Fit tuned again to each set of rules, so that players adapt.")]

_SHARED = {
    "players": ("A,B,...", "Strategies, one for each seat in turn order. Default: tuned in every seat."),
    "games": ("N", "Deals to play, such as 50000, 1e6 or 2M. The default depends on the game."),
    "seed": ("S", "Master seed, from 0 to 2^64 - 1. Default: 0."),
    "rules": ("PRESET|FILE", "A preset, or a TOML file of settings. Default: standard."),
    "settings": ("KEY=VALUE", "One setting on top of the rules. Repeatable; lists take commas."),
    "jobs": ("J", "Workers. Default: the usable cores."),
    "out": ("PATH", "A folder for the games and the page, from which the same command resumes; or just a .html file."),
    "scheduler": ("ADDRESS", "Play on a Dask cluster, such as tcp://127.0.0.1:8786."),
}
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


def with_options(*names: str, **helps: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command some shared options (by default all), which reach it as one dict, `options`.

    It also gets a progress bar, and the errors that are meant for users become messages.
    """

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def run(**given: Any) -> None:
            from dominolab.cli.printing import watching
            from dominolab.sim.errors import DominolabError, InputError

            options = {name: value for name in names or _SHARED if (value := given.pop(name)) is not None}
            try:
                if "settings" in options:
                    options["settings"] = assignments("--set", options["settings"])
                with watching(shlex.join(["dominolab", *sys.argv[1:]])):
                    command(options=options, **given)
            except DominolabError as error:
                print(f"Error: {error}", file=sys.stderr)
                raise typer.Exit(BAD_INPUT if isinstance(error, InputError) else FAILED) from None

        own = [each for each in inspect.signature(command).parameters.values() if each.name != "options"]
        shared = [_parameter(name, helps.get(name)) for name in names or _SHARED]
        run.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in (*own, *shared)}
        return run

    return decorate


def _parameter(name: str, help_text: str | None) -> inspect.Parameter:
    metavar, usual_help = _SHARED[name]
    flag, kind = ("--set", list[str] | None) if name == "settings" else (f"--{name}", str | None)
    annotation: Any = Annotated[kind, Option(flag, metavar=metavar, help=help_text or usual_help)]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
