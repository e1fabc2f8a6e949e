"""The folder of saved games. A game is written there before the page hears of any change to it."""

import json
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from dominolab.analyses.storage.writing import write_atomically
from dominolab.sim.errors import DominolabError, InputError
from dominolab.sim.inputs.textfiles import read_text
from dominolab.sim.played.from_file import MAX_BYTES, parsed_json
from dominolab.strategies.player import short_hash
from dominolab.web import files
from dominolab.web.errors import NotFound, Stale
from dominolab.web.jobs import JobProgress, Jobs
from dominolab.web.offer import Offer
from dominolab.web.requests import NewGame
from dominolab.web.session import Session

_ID = re.compile(r"[0-9a-f]{16}")
KEPT_OPEN = 16


class OpenGame(NamedTuple):
    id: str
    revision: int  # goes up with every change, so that a request made for an earlier state is refused
    session: Session
    stamp: tuple[int, int]  # of its file, to notice a change by another server


class Library:
    def __init__(self, folder: Path, offer: Offer, prepare: Callable[[Session, JobProgress], None]) -> None:
        """`prepare` compiles whatever a session will need."""
        self._folder = folder
        self._offer = offer
        self._prepare = prepare
        self._open: dict[str, OpenGame] = {}
        self._loading: Jobs[OpenGame] = Jobs(KEPT_OPEN)
        self._beginning: Jobs[Session] = Jobs(KEPT_OPEN)
        self._lock = threading.Lock()

    def _path(self, game_id: str) -> Path:
        if not _ID.fullmatch(game_id):
            raise NotFound("There is no such game.")
        return self._folder / f"{game_id}.json"

    def _stamp(self, game_id: str) -> tuple[int, int]:
        try:
            status = self._path(game_id).stat()
        except OSError:
            raise NotFound(f"There is no such game in {self._folder}.") from None
        return status.st_ino, status.st_mtime_ns

    def _stored(self, game_id: str) -> dict[str, object]:
        path = self._path(game_id)
        stored = parsed_json(read_text(path, MAX_BYTES), str(path))
        if not isinstance(stored, dict):
            raise InputError(f"{path} is not a saved game.")
        return stored

    def listed(self) -> list[dict[str, object]]:
        """The latest first."""
        games = []
        for path in self._folder.glob("*.json"):
            with suppress(DominolabError):
                changed = datetime.fromtimestamp(self._stamp(path.stem)[1] / 1e9, UTC).isoformat()
                listing = files.saved_part(self._stored(path.stem)).listing
                games.append({"id": path.stem, "changed": changed, **listing.model_dump()})
        return sorted(games, key=lambda game: str(game["changed"]), reverse=True)

    def id_for(self, choice: NewGame) -> str:
        """The id of the unfinished game that the command's options began, or else one for such a game."""
        game = self._offer.game(choice.rules.game)
        identity = [choice.model_dump(), game.version, self._offer.rules(choice.rules).identity()]
        ids = (short_hash(json.dumps([identity, number], sort_keys=True).encode()) for number in count())
        finished = {each["id"] for each in self.listed() if each["is_over"]}
        return next(each for each in ids if each not in finished)

    def get(self, game_id: str) -> OpenGame:
        with self._lock:
            stamp = self._stamp(game_id)
            if (game := self._open.get(game_id)) and game.stamp == stamp:
                return game

        def load(progress: JobProgress) -> OpenGame:
            stored = self._stored(game_id)
            session = files.from_json(stored, self._offer)
            self._prepare(session, progress)
            return OpenGame(game_id, files.saved_part(stored).revision, session, stamp)

        game = self._loading.result((game_id, stamp), load)
        with self._lock:
            return self._keep(game)

    def at(self, game_id: str, revision: int) -> OpenGame:
        game = self.get(game_id)
        if game.revision != revision:
            raise Stale("The game has moved on since then.")
        return game

    def begin(self, game_id: str, make: Callable[[], Session]) -> OpenGame:
        def work(progress: JobProgress) -> Session:
            session = make()
            self._prepare(session, progress)
            return session

        path = self._path(game_id)
        session = None if path.exists() else self._beginning.result(game_id, work)
        with self._lock:
            if session is None or path.exists():
                raise Stale("That game has been begun already.")
            self._beginning.forget(game_id)
            return self._save(game_id, 0, session)

    def change(self, game: OpenGame, session: Session) -> OpenGame:
        with self._lock:
            if self._stamp(game.id) != game.stamp or self._open.get(game.id, game).revision != game.revision:
                raise Stale("The game has moved on since then.")
            return self._save(game.id, game.revision + 1, session)

    def _save(self, game_id: str, revision: int, session: Session) -> OpenGame:
        write_atomically(self._path(game_id), json.dumps(files.as_json(session, revision)).encode())
        return self._keep(OpenGame(game_id, revision, session, self._stamp(game_id)))

    def _keep(self, game: OpenGame) -> OpenGame:
        others = [(key, each) for key, each in self._open.items() if key != game.id]
        self._open = dict([*others[1 - KEPT_OPEN :], (game.id, game)])
        return game
