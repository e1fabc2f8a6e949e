"""The code blocks of a page of the manual, and whether a quote of some output is true."""

import re
from typing import NamedTuple

_BLOCK = re.compile(r"^```(\w+)(.*)\n((?s:.*?))^```$", re.MULTILINE)
_GAP = re.compile(r"\.\.\.|\n\s*\n")
_FIGURE = re.compile(r"[-+−]?\d+(?:[.,]\d+)*")


class Quote(NamedTuple):
    text: str
    wording_only: bool = False  # its figures come from a larger run than the tests can afford


class Block(NamedTuple):
    language: str
    title: str | None
    text: str
    quotes: list[Quote]  # of its output


def blocks_of(page):
    """A `text` block without a title quotes the nearest `sh` or `python` block above it, if there is one."""
    blocks = []
    for language, options, text in _BLOCK.findall(page):
        options = dict(re.findall(r'(\w+)="(.+?)"', options))
        commands = [block for block in blocks if block.language in ("sh", "python") and not block.title]
        if language == "text" and "title" not in options and commands:
            commands[-1].quotes.append(Quote(text, options.get("check") == "wording"))
        else:
            blocks.append(Block(language, options.get("title"), text, []))
    return blocks


def first_misquoted(quote, output):
    """The first passage of `quote` that does not come next in `output`, or None if there is none.

    Spacing and the rules of tables are ignored, and `...` or a blank line may stand for any output.
    """

    def plain(text):
        masked = _FIGURE.sub("#", text) if quote.wording_only else text
        return " ".join(["", *masked.replace("─", " ").split(), ""])

    rest = plain(output)
    for passage in filter(str.strip, _GAP.split(quote.text)):
        _, found, after = rest.partition(plain(passage))
        if not found:
            return passage.strip()
        rest = f" {after}"
    return None
