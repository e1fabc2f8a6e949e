"""Playing through the server: what it saves, what it hides and what it refuses."""

import json
import random
import re
import socket
import subprocess
import sys
from itertools import islice
from pathlib import Path

import httpx2
import pytest
from serving import FOLDER, Visitor, new_game, new_id, rules, saved
from support import EXAMPLES, from_transcript, refusal, start
from toy_game import HIGHER

import dominolab
from dominolab import Position
from dominolab.api.played import read_played

TABLES = {
    "euronimoes": new_game("euronimoes", ("greedy", None, "random"), max_pip=4),
    "trominii": new_game("trominii", max_number=3),
    "all-fives": new_game("all-fives", ("greedy", None)),
    "teams": new_game("all-fives", (None, "greedy", "random", "greedy"), "classic", teams=True, target=80),
}
TILE = re.compile(r"(?<![\w.-])[hv]?([\dW](?:-[\dW]){1,2})(?![\d.]|-[\dW])")


def without_id(answer, view):
    return json.dumps(answer).replace(view["id"], "ID")


@pytest.mark.slow
@pytest.mark.parametrize("table", TABLES)
def test_other_hidden_tiles_and_another_seed_change_no_response(table):
    visitor = Visitor()
    turns = (view for view in visitor.views_to_the_end(visitor.begin(TABLES[table])) if view["awaits"] == "move")
    differed = 0
    for view in islice(turns, 1, None, 3):
        real = saved(view)
        other = real | Position.read(real).sampled(view["turn"]).record() | {"seed": 999}
        differed += other["hands"] != real["hands"] or other.get("rounds") != real.get("rounds")
        twin = {"id": new_id()}
        (FOLDER / f"{twin['id']}.json").write_text(json.dumps(other))
        for query in ("", "?turn=0", f"?turn={view['turn'] // 2}"):
            ours, theirs = (without_id(visitor.ask("GET", f"games/{each['id']}{query}"), each) for each in (view, twin))
            assert ours == theirs
        assert visitor.download(view, "transcript") == visitor.download(twin, "transcript")
        assert "not to be had" in visitor.refusal("GET", f"games/{view['id']}/download/record")
        assert "wait until" in visitor.refusal("GET", f"games/{view['id']}/review.html")
    assert differed


@pytest.mark.slow
@pytest.mark.parametrize("game", ["all-fives", "euronimoes", "trominii"])
def test_people_who_share_a_screen_never_get_each_other_s_tiles(game):
    visitor = Visitor()
    seen_by_all = set()
    at_the_screen = None
    small = {"max_number": 3} if game == "trominii" else {"max_pip": 5, "hand_size": 3}
    small |= {"sets": 1} if game == "euronimoes" else {}
    for view in visitor.views_to_the_end(visitor.begin(new_game(game, (None, "greedy", None), **small))):
        moment = read_played(saved(view)).at()
        if moment.position.is_over:
            break
        at_the_screen = {"move": view["mover"], "handover": None}.get(view["awaits"], at_the_screen)
        seen = moment.seen_by(*([0, 2] if at_the_screen is None else [at_the_screen])).off_board()
        seen_by_all |= {step.flow.played for step in moment.position.history}
        seen_by_all |= {tile for row in seen.rows.values() for tile in row.tiles}
        known = [*seen_by_all, *(tile for hand in seen.hands for tile in hand)]
        allowed = {frozenset([tile, tile[::-1]]) for tile in known if tile}
        names = {"-".join(map(str, tile)) for either in allowed for tile in either}
        sent = set(TILE.findall(json.dumps([view, visitor.ask("GET", "offer")["saved"]])))
        assert sent <= names and (sent or view["awaits"] == "handover")
    assert view["awaits"] == "nothing"


@pytest.mark.slow
@pytest.mark.parametrize("table", TABLES)
def test_a_new_server_goes_on_with_the_same_game_and_exports_it(table):
    first = Visitor()
    *_, end = first.views_to_the_end(first.begin(TABLES[table]))
    view, chance = Visitor().begin(TABLES[table]), random.Random(0)
    visitor = first
    while view["awaits"] != "nothing":
        if view["revision"] % 9 == 0 or view["turn"] == 0 or view["awaits"] == "next-hand":
            visitor = Visitor()
            assert visitor.ask("GET", f"games/{view['id']}") == view
        assert not view["seed"]
        view = visitor.step(view, chance)
    assert without_id(view, view) == without_id(end, end) and "seed 1," in view["seed"]
    record = json.loads(visitor.download(view, "record"))
    dealt = Position.deal(record["game"], seed=1, seats=len(record["hands"]), settings=record["rules"])
    assert dealt.record()["pile"] == record["pile"]
    assert from_transcript(visitor.download(view, "transcript")).at().position.scores() == record["scores"]
    assert [game["is_over"] for game in visitor.ask("GET", "offer")["saved"]] == [True, True]


