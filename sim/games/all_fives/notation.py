"""All Fives' `Notation`: its tiles, deals and moves as a game record has them, and as people type them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import cast

from typing_extensions import TypedDict

from dominolab.sim.core import phrases, spelling
from dominolab.sim.core.dominoes import DOUBLES, NUMBERS, TILES, halves, number_of
from dominolab.sim.core.faces import Face
from dominolab.sim.core.observations import Faces, OffBoard, Reason, SeatHistory, TilesMoved
from dominolab.sim.core.record_format import Deal, MoveWords
from dominolab.sim.core.spelling import seat_name, spelled
from dominolab.sim.errors import InputError
from dominolab.sim.games.all_fives import parsing
from dominolab.sim.games.all_fives.board import ARMS
from dominolab.sim.games.all_fives.dealing import BY_LOT, double_opens
from dominolab.sim.games.all_fives.ends import describe_open_ends, ends_of
from dominolab.sim.games.all_fives.play import DRAW, PASS, has_boneyard, placement, unpack
from dominolab.sim.games.all_fives.rules import AllFivesRules
from dominolab.sim.games.all_fives.state import HIGHEST_DOUBLE, NO_DRAWING, State, View
from dominolab.sim.native.pointers import in_python


class MoveKeys(TypedDict, total=False):
    action: str
    tile: list[int]
    arm: int


move_keys = MoveKeys
as_in_set = spelling.low_first
read_tiles = phrases.read_dominoes
phrases_in = parsing.phrases_in
move_reader = parsing.MoveReader


def tile_number(rules: AllFivesRules, faces: Sequence[Face]) -> int:
    return number_of(faces)


def _tiles_in(mask: int) -> list[Faces]:
    bits = int(mask)
    return [faces for tile, faces in enumerate(TILES) if (bits >> tile) & 1]


def deal_sizes(rules: AllFivesRules) -> tuple[int, Mapping[str, int]]:
    assert rules.hand_size
    return rules.hand_size, {}


def describe_deal(state: State) -> Deal:
    view = state.seat_view
    rules = state.seat_view.rules
    return {
        "hands": [[list(faces) for faces in _tiles_in(hand)] for hand in state.hands[: view.players]],
        "pile": [halves(tile) for tile in state.deck[rules.tiles - view.boneyard : rules.tiles]],
    }


def start_from(state: State, rules: AllFivesRules, deal: Deal, leader: int) -> None:
    """Set the hands and the leader from `deal`, whose hands include any tiles drawn to find an opening double."""
    view = state.seat_view
    held = [len(hand) for hand in deal["hands"]]
    were_drawn = sum(held) > view.players * view.rules.hand_size
    if were_drawn and not (in_python(double_opens)(view) and max(held) - min(held) <= 1):
        raise InputError(f"Each player is dealt {rules.hand_size} tiles, but the hands have {str(held)[1:-1]}.")
    for seat, hand in enumerate(deal["hands"]):
        state.hands[seat] = sum(1 << number_of(faces) for faces in hand)
        view.held[seat] = view.dealt[seat] = len(hand)
    view.seat = leader
    view.hand = state.hands[leader]
    view.boneyard = len(deal["pile"])
    if in_python(double_opens)(view):
        opening = (1 << (int(sum(state.hands)) & DOUBLES).bit_length()) >> 1
        view.board.open_tiles = view.board.takes[0] = opening
        view.ruled_out = _dealt_to_nobody(view, opening)


def _dealt_to_nobody(view: View, opening: int) -> int:
    """A mask of the doubles that nobody can hold, given `opening`, the one-bit mask of the double that opened."""
    were_drawn = sum(view.dealt) > view.players * view.rules.hand_size
    return DOUBLES & ~(opening if were_drawn else 2 * opening - 1)


def set_hands(state: State, hands: Sequence[Sequence[int]]) -> None:
    for seat, hand in enumerate(hands):
        state.hands[seat] = sum(1 << tile for tile in hand)


def check_start(state: State) -> None:
    view = state.seat_view
    if not view.hand & view.board.open_tiles:
        raise InputError(
            f"Under these rules the highest double opens, and {seat_name(view.seat)}, who starts, does not hold it."
        )
    if view.ruled_out & sum(state.hands):
        raise InputError("A hand has extra tiles, as after drawing for a double, but there are two doubles in hand.")


def check_starter(rules: AllFivesRules, seats: Iterable[SeatHistory], unseen: Iterable[Faces], starter: str) -> None:
    pass


def sure_leader(view: View) -> int | None:
    return None if view.rules.opening == HIGHEST_DOUBLE or view.next_leader == BY_LOT else int(view.next_leader)


def describe_move(view: View, move: int) -> MoveKeys:
    if move in (DRAW, PASS):
        return {"action": "pass" if move == PASS else "draw"}
    tile, arm = in_python(unpack)(move)
    return {"action": "play", "tile": list(TILES[tile]), "arm": arm}


def empty_turn() -> MoveWords:
    return {}


def moves_in(turn: MoveWords) -> list[MoveWords]:
    return [turn]


def move_number(view: View, words: MoveWords) -> int:
    given = cast(MoveKeys, words)
    action = given.get("action")
    tile = given.get("tile", [])
    arm = given.get("arm", -1)
    if action in ("draw", "pass"):
        return DRAW if action == "draw" else PASS
    if action != "play" or len(tile) != 2 or not (0 <= arm < ARMS and 0 <= min(tile) <= max(tile) < NUMBERS):
        raise InputError('A turn needs an "action" of "draw" or "pass", or of "play" with a "tile" and an "arm".')
    return in_python(placement)(number_of(tile), arm)


def name_move(view: View, move: int) -> str:
    words = describe_move(view, move)
    if "tile" not in words:
        return words["action"]
    return f"play {spelled(words['tile'])}" + (f" on arm {words['arm']}" if view.board.laid else "")


def names_for_others(state: State, move: int) -> Mapping[int, str]:
    return {}


def why_illegal(view: View, move: int) -> str:
    may_draw = in_python(has_boneyard)(view)
    if move == PASS:
        return "Nobody passes while there are tiles to draw." if may_draw else "A player who can play may not pass."
    if move == DRAW and not may_draw:
        return "These rules have no drawing." if view.rules.drawing == NO_DRAWING else "No tile is left to draw."
    if move == DRAW:
        return "A player who can play may not draw." if view.board.laid else "The first tile must be played at once."
    if not view.board.laid and in_python(double_opens)(view):
        return "The highest double opens. For a free lead, use the classic rules: 'rules: classic' in a transcript."
    if not view.board.laid:
        return "The lead goes on arm 0."
    return f"The tile does not fit there. {describe_open_ends(view)}"


def flow(state: State, move: int) -> TilesMoved:
    view = state.seat_view
    if move == DRAW and view.boneyard:
        return TilesMoved(drawn=TILES[state.deck[view.rules.tiles - view.boneyard]])
    return TilesMoved(played=TILES[in_python(unpack)(move)[0]]) if move < DRAW else TilesMoved()


def reasons(view: View, seat: int, words: MoveWords) -> list[Reason]:
    points = int(view.rules.points[view.board.total])
    if "tile" not in words or not points:
        return []
    return [Reason("ends", f"ends ({' + '.join(str(end.counts) for end in ends_of(view) if end.counts)})", points)]


def off_board(state: State) -> OffBoard:
    view = state.seat_view
    return OffBoard([_tiles_in(hand) for hand in state.hands[: view.players]], int(view.boneyard))


def exposed(view: View, seat: int) -> list[Faces]:
    return []


def fitting(view: View) -> set[Faces]:
    return set(_tiles_in(view.board.open_tiles))


def ruled_out_by(view: View, move: int) -> Mapping[int, set[Faces]]:
    if move == PASS or (move == DRAW and not view.rules.draws_by_choice):
        return {int(view.seat): fitting(view)}
    if move < DRAW and not view.board.laid and in_python(double_opens)(view):
        opening = 1 << in_python(unpack)(move)[0]
        if opening & DOUBLES:
            return {seat: set(_tiles_in(_dealt_to_nobody(view, opening))) for seat in range(view.players)}
    return {}
