"""The `dominolab` command."""

import gc
import os
import sys
import threading
from typing import Annotated

import typer

from dominolab.cli import compare, replay, report, rules, simulate, strategies, study, sweep, tournament, train, tune

INTERRUPTED = 130

app = typer.Typer(
    help="Monte Carlo strategy analysis for Euronimoes, Trominii and All Fives.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
for _module in (report, simulate, replay, tournament, study, compare, sweep, tune, train, rules, strategies):
    app.command(_module.__name__.rpartition(".")[2])(_module.command)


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
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    ended: list[BaseException] = []

    def run() -> None:
        try:
            app(prog_name="dominolab")
        except BaseException as ending:
            ended.append(ending)

    threading.stack_size(16 << 20)  # the compiler recurses deeply
    worker = threading.Thread(target=run, daemon=True)
    try:
        worker.start()
        while worker.is_alive():
            worker.join(0.2)
    except KeyboardInterrupt:
        show_cursor = "\x1b[?25h" if os.isatty(2) else ""
        kept = any(word.startswith("--out") for word in sys.argv)
        advice = "Run the same command to resume." if kept else "To keep a run's games as it goes, give it --out."
        os.write(2, f"{show_cursor}\nStopped. {advice}\n".encode())
        os._exit(INTERRUPTED)
    gc.freeze()  # spares the exit a last search for garbage
    raise ended[0]
