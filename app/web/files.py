"""Sessions to and from files: those that the server saves, and those that a person opens.

A saved game that was dealt is an ordinary game record with one more key, "play", so every command can read it.
"""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from pydantic import BaseModel, ValidationError

from dominolab.reports.boards.turns import result_of, scores_of
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.errors import InputError, check_format
from dominolab.sim.inputs.custom import CustomRule, rules_named_in
from dominolab.sim.inputs.textfiles import plain_name, read_text
from dominolab.sim.played.from_file import MAX_BYTES, is_json, parsed_json, record_in
from dominolab.sim.played.from_record import from_record, seed_and_index
from dominolab.sim.played.game import Moment, PlayedGame
from dominolab.sim.played.to_record import to_record
from dominolab.web.dealt import DealtGame, problem_position
from dominolab.web.entered import EnteredGame
from dominolab.web.offer import Offer
from dominolab.web.requests import OpenedFile, ProblemFields
from dominolab.web.session import Awaits, Session

PLAY_FORMAT = 1


class Listing(BaseModel):
    """What the list of games says of one. It holds nothing that is hidden from any seat."""

    title: str
    names: list[str]
    scores: list[str]
    status: str
    is_over: bool


class Saved(BaseModel):
    """The value of a file's key "play"."""

    format: int = PLAY_FORMAT
    kind: Literal["dealt", "set-up", "entered"]
    revision: int
    listing: Listing
    rules_version: int
    players: list[str | None] = []
    is_face_up: bool = False
    at_the_screen: int | None = None
    problem: ProblemFields | None = None
    moves: list[dict[str, object] | None] = []  # after a problem's position. None deals the next hand
    entries: list[str] = []  # a transcript, in parts


def as_json(session: Session, revision: int) -> dict[str, object]:
    game = session.configured.game
    listing = Listing(
        title=game.title,
        names=list(session.who),
        scores=scores_of(session.last),
        status=result_of(session.last, session.names),
        is_over=session.awaits == Awaits.NOTHING,
    )
    saved = Saved(kind="entered", revision=revision, listing=listing, rules_version=game.version)
    keys: dict[str, object] = {"game": game.name}
    if isinstance(session, EnteredGame):
        saved.entries = list(session.entries)
    elif isinstance(session, DealtGame):
        saved.kind = "set-up" if session.problem else "dealt"
        saved.players = list(session.players)
        saved.is_face_up = session.is_face_up
        saved.at_the_screen = session.at_the_screen
        keys = to_record(session.moments, session.names, session.dealt_by)
        if session.problem:
            saved.problem = session.problem
            saved.moves = [
                dict(moment.position.history[-1].words) if moment.position.history else None
                for moment in session.moments[1:]
            ]
            keys = {key: keys[key] for key in ("game", "rules", "players", "seed", "index")}
    return keys | {"play": saved.model_dump(mode="json")}


def saved_part(stored: object) -> Saved:
    play = stored.get("play") if isinstance(stored, dict) else None
    if isinstance(play, dict):
        check_format("The saved game", play.get("format"), PLAY_FORMAT)
    try:
        return Saved.model_validate(play)
    except ValidationError:
        raise InputError("The file is not a saved game.") from None


def from_json(stored: Mapping[str, object], offer: Offer) -> Session:
    saved = saved_part(stored)
    game = offer.game(str(stored.get("game")))
    if saved.kind == "entered":
        return EnteredGame.read(saved.entries, offer)
    if saved.rules_version != game.version and game.compiled.notation is None:  # it is dealt again from its seed
        raise InputError(f"{game.title} has been edited since this game was saved. Pass its file as it was then.")
    if saved.problem:
        session = _problem_from(stored, saved.problem, saved.moves, offer)
    else:
        session = _face_up(_played(stored, offer, "The saved game"), stored)
    if len(saved.players) != session.configured.seats or saved.at_the_screen not in (None, *range(len(saved.players))):
        raise InputError("The saved game's players do not fit its seats.")
    return replace(session, players=saved.players, is_face_up=saved.is_face_up, at_the_screen=saved.at_the_screen)


def opened(request: OpenedFile, offer: Offer) -> Session:
    text = _text_of(request)
    if not is_json(text):
        return EnteredGame.read([text], offer, request.name)
    record, source = record_in(parsed_json(text, request.name), request.index, request.name)
    return _face_up(_played(record, offer, source), record)


def _text_of(request: OpenedFile) -> str:
    """By way of a temporary file, so that it is decoded just as the commands would decode it."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "opened")
        path.write_bytes(request.content)
        try:
            return read_text(path, MAX_BYTES)
        except InputError as error:
            raise InputError(str(error).replace(str(path), request.name)) from None


def _played(record: Mapping[str, object], offer: Offer, source: str) -> PlayedGame:
    return from_record(record, offer.games, _custom_in(_stored_rules(record, offer), offer), source)


def _custom_in(rules: Mapping[str, object], offer: Offer) -> list[CustomRule]:
    return [rule for rule in offer.custom if plain_name(rule.name) in rules_named_in(rules)]


def _stored_rules(record: Mapping[str, object], offer: Offer) -> dict[str, object]:
    """A record's settings, once it is sure that none of them names a file to be read."""
    rules = record.get("rules", {})
    file_settings = {
        name for game in offer.games.values() for name in game.rules.model_fields if game.rules().allowed(name).is_file
    }

    def check(table: object) -> None:
        for key, value in table.items() if isinstance(table, dict) else ():
            if isinstance(value, str) and plain_name(key).rpartition(".")[2].strip("_") in file_settings:
                raise InputError(f"The setting {key} names a file, which the page does not read. List the pieces.")
            check(value)

    check(rules)
    return rules if isinstance(rules, dict) else {}


def _face_up(played: PlayedGame, record: Mapping[str, object]) -> DealtGame:
    dealt_by = seed_and_index(record)
    return DealtGame(
        moments=tuple(replace(played, dealt_by=dealt_by).moments()),
        names=played.names,
        players=[None] * played.configured.seats,
        dealt_by=dealt_by,
        is_face_up=True,
    )


def _problem_from(
    stored: Mapping[str, object], problem: ProblemFields, moves: list[dict[str, object] | None], offer: Offer
) -> DealtGame:
    game = offer.game(str(stored["game"]))
    names = stored.get("players")
    dealt_by = seed_and_index(stored)
    if not (isinstance(names, list) and dealt_by):
        raise InputError("The file is not a saved game.")
    rules = _stored_rules(stored, offer)
    configured = ConfiguredGame.of(game, game.load_rules("standard", rules, _custom_in(rules, offer)), len(names))
    start = Moment(problem_position(configured, problem, dealt_by[0]), None)
    session = DealtGame(moments=(start,), names=list(map(str, names)), players=[], dealt_by=dealt_by, problem=problem)
    for words in moves:
        session = session.with_next_hand() if words is None else session.moved(session.last.position.move_for(words))
    return session
