"""A season in words, as tables, as a page, and as a JSON document."""

from dominolab.analyses.coaching.season import (
    FEWEST_GAMES,
    FEWEST_MISTAKES,
    MistakeKind,
    PlayerSeason,
    RecurringMistake,
    Season,
)
from dominolab.analyses.stats.estimates import Estimate
from dominolab.analyses.stats.units import NUMBER, rounded
from dominolab.reports.boards.turns import seat_label
from dominolab.reports.coaching import review as review_words
from dominolab.reports.coaching.common import cautions
from dominolab.reports.coaching.notes import cost
from dominolab.reports.coaching.page import replay_of
from dominolab.reports.content import Column, Row, Table
from dominolab.reports.replay import replay_page
from dominolab.reports.words.basics import capital, counted, listing

KINDS_TOLD = 3  # in a player's sentence; the table has them all
_KINDS = {  # {} is the game's word for a tile
    MistakeKind.DREW_INSTEAD_OF_PLAYING: "drawing when a play was better",
    MistakeKind.PLAYED_INSTEAD_OF_DRAWING: "playing when a draw was better",
    MistakeKind.WRONG_TILE_PLAYED: "playing the wrong {}",
    MistakeKind.WRONG_PLACE: "laying the right {} in the wrong way",
    MistakeKind.DREW_INSTEAD_OF_TAKING: "drawing blind when a face-up {} was better",
    MistakeKind.TOOK_INSTEAD_OF_DRAWING: "taking a face-up {} when a blind draw was better",
    MistakeKind.WRONG_TILE_TAKEN: "taking the wrong {}",
    MistakeKind.MISSED_POINTS: "missing a better score at once",
    MistakeKind.TOOK_POINTS_TOO_SOON: "scoring now at a greater cost later",
    MistakeKind.ALLOWED_A_REPLY: "allowing a strong reply",
    MistakeKind.MISPLAYED_ENDGAME: "misplaying a solvable endgame",
}


def _name(player: PlayerSeason) -> str:
    return player.player if isinstance(player.player, str) else seat_label(player.player)


def _kind(season: Season, recurring: RecurringMistake) -> str:
    return _KINDS[recurring.kind].format(season.reviews[0].game.configured.game.tile_noun)


def sentences(season: Season) -> list[str]:
    """A paragraph for each player, and then any cautions."""
    warnings = (text for each in season.reviews for text in cautions(each.game.configured, each.advice_options))
    return [*(_on_player(season, player) for player in season.players), *dict.fromkeys(warnings)]


def _on_player(season: Season, player: PlayerSeason) -> str:
    name = _name(player)
    if not player.games:
        return f"{name} cannot be judged, since no file gives that player's tiles."
    games = counted(player.games, "game")
    lost = cost(player.loss)
    each = " a game" if player.games > 1 else ""
    told = [
        f"In {games}, {name} made {counted(player.mistakes or 'no', 'clear mistake')} in "
        f"{counted(player.decisions, 'decision')}, and gave away "
        + (f"about {lost}{each}." if lost else "nothing that could be found.")
    ]
    if player.unjudged_games:
        told.append(f"The tiles are not given in {counted(player.unjudged_games, 'other game')}.")
    kinds = [
        f"{_kind(season, each)} ({len(each.mistakes)} times, in {each.games} games)"
        for each in player.recurring[:KINDS_TOLD]
    ]
    if more := len(player.recurring) - len(kinds):
        kinds.append(counted(more, "more kind"))
    if kinds:
        told.append(f"Recurring: {'; '.join(kinds) if len(kinds) > 2 else listing(kinds)}.")
    elif player.mistakes:
        told.append("No kind of mistake came up often enough to call it recurring.")
    return " ".join(told)


def method(season: Season) -> str:
    return (
        f"{review_words.method(season.reviews[0])} A kind of mistake is recurring if it was clearly made at least "
        f"{FEWEST_MISTAKES} times, in at least {FEWEST_GAMES} games. One mistake can be of several kinds, so their "
        "costs do not add up. They are listed by what they cost in these games; other games may order them otherwise."
    )


def _worst_case(season: Season, recurring: RecurringMistake) -> str:
    number, decision = recurring.mistakes[0]
    game = season.reviews[number].game
    return game.with_line(f"{game.source}, turn {decision.turn + 1}", decision.turn)


def tables(season: Season) -> list[Table]:
    """The players' totals, and then each player's recurring mistakes."""
    lost = [Column("wins", "Wins in 100 lost a game", NUMBER), Column("points", "Points lost a game", NUMBER)]
    if all(review.game.configured.sides == 1 for review in season.reviews):
        del lost[0]
    totals: list[Row] = [
        {
            "player": _name(player),
            "games": player.games,
            "mistakes": player.mistakes,
            "wins": Estimate(*(100 * share for share in player.loss.wins)),
            "points": player.loss.points,
        }
        for player in season.players
        if player.games
    ]
    by_player = [Column("player", "Player"), Column("games", "Games"), Column("mistakes", "Clear mistakes"), *lost]
    by_kind = [Column("kind", "Kind"), Column("times", "Times"), Column("games", "Games"), *lost]
    return [
        Table("players", "", totals, by_player),
        *(
            Table(
                "recurring",
                f"Recurring mistakes: {_name(player)}",
                [_kind_row(season, each) for each in player.recurring],
                [*by_kind, Column("worst", "Worst case")],
            )
            for player in season.players
        ),
    ]


def _kind_row(season: Season, recurring: RecurringMistake) -> Row:
    return {
        "kind": capital(_kind(season, recurring)),
        "times": len(recurring.mistakes),
        "games": recurring.games,
        "wins": rounded(100 * recurring.wins),
        "points": rounded(recurring.points),
        "worst": _worst_case(season, recurring),
    }


def page_of(season: Season) -> str:
    """One page for all the games, each with its own review."""
    title = f"{season.reviews[0].game.configured.game.title} season"
    return replay_page(list(map(replay_of, season.reviews)), title, sentences(season))


def _player_keys(season: Season, player: PlayerSeason) -> dict[str, object]:
    return {
        "name": _name(player),
        "games": player.games,
        "unjudged_games": player.unjudged_games,
        "decisions": player.decisions,
        "mistakes": player.mistakes,
        "wins_lost": player.loss.wins if player.games else None,
        "points_lost": player.loss.points if player.games else None,
        "recurring": [
            {
                "kind": each.kind.name.lower(),
                "description": _kind(season, each),
                "games": each.games,
                "wins_lost": each.wins,
                "points_lost": each.points,
                "mistakes": [{"game": game, "turn": decision.turn} for game, decision in each.mistakes],
            }
            for each in player.recurring
        ],
    }


def document(season: Season) -> dict[str, object]:
    return {
        "game": season.reviews[0].game.configured.game.name,
        "sentences": sentences(season),
        "method": method(season),
        "players": [_player_keys(season, player) for player in season.players],
        "reviews": [{"source": each.game.source} | review_words.document(each) for each in season.reviews],
    }
