"""Trominii's `Notation`: its pieces, deals and moves as a game record has them, and as people type them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import cast

from typing_extensions import TypedDict

from dominolab.sim.core import phrases, spelling
from dominolab.sim.core.faces import Face
from dominolab.sim.core.observations import Faces, OffBoard, ParsedMove, Reason, SeatHistory, Spot, TilesMoved
from dominolab.sim.core.phrases import AND_THEN, ARTICLE, BETWEEN_FACES, CELL, DRAW_VERB, PASS_VERB, PLAYING
from dominolab.sim.core.record_format import Deal, MoveWords
from dominolab.sim.core.spelling import spelled
from dominolab.sim.errors import InputError
from dominolab.sim.games.trominii.board import JUNCTIONS, WILD, cell_at, legal_cells, square_and_side
from dominolab.sim.games.trominii.pieces import WILD_FACE
from dominolab.sim.games.trominii.play import PASS, corners_of, placement, unpack
from dominolab.sim.games.trominii.rules import TrominiiRules
from dominolab.sim.games.trominii.state import State, View
from dominolab.sim.native import wide
from dominolab.sim.native.jit import kernel
from dominolab.sim.native.pointers import in_python

SIDES = {"N": "north", "E": "east", "S": "south", "W": "west"}  # written in full, since W also means wild

_CROWDS = dict(enumerate(("two", "three", "four", "five", "six", "seven", "eight"), 2))
_FACE = r"(?:wild|[\dw])"
_PIECE = (
    rf"[\[(]{_FACE}[, ] ?{_FACE}[, ] ?{_FACE}[\])]"
    rf"|[\[(]?{_FACE}{BETWEEN_FACES}{_FACE}{BETWEEN_FACES}{_FACE}[\])]?"
    r"|wild"
)
_SIDE = "|".join(f"{name[0]}(?:{name[1:]})?" for name in SIDES.values())
_PLAY = re.compile(
    rf"{PLAYING}({_PIECE})(?: (?:at |on )?({CELL}),? ?({_SIDE})\)?)?"
    rf"(?:{AND_THEN}{DRAW_VERB}(?: {ARTICLE}({_PIECE}|\?))?)?"
)


class MoveKeys(TypedDict, total=False):
    piece: list[Face] | None
    cell: list[int | str] | None


move_keys = MoveKeys


def tile_number(rules: TrominiiRules, faces: Sequence[Face]) -> int:
    return rules.distinct_pieces().index((faces[0], faces[1], faces[2]))


def as_in_set(faces: Sequence[Face]) -> Faces:
    return tuple(faces)


def _piece_in(text: str | None) -> Faces | None:
    if text is None or text == "?":
        return None
    faces = re.findall(_FACE, "www" if text == "wild" else text)
    return tuple(int(face) if face.isdigit() else WILD_FACE for face in faces)


def read_tiles(text: str) -> list[Faces | None]:
    return phrases.read_row(text, _PIECE, _piece_in, "2-3-1 or 231, from its right angle clockwise; W is wild")


def _faces(view: View, kind: int) -> Faces:
    return tuple(WILD_FACE if number == WILD else int(number) for number in view.rules.corners[kind][:3])


def _kind_of(view: View, piece: Sequence[Face]) -> int:
    numbers = [WILD if face == WILD_FACE else face for face in piece]
    kinds = [corners[:3] for corners in view.rules.corners[: view.rules.kinds].tolist()]  # type: ignore[attr-defined]
    if numbers in kinds and WILD not in piece:
        return kinds.index(numbers)
    alike = (kind for kind, corners in enumerate(kinds) if spelling.low_first(corners) == spelling.low_first(numbers))
    hint = "".join(f" From its right angle clockwise, it has {spelled(_faces(view, kind))}." for kind in alike)
    raise InputError(f"The set has no {spelled(piece)[:20]}.{hint}")


def deal_sizes(rules: TrominiiRules) -> tuple[int, Mapping[str, int]]:
    return rules.rack_size, {}


def _racks(state: State) -> list[list[Faces]]:
    view = state.seat_view
    return [[_faces(view, kind) for kind in state.hands[seat][: view.held[seat]]] for seat in range(view.players)]


def describe_deal(state: State) -> Deal:
    view = state.seat_view
    bag = state.deck[view.rules.pieces - view.bag_size : view.rules.pieces]
    return {
        "hands": [[list(piece) for piece in rack] for rack in _racks(state)],
        "pile": [list(_faces(view, kind)) for kind in bag],
    }


def start_from(state: State, rules: TrominiiRules, deal: Deal, leader: int) -> None:
    if any(len(rack) != rules.rack_size for rack in deal["hands"]):
        raise InputError(f"Each player is dealt {rules.rack_size} pieces.")


def set_hands(state: State, hands: Sequence[Sequence[int]]) -> None:
    for seat, hand in enumerate(hands):
        state.hands[seat][: len(hand)] = hand


def check_start(state: State) -> None:
    """Accept any start, since the racks do not decide who moves first."""


def check_starter(rules: TrominiiRules, seats: Iterable[SeatHistory], unseen: Iterable[Faces], starter: str) -> None:
    pass


def sure_leader(view: View) -> int | None:
    return None


def _cell_words(cell: int) -> list[int | str]:
    x, y, side = in_python(square_and_side)(cell)
    return [x, y, "NESW"[side]]


def describe_move(view: View, move: int) -> MoveWords:
    if move == PASS:
        return empty_turn()
    kind, cell = in_python(unpack)(move)
    return {"piece": list(_faces(view, kind)), "cell": _cell_words(cell)}


def empty_turn() -> MoveWords:
    return {"piece": None, "cell": None}


def moves_in(turn: MoveWords) -> list[MoveWords]:
    return [turn]


def _cell_number(view: View, cell: Sequence[int | str] | None) -> int:
    match cell:
        case [int(x), int(y), str(side)] if side in SIDES:
            if not 0 <= min(x, y) <= max(x, y) < view.rules.table:
                raise InputError(f"{x},{y} is off the table, whose squares go from 0 to {view.rules.table - 1}.")
            return in_python(cell_at)(y, 4 * x + "NESW".index(side))
    raise InputError('A piece needs a "cell", such as [7, 7, "N"].')


def move_number(view: View, words: MoveWords) -> int:
    if "piece" not in words:
        raise InputError('A turn needs a "piece" and a "cell", which are null for a pass.')
    given = cast(MoveKeys, words)
    if (piece := given["piece"]) is None:
        return PASS
    return in_python(placement)(_kind_of(view, piece), _cell_number(view, given.get("cell")))


def name_move(view: View, move: int) -> str:
    if move == PASS:
        return "pass"
    kind, cell = in_python(unpack)(move)
    x, y, side = _cell_words(cell)
    return f"play {spelled(_faces(view, kind))} at {x},{y} {SIDES[str(side)]}"


def phrases_in(view: View, line: str, sees_hand: bool) -> list[str]:
    return [line]


def move_reader() -> Callable[[View, str, int | None], ParsedMove]:
    return _read_move


def _read_move(view: View, phrase: str, points: int | None) -> ParsedMove:
    if re.fullmatch(PASS_VERB, phrase):
        return ParsedMove(PASS)
    play = _PLAY.fullmatch(phrase)
    middle = int(view.rules.table) // 2
    if not play or (view.laid and not play[2]):
        raise phrases.not_a_move(phrase, "2-3-1 at 7,7 east", "2-3-1 at 7,7 east, draw 0-4-5", "pass")
    cell: list[int | str] = [*phrases.numbers_in(play[2]), play[3][0].upper()] if play[2] else [middle, middle, "N"]
    return ParsedMove(move_number(view, {"piece": list(_piece_in(play[1]) or ()), "cell": cell}), _piece_in(play[4]))


def _spot_of(junction: int) -> Spot:
    """The (x, y) of `junction`, on a scale where a square's centre has that square's coordinates."""
    from_centre = 0.5 * (junction >> 8)
    return (junction & 15) - from_centre, ((junction >> 4) & 15) - from_centre


def names_for_others(state: State, move: int) -> Mapping[int, str]:
    return {}


def why_illegal(view: View, move: int) -> str:
    if move == PASS:
        return "A player who can play may not pass."
    kind, cell = in_python(unpack)(move)
    if not view.laid:
        return f"The first piece goes at {view.rules.table // 2},{view.rules.table // 2} north."
    if not (view.board.free[cell >> 6] >> (cell & 63)) & 1:
        return "That cell is taken."
    for face, junction in zip(_faces(view, kind), JUNCTIONS[cell], strict=False):
        if face != WILD_FACE and (number := view.board.demand[junction] - 1) not in (-1, face):
            return f"Its {face} would meet a {number}."
    return "The piece would touch no other."


def flow(state: State, move: int) -> TilesMoved:
    view = state.seat_view
    if move == PASS:
        return TilesMoved()
    drawn = _faces(view, state.deck[view.rules.pieces - view.bag_size]) if view.bag_size else None
    return TilesMoved(played=_faces(view, in_python(unpack)(move)[0]), drawn=drawn)


def reasons(view: View, seat: int, words: MoveWords) -> list[Reason]:
    given = cast(MoveKeys, words)
    if not (piece := given.get("piece")):
        return []
    junctions = map(int, JUNCTIONS[_cell_number(view, given["cell"])])
    return [
        Reason("plays", f"{_CROWDS[crowd]} {face}s", face * crowd, (_spot_of(junction),))
        for face, junction in zip(piece, junctions, strict=False)
        if isinstance(face, int) and (crowd := int(view.board.crowd[junction])) > 1
    ]


def off_board(state: State) -> OffBoard:
    return OffBoard(_racks(state), int(state.seat_view.bag_size))


def exposed(view: View, seat: int) -> list[Faces]:
    return []


@kernel
def _fits(view: View, kind: int) -> bool:
    right, first, second = corners_of(view, kind)
    return wide.nonzero_words(legal_cells(view.board, right, first, second)) != 0


def fitting(view: View) -> set[Faces]:
    return {_faces(view, kind) for kind in range(view.rules.kinds) if view.unplayed[kind] and _fits(view, kind)}


def ruled_out_by(view: View, move: int) -> Mapping[int, set[Faces]]:
    return {int(view.seat): fitting(view)} if move == PASS and view.held[view.seat] else {}
