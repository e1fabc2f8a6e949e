"""Speed on one core against other engines: the C baselines, and OpenSpiel."""

import json
import random
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from measuring import Row, rate_of, self_play, side_by_side

BASELINES = Path(__file__).with_name("baselines")
TARGETS = {"random": 1.1, "greedy": 1.8}
GAMES = {"random": 100_000, "greedy": 40_000}  # about a second, so that the small first chunks of a run count little
OPENSPIEL_GAMES = 400


def against_c() -> Iterator[Row]:
    compiler = shutil.which("cc")
    if compiler is None:
        yield Row("Against C", "skipped", detail="needs a C compiler, cc")
        return
    with tempfile.TemporaryDirectory() as folder:
        for source in sorted(BASELINES.glob("*.c")):
            game, program = source.stem, Path(folder, source.stem)
            subprocess.run([compiler, "-O3", "-march=native", source, "-o", program], check=True)
            for strategy, target in TARGETS.items():
                _check_same_game(game, program, strategy)
                ours, theirs = rate_of(game, strategy, GAMES[strategy]), partial(_c_rate, program, strategy)
                yield side_by_side(f"{game} {strategy} / C", ours, theirs, target)


def _run_c(program: Path, strategy: str) -> Any:
    return json.loads(subprocess.check_output([program, strategy, str(GAMES[strategy])]))


def _c_rate(program: Path, strategy: str) -> float:
    return float(GAMES[strategy] / _run_c(program, strategy)["seconds"])


def _check_same_game(game: str, program: Path, strategy: str) -> None:
    mean, low, high = self_play(game, strategy, GAMES[strategy])["seats"][0]["score"]
    theirs = _run_c(program, strategy)["score"]
    if abs(theirs - mean) > 1.5 * (high - low):  # about four combined standard errors
        raise SystemExit(f"The C baseline plays another game: {game} {strategy} scores {theirs}, not {mean}.")


def against_openspiel() -> Iterator[Row]:
    what = "block random / OpenSpiel"
    if find_spec("pyspiel") is None:
        yield Row(what, "skipped", detail="needs pip install open_spiel")
    else:
        yield side_by_side(
            what, rate_of("all-fives", "random", 500_000, rules="block"), _openspiel_rate, 1000, "{:,.0f}x"
        )


def _openspiel_rate() -> float:
    import open_spiel.python.games.block_dominoes  # noqa: F401 (registers the game)
    import pyspiel

    game, chance, began = pyspiel.load_game("python_block_dominoes"), random.Random(0), time.perf_counter()
    for _ in range(OPENSPIEL_GAMES):
        state = game.new_initial_state()
        while not state.is_terminal():
            # All the outcomes of a chance node are equally likely in this game.
            is_chance = state.is_chance_node()
            action = chance.choice(state.chance_outcomes())[0] if is_chance else chance.choice(state.legal_actions())
            state.apply_action(action)
    return OPENSPIEL_GAMES / (time.perf_counter() - began)
