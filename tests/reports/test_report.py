"""The report page, as a file and in a browser."""

import csv
import html
import re
import runpy
import shutil
from contextlib import closing
from pathlib import Path

import pandas as pd
import pytest
from browser import DESKTOP, PHONE, browser, opened, scrolls_sideways
from matplotlib.figure import Figure
from support import EXAMPLES, ROOT, json_of

import dominolab
from dominolab.analyses.default_players import LADDER
from dominolab.analyses.stats.units import SHARE, WIN_SHARE, show
from dominolab.api import precompiling
from dominolab.api.catalogue import STUDIES
from dominolab.api.kernel_parts import PARTS
from dominolab.cli.progress import time_left
from dominolab.register import GAMES
from dominolab.reports.charts import drawings, style
from dominolab.reports.content import Bars, Column, Table
from dominolab.reports.tables import as_csv, as_text
from dominolab.sim.native.cache import cache_root

__all__ = ["browser"]

CHAPTERS = ["euronimoes", "trominii", "all-fives", "all-fives-classic"]
JARGON = ["opening=any_tile", "at this size"]
SMALLEST_LABEL = """Math.min(...[...document.querySelectorAll("figure text")].filter(text => text.checkVisibility())
    .map(text => parseFloat(getComputedStyle(text).fontSize) * text.ownerSVGElement.getScreenCTM().a))"""
BRIGHTNESS = (
    "(style => [style.color, style.backgroundColor].map(each => +each.match(/\\d+/)))(getComputedStyle(document.body))"
)


class Watcher:
    """Stands in for the terminal, and reads the page whenever it is told that a part is ready."""

    command, if_stopped = "dominolab report", ""

    def __init__(self, page):
        self.page, self.fraction, self.fractions, self.drafts = page, None, [], []

    def follow(self, fraction):
        self.fraction = fraction

    def progress(self, label, done, total):
        if self.fraction:
            self.fractions.append(self.fraction())

    def tell(self, news):
        self.drafts.append(self.page.read_text())

    def clear(self):
        pass


@pytest.fixture(scope="module")
def watcher(tmp_path_factory):
    return Watcher(tmp_path_factory.mktemp("report") / "index.html")


@pytest.fixture(scope="module")
def report(watcher):
    return dominolab.report(games=60, seed=6, retrain=False, out=watcher.page, terminal=watcher)


@pytest.fixture
def alone(report):
    """The page without the files beside it, as if it had been mailed."""
    return Path(shutil.copy(report[0].page, "mailed.html"))


def stem_of(finding):
    return "-".join(filter(None, (finding.question.game.name, finding.details.get("preset"), finding.name)))


@pytest.mark.slow
def test_the_page_holds_every_finding_with_its_tables_and_charts(report):
    page = report[0].page
    text = html.unescape(page.read_text())
    sections = dict(re.findall(r'<section id="(.*?)">(.*?)</section>', text, re.DOTALL))
    assert [stem_of(each) for each in report if each.name == "luck"] == [f"{name}-luck" for name in CHAPTERS]
    for finding in report:
        section, stem = sections[stem_of(finding)], stem_of(finding)
        assert all(sentence in section for sentence in finding.sentences)
        unfolded = section.partition("<details")[0]
        assert re.findall("<li>(.*?)</li>", unfolded) == finding.details.get("crib", [])
        for name, frame in finding.tables.items():
            with (page.parent / f"tables/{stem}-{name}.csv").open(encoding="utf-8-sig") as file:
                assert len(list(csv.DictReader(file))) == len(frame)
        images = list(page.parent.glob(f"charts/{stem}-*.png"))
        assert section.count("<svg") == len(images) >= bool(finding.tables)
        assert all(image.stat().st_size > 5000 for image in images)
    for fact in ("our reconstruction", "Dave Ross", "Seed: 6", "-1,0,1,2,3", "Dominolab 0."):
        assert fact in text
    assert all(f"<b>{name}</b>" in text for name in LADDER)
    assert not re.search(r"\bseat \d|\bslot \d", " ".join(sections.values()), re.IGNORECASE)
    assert not any(jargon in "".join(re.split("<iframe.*?</iframe>", text, flags=re.DOTALL)) for jargon in JARGON)


@pytest.mark.slow
def test_each_study_is_run_at_every_level_of_skill_and_every_table_size(report):
    for finding in report:
        if finding.name in ("first-player", "blank-opening", "chip-value", "restricted-play"):
            assert set(finding.tables["by_skill"]["players"]) == set(LADDER)
        if finding.name == "first-player" and "preset" not in finding.details:
            assert set(finding.tables["seats"]["players"]) == set(finding.question.game.seats)