def test_undo_takes_back_the_reply_too_and_the_same_move_gets_the_same_reply():
    visitor = Visitor()
    before = visitor.begin(new_game("trominii", (None, "random")))
    name = before["moves"][0]["name"]
    after = visitor.act(visitor.move(before, name), "continue")
    undone = visitor.act(after, "undo")
    assert (undone["tabletop"], undone["canUndo"]) == (before["tabletop"], False)
    assert visitor.act(visitor.move(undone, name), "continue")["tabletop"] == after["tabletop"]


def test_a_ghost_s_points_are_what_the_move_then_scores():
    visitor = Visitor("euronimoes", custom=f"{EXAMPLES}/custom/euronimoes.py:long_runs")
    views = visitor.views_to_the_end(visitor.begin(new_game("euronimoes", max_pip=4)))
    for view in (view for view in views if view["awaits"] == "move"):
        position = Position.read(saved(view), custom=f"{EXAMPLES}/custom/euronimoes.py:long_runs")
        for move in view["moves"][::3]:
            assert sum(each.points for each in position.copy().push(move["name"])) == move["points"]
            assert bool(move["ghost"]) == move["name"].startswith("play")


def test_a_stale_repeated_or_illegal_request_changes_nothing():
    visitor = Visitor()
    first = visitor.begin(new_game("all-fives"))
    action = {"kind": "move", "revision": 0, "move": first["moves"][0]["id"]}
    path = f"games/{first['id']}/actions"
    assert "not a legal move" in visitor.refusal("POST", path, action | {"move": 2**70})
    assert "cannot be done" in visitor.refusal("POST", path, {"kind": "continue", "revision": 0})
    view = visitor.ask("POST", path, action)
    before = saved(view)
    assert "moved on" in visitor.refusal("POST", path, action, 409)
    assert "not your turn" in visitor.refusal("POST", path, action | {"revision": 1})
    assert "not understood" in visitor.refusal("POST", path, {"kind": "cheat", "revision": 1})
    assert "needs a person" in visitor.refusal("POST", f"games/{view['id']}/hint", {"revision": 1})
    assert "begun already" in visitor.refusal("PUT", f"games/{view['id']}", new_game("trominii"), 409)
    assert "limit of 2 MB" in visitor.refusal("POST", path, action | {"drawn": "x" * (3 << 20)}, 413)
    assert saved(view) == before and visitor.ask("GET", f"games/{view['id']}") == view


def test_two_servers_on_one_folder_cannot_undo_each_other_s_moves():
    one, other = Visitor(), Visitor()
    view = one.begin(new_game("trominii"))
    other.act(view, "move", move=view["moves"][0]["id"])
    action = {"kind": "move", "revision": 0, "move": view["moves"][1]["id"]}
    assert "moved on" in one.refusal("POST", f"games/{view['id']}/actions", action, 409)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "dominolab.example"}, 403),
        ({"host": "127.0.0.1.example:8606"}, 403),
        ({"origin": "http://dominolab.example"}, 403),
        ({"origin": "http://127.0.0.1:1"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "same-site"}, 403),
        ({"content-type": "text/plain"}, 415),
        ({"origin": "http://127.0.0.1:8606", "sec-fetch-site": "same-origin"}, 200),
    ],
)
def test_only_the_page_itself_is_answered(headers, status):
    response = Visitor().client.put(f"/api/games/{'g' * 16}", json=new_game("all-fives"), headers=headers)
    assert response.status_code == (404 if status == 200 else status) and response.json()["error"]


