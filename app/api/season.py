"""Reading the games that a review is asked about: one, or a season of several."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, cast

from dominolab.api.played import Source, read_played
from dominolab.register import GivenGame, find_game
from dominolab.sim.errors import InputError
from dominolab.sim.inputs.paths import user_path
from dominolab.strategies.custom.rules import GivenRules

if TYPE_CHECKING:
    from dominolab.sim.played.game import PlayedGame

MAX_GAMES_IN_A_SEASON = 100


def games_to_review(
    given: Sequence[Source | Sequence[Source]],
    index: int | str | None,
    game: GivenGame | None,
    custom: GivenRules | None,
) -> tuple[list["PlayedGame"], bool]:
    """The games, and whether they are a season. All are checked first, so that a bad one costs no waiting."""
    from dominolab.analyses.coaching.review import check_length

    sources = list(_flattened(given))
    found = find_game(game) if game else None
    wants_all = isinstance(index, str) and index.strip().lower() == "all"
    if len(sources) == 1 and not wants_all:
        return [read_played(sources[0], index=index or 0, custom=custom, game=found)], False
    if index is not None and not wants_all:
        raise InputError("Leave out --index with several files: a season takes every game in each.")
    counts = [max(games_in(source), 1) for source in sources]  # reading an empty one gives the error
    if sum(counts) > MAX_GAMES_IN_A_SEASON:
        raise InputError(f"A season takes up to {MAX_GAMES_IN_A_SEASON} games, not {sum(counts):,}.")
    games: list[PlayedGame] = []
    for source, count in zip(sources, counts, strict=True):
        for place in range(count):
            played = read_played(source, index=place, custom=custom, game=found)
            if any(played.source == earlier.source for earlier in games) and not played.files:
                played = replace(played, source=f"{played.source} (number {len(games) + 1})")
            check_length(played)
            played.at()  # which checks every turn
            _check_belongs(played, games)
            games.append(played)
    return games, True


def _flattened(given: Sequence[Source | Sequence[Source]]) -> Iterator[Source]:
    """A list of records is one source, as a file of them is. Any other list is a list of sources."""
    for each in given:
        if isinstance(each, list | tuple) and not all(isinstance(item, Mapping) for item in each):
            yield from _flattened(each)
        else:
            yield cast(Source, each)


def games_in(source: Source) -> int:
    from dominolab.sim.played.from_file import games_in_file

    if isinstance(source, str | os.PathLike):
        return games_in_file(user_path(source))
    return len(source) if isinstance(source, list | tuple) else 1


def _check_belongs(played: "PlayedGame", earlier_games: Sequence["PlayedGame"]) -> None:
    for earlier in earlier_games:
        game, other = played.configured.game, earlier.configured.game
        if game is not other:
            raise InputError(
                f"A season is of one game, but {earlier.source} is {other.title} and {played.source} is {game.title}."
            )
        if (played.hands, played.dealt_by) == (earlier.hands, earlier.dealt_by):
            raise InputError(f"{played.source} is the same game as {earlier.source}. Its mistakes would count twice.")
