"""Hints, the tutor, reviews, entered games, set-up positions and the form's experiments, through the server."""

import base64
import json
import re
import time
from pathlib import Path

import pytest
from serving import Visitor, new_game, new_id, rules, saved
from support import EXAMPLES, from_transcript

import dominolab
from dominolab.api.played import read_played
from dominolab.register import GAMES
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.spelling import all_spelled, spelled
from dominolab.strategies.names import find_player
from dominolab.web import coaching, strengths
from dominolab.web.jobs import JobProgress, Jobs, Pending, stop_job
from dominolab.web.offer import levels_of

# The 1-3 scores 5, and reaches the target. The 2-5 scores nothing.
WIN_AT_ONCE = {
    "kind": "set-up",
    "rules": rules("all-fives", "classic"),
    "seats": [{}, {"player": "greedy"}],
    "problem": {"line": "1-4 4-4 4-2", "hand": "1-3 2-5", "counts": [2]},
    "scores": [245, 245],
}


@pytest.fixture(autouse=True)
def with_little_effort(monkeypatch):
    monkeypatch.setattr(coaching, "EFFORT", 0.05)


def opening(name, content):
    return {"kind": "open", "name": name, "content": base64.b64encode(content).decode()}


def problem(preset="standard", counts=(3,), **fields):
    fields = {"hand": "0-0 1-3", "counts": list(counts), **fields}
    seats = [{}, *[{"player": "greedy"}] * len(counts)]
    table = rules("all-fives", preset, len(seats))
    return {"kind": "set-up", "rules": table, "seats": seats, "problem": fields, "scores": [15, *[0] * len(counts)]}


def test_a_position_is_set_up_with_the_ends_that_its_line_shows():
    visitor = Visitor()
    view = visitor.begin(problem(line="2-5 5-5 5-6 6-1", up="5-4", hand="1-3 2-2 0-5 4-6"))
    points = {move["name"]: move["points"] for move in view["moves"]}
    assert "ends 2 + 1 + 4 = 7" in view["tabletop"]
    assert points == dict.fromkeys(
        ["play 2-2 on arm 0", "play 1-3 on arm 1", "play 4-6 on arm 2", "play 0-5 on arm 3", "draw"], 0
    )
    *_, end = visitor.views_to_the_end(view)
    assert Visitor().ask("GET", f"games/{view['id']}") == end
    block = visitor.begin(problem("block", (2, 5), line="6-1 1-1 1-0 0-4 4-4 4-3", hand="6-6 2-3 5-5"))
    assert sorted(move["name"][:8] for move in block["moves"]) == ["play 2-3", "play 6-6"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"line": "1-2 4-5"}, "does not match"),
        ({"line": "1-2 2-3 2-4"}, "does not match"),
        ({"line": "1-3"}, "1-3 is given twice"),
        ({"line": "1-1 1-2 2-2"}, "which is the spinner"),
        ({"line": "1-1 1-2", "up": "1-5"}, "a tile on both sides"),
        ({"line": "1-2", "counts": [26]}, "only 25 are left"),
        ({"line": "1-9"}, "has no 1-9"),
        ({"line": ""}, "at least one tile"),
        ({"preset": "block", "line": "6-0 0-1 1-6 6-2 2-3 3-6 6-4 4-5 5-6 6-6"}, "already blocked"),
    ],
)
def test_an_impossible_position_is_refused(fields, message):
    assert message in Visitor().refusal("PUT", f"games/{new_id()}", problem(**fields))


def test_hints_for_one_place_label_the_best_tile_there_and_the_others_in_the_hand():
    visitor = Visitor()
    view = visitor.begin(new_game("trominii", seed=3))
    hint = visitor.ask("POST", f"games/{view['id']}/hint", {"revision": 0})
    best, *others = (move["figure"] for move in hint["moves"])
    assert re.findall(r'class="suggestion hint">.*?<text>(.*?)<', hint["tabletop"], re.DOTALL) == [best]
    assert len(others) == 2 and sorted(re.findall('<em class="hint">(.*?)<', hint["tabletop"])) == sorted(others)


