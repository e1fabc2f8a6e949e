"""The play page in Chromium, with real clicks, taps and keys."""

import json
import random

import pytest
from browser import DESKTOP, browser, scrolls_sideways
from playing import COMPILING, choose, make_a_move, play_to_the_end, press, settle, start, visiting
from support import EXAMPLES
from toy_game import HIGHER

import dominolab
from dominolab.web import coaching

__all__ = ["browser"]

pytestmark = pytest.mark.slow

PHONE = 390
SMALL = {
    ("euronimoes", DESKTOP): {"max_pip": "4"},
    ("trominii", DESKTOP): {"max_number": "2"},
    ("trominii", PHONE): {"max_number": "3"},
}
PLACES = "all => all.map(tile => [tile.getAttribute('x'), tile.getAttribute('y'), tile.getAttribute('transform')])"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with dominolab.play(HIGHER, out=tmp_path_factory.mktemp("games"), jobs=1, port=0, browser=False, wait=False) as it:
        yield it


def saved_game(server, page):
    return json.loads((server.folder / f"{page.url.partition('#game=')[2][:16]}.json").read_text())


def check_the_end(server, page):
    record = saved_game(server, page)
    end = dominolab.Position.read(record)
    scores = [page.inner_text(f".seat.s{seat} .score").replace("−", "-") for seat in range(len(end.scores))]
    assert end.is_over and scores == list(map(str, end.scores))
    assert page.locator(".seat mark").count() == len(end.winners) and "seed 1," in page.inner_text("#result")
    return record


@pytest.mark.parametrize("width", [DESKTOP, PHONE])
@pytest.mark.parametrize("game", ["euronimoes", "trominii", "all-fives"])
def test_each_game_is_played_to_its_end(browser, server, game, width):
    with visiting(browser, server.url, width) as page:
        start(page, game, **SMALL.get((game, width), {}))
        chance = random.Random(0)
        for _ in range(4):
            before = page.locator(".own .tile, .boards .tile").evaluate_all(PLACES)
            make_a_move(page, chance)
            assert page.locator(".own .tile, .boards .tile").evaluate_all(PLACES)[: len(before)] == before
            bar = page.locator("#bar").bounding_box()
            assert bar["y"] + bar["height"] <= page.viewport_size["height"] and not scrolls_sideways(page)
        table = page.inner_html(".seats")
        page.reload()
        settle(page)
        assert page.inner_html(".seats") == table
        play_to_the_end(page)
        check_the_end(server, page)


def test_three_seats_of_which_two_share_the_screen(browser, server):
    with visiting(browser, server.url, PHONE) as page:
        start(page, "euronimoes", players=("", "random", ""), max_pip="4", sets="1")
        assert page.inner_text("#headline") == "Pass the screen to Guest A"
        assert page.locator(".hand .loose:not(.back)").count() == 0
        play_to_the_end(page)
        assert check_the_end(server, page)["players"] == ["Guest A", "Beginner", "Guest B"]


def test_a_match_in_teams(browser, server):
    with visiting(browser, server.url) as page:
        start(page, "all-fives", "classic", ("", "greedy", "greedy", "greedy"), teams="true", target="60")
        play_to_the_end(page)
        record = check_the_end(server, page)
        assert len(record["rounds"]) > 1 and len(record["winners"]) == 2 and "Pips left" in page.inner_text("#turns")


def test_a_game_with_no_picture_is_played_by_its_buttons(browser, server):
    with visiting(browser, server.url) as page:
        start(page, "higher")
        play_to_the_end(page)
        assert len(saved_game(server, page)["turns"]) == 6


def test_the_keyboard_picks_turns_lays_and_undoes(browser, server):
    with visiting(browser, server.url) as page:
        start(page, "euronimoes")
        for key in ("1", "1", "r", "ArrowRight"):
            page.keyboard.press(key)
            settle(page)
        aimed = page.inner_text("#instruction").partition(" scores")[0].strip("“”")
        page.keyboard.press("Enter")
        page.wait_for_selector("#turns [data-turn='2']")
        assert aimed.replace("play", "plays") in page.inner_text("#turns [data-turn='1']")
        settle(page)
        page.keyboard.press("u")
        page.wait_for_selector("#turns [data-turn='2']", state="detached")
        assert page.locator(".own .tile").count() == 0


