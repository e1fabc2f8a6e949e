"""A state's deck from Python: reading the hands dealt, and checking and putting in a deal that a user wrote."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Protocol, cast

import numpy as np
from numpy.typing import NDArray

from dominolab.sim.core.configured_game import ConfiguredGame
from dominolab.sim.core.observations import Faces
from dominolab.sim.core.record_format import Deal, row_in
from dominolab.sim.core.spelling import all_spelled, seat_name
from dominolab.sim.core.state import BaseState
from dominolab.sim.core.stepping import kernels_for
from dominolab.sim.core.streams import signed
from dominolab.sim.errors import InputError


class _WithDeck(Protocol):
    deck: list[int]  # the hands by seat, any face-up rows, then the pile


@lru_cache(16)
def whole_set(configured: ConfiguredGame) -> Counter[Faces]:
    """Every tile in play, with its copies."""
    return Counter(
        dict(zip(configured.game.tiles(configured.rules), configured.game.copies(configured.rules), strict=True))
    )


@lru_cache(16)
def tile_numbers(configured: ConfiguredGame) -> dict[Faces, int]:
    return {tile: configured.tile_number(tile) for tile in whole_set(configured)}


def first_hands(configured: ConfiguredGame, seed: int, indices: range) -> NDArray[np.int64]:
    """The numbers of the tiles first dealt in some games of a run: by game, then by seat. -1 fills a short hand."""
    state = configured.new_state()
    deal = kernels_for(configured.game.compiled.mechanics).deal
    if configured.game.compiled.notation is None:  # so there is no telling where its state keeps the hands
        dealt: list[Sequence[Faces | None]] = []
        for index in indices:
            deal(state, signed(seed), index)
            dealt += configured.game.record_notation.off_board(state).hands
        numbers = tile_numbers(configured)
        size = max(map(len, dealt))
        filled = [[numbers[tile] for tile in hand if tile] + [-1] * (size - len(hand)) for hand in dealt]
        return np.array(filled, np.int64).reshape(len(indices), configured.seats, size)
    hand_size, _ = configured.game.notation.deal_sizes(configured.rules)
    in_hands = np.asarray(cast(_WithDeck, state).deck)[: configured.seats * hand_size]
    hands = np.empty((len(indices), len(in_hands)), np.int64)
    for row, index in enumerate(indices):
        deal(state, signed(seed), index)
        hands[row] = in_hands
    return hands.reshape(len(indices), configured.seats, hand_size)


def check_sizes(
    configured: ConfiguredGame, hands: Sequence[Sequence[object]], rows: Mapping[str, Sequence[object]]
) -> None:
    """Refuse a deal of the wrong shape. A hand with extra tiles is left to the game, whose rules may allow that."""
    hand_size, row_sizes = configured.game.notation.deal_sizes(configured.rules)
    if len(hands) != configured.seats:
        raise InputError(f"There are {len(hands)} hands for {configured.seats} players.")
    for seat, hand in enumerate(hands):
        if len(hand) < hand_size:
            raise InputError(f"A hand is dealt {hand_size} tiles, but {seat_name(seat)}'s has {len(hand)}.")
    for key, row in rows.items():
        if key not in row_sizes:
            raise InputError(f"{configured.game.title} has no {key.capitalize()}.")
        if len(row) != row_sizes[key]:
            raise InputError(f"The {key.capitalize()} starts with {row_sizes[key]} tiles, but {len(row)} are given.")


def stack_deck(configured: ConfiguredGame, state: BaseState, deal: Deal) -> None:
    notation = configured.game.notation
    rows = {key: row_in(deal, key) for key in notation.deal_sizes(configured.rules)[1]}
    check_sizes(configured, deal["hands"], rows)
    tiles = [notation.as_in_set(tile) for row in (*deal["hands"], *rows.values(), deal["pile"]) for tile in row]
    if any(isinstance(face, str) and face.isdigit() for tile in tiles for face in tile):
        raise InputError("The numbers on its tiles are given as text. Write them without quotes, as in [4, 6].")
    given = Counter(tiles)
    wanted = whole_set(configured)
    if given != wanted:
        faults = {"too many": given - wanted, "missing": wanted - given}
        listed = "; ".join(f"{fault}: {all_spelled(list(which)[:10])[:80]}" for fault, which in faults.items() if which)
        raise InputError(f"The tiles dealt are not the set of these rules ({listed}).")
    numbers = tile_numbers(configured)
    cast(_WithDeck, state).deck[: len(tiles)] = [numbers[tile] for tile in tiles]
