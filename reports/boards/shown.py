"""A game or a position, prepared with everything that both the text and the page show of it."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from dominolab.reports.boards.frames import called, play_through, seat_label, snapshot
from dominolab.reports.boards.plain import renderer_of
from dominolab.reports.boards.scene import Deal, Tile
from dominolab.reports.words.basics import listing
from dominolab.sim.inputs.settings import show_settings
from dominolab.sim.played.game import Moment, PlayedGame


class Shown:
    def __init__(self, deals: Sequence[Deal], last: Moment, names: Sequence[str], latest: int | None = None) -> None:
        """For a single position, `latest` is the number of the last turn on its boards. For a whole game it is None."""
        configured = last.position.configured
        self.deals = deals
        self.names = names
        self.latest = latest
        self.game = configured.game
        self.artist = renderer_of(configured.game)
        self.sides = configured.sides
        self.frames = [deals[0].start, *(frame for deal in deals for frame in deal.turns)]  # by turns played
        self.turns_before = list(accumulate((len(deal.turns) for deal in deals[:-1]), initial=0))
        self.labels = [seat_label(seat) for seat in range(configured.seats)]
        self.who = called(names, configured.seats)
        self.rules = show_settings(configured.rules.as_json())
        self.aim = f"the {'highest' if self.game.direction > 0 else 'lowest'} score wins"
        self.winners = last.position.winners() if last.scores_are_known and last.position.is_finished() else []
        self.result = self._result(last)

    def player(self, seat: int) -> str:
        is_named = self.names and self.who[seat] != self.names[seat]
        return f"{self.who[seat]} ({self.names[seat]})" if is_named else self.who[seat]

    def _result(self, moment: Moment) -> str:
        last = moment.position
        if not moment.scores_are_known:
            unknown = listing(moment.unknown_labels())
            return f"The hand is over. The points for the {unknown} are unknown, since not every hand was shown."
        if not self.winners:
            return "The next hand is to be dealt." if last.is_over else f"{self.who[last.seat]} is to move."
        best = last.scores()[self.winners[0]]
        tie_break = ", on the tie-break" if last.scores().count(best) > len(self.winners) else ""
        verb = "wins" if len(self.winners) == 1 else "win"
        return f"{listing(map(self.player, self.winners))} {verb} with {best}{tie_break}."

    def slot(self, slot: int) -> list[Sequence[Tile]]:
        """What a slot of the Market holds on each turn."""
        return [frame.market[slot : slot + 1] for frame in self.frames]

    def tiles(self) -> Iterator[Tile]:
        for frame in self.frames:
            for row in (*frame.hands, frame.market):
                yield from row
        for deal in self.deals:
            for board in deal.boards:
                yield from (placed.tile for placed in board.placed)


class ShownGame(Shown):
    def __init__(self, played: PlayedGame) -> None:
        super().__init__(*play_through(played), played.names)
        self.title = f"{self.game.title}, {played.source}"


def shown_position(moment: Moment, names: Sequence[str]) -> Shown:
    deal, latest = snapshot(moment)
    return Shown([deal], moment, names, latest)
