"""Talking to the play server as its page does, without a browser."""

import json
import random
import secrets
from pathlib import Path

from fastapi.testclient import TestClient

from dominolab.api.options import Options
from dominolab.web.offer import Offer
from dominolab.web.routes import application

FOLDER = Path("games")


class Visitor:
    def __init__(self, game=None, **options):
        app = application(Offer.of(game, Options(jobs=1, **options)), FOLDER.absolute())
        self.client = TestClient(app, base_url="http://127.0.0.1:8606")

    def send(self, method, path, body=None):
        """The response, once the server has done any slow work."""
        while (response := self.client.request(method, f"/api/{path}", json=body)).status_code == 202:
            assert response.json()["label"]
        return response

    def ask(self, method, path, body=None):
        response = self.send(method, path, body)
        assert response.status_code == 200, response.text
        return response.json()

    def refusal(self, method, path, body=None, status=400):
        response = self.send(method, path, body)
        assert response.status_code == status, response.text
        return response.json()["error"]

    def begin(self, beginning):
        return self.ask("PUT", f"games/{new_id()}", beginning)

    def act(self, view, kind, **keys):
        return self.ask("POST", f"games/{view['id']}/actions", {"kind": kind, "revision": view["revision"], **keys})

    def move(self, view, name, **keys):
        (move,) = (move for move in view["moves"] if move["name"].replace("−", "-") == name)
        return self.act(view, "move", move=move["id"], **keys)

    def step(self, view, chance):
        if view["awaits"] == "move":
            return self.act(view, "move", move=chance.choice(view["moves"])["id"])
        return self.act(view, "reveal" if view["awaits"] == "handover" else "continue")

    def views_to_the_end(self, view, seed=0):
        chance = random.Random(seed)
        yield view
        while view["awaits"] != "nothing":
            yield (view := self.step(view, chance))

    def download(self, view, kind):
        response = self.send("GET", f"games/{view['id']}/download/{kind}")
        assert response.status_code == 200, response.text
        return response.text


def new_id():
    return secrets.token_hex(8)


def rules(game, preset="standard", seats=2, **settings):
    return {
        "game": game,
        "preset": preset,
        "seats": seats,
        "settings": {key: str(each) for key, each in settings.items()},
    }


def new_game(game, players=(None, "greedy"), preset="standard", seed=1, **settings):
    seats = [{"player": player} for player in players]
    return {"kind": "play", "rules": rules(game, preset, len(seats), **settings), "seats": seats, "seed": str(seed)}


def saved(view):
    return json.loads((FOLDER / f"{view['id']}.json").read_text())
