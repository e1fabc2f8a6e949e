"""The report page, as a file and in a browser."""

import csv
import html
import shutil
from pathlib import Path

import pytest
from browser import DESKTOP, PHONE, browser, opened, scrolls_sideways
from support import EXAMPLES, json_of

import dominolab

__all__ = ["browser"]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    return dominolab.report(games=240, seed=6, out=tmp_path_factory.mktemp("report") / "index.html")


def test_the_page_holds_every_finding_with_its_tables_and_charts(report):
    page = report[0].page
    text = html.unescape(page.read_text())
    assert len(report) == 25
    for finding in report:
        assert all(sentence in text for sentence in finding.sentences)
        for name, frame in finding.tables.items():
            with (page.parent / f"tables/{finding.question.game.name}-{finding.name}-{name}.csv").open(
                encoding="utf-8-sig"
            ) as file:
                assert len(list(csv.DictReader(file))) == len(frame)
    assert len(list(page.parent.glob("charts/*.png"))) == text.count("<img")
    for fact in (
        "our reconstruction",
        "Dave Ross",
        "Seed: 6",
        "market_prices=-1,0,1,2,3",
        "dominolab.report(",
        "Dominolab 0.",
    ):
        assert fact in text


def test_each_study_is_run_at_four_levels_of_skill_and_every_table_size(report):
    for finding in report:
        if finding.name in ("first-player", "blank-opening", "chip-value", "tile-value", "luck", "restricted-play"):
            assert [name.partition(":")[0] for name in finding.tables["by_skill"]["players"]] == [
                "random",
                "greedy",
                "tuned",
                "search",
            ]
        if finding.name == "first-player":
            assert set(finding.tables["seats"]["players"]) == set(finding.question.game.seats)


@pytest.mark.parametrize("width", [PHONE, DESKTOP])
def test_the_page_works_offline_and_on_a_phone(report, browser, width):
    with opened(browser, report[0].page, width) as page:
        method = page.locator("#euronimoes-chip-value details")
        assert not method.locator("table").first.is_visible()
        method.locator("summary").click()
        assert method.locator("table").first.is_visible()
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 500)")
        assert not scrolls_sideways(page)
        links = page.locator("a[href*='/replays/']").evaluate_all(
            "links => links.map(link => link.getAttribute('href'))"
        )
    assert len(links) == 9
    with opened(browser, report[0].page.parent / links[2], width) as page:
        assert "comeback" in page.title()


def test_users_names_stay_text():
    name = r"=<b>$\x{$&.toml"
    shutil.copy(EXAMPLES / "strategies/thrifty.toml", name)
    page = Path(json_of("tournament", "euronimoes", "--players", f"{name},greedy", "--games", 40)["page"])
    assert "<b>" not in page.read_text() and html.escape(name) in page.read_text()
    with (page.parent / "tables/euronimoes-tournament-ratings.csv").open(encoding="utf-8-sig") as file:
        assert {row["strategy"] for row in csv.DictReader(file)} == {"greedy", f"'{name}"}


def test_a_page_that_cannot_be_written_does_not_cost_the_result(caplog):
    Path("out").write_text("in the way")
    assert json_of("compare", "all-fives", "--games", 50)["page"] is None
    assert "No page was written" in caplog.text
