"""Replays as text and as pages, from stored records."""

import json
import random
import re
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest
from browser import DESKTOP, PHONE, browser, opened, scrolls_sideways
from support import DATA, EXAMPLES, from_record, invoke

from dominolab.api.played import read_played
from dominolab.reports.boards.frames import seat_label
from dominolab.reports.boards.timeline import Span, spans
from dominolab.reports.boards.winding import EAST, NORTH, SOUTH, WEST, Spot, wind
from dominolab.reports.replay import Replay, position_html, replay_page, replay_text
from dominolab.sim.errors import InputError

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

__all__ = ["browser"]

Record = dict[str, Any]
NAMES = ["euronimoes", "trominii", "all-fives", "all-fives-match", "all-fives-block"]
NOTICE = "Both are our reconstruction."

PASSAGES = {
    "euronimoes": [
        "  First player: 2-6 4-4 0-4 and 2 chips\n",
        "  Market: 1-2 for -1, 5-5 for 0, 0-5 for 1, 2-2 for 2, 3-3 for 3\n  Pile: 17 left\n",
        "   4    0 -1  Second player draws 1-1 and plays 4-1 at 0,1 across: chips gained -1.\n",
        " holds 5-5 2-5 1-1 and 4 chips; Market 3-3 4-5 5-6 4-6 2-2\n",
        "Second player takes 4-5 for 2 and plays 4-5 at 0,1 down: chips spent +2, level 2 -2.\n",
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


def test_a_page_opens_at_a_turn_with_notes_and_chances(browser: "Browser", tmp_path: Path) -> None:
    chances = [[turn / 26, 1 - turn / 26] for turn in range(27)]
    replay = Replay(from_record(load("euronimoes")), 8, {3: "<b>Loses 2."}, chances)
    with opened(browser, saved(tmp_path, [replay])) as page:
        assert (page.input_value("#turn"), shown(page, ".mark text"), shown(page, ".events em")) == ("8", ["-2"], [])
        page.click(".notes button")
        assert (page.input_value("#turn"), shown(page, ".events em")) == ("4", ["<b>Loses 2."])
        page.click(".plot")
        assert page.input_value("#turn") == "13"
        assert page.get_attribute("polyline.s0", "points").endswith(" 26,0.0")
        page.evaluate("location.hash = 'turn=20'")
        page.wait_for_function("document.getElementById('turn').value == 20")


@pytest.mark.parametrize("reach", [6, 8, 16])
def test_winding_arms_join_up_and_never_overlap(reach: int) -> None:
    chance = random.Random(reach)
    for _ in range(20):
        hub = Spot(0, EAST, crosswise=True)
        halves = list(hub.halves())
        for outward in (WEST, EAST, NORTH, SOUTH):
            doubles = [False]
            while len(doubles) < 25:
                doubles.append(not doubles[-1] and chance.random() < 0.4)
            arm = wind(hub, outward, doubles, reach)
            for before, spot in zip([hub, *arm], arm, strict=False):
                assert min(abs(a - b) for a in before.halves() for b in spot.halves()) < 1.2
            halves += [half for spot in arm for half in spot.halves()]
        assert all(max(abs((a - b).real), abs((a - b).imag)) >= 1 for a, b in combinations(halves, 2))


def test_spans_follow_copies_and_returns() -> None:
    expected = [Span("a", 0, 1), Span("a", 0, 0), Span("b", 1, 3), Span("a", 3, 3)]
    assert spans(["aa", "ab", "b", "ba"]) == expected


def test_page_names_the_game_and_its_source() -> None:
    page = replay_page([from_record(load("trominii"))])
    for passage in ("<title>Trominii replay</title>", "seed 1, game 0", "table=4", "trominii.com", NOTICE):
        assert passage in page
    assert not re.search(r'(src|href)="(?!#|data:)|url\(|@import', page)


def test_fifty_games_make_a_small_page() -> None:
    assert len(replay_page([from_record(load(name)) for name in NAMES] * 10)) < 1_000_000


def test_a_page_needs_a_game() -> None:
    with pytest.raises(InputError, match="no games"):
        replay_page([])


@pytest.mark.parametrize("width", [PHONE, DESKTOP])
@pytest.mark.parametrize("name", NAMES)
def test_page_follows_the_record(browser: "Browser", tmp_path: Path, name: str, width: int) -> None:
    record = load(name)
    with opened(browser, saved(tmp_path, [record]), width) as page:
        boards = page.locator(".board:visible")
        places = [board.bounding_box() for board in boards.all()]
        assert shown(page, ".tile") == shown(page, "#game") == []
        number = 0
        for deal in record.get("rounds", [record]):
            laid = 0
            for turn in deal["turns"]:
                is_play = bool(turn.get("tile") or turn.get("piece"))
                number, laid = number + 1, laid + is_play
                if number % 6 != 2 and turn is not deal["turns"][-1]:
                    continue
                page.fill("#turn", str(number))
                assert (len(shown(page, ".tile")), len(shown(page, ".tile.new"))) == (laid, is_play)
                assert shown(page, ".score span") == [str(score) for score in turn["scores"]]
                assert shown(page, ".events b") == shown(page, ".moved h2 small") == [seat_label(turn["seat"])]
                assert [board.bounding_box() for board in boards.all()] == places
                assert not scrolls_sideways(page)
        assert len(shown(page, "mark")) == len(record["winners"])


def test_page_shows_market_chips_hands_and_levels(browser: "Browser", tmp_path: Path) -> None:
    with opened(browser, saved(tmp_path, [load("euronimoes")])) as page:
        assert shown(page, ".score span") == ["-2", "-2"]
        assert shown(page, ".market b") == ["-1", "0", "1", "2", "3"]
        page.fill("#turn", "4")  # three purchases, then a blind draw that sends 2-2 to the back
        assert shown(page, ".slot svg") == ["3-3", "4-5", "5-6", "4-6", "2-2"]
        assert shown(page, ".s0 .hand svg") == ["2-6", "4-4", "0-5"]
        assert (shown(page, ".chips b"), shown(page, ".pile span")) == (["4", "4"], ["13"])
        page.fill("#turn", "8")
        assert shown(page, ".stacked text") == ["2"]


def test_page_shows_what_each_end_counts(browser: "Browser", tmp_path: Path) -> None:
    with opened(browser, saved(tmp_path, [load("all-fives")])) as page:
        page.fill("#turn", "40")
        assert sorted(map(int, shown(page, ".end text:not(.arm)"))) == [0, 1, 2, 12]


def test_keys_buttons_and_selector(browser: "Browser", tmp_path: Path) -> None:
    with opened(browser, saved(tmp_path, [load("euronimoes"), load("trominii")])) as page:
        for focus in ("#next", "#turn", "#game"):
            page.focus(focus)
            for key, turn in [("End", 26), ("ArrowRight", 26), ("ArrowLeft", 25), ("Home", 0), ("ArrowRight", 1)]:
                page.keyboard.press(key)
                assert page.inner_text("#position") == f"Turn {turn} of 26"
        for button, turn in [("#next", 2), ("#next", 3), ("#previous", 2)]:
            page.click(button)
            assert page.input_value("#turn") == str(turn)
        page.select_option("#game", index=1)
        assert page.inner_text("#position") == "Turn 0 of 41"
        assert NOTICE in page.inner_text("main")


def test_names_stay_text(browser: "Browser", tmp_path: Path) -> None:
    names = ["</script></template><script>document.title = 'changed'</script>", '"><b>Zoë' + "_long" * 40]
    record = load("all-fives") | {"players": names}
    assert all(name in replay_text(from_record(record)) for name in names)
    with opened(browser, saved(tmp_path, [record, record], "</title><i>A & B"), PHONE) as page:
        page.keyboard.press("End")
        assert page.title() == page.inner_text("h1") == "</title><i>A & B"
        assert shown(page, "h2 bdi") == names
        assert names[0] in shown(page, ".events p")[0]
        assert page.locator("script").count() == 1
        assert not scrolls_sideways(page)
