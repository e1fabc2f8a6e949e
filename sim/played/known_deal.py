"""What someone at the table knows of a deal, and random deals that agree with it.

Each position in the deck has a `DeckEntry`. It gets its tile when that is seen, and until then collects the tiles that
it cannot be.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass

import numpy as np

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.dealing import check_sizes, whole_set
from dominolab.sim.core.observations import Faces, SeatHistory, TilesMoved
from dominolab.sim.core.record_format import Deal, deal_of
from dominolab.sim.core.spelling import all_spelled, spelled
from dominolab.sim.errors import InputError

Row = Sequence[Faces | None]  # None is a tile that was not seen
Rows = Mapping[str, Row]  # the face-up rows, by key
TAKEN = -1  # the `place` of a tile taken from a face-up row, whose real place has an entry already


@dataclass
class DeckEntry:
    place: int  # in the deck: the hands by seat, any face-up rows, then the pile
    tile: Faces | None = None
    barred: frozenset[Faces] = frozenset()  # the tiles that it cannot be

    def copy(self) -> "DeckEntry":
        return DeckEntry(self.place, self.tile, self.barred)


class KnownDeal:
    def __init__(self, configured: ConfiguredGame, names: Sequence[str], hands: Sequence[Row], rows: Rows) -> None:
        check_sizes(configured, hands, rows)
        self._configured = configured
        self._names = names
        self._as_dealt = hands
        self._row_sizes = {key: len(row) for key, row in rows.items()}
        self._set = whole_set(configured)
        self._unseen = Counter(self._set)
        self._entries = [DeckEntry(place) for place in range(self._set.total())]
        if (dealt := sum(map(len, (*hands, *rows.values())))) > len(self._entries):
            raise InputError(f"That makes {dealt} tiles, but the set has {len(self._entries)}.")
        self._dealt = 0
        self._hands = [[self._next(tile) for tile in hand] for hand in hands]
        for row in rows.values():
            for tile in row:
                self._next(tile)

    def copy(self) -> "KnownDeal":
        copied = copy(self)
        copied._unseen = self._unseen.copy()
        copied._entries = [entry.copy() for entry in self._entries]
        copied._hands = [
            [entry.copy() if entry.place == TAKEN else copied._entries[entry.place] for entry in hand]
            for hand in self._hands
        ]
        return copied

    def _next(self, tile: Faces | None) -> DeckEntry:
        entry = self._entries[self._dealt]
        self._dealt += 1
        if tile:
            self._name(entry, tile)
        return entry

    def _name(self, entry: DeckEntry, tile: Faces) -> None:
        self._check_unseen(tile)
        self._unseen[tile] -= 1
        entry.tile = tile

    def _check_unseen(self, tile: Faces) -> None:
        if tile not in self._set:
            raise InputError(f"The set has no {spelled(tile)}.")
        if not self._unseen[tile]:
            copies = "only one" if self._set[tile] == 1 else str(self._set[tile])
            raise InputError(f"{spelled(tile)} has been seen elsewhere, and the set has {copies}.")

    def held(self, seat: int) -> list[Faces | None]:
        return [entry.tile for entry in self._hands[seat]]

    def unseen_places(self) -> dict[int, list[int]]:
        """By seat: where in the deck the tiles lie that it holds unseen."""
        return {seat: [entry.place for entry in hand if not entry.tile] for seat, hand in enumerate(self._hands)}

    def has_unseen_hands(self) -> bool:
        return any(self.unseen_places().values())

    def move(self, seat: int, flow: TilesMoved, takes_from_pile: bool) -> None:
        """Record a move. `flow.drawn` is None if a tile left the pile unseen."""
        hand = self._hands[seat]
        if flow.played:
            hand.remove(self._entry_for(seat, flow.played, hand))
        if flow.taken:
            hand.append(DeckEntry(TAKEN, flow.taken))
            if flow.drawn:
                self._next(flow.drawn)
        elif takes_from_pile:
            hand.append(self._next(flow.drawn))

    def show(self, seat: int, tiles: Sequence[Faces]) -> None:
        """Record that the whole hand of `seat` was turned face up, and is `tiles`."""
        rest = list(self._hands[seat])
        if len(tiles) != len(rest):
            raise InputError(f"{self._names[seat]} has {len(rest)} in hand, not {len(tiles)}.")
        for tile in tiles:
            rest.remove(self._entry_for(seat, tile, rest))

    def _entry_for(self, seat: int, tile: Faces, entries: Sequence[DeckEntry]) -> DeckEntry:
        """The one of `entries` that is `tile`. If none is known to be, the oldest that can be becomes it.

        The oldest has the most tiles barred, so choosing it rules out no hand that is possible.
        """
        if seen := next((entry for entry in entries if entry.tile == tile), None):
            return seen
        name = self._names[seat]
        unseen = [entry for entry in entries if not entry.tile]
        if not unseen:
            raise InputError(f"{name} holds {all_spelled(self.held(seat)) or 'nothing'}, not {spelled(tile)}.")
        self._check_unseen(tile)
        entry = next((entry for entry in unseen if tile not in entry.barred), None)
        if entry is None:
            raise InputError(f"{name} cannot hold {spelled(tile)}, as the opening or an earlier pass or draw showed.")
        self._name(entry, tile)
        return entry

    def rule_out(self, lacking: Mapping[int, Collection[Faces]]) -> None:
        """Bar the tiles in `lacking` from each seat's hand. A conflict with a seen tile is left for the rules to
        refuse.
        """
        for seat, tiles in lacking.items():
            for entry in self._hands[seat]:
                entry.barred = entry.barred.union(tiles)

    def check_starter(self, entered: Iterable[tuple[int, TilesMoved]] = ()) -> None:
        """Refuse a start that the rules would not have allowed. `entered` is every move so far, with its seat."""
        game, rules = self._configured.game, self._configured.rules
        game.notation.check_starter(rules, self._histories(entered), self._unseen.elements(), self._names[0])

    def _histories(self, entered: Iterable[tuple[int, TilesMoved]]) -> Iterator[SeatHistory]:
        """A generator, so that rules which do not look at the histories pay nothing for them on each move."""
        moves = list(entered)
        for seat, dealt in enumerate(self._as_dealt):
            yield SeatHistory(dealt, [flow for mover, flow in moves if mover == seat], self.held(seat))

    def deck(self, rng: np.random.Generator, favoured: Collection[Faces], pip_bias: float) -> list[Faces]:
        """A random deck that agrees with what is known, with as many `favoured` tiles in the hands as can be.

        A positive `pip_bias` makes heavy tiles likelier in the hands, and a negative one light tiles.
        """
        entries = [entry for hand in self._hands for entry in hand if not entry.tile]
        rng.shuffle(entries)
        pool = list(self._unseen.elements())
        ranks = rng.normal(size=len(pool))
        if pip_bias:
            ranks -= pip_bias * np.array([sum(face for face in tile if isinstance(face, int)) for tile in pool])
        pool = [pool[place] for place in np.argsort(ranks)]
        held: dict[int, Faces] = {}
        pile = []
        for tile in sorted(pool, key=lambda tile: tile not in favoured):
            if len(held) == len(entries) or not _find_room(tile, entries, held, set()):
                pile.append(tile)
        if len(held) < len(entries):
            raise InputError(
                "No way of dealing the unseen tiles agrees with this: someone must hold a tile that the opening, a "
                "pass or a draw has ruled out."
            )
        rng.shuffle(pile)
        return [entry.tile or held.get(entry.place) or pile.pop() for entry in self._entries]

    def hands_from(self, deck: Sequence[Faces]) -> list[list[Faces]]:
        """The hands as they are now, with the tiles of `deck` for those not seen."""
        return [[entry.tile or deck[entry.place] for entry in hand] for hand in self._hands]

    def as_deal(self, deck: Sequence[Faces]) -> Deal:
        tiles = iter(deck)
        hands = [[list(next(tiles)) for _ in hand] for hand in self._as_dealt]
        rows = {key: [list(next(tiles)) for _ in range(size)] for key, size in self._row_sizes.items()}
        return deal_of(hands, rows, [list(tile) for tile in tiles])


def _find_room(tile: Faces, entries: Sequence[DeckEntry], held: dict[int, Faces], tried: set[int]) -> bool:
    """Assign `tile` to a place in `held`, moving other tiles if need be, and return whether that was possible.

    This is the search for an augmenting path in bipartite matching.
    """
    for entry in sorted(entries, key=lambda entry: entry.place in held):
        if tile not in entry.barred and entry.place not in tried:
            tried.add(entry.place)
            if entry.place not in held or _find_room(held[entry.place], entries, held, tried):
                held[entry.place] = tile
                return True
    return False
