"""The side panel's parts as HTML: the turns, a review's notes, and its chart of the winning chances."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from dominolab.reports.boards.plain import renderer_of
from dominolab.reports.boards.scene import Scene, Target
from dominolab.reports.boards.tabletop import Suggestion, close_ups_html
from dominolab.reports.boards.turns import ToldTurn, with_minus_signs
from dominolab.reports.templating import macro
from dominolab.reports.words.basics import listing
from dominolab.sim.played.game import Moment

_TEMPLATE = "panel.html"
_MOST_TICKS = 7

Chances = Sequence[Sequence[float] | None]  # for 0, 1, ... turns played: every side's, if they are known


class Note(NamedTuple):
    """What a review says of one move."""

    moment: Moment  # before the move, as its player saw it
    made: int
    better: int
    size: int  # 0 if it is only doubtful, and 1 to 3 for a clear mistake
    title: str
    text: str
    is_worst: bool = False  # of the whole game


def largest_by_turn(notes: Sequence[Note], turns: Sequence[ToldTurn], moments: Sequence[Moment]) -> dict[int, Note]:
    """For each turn that has notes, counted from 1: the note on its largest mistake."""
    numbers = {moments[turn.first].position.turn: number for number, turn in enumerate(turns, 1)}
    return {
        numbers[note.moment.position.turn]: note for note in sorted(notes, key=lambda note: (note.size, note.is_worst))
    }


def suggestions_of(note: Note, scene: Scene) -> list[Suggestion]:
    """The better move and the move made, for the scene of the note's moment."""
    targets = renderer_of(note.moment.position.configured.game).targets(note.moment, scene, [note.made, note.better])
    return [
        Suggestion(targets.get(note.better, Target()), "better" if note.size else "better?", "better"),
        Suggestion(targets.get(note.made, Target()), "played", "made"),
    ]


def note_html(note: Note, scene: Scene, who: Sequence[str]) -> Markup:
    position = note.moment.position
    names = [with_minus_signs(position.name(move)) for move in (note.made, note.better)]
    pictures = close_ups_html(scene, suggestions_of(note, scene)[::-1])
    return macro(_TEMPLATE, "note_card")(note._replace(text=with_minus_signs(note.text)), who, names, pictures)


def _for_a_page(turn: ToldTurn) -> ToldTurn:
    return turn._replace(sentence=with_minus_signs(turn.sentence))


def turn_items_html(turns: Sequence[ToldTurn], who: Sequence[str], notes: dict[int, Note]) -> Markup:
    return macro(_TEMPLATE, "turn_items")(list(map(_for_a_page, turns)), who, notes)


def latest_turn_html(turn: ToldTurn | None, who: Sequence[str], then: str = "") -> Markup:
    """A turn's sentence, followed by `then`."""
    return macro(_TEMPLATE, "now")(turn and _for_a_page(turn), who, with_minus_signs(then))


def chart_html(chances: Chances, who: Sequence[str], notes: dict[int, Note]) -> Markup:
    """Empty if no chance is known."""
    percentages = [_percentages(shares) if shares else None for shares in chances]
    known = {turn: row for turn, row in enumerate(percentages) if row}
    if not known or len(chances) < 2:
        return Markup()
    sides = len(next(iter(known.values())))
    curves = [
        (listing(who[side::sides]), " ".join(f"{turn},{100 - row[side]}" for turn, row in known.items()))
        for side in range(sides)
    ]
    step = next(step for step in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000) if len(chances) <= _MOST_TICKS * step)
    marks = [
        (turn, known[min(known, key=lambda near: abs(near - turn))][note.moment.position.seat % sides], note)
        for turn, note in notes.items()
    ]
    return macro(_TEMPLATE, "chart")(percentages, curves, range(0, len(chances), step), marks)


def _percentages(shares: Sequence[float]) -> list[int]:
    """Whole numbers with the same sum as the shares, which is 1 unless nobody wins."""
    rounded = [round(100 * share) for share in shares]
    rounded[rounded.index(max(rounded))] += round(100 * sum(shares)) - sum(rounded)
    return rounded
