"""The server's addresses. A request that has to wait for a job gets status 202 and its progress, and is sent again."""

import json
from functools import partial
from pathlib import Path
from urllib.parse import quote

from fastapi import APIRouter, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse, Response
from starlette.exceptions import HTTPException

from dominolab.reports.coaching.page import page_of
from dominolab.reports.templating import TEMPLATES
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.errors import DominolabError, InputError
from dominolab.sim.played.to_record import to_record
from dominolab.sim.played.to_transcript import to_transcript
from dominolab.web import actions, files, form, views
from dominolab.web.coaching import GameCoaching
from dominolab.web.dealt import DealtGame, new_game, new_problem
from dominolab.web.entered import new_entry
from dominolab.web.errors import NotFound, Stale, Stopped
from dominolab.web.guard import POLICY_OF_A_FILE, LoopbackGuard
from dominolab.web.jobs import Pending, stop_job
from dominolab.web.library import Library
from dominolab.web.offer import Offer
from dominolab.web.requests import (
    Action,
    AtRevision,
    Attempt,
    Beginning,
    MoveAction,
    NewEntry,
    NewGame,
    NewProblem,
    RulesChoice,
)
from dominolab.web.session import Session
from dominolab.web.trials import Trials
from dominolab.web.views import Json

_STATIC = Path(__file__).with_name("static")
_SHARED = ("board.css", "page.css", "camera.js", "turns.js")  # with the replays
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_STATUSES = {InputError: 400, NotFound: 404, Stale: 409, Stopped: 409}


def application(offer: Offer, folder: Path) -> FastAPI:
    app = FastAPI(openapi_url=None)
    opponents = actions.Opponents(offer)
    library = Library(folder, offer, opponents.prepare)
    coaching = GameCoaching(offer)
    app.include_router(_file_routes())
    app.include_router(_form_routes(offer, library))
    app.include_router(_game_routes(offer, library, opponents, coaching), prefix="/api/games/{game_id}")
    app.include_router(_review_routes(library, coaching), prefix="/api/games/{game_id}")
    app.add_middleware(LoopbackGuard)
    for kind in (Pending, DominolabError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _answer_to)
    return app


def _answer_to(request: Request, error: Exception) -> Response:
    if isinstance(error, Pending):
        return JSONResponse(error.progress.as_json(), 202)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        status, message = (
            400,
            f"The request is not understood: {'.'.join(map(str, first['loc']))[:200]}: {first['msg'][:200]}.",
        )
    elif isinstance(error, HTTPException):
        status, message = error.status_code, f"{error.detail}."
    elif isinstance(error, DominolabError):
        status, message = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 500), str(error)
    else:
        status, message = 500, "Dominolab has failed. The terminal in which it runs says where. The game is saved."
    return Response(json.dumps({"error": message}), status, media_type="application/json")


def _file_routes() -> APIRouter:
    """The page's files. The shared ones keep their place in the source, so that its imports work in both."""
    router = APIRouter()
    by_address = {f"static/{path.name}": path for path in _STATIC.iterdir()}
    by_address |= {f"reports/templates/{name}": TEMPLATES / name for name in _SHARED}
    by_address[""] = _STATIC / "index.html"
    for address, path in by_address.items():
        router.add_route(f"/{address}", partial(_file, path))
    return router


def _file(path: Path, request: Request) -> Response:
    return FileResponse(path, media_type=_MEDIA_TYPES.get(path.suffix))


def _page(html: str | bytes) -> Response:
    return HTMLResponse(html, headers={"content-security-policy": POLICY_OF_A_FILE})


