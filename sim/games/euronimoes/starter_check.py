"""Whether a transcript of Euronimoes agrees with the rule that the holder of the heaviest tile starts.

The rule is about the tiles as dealt. A tile played after a blind draw may have been dealt or drawn, so each seat has
several possible histories.
"""

from collections import Counter
from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from dominolab.sim.core.observations import Faces, SeatHistory, TilesMoved
from dominolab.sim.errors import InputError
from dominolab.sim.games.euronimoes.rules import EuronimoesRules


class _History(NamedTuple):
    kept: int  # the dealt tiles that are still unseen
    most_pips: int  # on a dealt tile that was seen, or -1


def check_starter(rules: EuronimoesRules, seats: Iterable[SeatHistory], unseen: Iterable[Faces], starter: str) -> None:
    if rules.starter == "heaviest_tile" and not _can_have_started(seats, unseen):
        raise InputError(
            f"Under these rules whoever is dealt the heaviest tile starts, and that cannot be {starter}. If "
            "the starter was chosen in another way, use --set starter=lot, or 'starter: lot' in a transcript."
        )


def _can_have_started(seats: Iterable[SeatHistory], unseen: Iterable[Faces]) -> bool:
    """Whether the first seat can have been dealt a tile as heavy as any that the others were."""
    starter_histories, *other_histories = map(_histories, seats)
    pips = list(map(_pips, unseen))
    for history in starter_histories:
        heavier = {each for each in pips if each > history.most_pips and history.kept}
        for heaviest in {history.most_pips, *heavier}:
            fewest = [
                min((other.kept for other in histories if other.most_pips <= heaviest), default=inf)
                for histories in other_histories
            ]
            if history.kept + sum(fewest) <= sum(each <= heaviest for each in pips):
                return True
    return False


def _pips(tile: Faces) -> int:
    return sum(map(int, tile))


def _histories(seat: SeatHistory) -> set[_History]:
    known = Counter(filter(None, seat.dealt))
    unseen = seat.dealt.count(None)
    histories = {_History(unseen, max(map(_pips, known), default=-1))}
    for played, bought, drawn in (*seat.moves, *(TilesMoved(played=tile) for tile in seat.held if tile)):
        if taken := bought or drawn:
            known[taken] += 1
        elif not played:
            unseen += 1
        elif known[played]:
            known[played] -= 1
        else:
            if_dealt = {
                _History(history.kept - 1, max(history.most_pips, _pips(played)))
                for history in histories
                if history.kept
            }
            if_drawn = {history for history in histories if history.kept < unseen}
            histories = if_dealt | if_drawn
            unseen -= 1
    return histories