def test_no_request_loads_code_or_reads_a_file():
    Path("mine.py").write_text("open('ran', 'w')")
    Path("pieces.csv").write_text("1,2,3,20\n")
    Path("rules.toml").write_text("hand_size = 3\n")
    visitor = Visitor()
    for beginning in (
        new_game("mine.py"),
        new_game("all-fives", (None, "mine.py:cautious")),
        new_game("all-fives", preset="rules.toml"),
        new_game("all-fives", custom="mine.py:rule"),
        new_game("trominii", pieces="pieces.csv"),
        new_game("trominii", **{"seats.2.pieces": "pieces.csv"}),
    ):
        assert visitor.refusal("PUT", f"games/{new_id()}", beginning)
    for path in (
        "/static/../offer.py",
        "/static/%2e%2e/offer.py",
        "/reports/templates/report.html",
        "/api/games/..%2fx",
    ):
        assert visitor.client.get(path).status_code == 404
    view = visitor.begin(new_game("all-fives", ("greedy", None)))
    edited = saved(view)
    edited["play"]["players"][0] = "mine.py:cautious"
    (FOLDER / f"{view['id']}.json").write_text(json.dumps(edited))
    assert "Name it in --players" in visitor.refusal("GET", f"games/{view['id']}")
    assert not Path("ran").exists()


def test_a_damaged_or_newer_file_is_named_and_spoils_no_other():
    visitor = Visitor()
    view = visitor.begin(new_game("all-fives"))
    newer, damaged = new_id(), new_id()
    (FOLDER / f"{newer}.json").write_text(json.dumps(saved(view) | {"play": {"format": 2}}))
    (FOLDER / f"{damaged}.json").write_text("{")
    assert [game["id"] for game in visitor.ask("GET", "offer")["saved"]] == [view["id"]]
    assert "format 2" in visitor.refusal("GET", f"games/{newer}")
    assert "not JSON" in visitor.refusal("GET", f"games/{damaged}")


def test_a_game_with_only_the_core_is_played_by_buttons_and_resumed_only_with_its_game():
    visitor = Visitor(HIGHER)
    views = list(visitor.views_to_the_end(visitor.begin(new_game("higher"))))
    assert all(move["hasButton"] for view in views for move in view["moves"]) and not views[0]["canHint"]
    assert "first player sees" in views[0]["tabletop"] and "sees" not in views[1]["tabletop"]
    assert Visitor(HIGHER).ask("GET", f"games/{views[0]['id']}") == views[-1]
    assert "not started with the game 'higher'" in Visitor().refusal("GET", f"games/{views[0]['id']}")


@pytest.mark.slow
def test_a_game_in_one_file_is_resumed_only_with_that_file():
    file = EXAMPLES / "games" / "block.py"
    visitor = Visitor(file)
    views = list(islice(visitor.views_to_the_end(visitor.begin(new_game("one-file-block"))), 5))
    assert any(move["slots"] for move in views[0]["moves"]) and "not to be had" in visitor.refusal(
        "GET", f"games/{views[0]['id']}/download/record"
    )
    assert Visitor(file).ask("GET", f"games/{views[0]['id']}") == views[-1]
    assert "Name its file" in Visitor().refusal("GET", f"games/{views[0]['id']}")


def test_the_command_s_rules_fill_in_the_form():
    offer = Visitor("trominii", rules=EXAMPLES / "rules" / "small-box.toml", players="me,tuned:noise=0.2", seed=7)
    first = offer.ask("GET", "offer")["firstChoice"]
    expected = Position.deal("trominii", rules=EXAMPLES / "rules" / "small-box.toml", seed=7).record()
    assert saved(offer.begin(first | {"seats": [{}, {}]}))["rules"] == expected["rules"]
    assert first["seats"][1]["player"] == "tuned:noise=0.2" and first["seed"] == "7"
    assert offer.ask("POST", "rules", rules("all-fives", teams=True))["sizes"] == [4]


def test_the_command_serves_on_loopback_until_it_is_killed():
    process = start("play", "all-fives", "--players", "me,greedy", "--port", 0, "--no-browser", "--json")
    try:
        url = json.loads(process.stdout.readline())["url"]
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", url)
        with httpx2.Client(trust_env=False, timeout=120) as client:
            assert client.get(f"{url}api/offer").json()["startsAtOnce"]
            assert "default-src 'self'" in client.get(url).headers["content-security-policy"]
    finally:
        process.kill()
        process.communicate()


def test_a_bad_option_or_a_busy_port_is_refused_before_serving():
    assert "takes 2 to 4 players" in refusal("play", "all-fives", "--players", "me", "--no-browser")
    with socket.create_server(("127.0.0.1", 0)) as busy, pytest.raises(dominolab.DominolabError, match="--port 0"):
        dominolab.play(port=busy.getsockname()[1], browser=False, wait=False)


def test_no_other_command_loads_the_server_s_libraries():
    code = "import sys, dominolab.cli.main, dominolab.api.games; print({'fastapi', 'uvicorn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