@pytest.mark.slow
def test_the_page_can_be_read_after_each_game_and_progress_only_goes_forward(report, watcher):
    first = watcher.drafts[0]
    assert len(watcher.drafts) == 3 and "Still being played: Trominii; All Fives; All Fives, classic" in first
    assert 'id="euronimoes-luck"' in first and "Still being played" not in watcher.page.read_text()
    assert watcher.fractions == sorted(watcher.fractions) and len(set(watcher.fractions)) > 100
    assert watcher.fractions[0] < 0.05 and watcher.fractions[-1] == pytest.approx(1)
    assert (time_left(0.25, 60), time_left(0.75, 60)) == (", about 3 min left", ", about 20 s left")


@pytest.mark.slow
def test_the_manuals_findings_are_written_from_the_reports_own_tables(report):
    text = runpy.run_path(str(ROOT / "scripts/write_findings.py"))["page"](report)
    assert all(each.sentences[0] in " ".join(text.split()) for each in report if each.card)
    seats = report[0].tables["seats"].query("players == 3")[["win_share", "win_share_low", "win_share_high"]]
    shares = " | ".join(show(dominolab.Estimate(*row), WIN_SHARE) for row in seats.to_numpy())
    assert f"| 3 | {shares} |" in text
    in_the_manual = (ROOT / "docs/findings.md").read_text(encoding="utf-8")
    assert re.findall("^#.*", text, re.MULTILINE) == re.findall("^#.*", in_the_manual, re.MULTILINE)[:-1]


@pytest.mark.slow
def test_a_cards_figure_is_in_its_sections_answer_and_a_tables_first_column_tells_its_rows_apart(report):
    for finding in report:
        if finding.card:
            assert finding.card.figure.lstrip("+−") in finding.sentences[0]
        for table in (table for table in finding.declared if table.columns):
            names = [row[0] for row in as_text(table).rows]
            assert len(set(names)) == len(names), table.name


@pytest.mark.slow
def test_each_game_opens_with_the_same_cards_and_each_section_names_its_game(alone, browser):
    main = ["Are the seats fair?", "Should I open with a blank?", "What is a chip worth?"]
    with opened(browser, alone) as page:
        for scorecard, count in zip(page.locator(".scorecard").all(), (3, 2, 2, 1), strict=True):
            assert scorecard.locator(".card .question").all_inner_texts()[:count] == main[:count]
        first = page.locator(".scorecard").first
        assert first.locator(".card").last.bounding_box()["y"] < 800
        assert first.locator(".card").first.locator(".split").count() == 3
        assert page.locator("#trominii-luck h3 .game").text_content() == "Trominii"


@pytest.mark.slow
@pytest.mark.parametrize("width", [PHONE, DESKTOP])
def test_the_page_works_alone_with_every_link_followed(alone, browser, width):
    with opened(browser, alone, width) as page:
        method = page.locator("#euronimoes-chip-value details")
        assert not method.locator("table").first.is_visible()
        method.locator("summary").click()
        with page.expect_download() as download:
            method.get_by_role("link", name="CSV").first.click()
        assert b"face value" in Path(download.value.path()).read_bytes()
        page.evaluate("document.querySelectorAll('section:not(.replays) details').forEach(each => each.open = true)")
        dead = page.evaluate("""[...document.links].filter(link => link.hash
            ? (link.click(), !document.querySelector(":target") || link.pathname != location.pathname)
            : link.protocol != "data:").map(link => link.href)""")
        assert not dead and page.locator("a[href^='#']").count() > 50
        assert page.locator("figure svg").count() > 50 and page.evaluate(SMALLEST_LABEL) >= 10
        assert not scrolls_sideways(page)
        replays = page.locator(".replays details").all()
        assert len(replays) == 3 * len(CHAPTERS)
        for replay in replays:
            replay.locator("summary").click()
            replay.frame_locator("iframe").locator("svg.board:visible").first.wait_for()
            frame = replay.locator("iframe").bounding_box()
            assert page.locator("nav").bounding_box()["height"] < frame["y"]
            assert frame["y"] + frame["height"] <= page.viewport_size["height"]
            turn, last = replay.frame_locator("iframe").locator("#turn").evaluate("it => [+it.value, +it.max]")
            assert 0 < turn <= last / 2 if "comeback" in replay.inner_text() else turn == last


@pytest.mark.slow
def test_wide_tables_keep_their_row_names_on_a_phone(alone, browser):
    with opened(browser, alone, PHONE) as page:
        page.locator("#euronimoes-first-player summary").click()
        table = page.locator("#euronimoes-first-player .scroll").first
        name = table.locator("tbody th").first
        before = name.bounding_box()["x"]
        assert table.evaluate("table => (table.scrollLeft = 999, table.scrollLeft)") > 50
        assert name.bounding_box()["x"] == before


@pytest.mark.slow
def test_the_page_has_a_dark_theme_and_prints_in_black_on_white(alone, browser):
    with opened(browser, alone) as page:
        label = page.locator("figure text", has_text="first of two").first
        page.emulate_media(color_scheme="dark")
        ink, paper = page.evaluate(BRIGHTNESS)
        assert ink > 200 > 50 > paper
        assert label.evaluate("text => getComputedStyle(text).fill == getComputedStyle(document.body).color")
        page.emulate_media(media="print")
        assert page.evaluate(BRIGHTNESS)[0] < 50 and not page.locator("nav").is_visible()
        page.emulate_media(media="screen")
        page.locator("#theme").click()
        assert page.evaluate(BRIGHTNESS)[1] > 200


