"""The examples in the README and the docs run and print what is quoted, and the docs agree with the code.

A block with a title is saved under that name. Other `sh` and `python` blocks are run in order, on a few games. A block
whose output is quoted is run at its full size, unless the quote is marked `check="wording"`.
"""

import io
import re
import shlex
import shutil
from contextlib import contextmanager, nullcontext, redirect_stdout
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest
from quotes import Quote, blocks_of, first_misquoted
from support import EXAMPLES, ROOT, invoke, words_from_make

import dominolab
from dominolab.analyses import runs
from dominolab.analyses.coaching import advice, review
from dominolab.analyses.question import Question
from dominolab.analyses.rule_lab import space
from dominolab.analyses.studies import plan, tournament
from dominolab.analyses.training import network
from dominolab.analyses.training import weights as training
from dominolab.register import GAMES
from dominolab.sim.inputs.settings import show_value

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCKS = {page: blocks_of(page.read_text(encoding="utf-8")) for page in PAGES}
RUNNABLE = [page for page in PAGES if any(block.language in ("sh", "python") for block in BLOCKS[page])]
FEW = 8
FEW_VARIANTS = 2  # expert practises each one at each size of table


@pytest.fixture
def examples(without_charts):
    shutil.copytree(EXAMPLES, "examples")


@contextmanager
def small():
    with pytest.MonkeyPatch.context() as patch:
        ask, combinations = Question.of, space.every_combination
        patch.setattr(Question, "of", lambda *arguments: replace(ask(*arguments), deals=FEW))
        patch.setattr(space, "every_combination", lambda axes: islice(combinations(axes), FEW_VARIANTS))
        patch.setattr(space.Space, "size", lambda self: FEW_VARIANTS)
        patch.setattr(tournament, "deals_for", lambda *arguments: FEW)
        patch.setattr(plan, "measure_enough", lambda measure, *sizes: measure(FEW))
        patch.setattr(runs, "games_for", lambda *arguments: FEW)
        patch.setattr(training, "MIN_CONFIRMING_DEALS", FEW)
        patch.setattr(advice, "SECONDS", 0.02)
        patch.setattr(review, "CHOOSING_SECONDS", 0.02)
        patch.setattr(review, "MEASURING_SECONDS", 0.02)
        for trial in ("CURVE_GAMES", "CONFIRMING_GAMES"):
            patch.setattr(network, trial, (0, FEW, FEW))
        yield


def run_line(line, may_fail=False):
    """Run a command, and give what it prints."""
    words = shlex.split(line, comments=True)
    if words[:2] in (["make", "test"], ["make", "play"]):
        return ""
    if words == ["make", "report"]:
        words.append("GAME=all-fives")  # test_report.py plays the whole report
    if words[0] == "make":
        words = ["dominolab", *words_from_make(*words[1:])]
    assert Path(words[0]).name == "dominolab", line
    result = invoke(*words[1:])
    if may_fail and result.exit_code == 2:
        return result.stderr
    assert result.exit_code == 0 and result.stdout, f"{line}\n{result.stderr}"
    return result.stdout


def run_python(code):
    with redirect_stdout(io.StringIO()) as printed:
        exec(compile(code, "the manual", "exec"), {})
    return printed.getvalue()


def check_block(block):
    """Its commands run at full size only until they have printed all that is quoted exactly."""
    quotes_an_error = any(quote.text.startswith("Error:") for quote in block.quotes)
    exact = [quote for quote in block.quotes if not quote.wording_only]
    output = ""
    for step in block.text.splitlines() if block.language == "sh" else [block.text]:
        with nullcontext() if any(first_misquoted(quote, output) for quote in exact) else small():
            output += run_line(step, quotes_an_error) if block.language == "sh" else run_python(step)
    for quote in block.quotes:
        if passage := first_misquoted(quote, output):
            pytest.fail(f"The manual quotes:\n{passage}\n\nBut this:\n{block.text}\nprints:\n{output}", pytrace=False)


@pytest.mark.slow
@pytest.mark.parametrize("page", RUNNABLE, ids=lambda page: page.name)
def test_the_examples_run_and_print_what_is_quoted(page, examples):
    for block in BLOCKS[page]:
        if block.title:
            Path(block.title).write_text(block.text, encoding="utf-8")
        elif block.language in ("sh", "python"):
            check_block(block)


@pytest.mark.parametrize(
    ("quote", "misquoted"),
    [
        (Quote("Ann wins\n52.5%   of games.\n...\nBob is fair."), None),
        (Quote("Ann wins 52.6% of games."), "Ann wins 52.6% of games."),
        (Quote("2.5% of games."), "2.5% of games."),
        (Quote("Bob is fair.\n\nAnn wins"), "Ann wins"),
        (Quote("Ann wins 1,000% of games.", wording_only=True), None),
        (Quote("Ann loses 52.5% of games.", wording_only=True), "Ann loses 52.5% of games."),
    ],
)
def test_a_wrong_figure_word_or_order_is_a_misquote(quote, misquoted):
    assert first_misquoted(quote, "Ann wins 52.5% of games. So does Cy. Bob is fair.") == misquoted


def test_a_stale_quote_fails_its_page():
    (block,) = blocks_of('```python\nprint("Ann wins", 52)\n```\n\n```text\nAnn wins 53\n```\n')
    with pytest.raises(pytest.fail.Exception, match="The manual quotes:\nAnn wins 53"):
        check_block(block)


@pytest.mark.slow
def test_the_command_at_the_top_of_each_example_runs(examples):
    code = set(EXAMPLES.rglob("*.py")) - set(EXAMPLES.glob("games/*.py"))  # tests/one_file plays the games
    for path in [*EXAMPLES.rglob("*.toml"), *sorted(code), *EXAMPLES.rglob("*.txt")]:
        with small():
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
