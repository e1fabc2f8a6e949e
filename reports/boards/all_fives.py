"""A hand or a match of All Fives: the line with its arms, and the count of its ends."""

from collections.abc import Iterator, Sequence
from functools import partial
from textwrap import wrap
from typing import cast

from dominolab.reports.boards.dominoes import HALF, loose, lying
from dominolab.reports.boards.line import DominoLine, Link
from dominolab.reports.boards.parts import rows_of, slots_holding
from dominolab.reports.boards.scene import (
    BoardRenderer,
    Box,
    EndLabel,
    Label,
    Placed,
    Scene,
    SceneBoard,
    Target,
    box_around,
)
from dominolab.reports.boards.winding import NORTH, SOUTH, TilePlace
from dominolab.reports.words.rules import all_fives as rule_words
from dominolab.sim.core.record_format import MoveWords
from dominolab.sim.games.all_fives.ends import End, ends_of
from dominolab.sim.games.all_fives.notation import MoveKeys
from dominolab.sim.games.all_fives.set_up import NOBODY
from dominolab.sim.games.all_fives.state import View
from dominolab.sim.played.game import Moment
from dominolab.sim.position import Position

_LEAST_SCALE = 0.42
_MIDDLE = Box(0, 0, 0, 0).grown_to(11 * HALF, 8 * HALF)  # always in view, so that a few tiles are not drawn huge


def _line(position: Position, *further: MoveWords) -> DominoLine:
    line = DominoLine(bool(position.configured.rules.value_of("spinner")))
    for words in (*(step.words for step in position.history), *further):
        if "tile" in words:
            play = cast(MoveKeys, words)
            line.play(min(play["tile"]), max(play["tile"]), play["arm"])
    return line


def _placed(link: Link, spot: TilePlace, seat: int | None) -> Placed:
    inner, outer = ((half.real - 0.5, half.imag - 0.5) for half in spot.halves())
    return Placed(*lying((link.inner, link.outer), inner, outer), seat)


def _draw(moment: Moment) -> Scene:
    position = moment.position
    line = _line(position)
    spots = line.spots()
    seats = [None if step.seat == NOBODY else step.seat for step in position.history if step.flow.played]
    placed = [_placed(link, spots[link], seat) for link, seat in zip(line.links, seats, strict=True)]
    ends = ends_of(cast(View, position.view))
    counts_matter = bool(position.configured.rules.value_of("multiple"))
    has_scored = any(each.part == "ends" for step in position.history[-1:] for each in step.scored)
    board = SceneBoard(
        placed,
        box_around([_MIDDLE, *(each.box.padded(1.25 * HALF) for each in placed)]),
        room=box_around([_MIDDLE, *(each.box.padded(2 * HALF) for each in placed)]),
        last=placed[-1] if placed and seats[-1] is not None else None,
        ends=list(_end_labels(line, spots, ends, has_scored, counts_matter)),
        least_scale=_LEAST_SCALE,
        as_text=partial(_drawing, line, ends),
    )
    status = f"ends {_end_count(ends)}" if ends else ""
    return Scene([board], rows_of(moment.off_board(), loose, "Boneyard"), status=status)


def _end_labels(
    line: DominoLine, spots: dict[Link, TilePlace], ends: Sequence[End], has_scored: bool, counts_matter: bool
) -> Iterator[EndLabel]:
    for end in ends:
        is_blank = end.number == 0 and (line.arms[end.arm] or (end.arm < 2 and not line.links[0].is_double))
        if end.counts or is_blank or not counts_matter:
            spot = line.end_of(end.arm, spots)
            point = spot.beyond(0.55) * HALF
            name = point + (NORTH if spot.heading == NORTH else SOUTH) * 0.58 * HALF + spot.heading.real * 0.22 * HALF
            count = Label(point.real, point.imag, str(end.counts if counts_matter else end.number))
            yield EndLabel(count, Label(name.real, name.imag, f"arm {end.arm}"), has_scored)


def _targets(moment: Moment, scene: Scene, moves: Sequence[int]) -> dict[int, Target]:
    position = moment.position
    targets = {}
    for move in moves:
        words = cast(MoveKeys, position.describe(move))
        if "tile" in words:
            line = _line(position, words)
            ghost = _placed(line.links[-1], line.spots()[line.links[-1]], position.seat)
            slots = slots_holding(scene, position.seat, loose(tuple(words["tile"])))
            targets[move] = Target(position.seat, slots, ghost=ghost)
        elif words["action"] == "draw":
            targets[move] = Target(len(scene.rows) - 1, (0,))
    return targets


def _ending(first: Moment, last: Moment) -> str:
    if last.position.counts()["blocked"] > first.position.counts()["blocked"]:
        return "The hand is blocked."
    return "That reaches the target." if all(last.position.off_board().hands) else "That is the last tile."


def _drawing(line: DominoLine, ends: Sequence[End]) -> list[str]:
    def chain(links: Sequence[Link]) -> str:
        return " ".join(f"[{link.inner}|{link.outer}]{'*' if link == line.spinner else ''}" for link in links)

    if not line.links:
        return []
    lines = [f"lead   {chain(line.links[:1])}"]
    for end in ends:
        tiles = chain(line.arms[end.arm]) or ("(the lead)" if end.arm < 2 else "(the spinner)")
        lines += wrap(tiles, 80, initial_indent=f"arm {end.arm}  ", subsequent_indent=" " * 7)
        lines[-1] += f"  shows {end.number}, counts {end.counts}"
    return [*lines, f"ends   {_end_count(ends)}"]


def _end_count(ends: Sequence[End]) -> str:
    counts = [end.counts for end in ends if end.counts]
    return f"{' + '.join(map(str, counts))} = {sum(counts)}" if len(counts) > 1 else str(sum(counts))


RENDERER = BoardRenderer(
    _draw,
    _targets,
    loose,
    page_legend="A tile has the colour of the seat that played it. A circle shows what an end counts, and is filled "
    "when the ends score. Arms 0 and 1 set off left and right, and a spinner's arms 2 and 3 up and down.",
    text_legend="Arms read outward: 0 and 1 from the lead, and 2 and 3 from the spinner, which has a *.",
    rules_summary=rule_words.summary,
    ending=_ending,
    closing_working=rule_words.closing_working,
)