def test_a_set_up_position_gets_a_hint_a_tutor_and_a_second_try(browser, server, monkeypatch):
    monkeypatch.setattr(coaching, "EFFORT", 0.05)

    def lay(tile):
        press(page, page.locator(f".own [aria-label='{tile}']"))
        press(page, page.locator(".ghost-points").first)

    with visiting(browser, server.url) as page:
        for name, value in (("game", "all-fives"), ("preset", "classic"), ("mode", "set-up")):
            choose(page, name, value)
        for tile in ("1-4", "4-4", "2-4"):
            page.click(f".palette [title='{tile}']")
        for name, value in {"hand": "1-3 2-5", "count-1": "2", "score-0": "245", "score-1": "245"}.items():
            page.fill(f"[name={name}]", value)
        page.click("#start")
        settle(page)
        page.keyboard.press("h")
        page.wait_for_selector("#hints[aria-busy=false]", timeout=COMPILING)
        assert page.inner_text("#hints li >> nth=0").startswith("100%") and page.locator(".suggestion").count() == 2
        page.check("#tutor")
        lay("2-5")
        page.click("text=Try again")
        lay("2-5")
        page.click("text=Play it anyway")
        page.uncheck("#tutor")
        settle(page)
        play_to_the_end(page)
        page.click("text=Review the game")
        page.click("text=Retry the mistakes")
        page.wait_for_selector("text=find a better move")
        assert page.locator(".suggestion, .note").count() == 0
        lay("1-3")
        page.wait_for_selector("text=Yes: that is the move")
        assert page.locator(".stage .suggestion").count() == 2


def test_a_real_game_is_entered_by_clicking_and_a_transcript_is_opened(browser, server):
    with visiting(browser, server.url, PHONE) as page:
        for name, value in (("game", "all-fives"), ("preset", "classic"), ("mode", "enter")):
            choose(page, name, value)
        for tile in ("4-6", "5-5", "0-3", "1-2", "2-6", "3-3", "0-1"):
            page.tap(f".palette [title='{tile}']")
        page.tap("#start")
        for target in (".own [aria-label='4-6']", ".ghost-points", "#choices >> text=draw", "#question [title='1-4']"):
            settle(page)
            press(page, page.locator(target))
        settle(page)
        press(page, page.locator(".ghost-points"))
        page.wait_for_selector("#turns [data-turn='3']")
        with page.expect_download() as download:
            page.click("text=Save the transcript")
        assert download.value.path().read_text().endswith("Second player: draw\nSecond player: play 1-4 on arm 0\n")

        page.click("text=New game")
        page.set_input_files("#file", EXAMPLES / "transcripts" / "euronimoes.txt")
        settle(page)
        page.click("#turns [data-turn='2']")
        page.wait_for_url("**&turn=2")
        page.reload()
        page.wait_for_selector("text=After turn 2")
        assert page.locator(".tile").count() == 2


def test_the_form_says_what_is_wrong_and_keeps_a_name_as_text(browser, server):
    with visiting(browser, server.url, PHONE) as page:
        choose(page, "game", "all-fives")
        assert "Casual: wins 50%" in page.inner_text("#seats") and not scrolls_sideways(page)
        page.click("#settings-box summary")
        page.fill("[name=multiple]", "30")
        page.keyboard.press("Enter")
        page.wait_for_selector("text=multiple must be from 0 to 10")
        assert "wins" not in page.inner_text("#seats")
        page.click("#reset")
        page.wait_for_selector("#form-error", state="hidden")
        page.fill("#seats input >> nth=0", "<i>Zoë</i>")
        start(page, "all-fives")
        assert page.inner_text(".own bdi") == "<i>Zoë</i>" and page.locator("#game i").count() == 0
