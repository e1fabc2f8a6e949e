"""Games and positions for people to follow: as text, as a page to step through, or in a notebook."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from dominolab.reports.boards.shown import ShownGame, shown_position
from dominolab.reports.boards.timeline import spans
from dominolab.reports.replay_text import ExplanationText, game_text
from dominolab.reports.templating import render
from dominolab.reports.words.basics import listing
from dominolab.sim.errors import InputError
from dominolab.sim.played.game import Moment, PlayedGame


@dataclass(frozen=True)
class Replay:
    """A game for a page, with anything that a review has to say about it."""

    played: PlayedGame
    opens_at: int = 0  # the turns played when the page opens
    notes: Mapping[int, str] = field(default_factory=dict)  # by a turn's place in the record's `turns`
    chances: Sequence[Sequence[float | None]] = ()  # for 0, 1, ... turns played: each side's chance, if known
    workings: ExplanationText = field(default_factory=ExplanationText)

    @classmethod
    def of(cls, game: "Replay | PlayedGame") -> "Replay":
        return game if isinstance(game, Replay) else cls(game)


def replay_text(game: Replay | PlayedGame) -> str:
    replay = Replay.of(game)
    return game_text(replay.played, replay.workings)


def replay_page(games: Sequence[Replay | PlayedGame], title: str | None = None) -> str:
    """Some games as one HTML page that needs no other file."""
    if not games:
        raise InputError("There are no games to show.")
    replays = [_OnAPage(Replay.of(game)) for game in games]
    titles = listing(dict.fromkeys(replay.game.title for replay in replays))
    tiles = sorted({tile for replay in replays for tile in replay.tiles()})
    return render("replay.html", title=title or f"{titles} replay", replays=replays, tiles=tiles, spans=spans)


def position_html(moment: Moment, names: Sequence[str] = ()) -> str:
    """A position as an HTML fragment with no script, as for a notebook."""
    shown = shown_position(moment, names)
    return render("position.html", shown=shown, tiles=sorted(set(shown.tiles())), spans=spans)


class _Curve(NamedTuple):
    side: int
    label: str
    points: list[str]  # as SVG has them: the turns played, and the percentage from the top


class _OnAPage(ShownGame):
    def __init__(self, replay: Replay) -> None:
        super().__init__(replay.played)
        self.opens_at = replay.opens_at
        self.notes = {turn + 1: note for turn, note in sorted(replay.notes.items())}
        self.lines = {turn: replay.played.line_of(turn - 1) for turn in self.notes}
        self.numbering_note = replay.played.numbering_note()
        self.workings = {0: replay.workings.legend} | {turn + 1: text for turn, text in replay.workings.by_turn.items()}
        self.curves = [
            _Curve(side, listing(self.who[side :: self.sides]), points)
            for side, shares in enumerate(zip(*replay.chances, strict=True))
            if (points := _points(shares))
        ]


def _points(shares: Sequence[float | None]) -> list[str]:
    return [f"{turn},{100 - 100 * share:.1f}" for turn, share in enumerate(shares) if share is not None]
