"""What many tests share."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

from typer.testing import CliRunner

from dominolab.analyses.question import Question
from dominolab.cli.main import app
from dominolab.register import GAMES, find_game
from dominolab.sim.played import from_record as record_reader
from dominolab.sim.played import from_transcript as transcript_reader

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
EXAMPLES = ROOT / "examples"
COMMAND = [sys.executable, "-c", "from dominolab.cli.main import main; main()"]
GAME_NAMES = list(GAMES)


def example_strategy(game):
    return f"{EXAMPLES / 'strategies' / game.replace('-', '_')}.py:cautious"


def question(game, players="greedy,greedy", games=100, seed=0, rules="standard", **settings):
    return Question.of(find_game(game), players, rules, settings, games, seed)


def from_record(record, **options):
    return record_reader.from_record(record, GAMES, **options)


def from_transcript(text, **options):
    return transcript_reader.from_transcript(text, GAMES, **options)


def invoke(*arguments):
    """Run a command in this process. Any exception but a clean exit fails the test."""
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def json_of(*arguments):
    result = invoke(*arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def refusal(*arguments):
    """The message with which a command refuses its input."""
    result = invoke(*arguments)
    assert result.exit_code == 2, result.output
    assert not result.stdout
    return result.stderr


def check_fault(message, words):
    assert all(word in message for word in ["mine.py", *words]), message
    assert len(message) < 400


def start(*arguments, command=COMMAND, **environment):
    """Start a command in a process of its own."""
    return subprocess.Popen(
        [*command, *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {name: str(value) for name, value in environment.items()},
    )


def finish(process):
    output, errors = process.communicate(timeout=800)
    assert process.returncode == 0, output + errors
    return output, errors


def words_from_make(*arguments):
    """The arguments that `make` gives the dominolab command. Nothing is installed or played."""
    printer = shlex.join([sys.executable, "-c", "import json, sys; print(json.dumps(sys.argv[1:]))"])
    programs = shlex.quote(os.path.relpath(Path(sys.executable).parent, ROOT))
    stand_ins = [f"LAB={printer}", f"BIN={programs}", "INSTALLED=Makefile", "--old-file=Makefile"]
    return json.loads(subprocess.check_output(["make", "--no-print-directory", *arguments, *stand_ins], cwd=ROOT))


def without_time(summary):
    summary = json.loads(summary) if isinstance(summary, str) else summary
    return {key: value for key, value in summary.items() if key != "seconds"}


def covers(estimate, truth, widths=2):
    """Whether a 95% interval, widened to about four standard errors, holds a value."""
    mean, low, high = estimate.values() if isinstance(estimate, dict) else estimate
    return abs(mean - truth) <= widths * (high - low) / 2