def test_no_hinted_domino_lies_across_another():
    visitor = Visitor()
    view = visitor.move(visitor.begin(new_game("euronimoes")), "draw")
    hint = visitor.ask("POST", f"games/{view['id']}/hint", {"revision": view["revision"]})
    assert all(" at 0,0 " in move["name"] for move in hint["moves"]) and len(hint["moves"]) == 3
    assert hint["tabletop"].count('class="suggestion hint"') == 1


def test_the_hint_the_tutor_and_the_review_agree_on_a_move_that_wins_at_once():
    visitor = Visitor()
    view = visitor.begin(WIN_AT_ONCE)
    (winning,) = (move for move in view["moves"] if move["points"])
    losing = next(move for move in view["moves"] if not move["points"])
    game = f"games/{view['id']}"
    hints = [visitor.ask("POST", f"{game}/hint", {"revision": 0})]
    while not hints[-1]["isFinal"]:
        hints.append(visitor.ask("POST", f"{game}/hint", {"revision": 0}))
    assert len(hints) > 1 and (hints[-1]["moves"][0]["id"], hints[-1]["moves"][0]["figure"]) == (winning["id"], "100%")
    assert 'class="suggestion hint"' in hints[0]["tabletop"]

    objection = visitor.act(view, "move", move=losing["id"], asks_tutor=True)["objection"]
    assert winning["name"] not in objection["verdict"] and winning["name"] in objection["answer"]["note"]
    assert saved(view)["play"]["revision"] == 0

    *_, end = visitor.views_to_the_end(visitor.act(view, "move", move=losing["id"]))
    at = {"revision": end["revision"]}
    review = visitor.ask("POST", f"{game}/review", at)
    retry = visitor.ask("POST", f"{game}/mistakes/0/position", at)
    assert review["mistakes"][0]["turn"] == 1 and "better" not in json.dumps([review, retry]).lower()
    assert (retry["tabletop"], retry["moves"]) == (view["tabletop"], view["moves"])
    for move, is_solved in ((losing, False), (winning, True)):
        assert visitor.ask("POST", f"{game}/mistakes/0/attempts", at | {"move": move["id"]})["isSolved"] == is_solved
    assert "The worst mistake was" in visitor.send("GET", f"{game}/review.html").text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "preset", "settings"),
    [
        ("all-fives", "standard", {}),
        ("all-fives", "classic", {"target": 60}),
        ("euronimoes", "standard", {"max_pip": 4}),
        ("trominii", "standard", {"max_number": 2, "rack_size": 3}),
    ],
)
@pytest.mark.parametrize("seat", [0, 1])
def test_a_game_is_entered_from_one_seat_by_only_what_the_page_offers(game, preset, settings, seat):
    (record,) = dominolab.replay(game, rules=preset, settings=settings, players="greedy,random", seed=3)
    visitor = Visitor()
    view = None
    for moment in read_played(record).moments():
        position = moment.position
        off_board = position.off_board()
        hands = [all_spelled(hand) if owner == seat else "" for owner, hand in enumerate(off_board.hands)]
        if view is None:
            rows = {key: all_spelled(row.tiles) for key, row in off_board.rows.items()}
            entry = {"rules": rules(game, preset, **settings), "names": ["Ann", "Bob"], "hands": hands, "rows": rows}
            view = visitor.begin({"kind": "enter", **entry})
        elif not position.history:
            view = visitor.act(view, "next-hand", hands=hands, leader=position.seat)
        if moment.move is None:
            while view["awaits"] == "move":  # only passes can show that unseen hands are blocked
                view = visitor.move(view, "pass")
            if view["awaits"] == "tiles-left":
                view = visitor.act(view, "show", hands=list(map(all_spelled, off_board.hands)))
            continue
        name, flow = position.name(moment.move), position.flow(moment.move)
        if name not in [move["name"].replace("−", "-") for move in view["moves"]]:
            assert position.seat != seat and spelled(flow.played) in view["entry"]["playable"]
            view = visitor.act(view, "hold", tile=spelled(flow.played))
            if not view["entry"]["isHolding"]:  # an opening double has only one place, and is laid at once
                continue
        is_seen = flow.drawn and (flow.taken or position.seat == seat)
        assert all(bool(move["question"]) == bool(is_seen) for move in view["moves"] if move["name"] == name)
        view = visitor.move(view, name, drawn=spelled(flow.drawn) if is_seen else "")
    entered = from_transcript(visitor.download(view, "transcript"))
    assert view["awaits"] == "nothing" and entered.at().position.scores() == record["scores"]
    assert 1 - seat not in entered.at(1).known_seats
    assert Visitor().ask("GET", f"games/{view['id']}") == view


