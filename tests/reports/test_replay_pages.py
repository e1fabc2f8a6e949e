"""Replays as text and as pages, from stored records."""

import json
import random
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest
from browser import DESKTOP, PHONE, browser, opened, scrolls_sideways
from support import DATA, EXAMPLES, from_record, from_transcript, invoke

import dominolab
from dominolab.api.played import read_played
from dominolab.reports.boards.line import DominoLine
from dominolab.reports.boards.panel import Note
from dominolab.reports.boards.turns import _with_repeats_counted, seat_label, with_minus_signs
from dominolab.reports.replay import Replay, position_html, replay_page, replay_text
from dominolab.sim.errors import InputError

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

__all__ = ["browser"]

Record = dict[str, Any]
NAMES = ["euronimoes", "trominii", "all-fives", "all-fives-match", "all-fives-block"]
NOTICE = "Both are our reconstruction."

SMALLEST_LABEL = """() => Math.min(...[...document.querySelectorAll(".board text")]
    .filter(text => text.getBoundingClientRect().width)
    .map(text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a))"""
BADGE_ON_A_TILE = """() => [...document.querySelectorAll(".mark .badge")].some(badge => {
    const {x, y, width, height} = badge.getBoundingClientRect();
    return document.elementsFromPoint(x + width / 2, y + height / 2).some(each => each.closest(".tile"));
})"""

PASSAGES = {
    "euronimoes": [
        "  First player: 2-6 4-4 0-4 and 2 chips\n",
        "  Market: 1-2 for -1, 5-5 for 0, 0-5 for 1, 2-2 for 2, 3-3 for 3\n  Pile: 17 left\n",
        "   4    0 -1  Second player draws 1-1 and plays 4-1 at 0,1 across: points for chips gained -1.\n",
        " holds 5-5 2-5 1-1 and 4 chips; Market 3-3 4-5 5-6 4-6 2-2\n",
        "Second player takes 4-5 for 2 and plays 4-5 at 0,1 down: points for chips spent +2, level 2 (-2).\n",
        "    1         |4^2| 1 |\n              +   +---+---+---+\n    2         |5^2| 2 | 1   1 |\n",
        "Final scores: -3, -1 (the lowest score wins)\nFirst player (greedy) wins with -3.",
    ],
    "trominii": [
        NOTICE,
        "Second player plays 2-2-0 at 3,2 north and draws 1-2-1: two 2s +4.\n",
        "  41  32 24 16 16 34 38  Fifth player passes. Nobody can play.\n",
        "        1-------0-------0       3       2\n"
        "          \\ # / | \\ w / |       | \\   / |\n"
        "  y=0       0   | # 0 # |   2   | # 5 # |\n",
    ],
    "all-fives": [
        "   2   10  0  Second player draws 1-1.\n",
        " holds 2-2 3-3 0-5 4-6 5-6; ends 4 + 10 = 14\n",
        "Second player plays 6-6 on arm 2: ends (2 + 12 + 1) +15.\n",
        "closing bonus +5. That is the last tile.\n",
        "  lead   [5|5]*\n  arm 0  [5|4] [4|4] [4|1] [1|3] [3|6] [6|1] [1|1]  shows 1, counts 2\n",
    ],
    "all-fives-match": [
        "ends (2 + 3 + 5) +10, closing bonus +15. That is the last tile.\n",
        "Hand 2 of 2\n  First player: 0-0 2-2 0-3 1-4 0-6\n",
        "  25  20 65 20 65  Fourth player plays 5-5: ends (10) +10. That reaches the target.\n",
        "Second player (greedy) and Fourth player (greedy) win with 65.",
    ],
    "all-fives-block": ["closing bonus +6 for First player. The hand is blocked.\n", "  lead   [4|4]\n"],
}


def load(name: str) -> Record:
    record: Record = json.loads((DATA / "records" / f"{name}.json").read_text())
    return record


def saved(folder: Path, records: list[Record | Replay], title: str | None = None) -> Path:
    file = folder / "replay.html"
    file.write_text(
        replay_page([from_record(it) if isinstance(it, dict) else it for it in records], title), encoding="utf-8"
    )
    return file