def _form_routes(offer: Offer, library: Library) -> APIRouter:
    router = APIRouter()
    trials = Trials(offer)

    @router.get("/api/offer")
    def what_is_on_offer() -> Json:
        return {
            "games": [form.game_fields(offer, game) for game in offer.games.values()],
            "firstChoice": offer.first_choice.model_dump(),
            "startsAtOnce": library.id_for(offer.first_choice) if offer.starts_at_once else None,
            "saved": library.listed(),
        }

    @router.post("/api/rules")
    def consequences(choice: RulesChoice) -> Json:
        game = offer.game(choice.game)
        rules = offer.rules(choice)
        sizes = game.seat_counts(rules)
        configured = ConfiguredGame.of(game, rules, min(sizes, key=lambda size: abs(size - choice.seats)))
        return form.consequences(configured) | {"sizes": sizes, "strengths": trials.strengths_view(configured)}

    @router.post("/api/strengths")
    def measure(choice: RulesChoice) -> Json:
        configured = offer.configured(choice)
        trials.measure(configured)
        return trials.strengths_view(configured)

    @router.post("/api/comparisons")
    def compare(choice: RulesChoice) -> Json:
        return trials.compare(choice)

    @router.get("/comparisons/{name}")
    def comparison(name: str) -> Response:
        return _page(trials.page(name))

    @router.post("/api/jobs/{job}/stop")
    def stop(job: str) -> Json:
        stop_job(job)
        return {}

    return router


def _begun(beginning: Beginning, offer: Offer) -> Session:
    if isinstance(beginning, NewGame):
        return new_game(beginning, offer)
    if isinstance(beginning, NewProblem):
        return new_problem(beginning, offer)
    return new_entry(beginning, offer) if isinstance(beginning, NewEntry) else files.opened(beginning, offer)


def _game_routes(offer: Offer, library: Library, opponents: actions.Opponents, coaching: GameCoaching) -> APIRouter:
    router = APIRouter()

    @router.put("")
    def begin(game_id: str, beginning: Beginning) -> Response:
        return JSONResponse(views.game_view(library.begin(game_id, partial(_begun, beginning, offer))))

    @router.get("")
    def view(game_id: str, turn: int | None = None) -> Response:
        return JSONResponse(views.game_view(library.get(game_id), turn))

    @router.post("/actions")
    def act(game_id: str, action: Action) -> Response:
        game = library.at(game_id, action.revision)
        session = actions.done(game.session, action, opponents)
        if (
            isinstance(action, MoveAction)
            and action.asks_tutor
            and (objection := coaching.objection(game.session, action.move))
        ):
            return JSONResponse({"objection": objection})
        coaching.stop_thinking()
        return JSONResponse(views.game_view(library.change(game, session)))

    @router.post("/hint")
    def hint(game_id: str, asked: AtRevision) -> Json:
        return coaching.hint(library.at(game_id, asked.revision))

    @router.get("/download/{kind}")
    def download(game_id: str, kind: str) -> Response:
        session = library.get(game_id).session
        if kind not in views.downloads(session):
            raise InputError("That file is not to be had at this point of the game.")
        name = f"{session.configured.game.name}-{game_id[:6]}"
        if kind == "record" and isinstance(session, DealtGame):
            name, text = f"{name}.json", json.dumps(to_record(session.moments, session.names, session.dealt_by))
        else:
            played = session.played(views.seed_sentence(session) or "Played with dominolab play")
            name, text = f"{name}.txt", to_transcript(played, min(session.viewers, default=None))
        headers = {"content-disposition": f"attachment; filename*=utf-8''{quote(name)}"}
        return Response(text, media_type="text/plain", headers=headers)

    return router


def _review_routes(library: Library, coaching: GameCoaching) -> APIRouter:
    router = APIRouter()

    @router.post("/review")
    def review(game_id: str, asked: AtRevision) -> Json:
        return coaching.review_view(library.at(game_id, asked.revision))

    @router.get("/review.html")
    def review_page(game_id: str) -> Response:
        return _page(page_of(coaching.review(library.get(game_id))))

    @router.post("/mistakes/{number}/position")
    def retry(game_id: str, number: int, asked: AtRevision) -> Json:
        return coaching.retry_view(library.at(game_id, asked.revision), number)

    @router.post("/mistakes/{number}/attempts")
    def attempt(game_id: str, number: int, asked: Attempt) -> Json:
        return coaching.attempt(library.at(game_id, asked.revision), number, asked.move)

    @router.post("/mistakes/{number}/answer")
    def answer(game_id: str, number: int, asked: AtRevision) -> Json:
        return coaching.answer_view(library.at(game_id, asked.revision), number)

    return router