def test_files_are_opened_in_any_encoding_but_name_no_other_file():
    visitor = Visitor()
    text = (EXAMPLES / "transcripts" / "all-fives.txt").read_text()
    assert visitor.begin(opening("a.txt", text.encode("utf-16")))["turns"] == from_transcript(text).turns
    (record,) = dominolab.replay("trominii", settings={"max_number": 2})
    view = visitor.begin(opening("a.json", json.dumps([record]).encode()))
    assert view["turns"] == len(record["turns"]) and view["canReview"]

    Path("pieces.csv").write_text("1,2,3,20\n")
    for content, message in [
        ("game: trominii\npieces: pieces.csv\nplayers: 2", "a.txt, line 2: pieces names a file"),
        (json.dumps(record | {"rules": {"Pieces": "pieces.csv"}}), "names a file"),
        (json.dumps(record | {"rules": {"seats": {"2": {"pieces": "pieces.csv"}}}}), "names a file"),
        ("game: mine.py\nplayers: 2", "Unknown game"),
        ("\0\0\0\1", "a.txt is not a text file"),
    ]:
        assert message in visitor.refusal("PUT", f"games/{new_id()}", opening("a.txt", content.encode()))


def test_a_strength_is_shown_only_for_the_rules_that_it_was_measured_under(monkeypatch):
    visitor = Visitor()
    monkeypatch.setattr("dominolab.web.offer.LEVELS", {"random": "Beginner", "greedy": "Casual"})
    changed = rules("all-fives", hand_size=4)
    assert visitor.ask("POST", "rules", rules("all-fives"))["strengths"]["byPlayer"]["greedy"] == "wins 50%"
    assert visitor.ask("POST", "rules", changed)["strengths"] == {"byPlayer": {}, "method": ""}
    measured = visitor.ask("POST", "strengths", changed)
    assert measured["byPlayer"]["greedy"] == "wins 50%" and int(measured["byPlayer"]["random"][5:-1]) < 35
    assert visitor.ask("POST", "rules", changed)["strengths"] == measured


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_shipped_strengths_are_those_of_today_s_players(game):
    """If this fails after a change to a player, run `make strengths`."""
    configured = ConfiguredGame.of(game, game.load_rules(), 2)
    players = [find_player(game, name) for name in levels_of(game)]
    shipped = [strengths.shipped(player, configured) for player in players]
    assert all(shipped) and shipped == sorted(shipped)
    assert shipped[1] == pytest.approx(strengths.measure(players[1], configured, {"jobs": 1}), abs=1e-4)


def test_the_form_compares_its_settings_with_their_preset(monkeypatch, without_charts):
    monkeypatch.setattr("dominolab.api.options.strongest_player", lambda game: "greedy")
    monkeypatch.setattr("dominolab.api.options.usual_deals", lambda question: 200)
    visitor = Visitor()
    assert "Change a setting" in visitor.refusal("POST", "comparisons", rules("all-fives"))
    assert "Change a setting" in visitor.refusal("POST", "comparisons", rules("all-fives", multiple=5))
    found = visitor.ask("POST", "comparisons", rules("all-fives", "block", hand_size=5))
    page = visitor.client.get(found["page"]).text
    assert found["sentences"] and "--base block" in page and "hand_size=5" in page


def test_a_job_shows_its_progress_until_it_is_stopped():
    def endless(progress: JobProgress):
        while True:
            progress.progress("Playing", 1, 4)
            time.sleep(0.01)

    jobs = Jobs(kept=1)
    with pytest.raises(Pending) as pending:
        jobs.result("key", endless)
    progress = pending.value.progress
    assert (progress.label, progress.share) == ("Playing", 0.25)
    stop_job(progress.id)
    assert jobs.result("key", lambda progress: "begun again") == "begun again"
