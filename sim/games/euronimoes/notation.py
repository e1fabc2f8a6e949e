"""Euronimoes' `Notation`: its tiles, deals and moves as a game record has them, and as people type them."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import cast

from typing_extensions import TypedDict

from dominolab.sim.core import phrases, spelling
from dominolab.sim.core.dominoes import NUMBERS, TILES, halves, number_of
from dominolab.sim.core.faces import Face
from dominolab.sim.core.observations import Faces, OffBoard, OpenRow, ParsedMove, Reason, TilesMoved
from dominolab.sim.core.phrases import (
    AND_THEN,
    ARTICLE,
    CELL,
    COMMA,
    DOMINO,
    DRAW_VERB,
    PLAY_VERB,
    PLAYING,
    TAKE_VERB,
    domino_in,
)
from dominolab.sim.core.record_format import Deal, MoveWords, deal_of
from dominolab.sim.core.spelling import ORDINALS, SHORT_ORDINALS, spelled
from dominolab.sim.errors import InputError
from dominolab.sim.games.euronimoes.board import COLUMNS, ORIGIN_X, ROWS, placement, unpack
from dominolab.sim.games.euronimoes.explaining import placement_reasons, why_misplaced
from dominolab.sim.games.euronimoes.play import PILE
from dominolab.sim.games.euronimoes.rules import MAX_SLOTS, EuronimoesRules
from dominolab.sim.games.euronimoes.starter_check import check_starter as check_starter
from dominolab.sim.games.euronimoes.state import State, View
from dominolab.sim.native.jit import kernel
from dominolab.sim.native.pointers import in_python

MARKET = "market"  # the key of its one face-up row
CHIPS = "chips"  # the key of its one counter


class MoveKeys(TypedDict, total=False):
    take: int | str | None
    tile: list[int]
    cells: list[list[int]]


move_keys = MoveKeys
as_in_set = spelling.low_first
read_tiles = phrases.read_dominoes

_HEADINGS = {
    "across": (1, 0),
    "right": (1, 0),
    "horizontal": (1, 0),
    "horizontally": (1, 0),
    "down": (0, 1),
    "vertical": (0, 1),
    "vertically": (0, 1),
    "left": (-1, 0),
    "up": (0, -1),
}
_DRAW = re.compile(
    rf"(?:{DRAW_VERB}|{TAKE_VERB} (?:from )?(?:the )?pile):?(?: blind)?"
    rf"(?: a tile| {ARTICLE}({DOMINO}|\?))?(?: from (?:the )?pile)?"
)
_BUY = re.compile(
    rf"{TAKE_VERB}:?(?: {ARTICLE}(?P<tile>{DOMINO}))?(?: for (?P<price>[-+]?\d)(?: chips?)?)?"
    rf"(?: (?:from |in )?(?:the )?"
    rf"(?:market|slot (?P<slot>\d)|(?P<place>{'|'.join((*SHORT_ORDINALS, *ORDINALS))}|last) (?:slot|tile)))?"
    rf"(?:{AND_THEN}\(?(?:new(?: tile)?|refill):? (?P<new>{DOMINO})\)?)?"
)
_PLAY = re.compile(rf"{PLAYING}({DOMINO})(?: (?:at |on )?({CELL}))?(?:,? ({'|'.join(_HEADINGS)})| ?(?:-|to) ?({CELL}))")


def tile_number(rules: EuronimoesRules, faces: Sequence[Face]) -> int:
    return number_of(faces)


def deal_sizes(rules: EuronimoesRules) -> tuple[int, Mapping[str, int]]:
    return rules.hand_size, {MARKET: len(rules.market_prices)}


def describe_deal(state: State) -> Deal:
    view = state.seat_view
    tiles = state.seat_view.rules.tiles
    return deal_of(
        hands=[[halves(tile) for tile in state.hands[seat][: view.held[seat]]] for seat in range(view.players)],
        rows={MARKET: [halves(tile) for tile in view.market[: view.market_size]]},
        pile=[halves(tile) for tile in state.deck[tiles - view.pile_size : tiles]],
    )


def start_from(state: State, rules: EuronimoesRules, deal: Deal, leader: int) -> None:
    if any(len(hand) != rules.hand_size for hand in deal["hands"]):
        raise InputError(f"Each player is dealt {rules.hand_size} tiles.")


def set_hands(state: State, hands: Sequence[Sequence[int]]) -> None:
    for seat, hand in enumerate(hands):
        state.hands[seat][: len(hand)] = hand


def check_start(state: State) -> None:
    """Accept any start. Who starts affects no later rule, so real players may have chosen in any way."""


def sure_leader(view: View) -> int | None:
    return None


def describe_move(view: View, move: int) -> MoveKeys:
    if move <= MAX_SLOTS:
        return {"take": "pile" if move == PILE else move - 1}
    a, b, x, y, vertical = in_python(unpack)(move)
    x, y = x - ORIGIN_X, y - int(view.layouts[view.seat].origin_y)
    return {"tile": [a, b], "cells": [[x, y], [x + 1 - vertical, y + vertical]]}


def empty_turn() -> MoveWords:
    return {"take": None}


def moves_in(turn: MoveWords) -> list[MoveWords]:
    take: list[MoveWords] = [] if turn.get("take") is None else [{"take": turn["take"]}]
    return take if take and "tile" not in turn else [*take, {**turn, **empty_turn()}]


def move_number(view: View, words: MoveWords) -> int:
    match words:
        case {"take": "pile"}:
            return PILE
        case {"take": int(slot)} if 0 <= slot < MAX_SLOTS:
            return 1 + slot
        case {"take": int() | str()}:
            raise InputError(f"A take is the pile, or a slot from 0 to {view.rules.slots - 1}.")
        case {"tile": [int(a), int(b)], "cells": [[int(x), int(y)], [int(other_x), int(other_y)]]}:
            if 0 <= min(a, b) <= max(a, b) < NUMBERS and abs(x - other_x) + abs(y - other_y) == 1:
                return _placement(view, *sorted([(x, y, a), (other_x, other_y, b)]))
    raise InputError("A placement needs a tile, and two cells side by side.")


@kernel
def _placement_number(a: int, b: int, x: int, y: int, vertical: int) -> int:
    return placement(a, b, x, y, vertical)


def _placement(view: View, first: tuple[int, int, int], second: tuple[int, int, int]) -> int:
    """The placement whose halves are `first` (left or upper) and `second`, each given as (x, y, number)."""
    x, y = first[0] + ORIGIN_X, first[1] + int(view.layouts[view.seat].origin_y)
    if not (0 < x < COLUMNS - 2 and 0 <= y < ROWS - 1):
        raise InputError(f"{first[0]},{first[1]} is far from the layout, whose first tile lies at 0,0.")
    return _placement_number(first[2], second[2], x, y, int(first[0] == second[0]))


def _market(view: View) -> list[Faces]:
    return [TILES[tile] for tile in view.market[: view.market_size]]


def _offers(view: View) -> list[str]:
    return [f"{spelled(tile)} for {price}" for tile, price in zip(_market(view), view.rules.prices, strict=False)]


def name_move(view: View, move: int) -> str:
    if move > MAX_SLOTS:
        words = describe_move(view, move)
        (x, y), (other_x, _) = words["cells"]
        return f"play {spelled(words['tile'])} at {x},{y} {'down' if x == other_x else 'across'}"
    if move == PILE:
        return "draw"
    offers = _offers(view)
    slot = f"the {SHORT_ORDINALS[move - 1]} slot"
    if move > len(offers):
        return f"take {slot}"
    offer = offers[move - 1]
    return f"take {offer} from {slot}" if offers.count(offer) > 1 else f"take {offer}"


def phrases_in(view: View, line: str, sees_hand: bool) -> list[str]:
    if not re.match(f"{TAKE_VERB}|{DRAW_VERB}", line):
        return [line]
    return re.split(rf"{AND_THEN}(?={PLAY_VERB}\b)|{COMMA} ?(?=[\[(]?\d)", line, maxsplit=1)


def move_reader() -> Callable[[View, str, int | None], ParsedMove]:
    return _read_move


def _read_move(view: View, phrase: str, points: int | None) -> ParsedMove:
    if drawing := _DRAW.fullmatch(phrase):
        return ParsedMove(PILE, domino_in(drawing[1]))
    if buying := _BUY.fullmatch(phrase):
        return ParsedMove(1 + _slot_meant(view, buying), domino_in(buying["new"]))
    play = _PLAY.fullmatch(phrase)
    if not play or (view.layouts[view.seat].laid and not play[2]):
        takes = ("take 1-2, new 4-5", "draw 3-6", "draw")
        plays = ("play 1-2 at 0,1 across", "play 1-2 at 0,1 down")
        raise phrases.not_a_move(phrase, *(takes if view.taking else plays))
    x, y = phrases.numbers_in(play[2] or "0,0")
    other = [x + _HEADINGS[play[3]][0], y + _HEADINGS[play[3]][1]] if play[3] else phrases.numbers_in(play[4])
    return ParsedMove(move_number(view, {"tile": phrases.halves_in(play[1]), "cells": [[x, y], other]}))


def _slot_meant(view: View, said: re.Match[str]) -> int:
    """The Market slot that a parsed take refers to.

    People count slots from 1 and records from 0, so "slot 1" is accepted only if the rest of the phrase settles which.
    """
    market = _market(view)
    slots = [
        slot
        for slot, tile in enumerate(market)
        if domino_in(said["tile"]) in (None, tile)
        and (said["price"] is None or int(said["price"]) == view.rules.prices[slot])
        and said["slot"] in (None, str(slot), str(slot + 1))
        and (said["place"] in (None, SHORT_ORDINALS[slot], ORDINALS[slot]) or _is_last(said["place"], slot, market))
    ]
    if len(slots) == 1:
        return slots[0]
    if slots and said["slot"]:
        from_1, from_0 = (f"'take the {SHORT_ORDINALS[slot]} slot' for {spelled(market[slot])}" for slot in slots)
        raise InputError(f"'slot {said['slot']}' could be counted from 1 or from 0. Write {from_1}, or {from_0}.")
    problem = "That could be several slots." if slots else "That is not on offer."
    raise InputError(f"{problem} The Market has {', '.join(_offers(view)) or 'no tiles left'}.")


def _is_last(place: str, slot: int, market: Sequence[Faces]) -> bool:
    return place == "last" and slot == len(market) - 1


def names_for_others(state: State, move: int) -> Mapping[int, str]:
    return {}


def why_illegal(view: View, move: int) -> str:
    if view.taking != (move <= MAX_SLOTS):
        return "A turn starts with a take." if view.taking else "There is nothing more to take this turn."
    if move > MAX_SLOTS:
        words = describe_move(view, move)
        return why_misplaced(view, words["tile"], words["cells"])
    if move == PILE or move > view.market_size:
        return "The pile is empty." if move == PILE else "That slot is empty."
    return f"The price is {view.rules.prices[move - 1]}, and the player's chips come to {view.chips[view.seat]}."


def flow(state: State, move: int) -> TilesMoved:
    view = state.seat_view
    if move > MAX_SLOTS:
        return TilesMoved(played=as_in_set(in_python(unpack)(move)[:2]))
    drawn = TILES[state.deck[view.rules.tiles - view.pile_size]] if view.pile_size else None
    return TilesMoved(taken=None if move == PILE else TILES[view.market[move - 1]], drawn=drawn)


def reasons(view: View, seat: int, words: MoveWords) -> list[Reason]:
    return placement_reasons(view, seat, cast(MoveKeys, words)["cells"]) if "cells" in words else []


def off_board(state: State) -> OffBoard:
    view = state.seat_view
    seats = range(state.seat_view.players)
    return OffBoard(
        hands=[[TILES[tile] for tile in state.hands[seat][: view.held[seat]]] for seat in seats],
        pile=int(view.pile_size),
        rows={MARKET: OpenRow(_market(view), [int(price) for price in view.rules.prices[: view.rules.slots]])},
        counters={CHIPS: [int(view.chips[seat]) for seat in seats]},
    )


def exposed(view: View, seat: int) -> list[Faces]:
    return [tile for tile, copies in zip(TILES, view.bought[seat], strict=True) for _ in range(copies)]


def fitting(view: View) -> set[Faces]:
    return set()


def ruled_out_by(view: View, move: int) -> Mapping[int, set[Faces]]:
    return {}