def test_a_table_declares_its_units_and_its_chart():
    rows = [{"who": "Ann", "anything": dominolab.Estimate(0.25, 0.2, 0.3)}]
    columns, chart = [Column("who", "Who"), Column("anything", "Wins", SHARE)], Bars("Wins", "anything", "who")
    table = Table("whatever", "A title", rows, columns, [chart])
    assert as_text(table).rows == [["Ann", "25% (20 to 30)"]]
    assert [">25%</text>" in drawing.inline_svg("") for drawing in drawings(table)] == [True]
    with pytest.raises(KeyError, match="no column anything"):
        Table("renamed", "", [{"who": "Ann", "wins": 0.25}], columns, [chart])
    with pytest.raises(KeyError, match="no unit for anything"):
        Table("bare", "", rows, [Column("anything", "Wins")])


@pytest.mark.slow
def test_a_finding_shows_itself_in_a_notebook_and_gives_its_figures():
    found = dominolab.study("first-player", "euronimoes", players="greedy,greedy", games=100)
    shown, figures = html.unescape(found._repr_html_()), found.figures()
    assert all(sentence in shown for sentence in found.sentences)
    assert shown.count("<svg") == len(figures) == 2
    wins = figures["Wins with 2 players; the dashed line is fair"]
    assert isinstance(wins, Figure)
    assert [bar.get_width() for bar in wins.axes[0].patches] == list(found.tables["seats"]["win_share"])
    assert wins._repr_png_().startswith(b"\x89PNG")
    assert figures._repr_html_().count('src="data:image/png;base64,iVBOR') == 2


def test_a_csv_file_has_no_tile_that_a_spreadsheet_would_take_for_a_date():
    frame = pd.DataFrame({"tile": ["4-6", "1-2-3", "0-W-3", "10-12"], "game": "all-fives"})
    rows = as_csv(frame, note="").decode("utf-8-sig").split()
    assert rows == ["tile,game", "4|6,all-fives", "1|2|3,all-fives", "0|W|3,all-fives", "10|12,all-fives"]


@pytest.mark.slow
def test_names_that_no_font_here_has_are_never_drawn_as_boxes(monkeypatch):
    monkeypatch.setattr(style, "_fonts", lambda: ["DejaVu Sans"])
    shutil.copy(EXAMPLES / "strategies/thrifty.toml", "节俭.toml")
    page = dominolab.tournament("euronimoes", players="节俭.toml,greedy", games=40, out="page.html").page
    assert ">节俭.toml</text>" in page.read_text("utf-8")
    images = list(Path("page-files/charts").iterdir())
    assert len(images) == 4 and all("节俭" in image.read_text("utf-8") for image in images)


def test_users_names_stay_text():
    name = r"=<b>$\x{$&.toml"
    shutil.copy(EXAMPLES / "strategies/thrifty.toml", name)
    page = Path(json_of("tournament", "euronimoes", "--players", f"{name},greedy", "--games", 40)["page"])
    assert "=<b>" not in page.read_text() and html.escape(name) in page.read_text()
    with (page.parent / "tables/euronimoes-tournament-ratings.csv").open(encoding="utf-8-sig") as file:
        assert {row["strategy"] for row in csv.DictReader(file)} == {"greedy", f"'{name}"}


def test_a_page_that_cannot_be_written_does_not_cost_the_result(caplog):
    Path("out").write_text("in the way")
    assert json_of("compare", "all-fives", "--players", "greedy,greedy", "--games", 50)["page"] is None
    assert "No page was written" in caplog.text


def test_a_first_look_gives_three_cards_on_few_deals_and_says_so(without_charts):
    class StopsThere(Watcher):
        def tell(self, news):
            raise InterruptedError(news)

    page = Path("first/index.html")
    with pytest.raises(InterruptedError, match="A first look at Euronimoes"):
        dominolab.report("euronimoes", players="greedy,greedy", out=page, terminal=StopsThere(page))
    text = page.read_text()
    assert "on more deals than this first look" in text
    assert "the full report plays more deals" in text and "use --games" not in text
    shown = [name for name in STUDIES if f'id="euronimoes-{name}"' in text]
    assert shown == ["first-player", "blank-opening", "chip-value"]


@pytest.mark.slow
def test_other_processes_compile_a_game_once():
    game = GAMES["all-fives"]
    for part in PARTS:
        precompiling._mark(cache_root(), game, part).unlink(missing_ok=True)
    Path("numpy.py").write_text("raise SystemExit")
    with closing(precompiling.Precompiler([game], jobs=2)) as compiler:
        assert not compiler.is_ready(game)
        compiler.wait_for(game)
    assert precompiling.Precompiler([game], jobs=2).is_ready(game)
