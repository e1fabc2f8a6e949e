"""The `dominolab` command."""

import gc
import os
import shlex
import sys
import threading
from collections import Counter
from contextlib import suppress
from typing import Annotated, NoReturn

import typer
from typer.core import TyperCommand

from dominolab.analyses.storage.locking import remove_file_locks
from dominolab.analyses.storage.writing import stop_writing
from dominolab.cli import (
    advise,
    check,
    compare,
    learn,
    log,
    new,
    play,
    replay,
    report,
    review,
    rules,
    simulate,
    strategies,
    study,
    sweep,
    tournament,
    train,
    tune,
    turns,
)
from dominolab.cli.encoding import ERROR_HANDLER
from dominolab.cli.manual import MANUAL
from dominolab.cli.options import FAILED
from dominolab.cli.progress import ProgressDisplay

INTERRUPTED = 130


class _Command(TyperCommand):
    """Refuses an option that is given twice, where the parser would keep the last and drop the first in silence.

    It also says what to do about a word that is left over, which mostly comes from a list written with spaces.
    """

    allow_extra_args = True

    def parse_args(self, ctx: typer.Context, args: list[str]) -> list[str]:  # type: ignore[override]
        *_, given = self.make_parser(ctx).parse_args(args=list(args))
        for option, times in Counter(given).items():
            if times > 1 and not option.multiple and not getattr(option, "is_flag", False):
                ctx.fail(f"{option.opts[0]} is given {times} times. Give it once.")
        if stray := super().parse_args(ctx, args):
            ctx.fail(
                f"'{' '.join(stray)[:200]}' belongs to no option. Join a list with commas and no spaces, as in a,b,c, "
                "or put quotes around it."
            )
        return []


app = typer.Typer(
    help="Monte Carlo strategy analysis for Euronimoes, Trominii and All Fives.",
    epilog=f"\b\nThe manual starts at {MANUAL / 'tour.md'}",  # \b keeps the path on one line
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
for _module in (
    report,
    play,
    simulate,
    replay,
    turns,
    advise,
    review,
    tournament,
    study,
    compare,
    sweep,
    tune,
    log,
    train,
    learn,
    rules,
    strategies,
    new,
    check,
):
    app.command(_module.__name__.rpartition(".")[2], cls=_Command)(_module.command)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"dominolab {version('dominolab')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", help="Show the version.", callback=_show_version)] = False,
) -> None:
    pass


def main() -> None:
    """Run a command on its own thread, so that Ctrl-C works even inside the compiler or a very long game."""
    # Small matrices gain nothing from BLAS threads, which would only spin on the cores that are playing.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing the libraries makes many objects and no garbage, so looking for some would only delay the start.
    gc.set_threshold(100_000)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # it was closed
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115, PTH123
        getattr(sys, name).reconfigure(errors=ERROR_HANDLER)
    display = ProgressDisplay(shlex.join(["dominolab", *sys.argv[1:]]))
    ended: list[BaseException] = []

    def run() -> None:
        try:
            try:
                app(prog_name="dominolab", obj=display)
            finally:
                sys.stdout.flush()
        except BaseException as ending:
            ended.append(ending)

    threading.stack_size(16 << 20)  # the compiler recurses deeply
    worker = threading.Thread(target=run, daemon=True)
    try:
        worker.start()
        while worker.is_alive():
            worker.join(0.2)
    except KeyboardInterrupt:
        with suppress(KeyboardInterrupt):  # a second Ctrl-C does not wait for the disk
            stop_writing()
            display.silence()
        remove_file_locks()
        show_cursor = "\x1b[?25h" if os.isatty(2) else ""
        _leave(f"{show_cursor}\nStopped. {display.if_stopped}".rstrip(), INTERRUPTED)
    if isinstance(ended[0], BrokenPipeError):
        os._exit(FAILED)  # the reader, such as `head`, has seen enough
    if isinstance(error := ended[0], OSError):
        _leave(f"Error: Cannot use {error.filename or 'standard output'}: {error.strerror or error}.", FAILED)
    gc.freeze()  # spares the exit a last search for garbage
    raise ended[0]


def _leave(message: str, status: int) -> NoReturn:
    """Exit without waiting for the command's thread, or trying standard output again."""
    with suppress(OSError):
        os.write(2, f"{message}\n".encode(errors="replace"))
    os._exit(status)
