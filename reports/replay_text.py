"""Games and positions for the terminal."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from textwrap import indent, wrap
from typing import NamedTuple

from dominolab.reports.boards.plain import renderer_of
from dominolab.reports.boards.scene import Count, Scene, Slot, TileRow
from dominolab.reports.boards.turns import ToldTurn, called, in_full, result_of, scores_of, turns_of, winners_of
from dominolab.reports.words.basics import aim_of, counted
from dominolab.sim.inputs.settings import show_settings
from dominolab.sim.played.game import Moment, PlayedGame

_WIDTH = 100


class ExplanationText(NamedTuple):
    """What the players weighed, as text that is already laid out."""

    legend: str = ""
    by_turn: Mapping[int, str] = {}  # by a turn's place in the record's `turns`


def game_text(played: PlayedGame, workings: ExplanationText) -> str:
    """The deal, each turn with the hand and the rows that it leaves, the final board and the result."""
    configured = played.configured
    game = configured.game
    renderer = renderer_of(game)
    who = called(played.names, configured.seats)
    moments = list(played.moments())
    turns = list(enumerate(turns_of(moments, who), 1))

    lines = [f"{game.title}, {played.source}"]
    rules = f"Rules: {show_settings(configured.rules.as_json())}"
    for note in (game.credit, game.caveat, rules, played.numbering_note()):
        lines += wrap(note, _WIDTH)
    lines.append(f"Players: {', '.join(in_full(played.names, configured.seats))}")
    if workings.legend:
        lines += ["", workings.legend]
    hands = groupby(range(len(moments)), lambda place: moments[place].position.view.hands_dealt)
    spans = [list(places) for _, places in hands]
    for number, places in enumerate(spans, 1):
        lines += ["", f"Hand {number} of {len(spans)}" if len(spans) > 1 else "The deal"]
        lines += _table_lines(renderer.draw(moments[places[0]]), who)
        of_this_hand = [(count, turn) for count, turn in turns if places[0] <= turn.first <= places[-1]]
        lines += _turn_lines(of_this_hand, moments, who, workings)
        lines += _board_lines(renderer.draw(moments[places[-1]]), who)
    last = moments[-1]
    scores = f"{'Final scores' if winners_of(last) else 'Scores'}: {', '.join(scores_of(last))} ({aim_of(game)})"
    return "\n".join([*lines, "", *wrap(renderer.text_legend, _WIDTH), "", scores, result_of(last, played.names)])


def position_text(moment: Moment, names: Sequence[str] = ()) -> str:
    """The boards, the hands as far as they are known, the scores, and who is to move."""
    configured = moment.position.configured
    game = configured.game
    who = called(names, configured.seats)
    scene = renderer_of(game).draw(moment)
    scores = ", ".join(f"{name} {score}" for name, score in zip(who, scores_of(moment), strict=True))
    lines = [f"{game.title}, after {counted(moment.position.turn, 'turn')}", *_board_lines(scene, who), ""]
    lines += [*_table_lines(scene, who), f"  Scores: {scores} ({aim_of(game)})"]
    return "\n".join([*lines, result_of(moment, names)])


def _tiles(row: TileRow) -> str:
    if row.size is not None:
        return f"{row.size} left"
    return " ".join(slot.tile.name for slot in row.slots if slot.tile) or "nothing"


def _offer(slot: Slot) -> str:
    return f"{slot.tile.name} for {slot.price}" if slot.tile else ""


def _count(count: Count) -> str:
    return counted(count.value, count.token) if count.token else f"{count.name.lower()} {count.value}"


def _belongings(scene: Scene, seat: int) -> str:
    """A seat's rows and counts, as in "2-6 4-4 and 2 chips"."""
    rows = (f"{row.name.lower()} {_tiles(row)}".strip() for row in scene.rows if row.seat == seat)
    return " and ".join([*rows, *(_count(count) for count in scene.counts if count.seat == seat)])


def _table_lines(scene: Scene, who: Sequence[str]) -> Iterator[str]:
    for seat, name in enumerate(who):
        if belongings := _belongings(scene, seat):
            yield f"  {name}: {belongings}"
    for row in scene.rows:
        if row.seat is None and not any(slot.price is not None for slot in row.slots):
            yield f"  {row.name}: {_tiles(row)}"
        elif row.seat is None and (offers := [*filter(None, map(_offer, row.slots))]):
            yield f"  {row.name}: {', '.join(offers)}"
    yield from (f"  {count.name}: {count.value}" for count in scene.counts if count.seat is None)
    if scene.status and not scene.boards:
        yield f"  {scene.status}"


def _turn_lines(
    turns: Sequence[tuple[int, ToldTurn]], moments: Sequence[Moment], who: Sequence[str], workings: ExplanationText
) -> Iterator[str]:
    if not turns:
        return
    renderer = renderer_of(moments[0].position.configured.game)
    by_turn = [scores_of(moments[turn.last]) for _, turn in turns]
    width = max(len(score) for scores in by_turn for score in scores)
    columns = [" ".join(score.rjust(width) for score in scores).rjust(len("Scores")) for scores in by_turn]
    yield f"\nTurn  {'Scores':>{len(columns[0])}}"
    for (number, turn), scores in zip(turns, columns, strict=True):
        opening = f"{number:4}  {scores}  "
        margin = " " * len(f"{opening}  ")
        yield f"{opening}{who[turn.seat]} {turn.sentence}"
        yield margin + "; ".join(_state_after(renderer.draw(moments[turn.last]), turn.seat))
        if weighed := workings.by_turn.get(number - 1):
            yield indent(weighed, margin)


def _state_after(scene: Scene, seat: int) -> Iterator[str]:
    if belongings := _belongings(scene, seat):
        yield f"holds {belongings}"
    for row in scene.rows:
        if row.seat is None and row.size is None and any(slot.tile for slot in row.slots):
            yield f"{row.name} {_tiles(row)}"
    yield from (_count(count) for count in scene.counts if count.seat is None)
    if scene.status:
        yield scene.status


def _board_lines(scene: Scene, who: Sequence[str]) -> Iterator[str]:
    for board in scene.boards:
        if drawing := board.as_text():
            yield ""
            if board.seat is None:
                yield board.name or "The board"
            else:
                yield f"{who[board.seat]}'s {board.name.lower() or 'layout'}"
            yield from (f"  {line}".rstrip() for line in drawing)
