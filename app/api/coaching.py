"""Advice on a position, and the review of one game or several. Each gives the JSON document of its command."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from dominolab.analyses.default_players import HEADLINE_PLAYER
from dominolab.analyses.question import MAX_GAMES, MAX_JOBS, MAX_SEED, checked
from dominolab.api.options import Options, guard_for, kept_in, lab_for, out_path
from dominolab.api.played import Source, Tiles, opening, read_played
from dominolab.api.season import games_to_review
from dominolab.register import GivenGame
from dominolab.reports.finding import as_json
from dominolab.reports.places import DEFAULT_FOLDER, INDEX
from dominolab.reports.seals import PAGE
from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.game import Changes
from dominolab.sim.errors import DominolabError, InputError, quoted
from dominolab.sim.inputs.values import real_number
from dominolab.strategies.custom.marks import Strategy
from dominolab.strategies.custom.rules import GivenRules

if TYPE_CHECKING:  # these load Numba, so the functions import them late
    from dominolab.analyses.coaching.advice import Advice
    from dominolab.analyses.coaching.coach import AdviceOptions
    from dominolab.analyses.coaching.review import Review
    from dominolab.analyses.coaching.season import Season
    from dominolab.sim.played.game import PlayedGame

LEAST_EFFORT, MOST_EFFORT = 0.01, 100

Count = int | str | None


@dataclass(frozen=True)
class Asked:
    """A position: in a game that was played, or at the start of one."""

    record: Source | None
    index: Count
    turn: Count
    after_take: bool
    hand: Tiles | None
    market: Tiles | None
    seats: Count


def advise(
    game: GivenGame,
    *,
    record: Source | None = None,
    turn: Count = None,
    after_take: bool = False,
    index: Count = None,
    hand: Tiles | None = None,
    market: Tiles | None = None,
    seats: Count = None,
    rules: str | Path | None = None,
    settings: Changes | None = None,
    custom: GivenRules | None = None,
    seed: int | str = 0,
    jobs: Count = None,
    effort: float | str = 1,
    adviser: str | Strategy | None = None,
    retrain: bool | None = None,
) -> dict[str, object]:
    """Rank the moves after `turn` turns of a `record`, or the first moves of a `hand`, by what the mover could know."""
    from dominolab.reports.coaching.advice import document

    asked = Asked(record, index, turn, after_take, hand, market, seats)
    options = Options(rules=rules, settings=settings, custom=custom, seed=seed, jobs=jobs, retrain=retrain)
    return _plain(document(advice_on(game, asked, effort, adviser, options)[1]))


def advice_on(
    game: GivenGame, asked: Asked, effort: float | str, adviser: str | Strategy | None, options: Options
) -> tuple["PlayedGame", "Advice"]:
    from dominolab.analyses.coaching import advice

    played = _game_asked_about(game, asked, options)
    turn = None if asked.turn is None else checked("turn", asked.turn, 0, MAX_GAMES)
    moment = played.at(turn, asked.after_take)
    return played, advice.advise(played, moment, advice_options(played.configured, effort, adviser, options))


def _game_asked_about(game: GivenGame, asked: Asked, options: Options) -> "PlayedGame":
    rules, settings, custom = options.get("rules"), options.get("settings"), options.get("custom")
    if asked.record is not None and asked.hand is None:
        _refuse(
            "with --record, since the file says that",
            rules=rules,
            set=settings or None,
            seats=asked.seats,
            market=asked.market,
        )
        return read_played(asked.record, index=asked.index or 0, custom=custom, game=game)
    if asked.hand is not None and asked.record is None:
        _refuse("with --hand, which is about the first move", turn=asked.turn, index=asked.index)
        return opening(
            game, asked.hand, market=asked.market, seats=asked.seats, rules=rules, settings=settings, custom=custom
        )
    raise InputError("Give either --record FILE, for a game so far, or --hand TILES, for an opening.")


def _refuse(reason: str, **given: object) -> None:
    for name, value in given.items():
        if value is not None:
            raise InputError(f"Leave out --{name} {reason}.")


def review(
    record: "Source | Sequence[Source]",
    *more_records: Source,
    index: Count = None,
    game: GivenGame | None = None,
    custom: GivenRules | None = None,
    seed: int | str = 0,
    jobs: Count = None,
    effort: float | str = 1,
    adviser: str | Strategy | None = None,
    out: str | Path | None = None,
    force: bool = False,
    retrain: bool | None = None,
) -> dict[str, object]:
    """Grade every decision of a game by what its player knew. With `out`, write a replay page with the grades.

    Several games, or `index="all"`, make a season, which also shows each player's recurring kinds of mistake.
    """
    options = Options(custom=custom, seed=seed, jobs=jobs, out=out, force=force, retrain=retrain)
    return review_document(*review_of([record, *more_records], index, game, effort, adviser, options))


def review_document(graded: "Review | Season", page: Path | None) -> dict[str, object]:
    from dominolab.analyses.coaching.season import Season
    from dominolab.reports.coaching import review, season

    document = season.document(graded) if isinstance(graded, Season) else review.document(graded)
    return _plain(document | {"page": page and str(page)})


def review_of(
    sources: "Sequence[Source | Sequence[Source]]",
    index: Count,
    game: GivenGame | None,
    effort: float | str,
    adviser: str | Strategy | None,
    options: Options,
) -> tuple["Review | Season", Path | None]:
    from dominolab.analyses.coaching.season import Season, season_of
    from dominolab.reports.coaching import season
    from dominolab.reports.coaching.page import page_of

    games, is_season = games_to_review(sources, index, game, options.get("custom"))
    page = _page("season" if is_season else games[0], options)
    guard = guard_for(options, [each.files for each in games], adviser, game)
    if page and options.get("out"):
        guard.check(page, PAGE.is_ours)
    reviews = _reviews(games, effort, adviser, options)
    graded = season_of(reviews) if is_season else reviews[0]
    try:
        if page:
            PAGE.write(guard, page, season.page_of(graded) if isinstance(graded, Season) else page_of(graded))
    except DominolabError as error:
        if options.get("out"):
            raise
        logging.getLogger("dominolab").warning("No page was written. %s", error)
        return graded, None
    return graded, page


def _reviews(
    games: "Sequence[PlayedGame]", effort: float | str, adviser: str | Strategy | None, options: Options
) -> list["Review"]:
    from dominolab.analyses.coaching.review import review

    terminal = options.get("terminal")

    def progress(number: int, done: int, total: int) -> None:
        if terminal:
            which_game = f" in game {number} of {len(games)}" if len(games) > 1 else ""
            terminal.progress(f"Grading decision {done + 1} of {total}{which_game}", 0, 0)

    try:
        return [
            review(each, advice_options(each.configured, effort, adviser, options), partial(progress, number))
            for number, each in enumerate(games, 1)
        ]
    finally:
        if terminal:
            terminal.clear()


def _page(subject: "PlayedGame | str", options: Options) -> Path | None:
    if folder := kept_in(options):
        return folder / INDEX
    if options.get("out") or "terminal" not in options:
        return out_path(options)
    return DEFAULT_FOLDER / f"review-{subject if isinstance(subject, str) else subject.files[0].stem}.html"


def advice_options(
    configured: ConfiguredGame, effort: float | str, adviser: str | Strategy | None, options: Options
) -> "AdviceOptions":
    """The checked options for a `Coach`. `expert` first practises these rules, if it has not learned them."""
    from joblib import cpu_count

    from dominolab.analyses.coaching.coach import AdviceOptions, find_adviser

    jobs = options.get("jobs")
    given = AdviceOptions(
        find_adviser(configured.game, HEADLINE_PLAYER if adviser is None else adviser),
        checked("seed", options.get("seed", 0), 0, MAX_SEED),
        _effort(effort),
        min(cpu_count(), MAX_JOBS if jobs is None else checked("jobs", jobs, 1, MAX_JOBS)),
    )
    with lab_for(options, None) as lab:
        practised = lab.prepared_player(given.adviser, configured)
    return replace(given, adviser=practised, is_unpractised=lab.has_skipped_practice, ladders=lab.ladders)


def _effort(given: float | str) -> float:
    with suppress(ValueError):
        if LEAST_EFFORT <= (effort := real_number(given)) <= MOST_EFFORT:
            return effort
    raise InputError(f"effort must be a number from {LEAST_EFFORT} to {MOST_EFFORT}, not {quoted(given)}.")


def _plain(document: dict[str, object]) -> dict[str, object]:
    return {key: as_json(value) for key, value in document.items()}
