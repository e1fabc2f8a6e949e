"""What someone at the table knows of a deal, and deals that agree with it.

Each tile dealt is a slip. A slip gets its tile when that is seen, and until then collects the tiles that it cannot be.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass

import numpy as np

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.dealing import check_sizes, whole_set
from dominolab.sim.core.observations import Faces, Flow
from dominolab.sim.core.record_format import Deal
from dominolab.sim.core.spelling import all_spelled, spelled
from dominolab.sim.errors import InputError
from dominolab.sim.played.starter import Seat, can_have_started, heaviest_starts

Row = Sequence[Faces | None]  # None is a tile that was not seen
BOUGHT = -1  # the place of a tile bought from the Market, whose place in the deck has a slip already


@dataclass
class Slip:
    place: int  # in the deck: the hands by seat, any Market, then the pile
    tile: Faces | None = None
    barred: frozenset[Faces] = frozenset()

    def copy(self) -> "Slip":
        return Slip(self.place, self.tile, self.barred)


class Ledger:
    def __init__(self, configured: ConfiguredGame, names: Sequence[str], hands: Sequence[Row], market: Row) -> None:
        check_sizes(configured, hands, market)
        self._configured = configured
        self._names = names
        self._as_dealt = hands
        self._sizes = [len(row) for row in (*hands, market)]
        self._set = whole_set(configured)
        self._unseen = Counter(self._set)
        self._slips = [Slip(place) for place in range(self._set.total())]
        if sum(self._sizes) > len(self._slips):
            raise InputError(f"That makes {sum(self._sizes)} tiles, but the set has {len(self._slips)}.")
        self._dealt = 0
        self._hands = [[self._next(tile) for tile in hand] for hand in hands]
        for tile in market:
            self._next(tile)

    def copy(self) -> "Ledger":
        twin = copy(self)
        twin._unseen = self._unseen.copy()
        twin._slips = [slip.copy() for slip in self._slips]
        twin._hands = [
            [slip.copy() if slip.place == BOUGHT else twin._slips[slip.place] for slip in hand] for hand in self._hands
        ]
        return twin

    def _next(self, tile: Faces | None) -> Slip:
        slip = self._slips[self._dealt]
        self._dealt += 1
        if tile:
            self._name(slip, tile)
        return slip

    def _name(self, slip: Slip, tile: Faces) -> None:
        self._check_unseen(tile)
        self._unseen[tile] -= 1
        slip.tile = tile

    def _check_unseen(self, tile: Faces) -> None:
        if tile not in self._set:
            raise InputError(f"The set has no {spelled(tile)}.")
        if not self._unseen[tile]:
            copies = "only one" if self._set[tile] == 1 else str(self._set[tile])
            raise InputError(f"{spelled(tile)} has been seen elsewhere, and the set has {copies}.")

    def held(self, seat: int) -> list[Faces | None]:
        return [slip.tile for slip in self._hands[seat]]

    def unseen_places(self) -> dict[int, list[int]]:
        """By seat: where in the deck the tiles lie that it holds unseen."""
        return {seat: [slip.place for slip in hand if not slip.tile] for seat, hand in enumerate(self._hands)}

    def has_unseen_hands(self) -> bool:
        return any(self.unseen_places().values())

    def draw(self, seat: int, tile: Faces | None) -> None:
        self._hands[seat].append(self._next(tile))

    def buy(self, seat: int, tile: Faces) -> None:
        self._hands[seat].append(Slip(BOUGHT, tile))

    def refill_market(self, tile: Faces) -> None:
        self._next(tile)

    def play(self, seat: int, tile: Faces) -> None:
        self._hands[seat].remove(self._slip_for(seat, tile, self._hands[seat]))

    def show(self, seat: int, tiles: Sequence[Faces]) -> None:
        """A whole hand is turned face up."""
        rest = list(self._hands[seat])
        if len(tiles) != len(rest):
            raise InputError(f"{self._names[seat]} has {len(rest)} in hand, not {len(tiles)}.")
        for tile in tiles:
            rest.remove(self._slip_for(seat, tile, rest))

    def _slip_for(self, seat: int, tile: Faces, slips: Sequence[Slip]) -> Slip:
        """The oldest slip that will do has the most bars, so that taking it rules out no possible hand."""
        if seen := next((slip for slip in slips if slip.tile == tile), None):
            return seen
        name, unseen = self._names[seat], [slip for slip in slips if not slip.tile]
        if not unseen:
            raise InputError(f"{name} holds {all_spelled(self.held(seat)) or 'nothing'}, not {spelled(tile)}.")
        self._check_unseen(tile)
        slip = next((slip for slip in unseen if tile not in slip.barred), None)
        if slip is None:
            raise InputError(f"{name} cannot hold {spelled(tile)}, as the opening or an earlier pass or draw showed.")
        self._name(slip, tile)
        return slip

    def rule_out(self, lacking: Mapping[int, Collection[Faces]]) -> None:
        """Tiles that were seen are left to the rules, which will refuse the move."""
        for seat, tiles in lacking.items():
            for slip in self._hands[seat]:
                slip.barred = slip.barred.union(tiles)

    def check_starter(self, entered: Iterable[tuple[int, Flow]] = ()) -> None:
        """`entered` are all the moves so far, with their seats."""
        if not heaviest_starts(self._configured):
            return
        moves = list(entered)
        seats = [
            Seat(dealt, [flow for mover, flow in moves if mover == seat], self.held(seat))
            for seat, dealt in enumerate(self._as_dealt)
        ]
        if not can_have_started(seats, list(self._unseen.elements())):
            raise InputError(
                f"Under these rules whoever is dealt the heaviest tile starts, and that cannot be {self._names[0]}. If "
                "the starter was chosen in another way, use --set starter=lot, or 'starter: lot' in a transcript."
            )

    def deck(self, chance: np.random.Generator, favoured: Collection[Faces], pip_bias: float) -> list[Faces]:
        """A random deck that agrees with the ledger, with as many `favoured` tiles in the hands as can be.

        A positive `pip_bias` makes heavy tiles likelier in the hands, and a negative one light tiles.
        """
        slips = [slip for hand in self._hands for slip in hand if not slip.tile]
        chance.shuffle(slips)
        pool = list(self._unseen.elements())
        ranks = chance.normal(size=len(pool))
        if pip_bias:
            ranks -= pip_bias * np.array([sum(face for face in tile if isinstance(face, int)) for tile in pool])
        pool = [pool[place] for place in np.argsort(ranks)]
        held: dict[int, Faces] = {}
        pile = []
        for tile in sorted(pool, key=lambda tile: tile not in favoured):
            if len(held) == len(slips) or not _find_room(tile, slips, held, set()):
                pile.append(tile)
        if len(held) < len(slips):
            raise InputError(
                "No way of dealing the unseen tiles agrees with this: someone must hold a tile that the opening, a "
                "pass or a draw has ruled out."
            )
        chance.shuffle(pile)
        return [slip.tile or held.get(slip.place) or pile.pop() for slip in self._slips]

    def hands_from(self, deck: Sequence[Faces]) -> list[list[Faces]]:
        """The hands as they are now, with the tiles of `deck` for those not seen."""
        return [[slip.tile or deck[slip.place] for slip in hand] for hand in self._hands]

    def as_deal(self, deck: Sequence[Faces]) -> Deal:
        tiles = iter(deck)
        *hands, market = ([list(next(tiles)) for _ in range(size)] for size in self._sizes)
        return {"hands": hands, "market": market, "pile": [list(tile) for tile in tiles]}


def _find_room(tile: Faces, slips: Sequence[Slip], held: dict[int, Faces], tried: set[int]) -> bool:
    """Give the tile a place in `held`, if need be by moving others along. Says whether there was one."""
    for slip in sorted(slips, key=lambda slip: slip.place in held):
        if tile not in slip.barred and slip.place not in tried:
            tried.add(slip.place)
            if slip.place not in held or _find_room(held[slip.place], slips, held, tried):
                held[slip.place] = tile
                return True
    return False
