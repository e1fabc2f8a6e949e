"""Compiling a report's kernels in other processes: on several cores, and while the earlier games are played.

Numba compiles on one thread and never frees what it used. These processes only fill the cache on disk, so if one
fails, the report compiles that part itself. Run as a program, this module compiles one part of one game.
"""

import gc
import subprocess
import sys
from collections.abc import Iterable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from dominolab.api.kernel_parts import PARTS
from dominolab.register import GAMES
from dominolab.sim.core.game import Game
from dominolab.sim.native.cache import cache_root
from dominolab.sim.native.fingerprints import code_fingerprint


class Precompiler:
    def __init__(self, games: Iterable[Game], jobs: int) -> None:
        self._waiting = [game for game in games if jobs > 1 and _needs_compiling(game)]
        self._at_once = ThreadPoolExecutor(jobs)
        self._beside_play = ThreadPoolExecutor(max(jobs // 2, 1))
        self._parts: dict[Game, list[Future[None]]] = {}
        self._processes: list[subprocess.Popen[bytes]] = []

    def is_ready(self, game: Game) -> bool:
        return game not in self._waiting and all(part.done() for part in self._parts.get(game, ()))

    def wait_for(self, game: Game) -> None:
        """Compile what `game` still lacks on all cores. Once a core is free, start on the other games with half."""
        if game in self._waiting:
            self._start(game, self._at_once)
        parts = self._parts.get(game, [])
        wait(parts, return_when=FIRST_COMPLETED)
        for other in list(self._waiting):
            self._start(other, self._beside_play)
        wait(parts)

    def close(self) -> None:
        for threads in (self._at_once, self._beside_play):
            threads.shutdown(wait=False, cancel_futures=True)
        for process in self._processes:
            process.kill()

    def _start(self, game: Game, threads: ThreadPoolExecutor) -> None:
        self._waiting.remove(game)
        self._parts[game] = [threads.submit(self._compile, game, part) for part in PARTS]

    def _compile(self, game: Game, part: str) -> None:
        # -P keeps the user's own files from standing in for any module.
        command = [sys.executable, "-P", "-m", __name__, game.name, part]
        with suppress(OSError):
            process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            self._processes.append(process)
            process.wait()


def _needs_compiling(game: Game) -> bool:
    root = cache_root()
    is_built_in = GAMES.get(game.name) is game
    return is_built_in and root is not None and not all(_mark(root, game, part).exists() for part in PARTS)


def _mark(root: Path, game: Game, part: str) -> Path:
    """An empty file that says that a part is compiled. Like a kernel's, it is deleted after a month."""
    identity = code_fingerprint(), sys.implementation.cache_tag, version("numba"), game.name, part
    return root / "kernels-marks" / f"{sha256(repr(identity).encode()).hexdigest()[:24]}.nbc"


def _main(name: str, part: str) -> None:
    gc.set_threshold(50_000)  # the compiler makes millions of objects
    PARTS[part](GAMES[name])
    root = cache_root()
    assert root
    mark = _mark(root, GAMES[name], part)
    mark.parent.mkdir(exist_ok=True)
    mark.touch()


if __name__ == "__main__":
    _main(*sys.argv[1:])
