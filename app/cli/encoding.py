"""Printing to a stream that lacks some characters, as redirected output on Windows does."""

import codecs

ERROR_HANDLER = "dominolab-ascii"
_IN_ASCII = {
    "−": "-",
    "–": "-",
    "≤": "<=",
    "≥": ">=",
    "→": "->",
    "±": "+/-",
    "×": "x",
    "…": "...",
    "“": '"',
    "”": '"',
    "’": "'",
}


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    """Our own signs get their usual ASCII form. Any other character gets its escape, so that names stay distinct."""
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    return _IN_ASCII.get(character) or character.encode("ascii", "backslashreplace").decode(), error.start + 1


codecs.register_error(ERROR_HANDLER, _in_ascii)
