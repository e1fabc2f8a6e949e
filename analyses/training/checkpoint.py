"""The state of an unfinished `learn`, kept in a file so that the same command can go on from it."""

import json
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, cast

from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.storage.ownership import Guard
from dominolab.sim.errors import InputError
from dominolab.strategies.learned.files import packed, unpacked

if TYPE_CHECKING:
    from dominolab.strategies.learned.trainer import Trainer

CHECKPOINT_FORMAT = 1
SECONDS_BETWEEN = 5.0
MAX_BYTES = 1 << 28

Curve = list[tuple[int, Estimate]]  # games of practice, and the win share after them


class Checkpoint:
    def __init__(self, network_path: Path, guard: Guard, request: Mapping[str, object]) -> None:
        """Refuses at once if the place holds anything but the state of this same request."""
        self.path, self._guard = network_path.with_name(f"{network_path.name}.unfinished"), guard
        self._request, self._saved = json.loads(json.dumps(request)), time.monotonic()
        if self._request_in_file() not in (None, self._request) and not guard.force:
            raise InputError(
                f"{self.path} holds an unfinished run with other options. Run that command again to finish it, "
                "choose another --out, or give --force to start afresh."
            )
        guard.check(self.path, self._is_ours)

    def _request_in_file(self) -> object:
        with suppress(InputError):
            return unpacked(self.path, version=CHECKPOINT_FORMAT, limit=MAX_BYTES)[0].get("request")
        return None

    def _is_ours(self, path: Path) -> bool:
        return bool(self._request_in_file() == self._request)

    def restore(self, trainer: "Trainer") -> Curve:
        if not self._is_ours(self.path):
            return []
        about, (slices,) = unpacked(self.path, "slices", version=CHECKPOINT_FORMAT, limit=MAX_BYTES)
        trainer.restore(cast(int, about["rounds_done"]), slices)
        return [(games, Estimate(*share)) for games, share in cast(list[tuple[int, list[float]]], about["curve"])]

    def save_if_due(self, trainer: "Trainer", curve: Curve) -> None:
        if time.monotonic() - self._saved < SECONDS_BETWEEN:
            return
        about = {"format": CHECKPOINT_FORMAT, "request": self._request, "rounds_done": trainer.rounds_done}
        content = packed(about | {"curve": curve}, {"slices": trainer.snapshot()}, compress=False)
        self._guard.write(self.path, content, self._is_ours)
        self._saved = time.monotonic()

    def remove(self) -> None:
        if self._is_ours(self.path):
            self.path.unlink()
