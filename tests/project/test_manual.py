"""The examples in the README and the docs run, and the docs agree with the code.

A block with a title is saved under that name. Other `sh` and `python` blocks are run, in order, on a few games.
"""

import re
import shlex
import shutil
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest
from support import EXAMPLES, ROOT, invoke, words_from_make

import dominolab
from dominolab.analyses import runs
from dominolab.analyses.coaching import advice, review
from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab.goals import Brief
from dominolab.analyses.studies import plan, tournament
from dominolab.analyses.training import network
from dominolab.analyses.training import weights as training
from dominolab.register import GAMES
from dominolab.reports.charts import Drawing
from dominolab.sim.inputs.settings import show_value

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="(.+)")?\n((?s:.*?))^```$', re.MULTILINE)
RUNNABLE = [page for page in PAGES if re.search(r"^```(sh|python)", page.read_text(encoding="utf-8"), re.MULTILINE)]
FEW = 8


@pytest.fixture
def small(monkeypatch):
    ask, candidates = Question.of, Brief.candidates
    monkeypatch.setattr(Question, "of", lambda *arguments: replace(ask(*arguments), deals=FEW))
    monkeypatch.setattr(Brief, "candidates", lambda brief: islice(candidates(brief), FEW))
    monkeypatch.setattr(Brief, "size", lambda brief: FEW)
    monkeypatch.setattr(tournament, "deals_for", lambda *arguments: FEW)
    monkeypatch.setattr(plan, "measure_enough", lambda measure, *sizes: measure(FEW))
    monkeypatch.setattr(runs, "games_for", lambda *arguments: FEW)
    monkeypatch.setattr(training, "MIN_CONFIRMING_DEALS", FEW)
    monkeypatch.setattr(advice, "SECONDS", 0.02)
    monkeypatch.setattr(review, "CHOOSING_SECONDS", 0.02)
    monkeypatch.setattr(review, "MEASURING_SECONDS", 0.02)
    for trial in ("CURVE_GAMES", "CONFIRMING_GAMES"):
        monkeypatch.setattr(network, trial, (0, FEW, FEW))
    monkeypatch.setattr(Drawing, "inline_svg", lambda *arguments: "")
    monkeypatch.setattr(Drawing, "file", lambda *arguments: ("png", b""))
    shutil.copytree(EXAMPLES, "examples")


def run_line(line):
    words = shlex.split(line, comments=True)
    if words == ["make", "report"]:
        words.append("GAME=all-fives")  # test_report.py plays the whole report
    if words[0] == "make":
        words = ["dominolab", *words_from_make(*words[1:])]
    assert Path(words[0]).name == "dominolab", line
    result = invoke(*words[1:])
    assert result.exit_code == 0 and result.stdout, f"{line}\n{result.stderr}"


@pytest.mark.parametrize("page", RUNNABLE, ids=lambda page: page.name)
def test_the_examples_run(page, small):
    for language, title, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            Path(title).write_text(text, encoding="utf-8")
        elif language == "python":
            exec(compile(text, page.name, "exec"), {})
        elif language == "sh":
            for line in text.splitlines():
                if line != "make test":
                    run_line(line)


@pytest.mark.slow
def test_the_command_at_the_top_of_each_example_runs(small):
    for path in [*EXAMPLES.rglob("*.toml"), *EXAMPLES.rglob("*.py"), *EXAMPLES.rglob("*.txt")]:
        run_line(re.search(r'dominolab [^"\n]+', path.read_text(encoding="utf-8"))[0])


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_table_of_settings_is_that_of_the_model(game):
    text = (ROOT / f"docs/{game.name}.md").read_text(encoding="utf-8")
    rows = [
        f"| `{name}` | `{show_value(field.default)}` | {game.rules().allowed(name).text} | {field.description} |\n"
        for name, field in game.rules.model_fields.items()
    ]
    assert "".join(rows) in text


def test_the_api_page_names_the_whole_api():
    text = (ROOT / "docs/python-api.md").read_text(encoding="utf-8")
    assert [name for name in dominolab.__all__ if not re.search(f"`@?{name}[(`]", text)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
