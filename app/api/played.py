"""Games that users bring: a transcript, a record, or only an opening hand."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from dominolab.analyses.question import MAX_GAMES, checked
from dominolab.api.options import preset_or_path
from dominolab.register import GAMES, GivenGame, find_game
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.faces import Face
from dominolab.sim.core.game import Changes
from dominolab.sim.core.spelling import spelled
from dominolab.sim.errors import InputError
from dominolab.sim.inputs.paths import user_path
from dominolab.strategies.custom.rules import GivenRules, find_rules

if TYPE_CHECKING:
    from dominolab.sim.played.game import PlayedGame


@runtime_checkable
class GameInProgress(Protocol):
    """The public `Position`, which imports this module."""

    def _as_played_game(self) -> "PlayedGame": ...


# A file, a record, a list of records, or a position.
Source = str | Path | Mapping[str, object] | Sequence[Mapping[str, object]] | GameInProgress
Tiles = str | Sequence[str | Sequence[Face]]  # "6-4 5-5", ["6-4", "5-5"] or [(6, 4), (5, 5)]


def read_played(
    source: Source, *, index: int | str = 0, custom: GivenRules | None = None, game: GivenGame | None = None
) -> "PlayedGame":
    """`game`, if given, must be the one that was played."""
    from dominolab.sim.played.from_file import from_file, from_records

    wanted = find_game(game) if game else None
    games = GAMES | {wanted.name: wanted} if wanted else GAMES
    rules = find_rules(custom or ())
    place = checked("index", index, 0, MAX_GAMES)
    if isinstance(source, GameInProgress):
        played = source._as_played_game()
    elif isinstance(source, str | os.PathLike):
        played = from_file(user_path(source), games, place, rules)
    else:
        played = from_records(source, games, place, rules)
    if wanted and played.configured.game is not wanted:
        raise InputError(f"{played.source} is a game of {played.configured.game.title}, not of {wanted.title}.")
    return played


def configured_game(
    game: GivenGame,
    seats: int | str | None,
    rules: str | Path | None,
    settings: Changes | None,
    custom: GivenRules | None,
) -> ConfiguredGame:
    """By default, with the fewest players that the rules allow."""
    found = find_game(game)
    loaded = found.load_rules(preset_or_path(rules or "standard"), settings, find_rules(custom or ()))
    return ConfiguredGame.of(
        found, loaded, found.seat_counts(loaded)[0] if seats is None else checked("seats", seats, 0, 99)
    )


def opening(
    game: GivenGame,
    hand: Tiles,
    *,
    market: Tiles | None = None,
    seats: int | str | None = None,
    rules: str | Path | None = None,
    settings: Changes | None = None,
    custom: GivenRules | None = None,
) -> "PlayedGame":
    """A game before its first move, as the first player sees it."""
    from dominolab.sim.played.from_transcript import from_opening

    configured = configured_game(game, seats, rules, settings, custom)
    if not market and (slots := configured.game.notation.deal_sizes(configured.rules)[1].get("market")):
        raise InputError(
            f"The first take in {configured.game.title} depends on the Market. "
            f"Give its {slots} tiles in the order of its "
            "slots, with --market (in Python, market=)."
        )
    return from_opening(configured, _as_text(hand), {"market": _as_text(market)} if market else {})


def _as_text(tiles: Tiles) -> str:
    return tiles if isinstance(tiles, str) else " ".join(t if isinstance(t, str) else spelled(t) for t in tiles)


def transcript(
    source: Source, *, seat: int | str | None = None, index: int | str = 0, custom: GivenRules | None = None
) -> str:
    """A game as a transcript. With `seat`, it has only the tiles that this seat saw."""
    return transcript_of(read_played(source, index=index, custom=custom), seat)


def transcript_of(played: "PlayedGame", seat: int | str | None) -> str:
    from dominolab.sim.played.to_transcript import to_transcript

    return to_transcript(played, None if seat is None else checked("seat", seat, 0, played.configured.seats - 1))