@contextmanager
def replayed(browser: "Browser", file: Path, width: int = DESKTOP) -> Iterator["Page"]:
    with opened(browser, file, width) as page:
        page.wait_for_selector(".tabletop")
        yield page


def shown(page: "Page", selector: str) -> list[str]:
    """The names of the visible tiles, or the visible text, among some elements."""
    read = "all => all.map(each => each.getAttribute('aria-label') ?? each.textContent.replace('−', '-'))"
    return list(page.locator(f"{selector}:visible").evaluate_all(read))


@pytest.mark.parametrize("name", NAMES)
def test_text_tells_the_game(name: str) -> None:
    record = load(name)
    text = replay_text(from_record(record))
    assert [passage for passage in PASSAGES[name] if passage not in text] == []
    assert text.isascii()
    assert len(re.findall(r"^ *\d+ [-\d ]+ \w+ player ", text, re.MULTILINE)) == len(record["turns"])


def test_text_says_when_the_tie_break_decided() -> None:
    record = load("euronimoes")
    record["rules"] |= {"start_points": [2, 0]}
    record["turns"] = [turn | {"scores": [turn["scores"][0] + 2, turn["scores"][1]]} for turn in record["turns"]]
    assert replay_text(from_record(record)).endswith("Second player (greedy) wins with -1, on the tie-break.")


def test_pages_tell_a_minus_from_the_hyphen_of_a_tile() -> None:
    assert with_minus_signs("plays 4-5 at -1,-2: level 2 (-2)") == "plays 4-5 at −1,−2: level 2 (−2)"


def test_a_move_that_is_repeated_within_a_turn_is_counted() -> None:
    assert list(_with_repeats_counted(["buys", "buys", "lays 1-2", "buys"])) == ["buys (2 times)", "lays 1-2", "buys"]


def test_a_custom_rule_scores_under_its_name() -> None:
    text = invoke("replay", "all-fives", "--with", f"{EXAMPLES}/custom/all_fives.py:threes").stdout
    assert re.search(r"threes \+(\d+)\.\n.*; ends .*\b\1\n", text)


def test_unseen_tiles_stay_face_down(browser: "Browser", tmp_path: Path) -> None:
    played = read_played(EXAMPLES / "transcripts" / "trominii.txt")
    assert not re.search(r"Bob plays .* draws \d|Bob: \d", replay_text(played))
    file = tmp_path / "notebook.html"
    file.write_text(f"<small>outside</small>{position_html(played.at(4), played.names)}", encoding="utf-8")
    with opened(browser, file) as page:
        assert (shown(page, ".s1 .hand svg"), len(shown(page, ".tile"))) == (["?"] * 5, 4)
        assert [text[1:] for text in shown(page, ".mark text")] == ["15", "8"]
        assert page.locator("body > small").evaluate("each => getComputedStyle(each).color") == "rgb(0, 0, 0)"


def test_a_note_draws_both_moves_on_the_position_that_the_player_faced(browser: "Browser", tmp_path: Path) -> None:
    played = from_record(load("euronimoes"))
    take, play = played.at(7).seen_by(1), played.at(3, after_take=True).seen_by(1)
    notes = [
        Note(play, play.move, play.position.moves()[0], 1, "Small mistake", "<b>Loses 2."),
        Note(take, take.move, take.position.parse("take the 1st slot"), 3, "Blunder", "Loses 20."),
    ]
    chances = [(turn / 26, 1 - turn / 26) for turn in range(27)]
    with replayed(browser, saved(tmp_path, [Replay(played, 8, notes, chances)])) as page:
        assert shown(page, ".slot.made .loose, .slot.made .price") == ["4-5", "2"]  # as in "take 4-5 for 2"
        assert shown(page, ".slot.better .price") == ["-1"] and "?" in shown(page, ".s0 .hand svg")
        small, large = (mark.bounding_box()["width"] for mark in page.locator(".mistake").all())
        assert small < large
        page.click(".mistake.size1")
        assert (page.input_value("#turn"), shown(page, ".note p")) == ("4", ["<b>Loses 2."])
        assert sorted(shown(page, ".stage .suggestion text")) == ["better", "played"]
        assert page.locator(".note .suggestion").count() == 2
        assert (shown(page, ".chances output"), shown(page, ".plot .turn")[-1]) == (["15%", "85%"], "25")
        page.click(".plot")
        assert page.input_value("#turn") == "13"


