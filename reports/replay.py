"""Recorded games for people to follow: as text, or as a page to step through."""

from collections.abc import Iterator, Sequence
from importlib import import_module
from itertools import accumulate
from textwrap import wrap
from typing import Any

from dominolab.reports.boards.scene import Deal, Frame, GameRecord, Playthrough, Tile, counted, listed
from dominolab.reports.boards.timeline import spans
from dominolab.reports.templating import render
from dominolab.sim.errors import InputError
from dominolab.sim.games.register import find_game
from dominolab.sim.inputs.settings import show_settings
from dominolab.sim.inputs.textfiles import plain_name

_TEXT_WIDTH = 100


def replay_text(record: GameRecord) -> str:
    """One game for the terminal: the deal, a line for each turn, the final board and the result."""
    replay = _Replay(record)
    game, deals = replay.game, replay.played.deals
    lines = [f"{game.title}, seed {record['seed']}, game {record['index']}"]
    for note in (game.credit, game.caveat, f"Rules: {replay.rules}"):
        lines += wrap(note, _TEXT_WIDTH)
    lines.append(f"Players: {', '.join(map(replay.player, range(len(record['players']))))}")
    for number, (deal, turns_before) in enumerate(zip(deals, replay.turns_before, strict=True), 1):
        lines += ["", f"Hand {number} of {len(deals)}" if len(deals) > 1 else "The deal"]
        lines += [*_deal_lines(deal.start, replay.played), "", *_turn_lines(deal.turns, turns_before)]
        lines += _board_lines(deal)
    lines += ["", *wrap(replay.played.text_legend, _TEXT_WIDTH), ""]
    lines += [f"Final scores: {', '.join(map(str, record['scores']))} ({replay.aim})", replay.result]
    return "\n".join(lines)


def replay_page(records: Sequence[GameRecord], title: str | None = None) -> str:
    """Some games as one HTML page that needs no other file."""
    if not records:
        raise InputError("There are no games to show.")
    replays = [_Replay(record) for record in records]
    games = listed(dict.fromkeys(replay.game.title for replay in replays))
    tiles = sorted({tile for replay in replays for tile in replay.tiles()})
    return render("replay.html", title=title or f"{games} replay", replays=replays, tiles=tiles, spans=spans)


class _Replay:
    """A record, with what the text and the page both say about it."""

    def __init__(self, record: GameRecord) -> None:
        self.record = record
        self.game = find_game(record["game"])
        boards: Any = import_module(f"dominolab.reports.boards.{plain_name(self.game.name)}")
        self.played: Playthrough = boards.play_through(record)
        deals = self.played.deals
        self.frames = [deals[0].start, *(frame for deal in deals for frame in deal.turns)]  # by turn
        self.scores = [self.played.opening_scores, *(frame.scores for frame in self.frames[1:])]
        self.turns_before = list(accumulate((len(deal.turns) for deal in deals[:-1]), initial=0))
        self.rules = show_settings(record["rules"])
        self.aim = f"the {'highest' if self.game.direction > 0 else 'lowest'} score wins"

    def player(self, seat: int) -> str:
        return f"seat {seat} ({self.record['players'][seat]})"

    @property
    def result(self) -> str:
        winners, scores = self.record["winners"], self.record["scores"]
        best = scores[winners[0]]
        tie_break = ", on the tie-break" if scores.count(best) > len(winners) else ""
        return f"Won by {listed(map(self.player, winners))} with {best}{tie_break}."

    def slot(self, slot: int) -> list[Sequence[Tile]]:
        """What a slot of the Market holds on each turn."""
        return [frame.market[slot : slot + 1] for frame in self.frames]

    def tiles(self) -> Iterator[Tile]:
        for frame in self.frames:
            for row in (*frame.hands, frame.market):
                yield from row
        for deal in self.played.deals:
            for board in deal.boards:
                yield from (placed.tile for placed in board.placed)


def _deal_lines(start: Frame, played: Playthrough) -> Iterator[str]:
    for seat, hand in enumerate(start.hands):
        chips = f"  and {counted(start.chips[seat], 'chip')}" if start.chips else ""
        yield f"  Seat {seat}: {'  '.join(tile.name for tile in hand)}{chips}"
    if start.market:
        offers = (f"{tile.name} for {price}" for tile, price in zip(start.market, played.prices, strict=True))
        yield f"  Market: {', '.join(offers)}"
    yield f"  {played.pile_name}: {start.pile} left"


def _turn_lines(turns: Sequence[Frame], turns_before: int) -> Iterator[str]:
    width = max(len(str(score)) for frame in turns for score in frame.scores)
    scores = [" ".join(f"{score:{width}}" for score in frame.scores).rjust(len("Scores")) for frame in turns]
    yield f"Turn  {'Scores':>{len(scores[0])}}"
    for number, (frame, shown) in enumerate(zip(turns, scores, strict=True), turns_before + 1):
        yield f"{number:4}  {shown}  Seat {frame.seat} {frame.event}"


def _board_lines(deal: Deal) -> Iterator[str]:
    for board in deal.boards:
        yield ""
        yield "The board" if board.owner is None else f"Seat {board.owner}'s layout"
        yield from (f"  {line}".rstrip() for line in board.drawing)
