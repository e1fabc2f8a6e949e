"""When `train` and `learn` may replace an earlier result, which can have taken hours to make."""

import json
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from dominolab.analyses.question import Question
from dominolab.analyses.storage.ownership import Guard, Seal
from dominolab.sim.core.game import Game
from dominolab.sim.errors import InputError
from dominolab.sim.inputs.settings import show_value
from dominolab.strategies.learned.files import NetworkWeights, read_network


@dataclass(frozen=True)
class TrainedFor:
    """The game that a network or a set of weights was trained for, and the number of games that it took."""

    game: str
    seats: int
    rules: Mapping[str, object]
    games: int

    @classmethod
    def of(cls, question: Question, games: int) -> "TrainedFor":
        setup = question.setup()
        rules_as_stored = json.loads(json.dumps(setup.resolved.as_json()))
        return cls(question.game.name, setup.seats, rules_as_stored, games)

    def reason_to_keep(self, new: "TrainedFor") -> str | None:
        """Why `new` is no substitute for this one, in words that follow "was trained"."""
        if self.game != new.game:
            return f"for {self.game}"
        if self.seats != new.seats:
            return f"for {self.seats} seats"
        for name in {**self.rules, **new.rules}:
            old_value, new_value = self.rules.get(name), new.rules.get(name)
            if old_value != new_value:
                return f"for other rules ({name} is {show_value(old_value)} there and {show_value(new_value)} here)"
        if self.games > new.games:
            return f"for longer ({self.games:,} games there and {new.games:,} here)"
        return None


@dataclass(frozen=True)
class TrainedFile:
    """The file for a training's result."""

    path: Path
    guard: Guard
    new: TrainedFor
    read_earlier: Callable[[Path], TrainedFor | None]  # gives None unless the file is an unedited result of this kind

    def check(self) -> None:
        self.guard.check(self.path, self._may_replace)

    def save(self, content: bytes, improved: bool) -> bool:
        """Whether the file was written.

        A training that has not `improved` gives back what it started from, which must not replace an earlier result.
        """
        if not improved and not self.guard.force and self.path.exists():
            return False
        self.guard.write(self.path, content, self._may_replace)
        return True

    def _may_replace(self, path: Path) -> bool:
        earlier = self.read_earlier(path)
        if earlier is None:
            return False
        if reason := earlier.reason_to_keep(self.new):
            raise InputError(f"{path} was trained {reason}. Choose another --out, or give --force to replace it.")
        return True


def weights_file(path: Path, guard: Guard, question: Question, seal: Seal) -> TrainedFile:
    def read_earlier(path: Path) -> TrainedFor | None:
        if not seal.is_ours(path):
            return None
        table = tomllib.loads(path.read_text("utf-8"))
        training = table["training"]
        return TrainedFor(table["game"], training["seats"], training["rules"], training["games"])

    return TrainedFile(path, guard, TrainedFor.of(question, question.deals), read_earlier)


def network_file(path: Path, guard: Guard, question: Question, start: NetworkWeights | None) -> TrainedFile:
    games_before = start.about.games if start else 0
    new = TrainedFor.of(question, games_before + question.deals)

    def read_earlier(path: Path) -> TrainedFor | None:
        earlier = _network_in(question.game, path)
        if earlier is None:
            return None
        if earlier == start:  # a copy, left by a run that did not improve on it
            return new
        about = earlier.about
        return TrainedFor(about.game, about.seats, about.rules, about.games)

    return TrainedFile(path, guard, new, read_earlier)


def _network_in(game: Game, path: Path) -> NetworkWeights | None:
    try:
        return read_network(game, path)
    except InputError:
        return None
