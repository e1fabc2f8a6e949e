"""The errors that Dominolab raises on purpose."""

import difflib
from collections.abc import Iterable


class DominolabError(Exception):
    """A failure with a message meant for the user."""


class InputError(DominolabError, ValueError):
    """A mistake in a name, a setting, an option or a file."""


class StrategyError(InputError):
    """A strategy did not compile, raised an exception, or made an illegal move."""


class StorageError(DominolabError):
    """Results could not be written or read back."""


def quoted(value: object) -> str:
    """A user's value, cut short enough for a one-line message."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):
        return "a value too long to show"
    return text if len(text) <= 60 else text[:57] + "..."


def unknown(what: str, name: str, known: Iterable[str]) -> InputError:
    """The error for an unknown `name`, which suggests the closest in `known`, or else lists them all."""
    choices = list(known)
    close = difflib.get_close_matches(name[:100], choices, n=1)
    hint = f"Did you mean '{close[0]}'?" if close else f"Choose from: {', '.join(choices)}."
    return InputError(f"Unknown {what} {quoted(name)}. {hint}")


def check_format(subject: object, given: object, known: int) -> None:
    if given not in (known, str(known)):
        raise InputError(f"{subject} has format {quoted(given)}; this version of Dominolab reads format {known}.")
