"""Recognising what version 0.1.0 wrote, which carried no checksums. These shapes are history: never update them."""

import base64
import re
import tomllib
from pathlib import Path

import tomli_w

from dominolab.sim.inputs.settings import show_value

_GAME = "(euronimoes|trominii|all-fives)"
_FINDING = (
    "(first-player|blank-opening|chip-value|tile-value|luck|restricted-play|tournament|search-ladder|overview"
    "|compare|sweep|tune)"
)
_TABLE = (
    "(seats|causes|blanks|other_rules|chip_map|chip_parts|purchases|tiles|sources|series|restrictions|by_skill"
    "|matchups|ratings|ladder|wins|scores|score_parts|usage|changes|sweep|best|finalists|candidates)"
)
_CHART_NAME = re.compile(rf"{_GAME}-({_FINDING}-{_TABLE}|by_skill)\.png")
_TABLE_NAME = re.compile(rf"{_GAME}-{_FINDING}-{_TABLE}\.csv")
_REPLAY_NAME = re.compile(rf"{_GAME}-(typical|best|comeback)\.html")
_PAGE_MARKS = (
    "<p>Made by Dominolab 0.1.0 with <code>",
    "<dt>Keys</dt><dd>Left and right arrows step; Home and End jump.</dd>",
)


def is_page(text: str) -> bool:
    whole = text.lstrip()[:15].lower() == "<!doctype html>" and text.rstrip().endswith("</body>\n</html>")
    return whole and any(mark in text for mark in _PAGE_MARKS)


def is_weights(text: str) -> bool:
    return list(_untouched_toml(text)) == ["format", "game", "shortlist", "weights", "training"]


def is_best_rules(text: str) -> bool:
    """Its first line names the winning settings, which shows whether those were edited."""
    comment, _, rest = text.partition("\n")
    rules = _untouched_toml(rest)
    is_verdict = re.fullmatch(r"# (.* meets every goal\.|Nothing (clearly )?meets the goals\. .*)", comment)
    named = re.findall(r"(\w+)=([\w,-]+)", comment)
    return (
        bool(is_verdict)
        and list(rules)[:2] == ["format", "game"]
        and all(show_value(rules.get(name)).split()[0] == value for name, value in named)
    )


def is_side_file(path: Path, page: str) -> bool:
    """Whether a chart, a table or a replay is untouched. `page` is the text of its page, if that is still there."""
    if _REPLAY_NAME.fullmatch(path.name):
        return is_page(path.read_text("utf-8", errors="replace"))
    if _CHART_NAME.fullmatch(path.name):
        return b"tEXtSoftware\0Matplotlib" in path.read_bytes()[:100]
    if not _TABLE_NAME.fullmatch(path.name):
        return False
    content = path.read_bytes()
    if f'download="{path.name}"' in page:  # the page holds a copy of each of its tables
        return f'base64,{base64.b64encode(content).decode()}"' in page
    return re.match(rb"\xef\xbb\xbf[\w,]+_low,[\w,]+\n", content) is not None and b"\r" not in content


def _untouched_toml(text: str) -> dict[str, object]:
    """The file's content if it is laid out exactly as Dominolab would, and else nothing."""
    try:
        table = tomllib.loads(text)
        return table if tomli_w.dumps(table) == text else {}
    except (ValueError, RecursionError):
        return {}