def test_reload_and_back_keep_the_turn(browser: "Browser", tmp_path: Path) -> None:
    with replayed(browser, saved(tmp_path, [load("euronimoes"), load("trominii")])) as page:
        page.select_option("#game", index=1)
        page.wait_for_selector("text=Turn 0 of 41")
        page.fill("#turn", "9")
        page.reload()
        page.wait_for_selector("text=Turn 9 of 41")
        page.click(".turns [data-turn='11']")
        page.go_back()
        page.wait_for_selector("text=Turn 9 of 41")


@pytest.mark.parametrize("has_spinner", [True, False])
def test_a_line_joins_up_and_its_tiles_never_overlap_or_move(has_spinner: bool) -> None:
    chance = random.Random(1)
    for _ in range(40):
        line, before = DominoLine(has_spinner), {}
        line.play(1, chance.choice([1, 2, 2]), 0)
        for _ in range(40):
            main = [*line.arms[0][::-1], line.links[0], *line.arms[1]]
            arm = chance.randrange(4 if line.spinner in main[1:-1] else 2)
            end = line.arms[arm][-1] if line.arms[arm] else line.spinner if arm > 1 else line.links[0]
            number = end.inner if arm == 0 and not line.arms[0] else end.outer
            line.play(number, number if chance.random() < 0.3 and not end.is_double else (number + 1) % 7, arm)
            spots = {link: set(spot.halves()) for link, spot in line.spots().items()}
            assert before.items() <= spots.items()
            inner_half = line.spots()[line.links[-1]].halves()[0]
            assert min(abs(inner_half - half) for half in spots[end]) < 1.2
            before = spots
        halves = [half for each in before.values() for half in each]
        assert all(max(abs((a - b).real), abs((a - b).imag)) >= 1 for a, b in combinations(halves, 2))


def test_a_player_who_is_out_is_not_said_to_be_to_move() -> None:
    heading = "game: trominii\nrack_size: 2\npieces: 111 112 222 223\nplayers: Ann, Bob\nAnn holds 111 112\n"
    played = from_transcript(f"{heading}111\npass\n112 at 7,7 east\n222 at 8,8 north\n")
    assert replay_text(played).endswith("Ann is out. The game is not over, since Bob has not finished.")


def test_page_names_the_game_and_its_source() -> None:
    page = replay_page([from_record(load("trominii"))])
    for passage in ("<title>Trominii replay</title>", "seed 1, game 0", "table=4", "trominii.com", NOTICE):
        assert passage in page
    assert not re.search(r'(src|href)="(?!#|data:)|url\(|@import', page)


@pytest.mark.slow
def test_fifty_games_make_a_small_page() -> None:
    assert len(replay_page([from_record(load(name)) for name in NAMES] * 10)) < 1_000_000


def test_a_page_needs_a_game() -> None:
    with pytest.raises(InputError, match="no games"):
        replay_page([])


@pytest.mark.slow
@pytest.mark.parametrize("width", [PHONE, DESKTOP])
@pytest.mark.parametrize("name", NAMES)
def test_page_follows_the_record(browser: "Browser", tmp_path: Path, name: str, width: int) -> None:
    record = load(name)
    with replayed(browser, saved(tmp_path, [record]), width) as page:
        assert shown(page, ".tile") == shown(page, "#game") == []
        assert page.locator(".board").first.bounding_box()["y"] < 200
        number = 0
        for deal in record.get("rounds", [record]):
            laid = 0
            views = set()
            for turn in deal["turns"]:
                number, laid = number + 1, laid + bool(turn.get("tile") or turn.get("piece"))
                if number % 6 != 2 and turn is not deal["turns"][-1]:
                    continue
                page.fill("#turn", str(number))
                assert (len(shown(page, ".tile")), len(shown(page, ".tile.new"))) == (laid, 1)
                assert shown(page, ".score") == [str(score) for score in turn["scores"]]
                assert shown(page, ".now b") == shown(page, ".active h2 bdi") == [seat_label(turn["seat"])]
                views.add(page.locator(".board").first.get_attribute("viewBox"))
                assert not scrolls_sideways(page)
                assert page.evaluate(SMALLEST_LABEL) >= 10 and not page.evaluate(BADGE_ON_A_TILE)
            assert len(views) == 1
        assert len(shown(page, "mark")) == len(record["winners"])


