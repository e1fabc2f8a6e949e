"""Games and positions for people to follow: as text, as a page to step through, or in a notebook."""

import base64
import gzip
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from dominolab.reports.boards import panel
from dominolab.reports.boards.panel import Chances, Note
from dominolab.reports.boards.plain import renderer_of
from dominolab.reports.boards.scene import Box, Scene, TilePicture, box_around
from dominolab.reports.boards.tabletop import Suggestion, pictures_html, tabletop_html
from dominolab.reports.boards.turns import called, result_of, scores_of, turns_of, with_minus_signs
from dominolab.reports.replay_text import ExplanationText, game_text
from dominolab.reports.templating import TEMPLATES, render
from dominolab.reports.words.basics import aim_of, listing
from dominolab.sim.errors import InputError
from dominolab.sim.inputs.settings import show_settings
from dominolab.sim.played.game import Moment, PlayedGame

_MODULES = ("camera.js", "turns.js", "replay.js")


@dataclass(frozen=True)
class Replay:
    """A game for a page, with anything that a review has to say about it."""

    played: PlayedGame
    opens_at: int = 0  # the turns played when the page opens
    notes: Sequence[Note] = ()
    chances: Chances = ()
    summary: Sequence[str] = ()
    method: str = ""
    workings: ExplanationText = field(default_factory=ExplanationText)

    @classmethod
    def of(cls, game: "Replay | PlayedGame") -> "Replay":
        return game if isinstance(game, Replay) else cls(game)


def replay_text(game: Replay | PlayedGame) -> str:
    replay = Replay.of(game)
    return game_text(replay.played, replay.workings)


def replay_page(games: Sequence[Replay | PlayedGame], title: str | None = None, overview: Sequence[str] = ()) -> str:
    """Some games as one HTML page that needs no other file. `overview` has paragraphs about them all."""
    if not games:
        raise InputError("There are no games to show.")
    shown = [_GameOnAPage(Replay.of(game)) for game in games]
    titles = listing(dict.fromkeys(game.replay.played.configured.game.title for game in shown))
    pictures = pictures_html(tile for game in shown for tile in game.tiles)
    return render(
        "replay.html",
        title=title or f"{titles} replay",
        overview=overview,
        games=shown,
        pictures=pictures,
        script=_script(),
    )


def position_html(moment: Moment, names: Sequence[str] = ()) -> str:
    """A position as an HTML fragment with no script, as for a notebook."""
    position = moment.position
    game = position.configured.game
    scene = renderer_of(game).draw(moment)
    return render(
        "position.html",
        title=game.title,
        result=with_minus_signs(result_of(moment, names)),
        pictures=pictures_html(scene.tiles()),
        tabletop=tabletop_html(moment, scene, names, active=None if position.is_over else position.seat),
        has_boards=bool(scene.boards),
    )


def _script() -> Markup:
    """The page's modules as one, since a single file has nothing to import from."""
    source = "\n".join((TEMPLATES / name).read_text(encoding="utf-8") for name in _MODULES)
    return Markup(re.sub(r"^import .*\n", "", source, flags=re.MULTILINE))


class _Frame(NamedTuple):
    """What the page shows for one turn."""

    moment: Moment
    scene: Scene
    active: int
    suggestions: Sequence[Suggestion]
    notes: Markup


class _GameOnAPage:
    def __init__(self, replay: Replay) -> None:
        played = replay.played
        game = played.configured.game
        self.replay = replay
        self.title = f"{game.title}, {played.source}"
        self.rules = show_settings(played.configured.rules.as_json())
        self.tiles: set[TilePicture] = set()
        self._who = called(played.names, played.configured.seats)
        self._renderer = renderer_of(game)

        moments = list(played.moments())
        turns = turns_of(moments, self._who)
        noted = panel.largest_by_turn(replay.notes, turns, moments)
        first_seat = moments[0].position.seat
        opening = f"The deal. {self._who[first_seat]} starts, and {aim_of(game)}."
        frames = [
            self._frame(
                moments[0], first_seat, panel.latest_turn_html(None, self._who, opening), replay.workings.legend
            )
        ]
        for number, turn in enumerate(turns, 1):
            result = result_of(moments[-1], played.names) if number == len(turns) else ""
            told = panel.latest_turn_html(turn, self._who, result)
            workings = replay.workings.by_turn.get(number - 1, "")
            frames.append(self._frame(moments[turn.last], turn.seat, told, workings, noted.get(number)))

        self.scores = scores_of(moments[-1])
        self.turn_items = panel.turn_items_html(turns, self._who, noted)
        self.chart = panel.chart_html(replay.chances, self._who, noted)
        self.legend = self._renderer.page_legend
        if any(board.last for board in frames[-1].scene.boards):
            self.legend += " The last tile played has a heavy outline."
        if replay.notes:
            self.legend += " A turn with a note shows the table as its player saw it before the move."
        # One turn's HTML is much like the last, so compression leaves little of it.
        packed = gzip.compress(json.dumps(list(self._as_html(frames))).encode(), compresslevel=6, mtime=0)
        self.frames = base64.b64encode(packed).decode()

    def _frame(self, moment: Moment, seat: int, told: Markup, workings: str, note: Note | None = None) -> _Frame:
        """With a note, it shows the position that the player faced, in place of `moment`."""
        if workings:
            told += Markup('<pre class="card workings">{}</pre>').format(workings)
        if note is None:
            scene = self._renderer.draw(moment)
            self.tiles |= scene.tiles()
            return _Frame(moment, scene, seat, (), told)
        for each in self.replay.notes:
            if each.moment.position.turn == note.moment.position.turn:
                scene = self._renderer.draw(each.moment)
                suggestions = panel.suggestions_of(each, scene)
                self.tiles |= scene.tiles() | {one.target.ghost.tile for one in suggestions if one.target.ghost}
                told += panel.note_html(each, scene, self._who)
        scene = self._renderer.draw(note.moment)
        return _Frame(note.moment, scene, seat, panel.suggestions_of(note, scene), told)

    def _as_html(self, frames: Sequence[_Frame]) -> Iterator[dict[str, str]]:
        for _, group in groupby(frames, lambda frame: frame.moment.position.view.hands_dealt):
            of_one_hand = list(group)
            boxes = _steady_boxes(of_one_hand)
            for moment, scene, active, suggestions, notes in of_one_hand:
                tabletop = tabletop_html(
                    moment,
                    scene,
                    self.replay.played.names,
                    active=active,
                    boxes=boxes[: len(scene.boards)],
                    suggestions=suggestions,
                )
                yield {"tabletop": tabletop, "notes": notes}


def _steady_boxes(frames: Sequence[_Frame]) -> list[Box]:
    """For each board, a box that holds it on every turn, so that nothing moves. The seats' own are to one scale."""
    needed: dict[int, list[Box]] = {}
    owned = set()
    for frame in frames:
        for index, board in enumerate(frame.scene.boards):
            needed.setdefault(index, []).append(board.box)
            if board.seat is not None:
                owned.add(index)
        for target, _, _ in frame.suggestions:
            if target.ghost:
                needed[target.board].append(target.ghost.box)
    boxes = [box_around(each) for each in needed.values()]
    width = max((boxes[index].width for index in owned), default=0)
    height = max((boxes[index].height for index in owned), default=0)
    return [box._replace(width=width, height=height) if index in owned else box for index, box in enumerate(boxes)]
