"""Games and positions for the terminal."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import indent, wrap
from typing import NamedTuple

from dominolab.reports.boards.scene import Deal, Frame, Tile
from dominolab.reports.boards.shown import Shown, ShownGame, shown_position
from dominolab.reports.words.basics import counted
from dominolab.sim.played.game import Moment, PlayedGame

_WIDTH = 100


class ExplanationText(NamedTuple):
    """What the players weighed, as text that is already laid out."""

    legend: str = ""
    by_turn: Mapping[int, str] = {}  # by a turn's place in the record's `turns`


def game_text(played: PlayedGame, workings: ExplanationText) -> str:
    """The deal, each turn with the hand and the Market that it leaves, the final board and the result."""
    shown = ShownGame(played)
    lines = [shown.title]
    deals = shown.deals
    for note in (shown.game.credit, shown.game.caveat, f"Rules: {shown.rules}", played.numbering_note()):
        lines += wrap(note, _WIDTH)
    lines.append(f"Players: {', '.join(map(shown.player, range(len(shown.who))))}")
    if workings.legend:
        lines += ["", workings.legend]
    for number, (deal, turns_before) in enumerate(zip(deals, shown.turns_before, strict=True), 1):
        lines += ["", f"Hand {number} of {len(deals)}" if len(deals) > 1 else "The deal"]
        lines += [*_table_lines(shown, deal.start), *_turn_lines(shown, deal.turns, turns_before, workings)]
        lines += _board_lines(shown, deal)
    scores = ", ".join(map(str, shown.frames[-1].scores))
    lines += ["", *wrap(shown.artist.text_legend, _WIDTH), ""]
    return "\n".join([*lines, f"{'Final scores' if shown.winners else 'Scores'}: {scores} ({shown.aim})", shown.result])


def position_text(moment: Moment, names: Sequence[str] = ()) -> str:
    """The boards, the hands as far as they are known, the scores, and who is to move."""
    shown = shown_position(moment, names)
    (deal,) = shown.deals
    scores = ", ".join(f"{who} {score}" for who, score in zip(shown.who, deal.start.scores, strict=True))
    lines = [f"{shown.game.title}, after {counted(moment.position.turn, 'turn')}", *_board_lines(shown, deal), ""]
    return "\n".join([*lines, *_table_lines(shown, deal.start), f"  Scores: {scores} ({shown.aim})", shown.result])


def _row(tiles: Sequence[Tile]) -> str:
    return " ".join(tile.name for tile in tiles) or "nothing"


def _table_lines(shown: Shown, frame: Frame) -> Iterator[str]:
    if frame.in_words:
        yield f"  {frame.in_words}"
        return
    for seat, hand in enumerate(frame.hands):
        chips = f" and {counted(frame.chips[seat], 'chip')}" if frame.chips else ""
        yield f"  {shown.who[seat]}: {_row(hand)}{chips}"
    if frame.market:
        offers = (f"{tile.name} for {price}" for tile, price in zip(frame.market, frame.prices, strict=False))
        yield f"  Market: {', '.join(offers)}"
    yield f"  {shown.artist.pile_name}: {frame.pile} left"


def _turn_lines(shown: Shown, turns: Sequence[Frame], turns_before: int, workings: ExplanationText) -> Iterator[str]:
    if not turns:
        return
    width = max(len(str(score)) for frame in turns for score in frame.scores)
    scores = [" ".join(f"{score:{width}}" for score in frame.scores).rjust(len("Scores")) for frame in turns]
    yield f"\nTurn  {'Scores':>{len(scores[0])}}"
    for number, (frame, scores_after) in enumerate(zip(turns, scores, strict=True), turns_before + 1):
        opening = f"{number:4}  {scores_after}  "
        yield f"{opening}{shown.who[frame.seat]} {frame.event}"
        yield f"{' ' * len(opening)}  {'; '.join(_state_after(shown, frame))}"
        if weighed := workings.by_turn.get(number - 1):
            yield indent(weighed, " " * len(f"{opening}  "))


def _state_after(shown: Shown, frame: Frame) -> Iterator[str]:
    if frame.in_words:
        yield frame.in_words
        return
    chips = f" and {counted(frame.chips[frame.seat], 'chip')}" if frame.chips else ""
    yield f"holds {_row(frame.hands[frame.seat])}{chips}"
    if frame.market:
        yield f"Market {_row(frame.market)}"
    if frame.details:
        yield shown.artist.details_text(frame.details)


def _board_lines(shown: Shown, deal: Deal) -> Iterator[str]:
    for board in deal.boards:
        if board.drawing:
            yield ""
            yield "The board" if board.owner is None else f"{shown.who[board.owner]}'s layout"
            yield from (f"  {line}".rstrip() for line in board.drawing)