def test_page_shows_market_chips_hands_and_levels(browser: "Browser", tmp_path: Path) -> None:
    with replayed(browser, saved(tmp_path, [load("euronimoes")])) as page:
        assert shown(page, ".score") == ["-2", "-2"]
        assert shown(page, ".price") == ["-1", "0", "1", "2", "3"]
        page.fill("#turn", "4")  # three purchases, then a blind draw that sends 2-2 to the back
        assert shown(page, ".open svg") == ["3-3", "4-5", "5-6", "4-6", "2-2"]
        assert shown(page, ".s0 .hand svg") == ["2-6", "4-4", "0-5"]
        assert (shown(page, ".count b"), shown(page, ".pile .size")) == (["4", "4"], ["13"])
        page.fill("#turn", "8")
        assert shown(page, ".stacked text") == ["2"]


def test_page_shows_what_each_end_counts_and_the_working_of_the_bonus(browser: "Browser", tmp_path: Path) -> None:
    with replayed(browser, saved(tmp_path, [load("all-fives")])) as page:
        page.fill("#turn", "40")
        assert sorted(map(int, shown(page, ".end text:not(.arm)"))) == [0, 1, 2, 12]
        page.keyboard.press("End")
        assert re.search(r"The bonus is [3-7], rounded to the nearest 5: 5\.$", shown(page, ".now small")[0])


def test_keys_buttons_and_selector(browser: "Browser", tmp_path: Path) -> None:
    with replayed(browser, saved(tmp_path, [load("euronimoes"), load("trominii")])) as page:
        for focus in ("#next", "#turn", "#game"):
            page.focus(focus)
            for key, turn in [("End", 26), ("ArrowRight", 26), ("ArrowLeft", 25), ("Home", 0), ("ArrowRight", 1)]:
                page.keyboard.press(key)
                assert page.inner_text("#position") == f"Turn {turn} of 26"
        for button, turn in [("#next", 2), ("#next", 3), ("#previous", 2)]:
            page.click(button)
            assert page.input_value("#turn") == str(turn)
        page.select_option("#game", index=1)
        page.wait_for_selector("text=Turn 0 of 41")
        assert NOTICE in page.inner_text("main")


def test_no_name_is_cut_short_with_three_seats(browser: "Browser", tmp_path: Path) -> None:
    names = ["Alexandrina Rose", "Bartholomew Kent", "Wilhelmina Marsh"]
    (record,) = dominolab.replay("euronimoes", players=["greedy"] * 3)
    with replayed(browser, saved(tmp_path, [record | {"players": names}]), 1000) as page:
        assert page.locator("h2 bdi").all_text_contents() == names
        assert page.locator("h2").evaluate_all("all => all.every(name => name.scrollWidth <= name.clientWidth)")


def test_names_stay_text(browser: "Browser", tmp_path: Path) -> None:
    names = ["</script></template><script>document.title = 'changed'</script>", '"><b>Zoë' + "_long" * 40]
    record = load("all-fives") | {"players": names}
    assert all(name in replay_text(from_record(record)) for name in names)
    with replayed(browser, saved(tmp_path, [record, record], "</title><i>A & B"), PHONE) as page:
        page.keyboard.press("End")
        assert page.title() == page.inner_text("h1") == "</title><i>A & B"
        assert page.locator("h2 small").all_text_contents() == names
        assert names[0] in shown(page, ".now")[0]
        assert page.locator("script").count() == 1
        assert not scrolls_sideways(page)
